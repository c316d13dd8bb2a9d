//! A checked scene on its way to a viewer. The page first supplies the shaders, models and heights that it lacks,
//! which may take the importer and the network; if that fails the draft is dropped, and the viewer never knew of it.

use super::convert::typed;
use crate::bodies::Built;
use crate::constants::IS_WHOLE;
use crate::gpu::library;
use crate::parameter::read_json_at;
use crate::scene::{AssetFile, Code, Document, OceanError, Source};
use serde::Serialize;
use serde_json::Value;
use spindrift_model::{Heights, Model, Panorama};
use std::rc::Rc;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What the importer needs to make a model, heights or a panorama.
#[derive(Serialize, Tsify)]
pub struct Wanted {
    /// The shape or the terrain as the scene spells it, with its `reading`. The importer guesses what is left out.
    source: String,
    /// Its own file, and then those that it may refer to.
    #[tsify(type = "[WantedFile, ...WantedFile[]]")]
    files: Vec<WantedFile>,
}

#[derive(Serialize, Tsify)]
pub struct WantedFile {
    name: String,
    /// Without one, the draft has its data.
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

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
    pub fn new(text: &str) -> Result<Draft, OceanError> {
        Document::parse(text).map(Self::from)
    }

    /// `source` is the value as a scene would spell it. Without one, the field is removed.
    pub fn set(&mut self, pointer: &str, source: Option<String>) -> Result<(), OceanError> {
        self.0 = self.0.with(pointer, source.map(|source| read_json_at(&source, pointer)).transpose()?)?;
        Ok(())
    }

    pub fn scene(&self) -> String {
        self.0.text()
    }

    /// The next model that it lacks.
    pub fn wanted(&self) -> Option<Ts<Wanted>> {
        let (object, shape) = self.0.wanted()?;
        Some(self.want(&self.0.outline()["objects"][object]["shape"], &self.0.files_of(&shape)))
    }

    /// The heights that it lacks.
    #[wasm_bindgen(js_name = wantedHeights)]
    pub fn wanted_heights(&self) -> Option<Ts<Wanted>> {
        let file = self.0.wanted_heights()?;
        Some(self.want(&self.0.outline()["terrain"], &[file]))
    }

    /// The panorama that it lacks.
    #[wasm_bindgen(js_name = wantedPanorama)]
    pub fn wanted_panorama(&self) -> Option<Ts<Wanted>> {
        Some(self.want(&Value::Null, &[self.0.wanted_panorama()?]))
    }

    #[wasm_bindgen(js_name = supplyPanorama)]
    pub fn supply_panorama(&mut self, bytes: &[u8]) -> Result<(), OceanError> {
        self.0.panorama = Some(Panorama::from_bytes(bytes).ok_or_else(mismatch)?.into());
        Ok(())
    }

    fn want(&self, user: &Value, files: &[&AssetFile]) -> Ts<Wanted> {
        let mut source = user.clone();
        if source["reading"].is_null() {
            source["reading"] = self.0.scene().version.into();
        }
        typed(Wanted { source: source.to_string(), files: files.iter().copied().map(describe).collect() })
    }

    #[wasm_bindgen(js_name = supplyHeights)]
    pub fn supply_heights(&mut self, bytes: &[u8]) -> Result<(), OceanError> {
        self.0.supply_heights(Heights::from_bytes(bytes).ok_or_else(mismatch)?.into())
    }

    /// The volumes of shaders that it lacks.
    #[wasm_bindgen(js_name = wantedShaders)]
    pub fn wanted_shaders(&self) -> Vec<String> {
        library::lacking(self.0.scene()).into_iter().map(String::from).collect()
    }

    /// They then serve the whole page.
    #[wasm_bindgen(js_name = supplyShaders)]
    pub fn supply_shaders(&self, name: &str, text: String) -> Result<(), OceanError> {
        library::supply(name, text).ok_or_else(mismatch)
    }

    /// Builds the next object's shape ahead of the viewer, and gives the share of them that is done.
    #[wasm_bindgen(js_name = buildShape)]
    pub fn build_shape(&mut self) -> f64 {
        let (done, count) = (self.1.len(), self.0.scene().objects.len());
        self.1.extend((IS_WHOLE && done < count).then(|| Built::of(&self.0, done)));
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
    pub fn supply(&mut self, bytes: &[u8]) -> Result<(), OceanError> {
        if !IS_WHOLE {
            return Err(mismatch());
        }
        let ((_, shape), model) = self.0.wanted().zip(Model::from_bytes(bytes)).ok_or_else(mismatch)?;
        self.0.supply(&shape, model)
    }
}

fn describe(file: &AssetFile) -> WantedFile {
    let url = if let Source::Url(url) = &file.source { Some(url.clone()) } else { None };
    WantedFile { name: file.name.clone(), url, path: file.path.clone() }
}

fn mismatch() -> OceanError {
    OceanError::new(Code::InvalidScene, "The importer and the engine are of different releases.")
}
