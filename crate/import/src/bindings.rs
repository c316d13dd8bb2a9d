//! The JavaScript face of the importers.

use js_sys::{Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::{File, Refusal, check_size};

/// Imports files that belong together. Returns JSON: `{ kind: "spectrum", sea, notes }` or
/// `{ kind: "scene", text, notes }`. Throws `{ code, message }`.
#[wasm_bindgen(js_name = importFiles)]
pub fn import_files(names: Vec<String>, contents: Vec<Uint8Array>) -> Result<String, JsValue> {
    if names.len() != contents.len() {
        let message = format!("Got {} file names for {} files.", names.len(), contents.len());
        return Err(Refusal::unsupported(message).into());
    }
    let open = |(name, content): (&String, &Uint8Array)| {
        check_size(name, content.length() as usize)?;
        File::open(name, content.to_vec())
    };
    let files = names.iter().zip(&contents).map(open).collect::<Result<Vec<_>, _>>()?;
    Ok(crate::import_files(&files)?.to_json().to_string())
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        let error = Object::new();
        for (key, value) in [("code", refusal.code.as_str()), ("message", &refusal.message)] {
            // Setting a property of a fresh object cannot fail.
            let _ = Reflect::set(&error, &key.into(), &value.into());
        }
        error.into()
    }
}
