//! The events of objects that touch the water.

use super::viewer::{Viewer, object, promise_list, vector};
use crate::bodies::TouchKind;
use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Viewer {
    /// `wanted` has a number for each kind of touch: 1 to report it.
    pub fn listen(&mut self, wanted: &[u8]) {
        let kinds = TouchKind::ALL.into_iter().zip(wanted).filter(|(_, is_wanted)| **is_wanted != 0);
        self.engine.listen(&kinds.map(|(kind, _)| kind).collect::<Vec<_>>());
    }

    #[wasm_bindgen(js_name = takeTouches, unchecked_return_type = "Promise<string> | undefined")]
    pub fn take_touches(&mut self) -> Option<Promise> {
        Some(promise_list(self.engine.take_touches()?, |touch| {
            object([
                ("kind", (touch.kind as u32).into()),
                ("time", touch.time.into()),
                ("object", touch.object.into()),
                ("part", touch.part.into()),
                ("water", touch.water.into()),
                ("submergedVolume", touch.submerged_volume.into()),
                ("centerOfBuoyancy", touch.center_of_buoyancy.map(vector).into()),
                ("velocity", vector(touch.velocity)),
            ])
        }))
    }
}
