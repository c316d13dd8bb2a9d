// Averages each 2 x 2 block of one mip level into the next.

import package::gpu::rgbm::{pack_rgbm, unpack_rgbm};

@group(0) @binding(0) var larger: texture_2d_array<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var smaller: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(2) var smaller_bytes: texture_storage_2d_array<rgba8unorm, write>;

@compute @workgroup_size(8, 8)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(smaller);
    if all(id.xy < size) {
        textureStore(smaller, id.xy, id.z, textureSampleLevel(larger, bilinear, (vec2f(id.xy) + 0.5) / vec2f(size), id.z, 0.0));
    }
}

fn four_under(id: vec3u) -> mat4x4f {
    let at = 2u * id.xy;
    return mat4x4f(
        textureLoad(larger, at, id.z, 0), textureLoad(larger, at + vec2u(1u, 0u), id.z, 0),
        textureLoad(larger, at + vec2u(0u, 1u), id.z, 0), textureLoad(larger, at + 1u, id.z, 0),
    );
}

@compute @workgroup_size(8, 8)
fn halve_bytes(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(smaller_bytes)) {
        // Ties go up and down in turn. A sampler's rounding would shift the mean a little at each level.
        let tie = (f32((id.x ^ id.y) & 1u) - 0.5) * (0.2 / 255.0);
        textureStore(smaller_bytes, id.xy, id.z, four_under(id) * vec4f(0.25) + tie);
    }
}

@compute @workgroup_size(8, 8)
fn halve_rgbm(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(smaller_bytes)) {
        let four = four_under(id);
        let sum = unpack_rgbm(four[0]) + unpack_rgbm(four[1]) + unpack_rgbm(four[2]) + unpack_rgbm(four[3]);
        textureStore(smaller_bytes, id.xy, id.z, pack_rgbm(0.25 * sum));
    }
}
