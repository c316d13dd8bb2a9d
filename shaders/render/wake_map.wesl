// The map of the wakes. It has no edge: its texels are finest where the camera looks, and grow without end from there.

import package::constants::HAS_PATCHES;
import package::gpu::features::has;
import package::render::environment::{clamping, environment};

// Slope in x and z, and then the amounts of bubbles and of foam.
@group(1) @binding(7) var wake_map: texture_2d<f32>;

// From -1 to 1, for water that rests at a point measured from the eye.
fn wake_coordinates(point: vec2f) -> vec2f {
    let offset = point - environment.wake_center;
    return offset / (abs(offset) + environment.wake_scale);
}

fn wake_at(point: vec2f) -> vec4f {
    if !has(HAS_PATCHES) {
        return vec4f(0.0);
    }
    return textureSampleLevel(wake_map, clamping, 0.5 + vec2f(0.5, -0.5) * wake_coordinates(point), 0.0);
}
