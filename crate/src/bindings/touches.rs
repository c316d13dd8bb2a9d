//! The events of objects that touch the water.

use super::convert::{Vector, promise_list};
use super::viewer::Viewer;
use crate::bodies::TouchKind;
use js_sys::Promise;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// A part of an object that meets the water, lies in it or has left it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Touch {
    time: f64,
    object: String,
    /// The id of a compound's part or of a pontoon, or else its index; for any other shape, the object's id.
    part: String,
    water: Option<String>,
    submerged_volume: f64,
    /// Null at the end.
    center_of_buoyancy: Option<Vector>,
    /// Relative to the water.
    velocity: Vector,
}

#[derive(Serialize, Tsify)]
pub struct TouchReport {
    /// Its place in the list that `listen` takes.
    kind: u32,
    detail: Touch,
}

#[wasm_bindgen]
impl Viewer {
    /// `wanted` has a number for each kind of touch: 1 to report it.
    pub fn listen(&mut self, wanted: &[u8]) {
        let kinds = TouchKind::ALL.into_iter().zip(wanted).filter(|(_, is_wanted)| **is_wanted != 0);
        self.engine.listen(&kinds.map(|(kind, _)| kind).collect::<Vec<_>>());
    }

    #[wasm_bindgen(js_name = takeTouches, unchecked_return_type = "Promise<TouchReport[]> | undefined")]
    pub fn take_touches(&mut self) -> Option<Promise> {
        Some(promise_list(self.engine.take_touches()?, |touch| TouchReport {
            kind: touch.kind as u32,
            detail: Touch {
                time: touch.time,
                object: touch.object,
                part: touch.part,
                water: touch.water,
                submerged_volume: touch.submerged_volume,
                center_of_buoyancy: touch.center_of_buoyancy.map(Vector::from),
                velocity: touch.velocity.into(),
            },
        }))
    }
}
