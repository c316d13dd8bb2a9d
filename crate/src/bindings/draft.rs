//! A checked scene on its way to a viewer. The page first supplies the models and heights that it lacks, which takes the
//! importer and perhaps the network; if that fails the draft is dropped, and the viewer never knew of it.

use crate::bodies::Built;
use crate::scene::{AssetFile, Code, Document, Refusal, Source, read_json};
use serde_json::{Value, json};
use spindrift_model::{Heights, Model};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Draft(pub(super) Document, Vec<Rc<Built>>);

impl From<Document> for Draft {
    fn from(document: Document) -> Self {
        Self(document, Vec::new())
    }
}

#[wasm_bindgen]
impl Draft {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Draft, Refusal> {
        Document::parse(text).map(Self::from)
    }

    pub fn set(&mut self, pointer: &str, json: Option<String>) -> Result<(), Refusal> {
        // Out of its place, an asset's data would count as scene text. `with` holds it to its own limit.
        let read = |json: &str| match pointer.starts_with("/assets").then(|| serde_json::from_str(json)) {
            Some(Ok(value)) => Ok(value),
            _ => read_json(json),
        };
        self.0 = self.0.with(pointer, json.as_deref().map(read).transpose()?)?;
        Ok(())
    }

    /// The next model that it lacks, as JSON: `{ user: shape, version, files: [{ name, url }] }`, its own file first.
    pub fn wanted(&self) -> Option<String> {
        let (object, shape) = self.0.wanted()?;
        Some(self.want(&self.0.outline()["objects"][object]["shape"], &self.0.files_of(&shape)))
    }

    /// The heights that it lacks, likewise. Their `user` is the terrain.
    #[wasm_bindgen(js_name = wantedHeights)]
    pub fn wanted_heights(&self) -> Option<String> {
        let file = self.0.wanted_heights()?;
        Some(self.want(&self.0.outline()["terrain"], &[file]))
    }

    fn want(&self, user: &Value, files: &[&AssetFile]) -> String {
        let files: Value = files.iter().copied().map(describe).collect();
        format!(r#"{{"user":{user},"version":{},"files":{files}}}"#, self.0.scene().version)
    }

    #[wasm_bindgen(js_name = supplyHeights)]
    pub fn supply_heights(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        self.0.supply_heights(Heights::from_bytes(bytes).ok_or_else(mismatch)?.into())
    }

    /// Builds the next object's shape ahead of the viewer, and gives the share of them that is done.
    #[wasm_bindgen(js_name = buildShape)]
    pub fn build_shape(&mut self) -> f64 {
        let (done, count) = (self.1.len(), self.0.scene().objects.len());
        self.1.extend((done < count).then(|| Built::of(&self.0, done)));
        if done + 1 < count { (done + 1) as f64 / count as f64 } else { 1.0 }
    }

    /// An asset's base64.
    pub fn data(&self, name: &str) -> Option<js_sys::JsString> {
        match &self.0.files().iter().find(|file| file.name == name)?.source {
            Source::Base64(data) => Some(data.as_str().into()),
            Source::Url(_) => None,
        }
    }

    /// Takes the model that `wanted` asks for.
    pub fn supply(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let ((_, shape), model) = self.0.wanted().zip(Model::from_bytes(bytes)).ok_or_else(mismatch)?;
        self.0.supply(&shape, model)
    }
}

fn describe(file: &AssetFile) -> Value {
    match &file.source {
        Source::Url(url) => json!({ "name": file.name, "url": url }),
        Source::Base64(_) => json!({ "name": file.name }),
    }
}

fn mismatch() -> Refusal {
    Refusal::new(Code::InvalidScene, "The importer and the engine are of different releases.")
}
