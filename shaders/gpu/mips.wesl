// Averages each 2 x 2 block of one mip level into the next.

@group(0) @binding(0) var larger: texture_2d_array<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var smaller: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn halve(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(smaller);
    if all(id.xy < size) {
        let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
        textureStore(smaller, id.xy, id.z, textureSampleLevel(larger, bilinear, uv, id.z, 0.0));
    }
}
