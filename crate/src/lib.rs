//! The Spindrift engine. Each module is a room, and a room uses only those listed before it:
//! scene, sea, shape, gpu, terrain, water, bodies, effects, render, engine, bindings.

pub mod scene;
