//! The Spindrift engine. Each module is a room, and a room uses only those listed before it:
//! parameter, graph, scene, sea, shape, gpu, terrain, water, bodies, effects, world, render, engine, bindings.

#![cfg_attr(open_sea, allow(dead_code, unused_imports))]

/// Constants shared with the shaders.
pub mod constants {
    include!(concat!(env!("OUT_DIR"), "/constants.rs"));

    /// In seconds.
    pub const STEP: f64 = 1.0 / STEPS_PER_SECOND as f64;

    /// False in the smaller wasm for scenes that are [open sea](crate::scene::Scene::is_open_sea), which refuses all others.
    /// Code that only those others reach is asked for behind this, so that the linker can leave it out.
    pub const IS_WHOLE: bool = !cfg!(open_sea);
}

mod sorting;

#[macro_use]
pub mod parameter;

pub mod graph;
pub mod scene;
pub mod sea;
pub mod shape;

#[cfg(feature = "engine")]
#[macro_use]
pub mod gpu;
#[cfg(feature = "engine")]
pub mod bodies;
#[cfg(feature = "engine")]
pub mod effects;
#[cfg(feature = "engine")]
pub mod engine;
#[cfg(feature = "engine")]
pub mod render;
#[cfg(feature = "engine")]
pub mod terrain;
#[cfg(feature = "engine")]
pub mod water;
#[cfg(feature = "engine")]
pub mod world;

#[cfg(all(feature = "engine", target_arch = "wasm32"))]
mod bindings;
