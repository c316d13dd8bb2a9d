// The frame's targets, as later passes read them.

import package::render::camera::{camera, ray_through};

@group(1) @binding(14) var color_target: texture_2d<f32>;
@group(1) @binding(15) var material_target: texture_2d<u32>;
@group(1) @binding(16) var depth_target: texture_depth_2d;
// Copies, for a pass that draws into the targets: the colour, and then each pixel's distance and material.
// The colour has a second layer where there is a mirror, as the water has no room to bind another texture.
@group(1) @binding(17) var opaque_color: texture_2d_array<f32>;
@group(1) @binding(18) var opaque_surface: texture_2d<u32>;

const MIRROR_LAYER: u32 = 1;
// The material takes the lowest bits of the distance, which loses a millionth of itself.
const MATERIAL_BITS: u32 = 7;

// The land or the object that a pixel showed before the water was drawn. With none, both are 0.
struct Opaque {
    distance: f32,
    material: u32,
}

fn opaque_at(pixel: vec2i) -> Opaque {
    let word = textureLoad(opaque_surface, pixel, 0).x;
    return Opaque(bitcast<f32>(word & ~MATERIAL_BITS), word & MATERIAL_BITS);
}

fn packed_opaque(opaque: Opaque) -> u32 {
    return (bitcast<u32>(opaque.distance) & ~MATERIAL_BITS) | opaque.material;
}

fn material_at(pixel: vec2i) -> u32 {
    return textureLoad(material_target, pixel, 0).x;
}

// From the eye to what the depth target has at the middle of a pixel.
fn distance_at(pixel: vec2i) -> f32 {
    return length(ray_through(vec2f(pixel) + 0.5)) * camera.near / max(textureLoad(depth_target, pixel, 0), 1e-10);
}
