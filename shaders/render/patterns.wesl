// Bakes the tiling patterns that clouds, ground and foam are made from.

import package::gpu::math::hash;

@group(0) @binding(0) var patterns_out: texture_storage_2d_array<rgba8unorm, write>;

// The levels of `lace_order` under which lie the shares `LACE_COVERS` of `foam.wesl`.
const LACE_LEVELS = vec4f(0.0585, 0.1145, 0.177, 0.2565);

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

// Across the gradient, which moves things about and neither gathers nor spreads them (Bridson 2007).
fn curl_noise(uv: vec2f, period: f32, salt: u32) -> vec2f {
    return gradient_noise(uv, period, salt).zy * vec2f(1.0, -1.0);
}

// Where the water at `uv` has come from, through eddies of two sizes.
fn stirred(uv: vec2f, strength: f32) -> vec2f {
    var point = uv;
    for (var stir = 0; stir < 3; stir++) {
        point += strength * (curl_noise(point, 4.0, 3u) + 0.24 * curl_noise(point, 13.0, 4u));
    }
    return point;
}

// How far a point is from the walls between scattered cells, whose corners are filled as a film's are.
fn from_walls(uv: vec2f, period: f32, salt: u32) -> f32 {
    let first = floor(uv * period) - 1.0;
    let columns = lattice_lines(first.x, period);
    let rows = row_keys(first.y, period, salt);
    var nearest = vec3f(9.0);
    for (var neighbour = 0u; neighbour < 9u; neighbour++) {
        let cell = vec2u(neighbour % 3u, neighbour / 3u);
        let reach = length(first + vec2f(cell) + lattice_random(columns[cell.x], rows[cell.y]) - uv * period);
        nearest = min(nearest, max(vec3f(0.0, nearest.xy), vec3f(reach)));
    }
    let gaps = nearest.yz - nearest.x;
    return 0.5 * (gaps.x + sqrt(gaps.x * gaps.y));
}

// Low on the threads of foam that last longest. Finer nets hang from the coarse one, so that all of it is connected.
fn lace_order(uv: vec2f, patches: vec3f) -> f32 {
    let point = stirred(uv, 0.008) + 0.0016 * gradient_noise(uv, 41.0, 5u).yz;
    let walls = vec3f(from_walls(point, 7.0, 5u), from_walls(point, 18.0, 5u), from_walls(point, 47.0, 5u));
    let nets = vec3f(walls.x + 0.25 * patches.y, dot(walls.xy, vec2f(0.12, 0.55)) + 0.025 - 0.12 * patches.y, dot(walls, vec3f(0.12, 0.16, 0.3)) + 0.06);
    return min(min(nets.x, nets.y), nets.z) + 0.13 * walls.z + 0.1 * patches.x + 0.08 * patches.z;
}

// How far eddies have carried the water, and two dyes that they have marbled.
fn eddies(uv: vec2f) -> vec4f {
    let source = stirred(uv, 0.019);
    let dye = gradient_noise(source, 5.0, 11u).x + 0.6 * gradient_noise(source, 12.0, 12u).x + 0.35 * gradient_noise(source, 31.0, 13u).x;
    return 0.5 + vec4f(4.0 * (source - uv), 0.7 * dye, 0.6 * gradient_noise(source, 3.0, 14u).x + 0.4 * dye);
}

@compute @workgroup_size(8, 8)
fn bake_patterns(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(patterns_out));
    let patches = vec3f(gradient_noise(uv, 3.0, 6u).x, gradient_noise(uv, 9.0, 7u).x, gradient_noise(uv, 27.0, 8u).x);
    let order = lace_order(uv, patches);
    textureStore(patterns_out, id.xy, 0, billows(uv));
    // The same order spread evenly from 1 down to 0, then bubbles and patches.
    textureStore(patterns_out, id.xy, 1, vec4f(1.0 / (1.0 + exp(18.0 * (order - 0.19))), 1.0 - cellular(uv, 110.0, 9u).x, 0.5 + dot(patches, vec3f(1.0, 0.7, 0.4)), 0.0));
    textureStore(patterns_out, id.xy, 2, saturate(0.5 + (LACE_LEVELS - order) / 0.04));
    textureStore(patterns_out, id.xy, 3, eddies(uv));
}
