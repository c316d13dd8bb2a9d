// Averages each 2 x 2 block of one mip level into the next.

import package::gpu::rgbm::{pack_rgbm, unpack_rgbm};

@group(0) @binding(0) var larger: texture_2d_array<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var smaller: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(2) var smaller_bytes: texture_storage_2d_array<rgba8unorm, write>;

fn mean_under(id: vec3u, size: vec2u) -> vec4f {
    return textureSampleLevel(larger, bilinear, (vec2f(id.xy) + 0.5) / vec2f(size), id.z, 0.0);
}

@compute @workgroup_size(8, 8)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(smaller)) {
        textureStore(smaller, id.xy, id.z, mean_under(id, textureDimensions(smaller)));
    }
}

@compute @workgroup_size(8, 8)
fn halve_bytes(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(smaller_bytes)) {
        textureStore(smaller_bytes, id.xy, id.z, mean_under(id, textureDimensions(smaller_bytes)));
    }
}

@compute @workgroup_size(8, 8)
fn halve_rgbm(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(smaller_bytes)) {
        let at = 2u * id.xy;
        let top = unpack_rgbm(textureLoad(larger, at, id.z, 0)) + unpack_rgbm(textureLoad(larger, at + vec2u(1u, 0u), id.z, 0));
        let bottom = unpack_rgbm(textureLoad(larger, at + vec2u(0u, 1u), id.z, 0)) + unpack_rgbm(textureLoad(larger, at + 1u, id.z, 0));
        textureStore(smaller_bytes, id.xy, id.z, pack_rgbm(0.25 * (top + bottom)));
    }
}
