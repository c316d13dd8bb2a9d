//! The JavaScript face of the importers. A refusal is thrown as `{ code, message }`.

use std::cell::RefCell;

use js_sys::{Array, Function, Object, Reflect, Uint8Array};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::{Content, File, ImportError, Options, check_size, heightmap, mesh, panorama, progress, waves};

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

    pub fn add(&mut self, name: &str, content: &Uint8Array) -> Result<(), ImportError> {
        check_size(name, content.length() as usize)?;
        File::open(name, content.to_vec()).map(|file| self.0.push(file))
    }

    #[wasm_bindgen(js_name = addBase64)]
    pub fn add_base64(&mut self, name: &str, text: &str) -> Result<(), ImportError> {
        File::from_base64(name, text).map(|file| self.0.push(file))
    }

    /// The paths of the files that the latest one needs.
    pub fn references(&self) -> Vec<String> {
        self.0.last().map(mesh::references).unwrap_or_default()
    }

    /// Returns `Import::to_json` as text, and the bytes of a mesh's model, heights or a panorama. Options are JSON.
    #[wasm_bindgen(unchecked_return_type = "[string, Uint8Array]")]
    pub fn import(&self, options: &str) -> Result<Array, ImportError> {
        let import = crate::import_files(&self.0, read_options(options))?;
        let model = match &import.content {
            Content::Mesh(mesh) => mesh.model.to_bytes(),
            Content::Heightmap { heightmap, .. } => heightmap.heights.to_bytes(),
            Content::Panorama { panorama, .. } => panorama.to_bytes(),
            _ => Vec::new(),
        };
        Ok(Array::of2(&import.to_json().to_string().into(), &Uint8Array::from(&model[..])))
    }

    /// The bytes of the model of the first file.
    pub fn model(&self, options: &str) -> Result<Vec<u8>, ImportError> {
        self.first()?;
        Ok(mesh::build(&self.0, 0, read_options(options).mesh)?.0.model.to_bytes())
    }

    /// The bytes of the heights of the first file.
    pub fn heights(&self, options: &str) -> Result<Vec<u8>, ImportError> {
        Ok(heightmap::build(self.first()?, read_options(options).heightmap)?.0.heights.to_bytes())
    }

    /// The bytes of the panorama of the first file.
    pub fn panorama(&self) -> Result<Vec<u8>, ImportError> {
        Ok(panorama::build(self.first()?)?.to_bytes())
    }

    fn first(&self) -> Result<&File, ImportError> {
        self.0.first().ok_or_else(|| ImportError::unsupported("No file was given.".into()))
    }
}

#[wasm_bindgen(js_name = toBase64)]
pub fn to_base64(bytes: &[u8]) -> String {
    crate::to_base64(bytes)
}

/// `listener` hears what share of each later import is done.
#[wasm_bindgen(js_name = onProgress)]
pub fn on_progress(listener: Function) {
    progress::listen(move |done| drop(listener.call1(&JsValue::NULL, &done.into())));
}

#[wasm_bindgen]
extern "C" {
    /// The page's way to the modules of `spindrift-codecs`.
    pub type Codecs;

    #[wasm_bindgen(method, catch)]
    fn decode(this: &Codecs, module: &str, request: &str, bytes: &[u8]) -> Result<Vec<u8>, JsValue>;
}

thread_local! {
    static CODECS: RefCell<Option<Codecs>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = setCodecs)]
pub fn set_codecs(codecs: Codecs) {
    CODECS.set(Some(codecs));
}

pub(crate) fn call_codec(module: &str, request: &str, bytes: &[u8]) -> Result<Vec<u8>, String> {
    let decoded = CODECS.with_borrow(|codecs| codecs.as_ref().map(|codecs| codecs.decode(module, request, bytes)));
    // Anything but text is a crash.
    let cause = |thrown: JsValue| thrown.as_string().unwrap_or_else(|| "its decoder stopped".into());
    decoded.unwrap_or(Err(JsValue::NULL)).map_err(cause)
}

fn read_options(json: &str) -> Options {
    let given: Value = serde_json::from_str(json).unwrap_or_default();
    Options {
        mesh: mesh::Options::of_shape(&given),
        heightmap: heightmap::Options::of_terrain(&given),
        record: given["record"].as_i64(),
        layout: waves::Layout::from_json(&given["layout"]),
        station: given["station"].as_str().map(str::to_owned),
    }
}

impl From<ImportError> for JsValue {
    fn from(refusal: ImportError) -> Self {
        let error = Object::new();
        for (key, value) in [("code", refusal.code.as_str()), ("message", &refusal.message)] {
            // Setting a property of a fresh object cannot fail.
            let _ = Reflect::set(&error, &key.into(), &value.into());
        }
        error.into()
    }
}
