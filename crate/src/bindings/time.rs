//! Moving about in time, and back to earlier states of the scene.

use super::convert::typed;
use super::draft::Draft;
use super::viewer::Viewer;
use crate::parameter::Named;
use crate::scene::{OceanError, Packed, Source};
use serde::Serialize;
use std::sync::Arc;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// For each asset that has data, a number that no other data has while its snapshot is kept.
#[derive(Serialize, Tsify)]
pub struct Stamps(Named<u32>);

/// A scene as it once was. It shares its files, models and heights with the viewer and with others of its kind.
#[wasm_bindgen]
pub struct DocumentSnapshot(Packed);

#[wasm_bindgen]
impl DocumentSnapshot {
    pub fn draft(&self) -> Result<Draft, OceanError> {
        self.0.unpack().map(Draft::from)
    }

    pub fn stamps(&self) -> Ts<Stamps> {
        let stamps = self.0.files.iter().filter_map(|file| match &file.source {
            Source::Base64(data) => Some((file.name.clone(), Arc::as_ptr(data) as u32)),
            Source::Url(_) => None,
        });
        typed(Stamps(Named(stamps.collect())))
    }

    /// An asset's base64.
    pub fn data(&self, name: &str) -> Option<js_sys::JsString> {
        match &self.0.files.iter().find(|file| file.name == name)?.source {
            Source::Base64(data) => Some(data.as_str().into()),
            Source::Url(_) => None,
        }
    }
}

#[wasm_bindgen]
impl Viewer {
    #[wasm_bindgen(js_name = snapshotDocument)]
    pub fn snapshot_document(&self) -> DocumentSnapshot {
        DocumentSnapshot(self.engine.document().pack())
    }

    pub fn seek(&mut self, time: f64) {
        self.engine.seek(time);
    }

    pub fn restart(&mut self) {
        self.engine.restart();
    }

    #[wasm_bindgen(js_name = resumeCameraTrack)]
    pub fn resume_camera_track(&mut self) {
        self.engine.resume_camera_track();
    }

    /// The value that its keys give the number at a JSON Pointer now.
    #[wasm_bindgen(js_name = keyedValue)]
    pub fn keyed_value(&self, pointer: &str) -> Option<f64> {
        let track = self.engine.document().scene().keyframes.numbers.iter().find(|track| track.target == pointer)?;
        Some(track.curve()?.value_at(self.engine.time()))
    }
}
