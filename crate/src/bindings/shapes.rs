//! The size of an object's shape, and the places on it that have names.

use super::viewer::{Viewer, object, vector};
use crate::shape::{Form, model_of};
use glam::{DVec3, Vec3};
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Viewer {
    /// `{ bounds, sockets }` in the object's frame, as JSON; `None` if there is no such object or scattered copy.
    #[wasm_bindgen(js_name = describeMesh)]
    pub fn describe_mesh(&self, id: &str) -> Option<String> {
        let document = self.engine.document();
        let objects = || document.scene().objects.iter();
        let original = || objects().find(|object| object.body_ids().iter().any(|copy| copy == id));
        let shape = &objects().find(|object| object.id == id).or_else(original)?.shape;

        let mut bounds = [DVec3::MAX, DVec3::MIN];
        let mut include = |center: DVec3, radius: f64| {
            bounds = [bounds[0].min(center - radius), bounds[1].max(center + radius)];
        };
        for part in shape.parts() {
            Form::of(&part).supports(&part).iter().for_each(|ball| include(ball.center, ball.radius));
        }
        let model = model_of(shape, document).unwrap_or_default();
        model.vertices.iter().for_each(|vertex| include(Vec3::from(vertex.position).as_dvec3(), 0.0));
        let mut sockets = serde_json::Map::new();
        for (name, position) in &model.sockets {
            sockets.entry(name).or_insert(vector(Vec3::from(*position).as_dvec3()));
        }
        Some(
            object([("bounds", bounds.into_iter().map(vector).collect()), ("sockets", Value::Object(sockets))])
                .to_string(),
        )
    }
}
