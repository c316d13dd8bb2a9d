//! The JavaScript face of the importers. A refusal is thrown as `{ code, message }`.

use js_sys::{Array, Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::mesh::{self, Options, Units, Up};
use crate::{Content, File, Refusal, check_size};

/// Files that belong together.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<File>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: &str, content: &Uint8Array) -> Result<(), Refusal> {
        check_size(name, content.length() as usize)?;
        File::open(name, content.to_vec()).map(|file| self.0.push(file))
    }

    #[wasm_bindgen(js_name = addBase64)]
    pub fn add_base64(&mut self, name: &str, text: &str) -> Result<(), Refusal> {
        File::from_base64(name, text).map(|file| self.0.push(file))
    }

    /// The paths of the files that the latest one needs.
    pub fn references(&self) -> Vec<String> {
        self.0.last().map(mesh::references).unwrap_or_default()
    }

    /// Returns `Import::to_json` as text, and the bytes of a mesh's model.
    #[wasm_bindgen(unchecked_return_type = "[string, Uint8Array]")]
    pub fn import(&self, units: Option<String>, up: Option<String>) -> Result<Array, Refusal> {
        let import = crate::import_files(&self.0, options(units, up))?;
        let model = if let Content::Mesh(mesh) = &import.content { mesh.model.to_bytes() } else { Vec::new() };
        Ok(Array::of2(&import.to_json().to_string().into(), &Uint8Array::from(&model[..])))
    }

    /// The bytes of the model of the first file.
    pub fn model(&self, units: Option<String>, up: Option<String>) -> Result<Vec<u8>, Refusal> {
        if self.0.is_empty() {
            return Err(Refusal::unsupported("No file was given.".into()));
        }
        Ok(mesh::build(&self.0, 0, options(units, up))?.0.model.to_bytes())
    }
}

#[wasm_bindgen(js_name = toBase64)]
pub fn to_base64(bytes: &[u8]) -> String {
    crate::to_base64(bytes)
}

fn options(units: Option<String>, up: Option<String>) -> Options {
    Options { units: units.as_deref().and_then(Units::named), up: up.as_deref().and_then(Up::named) }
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
