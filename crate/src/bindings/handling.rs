//! Driving, grabbing, following and selecting single things.

use super::viewer::{Viewer, object, vector};
use crate::bodies::{Grip, Helm, Report};
use crate::engine::Selection;
use crate::scene::{Object, Refusal};
use glam::DVec3;
use js_sys::Promise;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

#[wasm_bindgen]
impl Viewer {
    pub fn drive(&mut self, id: Option<String>, throttle: f64, rudder: f64) -> Result<(), Refusal> {
        self.engine.drive(id.as_deref().map(|id| (id, Helm { throttle, rudder })))
    }

    /// `points` is the held point in the object's frame, and then where it is pulled to.
    pub fn grab(&mut self, id: &str, points: &[f64]) -> Result<(), Refusal> {
        let grip = Grip { point: DVec3::from_slice(points), target: DVec3::from_slice(&points[3..]) };
        self.engine.grab(Some((id, grip)))
    }

    pub fn release(&mut self) -> Result<(), Refusal> {
        self.engine.grab(None)
    }

    /// Returns false if there is no such thing.
    pub fn select(&mut self, is_water: bool, id: Option<String>) -> bool {
        self.engine.select(id.map(if is_water { Selection::Water } else { Selection::Object }))
    }

    pub fn selected(&self) -> String {
        let describe = |selection: &Selection| match selection {
            Selection::Water(id) => object([("kind", "water".into()), ("id", id.clone().into())]),
            Selection::Object(id) => object([("kind", "object".into()), ("id", id.clone().into())]),
        };
        self.engine.selected().map_or(Value::Null, describe).to_string()
    }

    #[wasm_bindgen(js_name = showSelection)]
    pub fn show_selection(&mut self, is_shown: bool) {
        self.engine.shows_selection = is_shown;
    }

    /// One body, with the time at which it was so; null if there is none with that id.
    #[wasm_bindgen(unchecked_return_type = "Promise<string>")]
    pub fn pose(&mut self, id: &str) -> Promise {
        let (body, time) = (self.engine.object(id), self.engine.time());
        let describe = move |body: Report| {
            object([
                ("time", time.into()),
                ("position", vector(body.position)),
                ("rotation", body.rotation.to_array()[..].into()),
                ("velocity", vector(body.velocity)),
                ("mass", body.mass.into()),
            ])
        };
        future_to_promise(async move { Ok(body.await?.map_or(Value::Null, describe).to_string().into()) })
    }

    /// The ids of the bodies that can move; or of only those that have a motor.
    #[wasm_bindgen(js_name = movableIds)]
    pub fn movable_ids(&self, with_motor: bool) -> String {
        let objects = self.engine.document().scene().objects.iter();
        let wanted = objects.filter(|object| !object.fixed && (!with_motor || object.motor.is_some()));
        wanted.flat_map(Object::body_ids).collect::<Value>().to_string()
    }

    #[wasm_bindgen(js_name = drawnTime)]
    pub fn drawn_time(&self) -> f64 {
        self.engine.drawn_time()
    }
}
