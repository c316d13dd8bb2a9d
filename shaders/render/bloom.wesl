// The light that a lens spreads about: the picture at ever coarser levels, summed (after Bjørge 2015).

@group(0) @binding(0) var sharper: texture_2d<f32>;
@group(0) @binding(1) var bloom_filter: sampler;
@group(0) @binding(2) var blurred: texture_storage_2d<rgba16float, write>;

// Each level has this share of the weight of the one before, as a lens's glare falls off with the angle.
const FALLOFF: f32 = 0.6;

fn either_side(uv: vec2f, reach: vec2f, level: f32) -> vec4f {
    return 0.5 * (textureSampleLevel(sharper, bloom_filter, uv - reach, level) + textureSampleLevel(sharper, bloom_filter, uv + reach, level));
}

@compute @workgroup_size(8, 8)
fn shrink_bloom(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(blurred);
    if all(id.xy < size) {
        let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
        let reach = 1.0 / vec2f(textureDimensions(sharper));
        textureStore(blurred, id.xy, 0.5 * (either_side(uv, reach, 0.0) + either_side(uv, vec2f(reach.x, -reach.y), 0.0)));
    }
}

@compute @workgroup_size(8, 8)
fn gather_bloom(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(blurred);
    if any(id.xy >= size) {
        return;
    }
    var sum = vec4f(0.0);
    var weight = 1.0;
    for (var level = 0u; level < textureNumLevels(sharper); level++) {
        // The levels take turns at the two diagonals, which rounds off their texels.
        let reach = vec2f(0.4, select(0.4, -0.4, level % 2u == 1u)) * f32(1u << level) / vec2f(size);
        sum += weight * vec4f(either_side((vec2f(id.xy) + 0.5) / vec2f(size), reach, f32(level)).rgb, 1.0);
        weight *= FALLOFF;
    }
    textureStore(blurred, id.xy, sum / sum.a);
}
