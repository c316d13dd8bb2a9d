//! Acting on the water from outside the scene.

use super::viewer::Viewer;
use crate::parameter::read_json_at;
use crate::scene::OceanError;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Viewer {
    /// `source` is one entry of `disturbances`, as a scene would spell it.
    pub fn disturb(&mut self, source: &str) -> Result<(), OceanError> {
        self.engine.disturb(&read_json_at(source, "")?)
    }
}
