//! Bakes, which the page keeps going.

use super::viewer::{Viewer, object};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Viewer {
    /// One small step, and how far that took it: `{ id, done }` as JSON. Nothing once all is baked.
    pub fn bake(&mut self) -> Option<String> {
        let progress = self.engine.bake()?;
        Some(object([("id", progress.id.into()), ("done", progress.done.into())]).to_string())
    }

    #[wasm_bindgen(js_name = bakesAsked)]
    pub fn bakes_asked(&self) -> u32 {
        self.engine.bakes_asked()
    }

    #[wasm_bindgen(js_name = cancelBakes)]
    pub fn cancel_bakes(&mut self) {
        self.engine.cancel_bakes();
    }
}
