// Bakes the tiling patterns that clouds, ground and foam are made from.

import package::gpu::math::random4;

@group(0) @binding(0) var patterns_out: texture_storage_2d_array<rgba8unorm, write>;

fn lattice_random(point: vec2f, period: f32, salt: u32) -> vec4f {
    return random4(vec2i(point - period * floor((point + 0.5) / period)), salt + u32(period));
}

// Gradient noise about 0, then its derivatives per lattice cell.
fn gradient_noise(uv: vec2f, period: f32, salt: u32) -> vec3f {
    let cell = floor(uv * period);
    let f = uv * period - cell;
    let fade = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    let fade_rate = 30.0 * f * f * (f * (f - 2.0) + 1.0);
    var sum = vec3f(0.0);
    for (var index = 0u; index < 4u; index++) {
        let corner = vec2f(vec2u(index & 1u, index >> 1u));
        let slope = lattice_random(cell + corner, period, salt).xy * 2.0 - 1.0;
        let weights = mix(1.0 - fade, fade, corner);
        let value = dot(slope, f - corner);
        sum += vec3f(value, slope) * weights.x * weights.y + vec3f(0.0, value * (corner * 2.0 - 1.0) * fade_rate * weights.yx);
    }
    return sum;
}

// Distances to the nearest and second nearest of scattered points (Worley 1996), then the way to the nearest.
fn cellular(uv: vec2f, period: f32, salt: u32) -> vec4f {
    let cell = floor(uv * period);
    var found = vec4f(9.0, 9.0, 0.0, 0.0);
    for (var index = 0; index < 9; index++) {
        let neighbour = cell + vec2f(vec2i(index % 3, index / 3) - 1);
        let toward = neighbour + lattice_random(neighbour, period, salt).xy - uv * period;
        let reach = length(toward);
        found = select(vec4f(found.x, min(found.y, reach), found.zw), vec4f(reach, found.x, toward), reach < found.x);
    }
    return found;
}

// Rounded heaps on larger heaps: a height about 0.5, its gradient, and plain fractal noise.
// `unpack_billows` undoes the fitting to eight bits.
fn billows(uv: vec2f) -> vec4f {
    var heaps = vec3f(0.5, 0.0, 0.0);
    var plain = 0.5;
    var period = 4.0;
    var amplitude = 0.36;
    for (var octave = 0u; octave < 6u; octave++) {
        let noise = gradient_noise(uv, period, 1u);
        let cells = cellular(uv, period + 1.0, 2u);
        let heap = vec3f(0.22 - cells.x * cells.x, 2.0 * cells.zw);
        heaps += amplitude * vec3f(1.0, period / 8.0, period / 8.0) * mix(noise, heap, select(0.6, 0.25, octave == 0u));
        plain += 0.3 * noise.x * pow(0.72, f32(octave));
        period *= 2.0;
        amplitude *= 0.56;
    }
    return vec4f(0.5 + 1.6 * (heaps.x - 0.5), 0.5 + 0.2 * heaps.yz, plain);
}

// The order in which foam covers the water, spread evenly from 0 to 1: first threads between holes, last the holes.
fn foam_lace(uv: vec2f) -> vec4f {
    let warp = gradient_noise(uv, 6.0, 3u).yz * 0.022 + gradient_noise(uv, 19.0, 4u).yz * 0.007;
    var holes = 0.0;
    var period = 7.0;
    var weight = 0.42;
    for (var octave = 0u; octave < 3u; octave++) {
        let cells = cellular(uv + warp, period, 5u);
        holes += weight * mix(cells.y - cells.x, 0.75 - cells.x, 0.55);
        period = floor(period * 2.6);
        weight *= 0.72;
    }
    let patches = gradient_noise(uv, 3.0, 6u).x + 0.7 * gradient_noise(uv, 9.0, 7u).x + 0.4 * gradient_noise(uv, 27.0, 8u).x;
    let bubbles = 1.0 - cellular(uv, 110.0, 9u).x;
    let order = 0.29 - holes + 0.17 * patches + 0.05 * (bubbles - 0.57);
    return vec4f(1.0 / (1.0 + exp(-15.0 * order)), bubbles, 0.5 + patches, 0.0);
}

@compute @workgroup_size(8, 8)
fn bake_patterns(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(patterns_out));
    textureStore(patterns_out, id.xy, 0, billows(uv));
    textureStore(patterns_out, id.xy, 1, foam_lace(uv));
}
