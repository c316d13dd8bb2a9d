//! What the stock boats are painted and fitted with.

use super::Sketch;
use crate::constants::{PAINT_DECK, PAINT_GLASS, PAINT_TOPSIDES};
use spindrift_model::Vertex;

pub const fn paint(color: [f32; 3], roughness: f32, metalness: f32, texture: f32) -> Vertex {
    let ([position, normal, moved], second_uv) = ([[0.0; 3]; 3], [0.0; 2]);
    Vertex { position, u: 0.0, normal, v: 0.0, color, texture, roughness, metalness, second_uv, moved, material: 0.0 }
}

pub const PLAIN: f32 = Vertex::NO_TEXTURE;
pub const GELCOAT: Vertex = paint([0.74, 0.73, 0.69], 0.25, 0.0, PLAIN);
pub const TOPSIDES: Vertex = Vertex { texture: PAINT_TOPSIDES, ..GELCOAT };
pub const ANTIFOULING: Vertex = paint([0.2, 0.025, 0.018], 0.55, 0.0, PLAIN);
pub const MAHOGANY: Vertex = paint([0.14, 0.04, 0.012], 0.3, 0.0, PAINT_DECK);
pub const TEAK: Vertex = paint([0.3, 0.18, 0.09], 0.7, 0.0, PAINT_DECK);
pub const VINYL: Vertex = paint([0.62, 0.52, 0.38], 0.5, 0.0, PLAIN);
pub const CHROME: Vertex = paint([0.7, 0.7, 0.7], 0.45, 0.7, PLAIN);
pub const GLASS: Vertex = paint([0.1, 0.15, 0.18], 0.08, 0.8, PAINT_GLASS);
pub const BLACK: Vertex = paint([0.014, 0.015, 0.018], 0.28, 0.0, PLAIN);

/// Paint, centre, half size, roundness and lean.
pub type Pad = (Vertex, [f32; 3], [f32; 3], f32, f32);

pub fn pads(sketch: &mut Sketch, pads: &[Pad]) {
    for &(paint, center, half_size, roundness, lean) in pads {
        sketch.paint = paint;
        sketch.pad(center, half_size, roundness, lean);
    }
}
