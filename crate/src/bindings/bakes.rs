//! Bakes, which the page keeps going.

use super::convert::typed;
use super::viewer::Viewer;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct BakeProgress {
    /// The river's; empty while the rivers wait for the land's heights.
    id: String,
    /// From 0 to 1.
    done: f64,
}

#[wasm_bindgen]
impl Viewer {
    /// One small step, and how far that took it. Nothing once all is baked.
    pub fn bake(&mut self) -> Option<Ts<BakeProgress>> {
        let progress = self.engine.bake()?;
        Some(typed(BakeProgress { id: progress.id, done: progress.done }))
    }

    #[wasm_bindgen(js_name = awaitsHulls)]
    pub fn awaits_hulls(&self) -> bool {
        self.engine.awaits_hulls()
    }

    /// One short turn of solving the floating hulls. Returns whether there is more.
    #[wasm_bindgen(js_name = prepareHulls)]
    pub fn prepare_hulls(&mut self) -> bool {
        self.engine.prepare_hulls()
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
