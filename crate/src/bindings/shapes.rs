//! The size of an object's shape, and the places on it and the animations that have names.

use super::convert::{Vector, typed};
use super::viewer::Viewer;
use crate::constants::IS_WHOLE;
use crate::parameter::Named;
use crate::scene::Shape;
use crate::shape::{Form, model_of};
use glam::{DVec3, Vec3};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// In the object's frame, in metres.
#[derive(Serialize, Tsify)]
pub struct MeshDescription {
    /// Its lowest and highest corner.
    bounds: [Vector; 2],
    /// The origins of a mesh's named nodes.
    sockets: Named<Vector>,
}

#[wasm_bindgen]
impl Viewer {
    /// Undefined if there is no such object or scattered copy.
    #[wasm_bindgen(js_name = describeMesh)]
    pub fn describe_mesh(&self, id: &str) -> Option<Ts<MeshDescription>> {
        if !IS_WHOLE {
            return None;
        }
        let document = self.engine.document();
        let objects = || document.scene().objects.iter();
        let original = || objects().find(|object| object.has_body(id));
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
        // Of nodes that share a name, the first counts.
        let mut names = std::collections::HashSet::new();
        let sockets = model.sockets.iter().filter(|(name, _)| names.insert(name.clone()));
        let sockets = Named(sockets.map(|(name, position)| (name.clone(), position.map(f64::from))).collect());
        Some(typed(MeshDescription { bounds: bounds.map(Vector::from), sockets }))
    }

    /// The names of the animations of an object's mesh.
    pub fn animations(&self, object: usize) -> Vec<String> {
        let document = self.engine.document();
        let Some(Shape::Mesh(shape)) = document.scene().objects.get(object).map(|object| &object.shape) else {
            return Vec::new();
        };
        document.model(shape).iter().flat_map(|model| &model.rig.clips).map(|clip| clip.name.clone()).collect()
    }
}
