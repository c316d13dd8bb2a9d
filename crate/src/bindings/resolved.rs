//! What the engine makes of the scene that it was given, so that the page need not know its rules.

use super::convert::node_to_js;
use super::viewer::Viewer;
use crate::parameter::pointer;
use crate::scene::{Dirty, Object, Scene};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Viewer {
    /// What lies at a JSON Pointer, with every default and id. Undefined where that is absent or unset.
    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn resolve(&self, pointer: &str) -> JsValue {
        self.checked_scene().resolve(pointer, node_to_js)
    }

    /// Whether an edit at a JSON Pointer, or a track of it, may change the shape of the water's surface.
    #[wasm_bindgen(js_name = movesSurface)]
    pub fn moves_surface(&self, pointer: &str) -> bool {
        self.checked_scene().dirty_at(&pointer::keys(pointer)).intersects(Dirty::SURFACE)
    }

    /// The ids of the bodies that an object stands for.
    #[wasm_bindgen(js_name = bodyIds)]
    pub fn body_ids(&self, object: usize) -> Vec<String> {
        self.checked_scene().objects.get(object).map(Object::body_ids).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = firstBodyId)]
    pub fn first_body_id(&self, object: usize) -> Option<String> {
        Some(self.checked_scene().objects.get(object)?.body_id(0))
    }

    /// The index of the object that a body comes from.
    #[wasm_bindgen(js_name = objectOf)]
    pub fn object_of(&self, body: &str) -> Option<usize> {
        self.checked_scene().objects.iter().position(|object| object.has_body(body))
    }

    /// That of the first ocean, or else 0.
    #[wasm_bindgen(js_name = seaLevel)]
    pub fn sea_level(&self) -> f64 {
        self.checked_scene().water.iter().find(|water| water.is_ocean()).map_or(0.0, |ocean| ocean.level)
    }
}

impl Viewer {
    fn checked_scene(&self) -> &Scene {
        self.engine.document().scene()
    }
}
