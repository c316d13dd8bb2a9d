// Bakes the tiling patterns that clouds, ground and foam are made from.

import package::gpu::math::hash;

@group(0) @binding(0) var patterns_out: texture_storage_2d_array<rgba8unorm, write>;

// The keys of three lattice lines in a row, which wrap after `period`.
fn lattice_lines(first: f32, period: f32) -> vec3u {
    let lines = first + vec3f(0.0, 1.0, 2.0);
    return bitcast<vec3u>(vec3i(lines - period * floor((lines + 0.5) / period)));
}

fn row_keys(first: f32, period: f32, salt: u32) -> vec3u {
    let keys = lattice_lines(first, period) + (salt + u32(period)) * 7919u;
    return vec3u(hash(keys.x), hash(keys.y), hash(keys.z));
}

// Two numbers in [0, 1] where a column and a row meet.
fn lattice_random(column: u32, row: u32) -> vec2f {
    return unpack4x8unorm(hash(column + row)).xy;
}

// One corner's plane at `offset` from it, and its slope.
fn corner_plane(column: u32, row: u32, offset: vec2f) -> vec3f {
    let slope = lattice_random(column, row) * 2.0 - 1.0;
    return vec3f(dot(slope, offset), slope);
}

// Gradient noise about 0, then its derivatives per lattice cell.
fn gradient_noise(uv: vec2f, period: f32, salt: u32) -> vec3f {
    let cell = floor(uv * period);
    let f = uv * period - cell;
    let fade = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    let fade_rate = 30.0 * f * f * (f * (f - 2.0) + 1.0);
    let columns = lattice_lines(cell.x, period);
    let rows = row_keys(cell.y, period, salt);
    let a = corner_plane(columns.x, rows.x, f);
    let b = corner_plane(columns.y, rows.x, f - vec2f(1.0, 0.0));
    let c = corner_plane(columns.x, rows.y, f - vec2f(0.0, 1.0));
    let d = corner_plane(columns.y, rows.y, f - 1.0);
    let rise = vec2f(mix(b.x - a.x, d.x - c.x, fade.y), mix(c.x - a.x, d.x - b.x, fade.x));
    return mix(mix(a, b, fade.x), mix(c, d, fade.x), fade.y) + vec3f(0.0, rise * fade_rate);
}

// What `cellular` has found, with squared distances, after it has also seen the point of the cell at `corner`.
fn with_point(found: vec4f, column: u32, row: u32, corner: vec2f) -> vec4f {
    let toward = corner + lattice_random(column, row);
    let reach = dot(toward, toward);
    return select(vec4f(found.x, min(found.y, reach), found.zw), vec4f(reach, found.x, toward), reach < found.x);
}

fn with_row(found: vec4f, columns: vec3u, row: u32, corner: vec2f) -> vec4f {
    let two = with_point(with_point(found, columns.x, row, corner), columns.y, row, corner + vec2f(1.0, 0.0));
    return with_point(two, columns.z, row, corner + vec2f(2.0, 0.0));
}

// Distances to the nearest and second nearest of scattered points (Worley 1996), then the way to the nearest.
fn cellular(uv: vec2f, period: f32, salt: u32) -> vec4f {
    let first = floor(uv * period) - 1.0;
    let corner = first - uv * period;
    let columns = lattice_lines(first.x, period);
    let rows = row_keys(first.y, period, salt);
    var found = with_row(vec4f(81.0, 81.0, 0.0, 0.0), columns, rows.x, corner);
    found = with_row(found, columns, rows.y, corner + vec2f(0.0, 1.0));
    found = with_row(found, columns, rows.z, corner + vec2f(0.0, 2.0));
    return vec4f(sqrt(found.xy), found.zw);
}

// Rounded heaps on larger heaps: a height about 0.5, its gradient, and plain fractal noise.
// `unpack_billows` undoes the fitting to eight bits.
fn billows(uv: vec2f) -> vec4f {
    var heaps = vec3f(0.5, 0.0, 0.0);
    var plain = 0.5;
    var period = 4.0;
    var amplitude = 0.36;
    var plain_amplitude = 0.3;
    for (var octave = 0u; octave < 6u; octave++) {
        let noise = gradient_noise(uv, period, 1u);
        let cells = cellular(uv, period + 1.0, 2u);
        let heap = vec3f(0.22 - cells.x * cells.x, 2.0 * cells.zw);
        heaps += amplitude * vec3f(1.0, period / 8.0, period / 8.0) * mix(noise, heap, select(0.6, 0.25, octave == 0u));
        plain += plain_amplitude * noise.x;
        period *= 2.0;
        amplitude *= 0.56;
        plain_amplitude *= 0.72;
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
