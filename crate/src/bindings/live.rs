//! Acting on the water from outside the scene.

use super::viewer::Viewer;
use crate::parameter::read_json_at;
use crate::scene::{Disturbance, DropDisturbance, OceanError};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Viewer {
    /// `source` is one entry of `disturbances`, as a scene would spell it.
    pub fn disturb(&mut self, source: &str) -> Result<(), OceanError> {
        self.engine.disturb(&read_json_at(source, "")?)
    }

    /// Those that `disturb` has added, as `repeatDrops` takes them.
    #[wasm_bindgen(js_name = addedDrops)]
    pub fn added_drops(&mut self) -> Vec<f64> {
        let drops = self.engine.waters().disturbances.added().iter().filter_map(Disturbance::as_drop);
        drops
            .flat_map(|&DropDisturbance { position: [x, z], radius, height, time }| [x, z, radius, height, time])
            .collect()
    }

    #[wasm_bindgen(js_name = repeatDrops)]
    pub fn repeat_drops(&mut self, numbers: &[f64]) {
        for &[x, z, radius, height, time] in numbers.as_chunks().0 {
            self.engine.repeat_drop(DropDisturbance { position: [x, z], radius, height, time });
        }
    }
}
