// What a fragment writes, in the passes that draw surfaces and in a pick.

import package::constants::IS_TEMPORAL;
import package::gpu::features::has;
import package::render::camera::{camera, curved, uv_of};

struct Outputs {
    @location(0) color: vec4f,
    @location(1) material: u32,
    // How far the surface has moved across the picture since the frame before, in shares of its width and height.
    @location(2) motion: vec2f,
}

fn motion_vector(pixel: vec2f, previous_clip: vec4f) -> vec2f {
    if !has(IS_TEMPORAL) {
        return vec2f(0.0);
    }
    return (pixel - camera.jitter) / camera.viewport - uv_of(previous_clip);
}

// `previous` is where this point of the surface was in the frame before, from the present eye.
fn outputs(color: vec3f, material: u32, pixel: vec2f, previous: vec3f) -> Outputs {
    return Outputs(vec4f(color, 1.0), material, motion_vector(pixel, camera.previous_projection * curved(previous)));
}

// `index` is the drawable's own number for the thing that it has drawn there.
fn picked(position: vec3f, index: u32) -> vec4f {
    return vec4f(position, camera.pick_tag + f32(index));
}
