//! A square of samples for a kernel to fill.

use crate::constants::FLAT;
use crate::gpu::Place;
use glam::{DVec2, UVec2};

records! {
    in "terrain/grid_chunks";
    Lattice {
        corner: Place,
        spacing: f32,
        face: u32,
        first_texel: UVec2,
    }
}

impl Lattice {
    pub fn flat(corner: DVec2, spacing: f64, first_texel: UVec2) -> Self {
        Self { corner: Place::of(corner), spacing: spacing as f32, face: FLAT, first_texel }
    }
}
