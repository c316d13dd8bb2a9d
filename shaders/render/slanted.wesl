// Reads the patterns for a pixel of ground or foam, which is mostly seen at a slant.

import package::constants::IS_LAVISH;
import package::gpu::features::has;
import package::render::{camera::camera, environment::{grazing, patterns, wrapping}};

// Sharper than the long side of the pixel's footprint would give.
fn slanted(uv: vec2f, layer: u32) -> vec4f {
    if has(IS_LAVISH) {
        return textureSampleBias(patterns, grazing, uv, layer, camera.detail_bias);
    }
    return textureSampleBias(patterns, wrapping, uv, layer, camera.detail_bias - 0.7);
}
