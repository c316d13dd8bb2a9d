// Solves the mild-slope equation (Berkhoff 1972) for four modes at a time, in its Helmholtz form (Radder 1979).
//
// A wave equation with the same steady state is stepped until the waves have crossed the window, and its last periods are
// summed into complex amplitudes. A sponge along the edges draws the water toward the incident waves.

import package::constants::{HAS_TERRAIN, SCATTER_COURANT, SCATTER_STRIP};
import package::gpu::{features::has, math::square};
import package::water::{beyond_zone::continued_shore, shore::Shore};
import package::water::scattering::incident::incident_at;
import package::water::scattering::site::{ground_in, held_in_window, light, place_of_cell, scatter_job, side_of, sponges_in};

// A beach's greatest rate of damping, in radians of the wave.
const BEACH_DAMPING: f32 = 1.2;
const MAX_RADIANS: f32 = 1.9;

// Mirrors `water/scattering/bake.rs`.
struct Beat {
    number: f32,
    // Of this pass in the sums.
    weight: f32,
}

@group(1) @binding(6) var<uniform> beat: Beat;
// Four layers for each group: its stiffness, the real and imaginary parts of the incident waves, and the faces' weights.
@group(1) @binding(7) var medium: texture_2d_array<f32>;
@group(1) @binding(8) var latest: texture_2d_array<f32>;
@group(1) @binding(9) var earlier: texture_2d_array<f32>;
@group(1) @binding(10) var medium_out: texture_storage_2d_array<rgba32float, write>;
@group(1) @binding(11) var latest_out: texture_storage_2d_array<rgba32float, write>;
@group(1) @binding(12) var earlier_out: texture_storage_2d_array<rgba32float, write>;

fn radians_of(group: u32) -> vec4f {
    let first = 4u * group;
    return vec4f(scatter_job.modes[first].radians, scatter_job.modes[first + 1u].radians, scatter_job.modes[first + 2u].radians, scatter_job.modes[first + 3u].radians);
}

// What the five-point Laplacian makes of a wavenumber, halfway between its best and its worst direction.
fn grid_wavenumber_squared(k: f32) -> f32 {
    let sines = sin(0.5 * k * vec2f(0.92388, 0.38268));
    return 4.0 * dot(sines, sines);
}

fn stiffness_of(number: u32, wavenumber: f32) -> f32 {
    let stiffness = square(2.0 * sin(0.5 * scatter_job.modes[number].radians)) / grid_wavenumber_squared(min(wavenumber, MAX_RADIANS));
    return min(stiffness, 1.01 * square(SCATTER_COURANT));
}

// The water along x and z that flow may pass through. In the crook of a stair, the two open faces must also carry what
// flows along the slanting wall that the stair stands for.
fn passage_in(cell: vec2i) -> vec2f {
    let ground = ground_in(cell);
    return ground.extent * select(1.0, 2.0, all(min(ground.faces.xz, ground.faces.yw) < vec2f(0.5)));
}

// Each face's length over the cell's area. Cut cells put a wall where it is, and not on the nearest face.
fn face_weights(cell: vec2i) -> vec4f {
    let ground = ground_in(cell);
    let beside = vec4f(passage_in(cell + side_of(0u)).y, passage_in(cell + side_of(1u)).y, passage_in(cell + side_of(2u)).x, passage_in(cell + side_of(3u)).x);
    let lengths = ground.faces * 0.5 * (beside + passage_in(cell).yyxx);
    // A smaller cell would need shorter steps.
    let least_area = 0.51 * square(SCATTER_COURANT) * dot(lengths, vec4f(1.0));
    return lengths / max(ground.extent.x * ground.extent.y, max(least_area, 0.25));
}

@compute @workgroup_size(8, 8)
fn prepare_medium(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    let ground = ground_in(cell);
    var shore = Shore();
    if has(HAS_TERRAIN) {
        shore = continued_shore(scatter_job.body, place_of_cell(cell), ground.depth);
    }
    let lights = textureLoad(light, cell, 0);
    let lit = sqrt(select(lights.x, lights.y, id.z == 1u)) * f32(ground.depth > 0.0) * (1.0 - ground.absorption);
    var parts = mat3x4f();
    for (var number = 4u * id.z; number < min(4u * id.z + 4u, scatter_job.mode_count); number++) {
        let incident = incident_at(number, cell, ground.depth, shore);
        let wave = incident.delayed * (lit * incident.gain * incident.shoaling * incident.scale);
        let lane = vec4f(vec4u(number % 4u) == vec4u(0u, 1u, 2u, 3u));
        parts += mat3x4f(lane * (stiffness_of(number, incident.wavenumber)), lane * wave.x, lane * wave.y);
    }
    for (var part = 0u; part < 3u; part++) {
        textureStore(medium_out, cell, 4u * id.z + part, parts[part]);
    }
    textureStore(medium_out, cell, 4u * id.z + 3u, face_weights(cell));
    textureStore(latest_out, cell, id.z, parts[1]);
    textureStore(earlier_out, cell, id.z, parts[1] * cos(radians_of(id.z)) - parts[2] * sin(radians_of(id.z)));
}

// The square of a wave's frequency over that of a low one, by Kirby and Dalrymple's (1986) blend of Stokes and Hedges.
fn quickening(kh: f32, steepness: f32) -> f32 {
    let stokes = pow(tanh(kh), 5.0) * (cosh(4.0 * kh) + 8.0 - 2.0 * square(tanh(kh))) / (8.0 * pow(sinh(kh), 4.0));
    return (1.0 + stokes * square(steepness)) * tanh(kh + pow(kh / sinh(kh), 4.0) * steepness) / tanh(kh);
}

// A lone wave runs faster where it is higher than its rays have it, which draws a focus out.
@compute @workgroup_size(8, 8)
fn quicken_medium(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    let depth = ground_in(cell).depth;
    let incident = incident_at(0u, cell, depth, Shore());
    let radians = scatter_job.modes[0].radians;
    let now = textureLoad(latest, cell, 0u, 0).x;
    let amplitude = length(vec2f(now, (now * cos(radians) - textureLoad(earlier, cell, 0u, 0).x) / sin(radians))) / incident.scale;
    let k = incident.wavenumber / scatter_job.cell;
    let kh = clamp(k * depth, 0.05, 5.0);
    let steepnesses = min(0.5 * scatter_job.height * k * vec2f(amplitude, incident.shoaling), vec2f(0.35 * tanh(kh)));
    let group_ratio = 0.5 + kh / sinh(2.0 * kh);
    let lengthening = pow(quickening(kh, steepnesses.x) / quickening(kh, steepnesses.y), 0.5 / group_ratio);
    textureStore(medium_out, cell, 0u, vec4f(stiffness_of(0u, incident.wavenumber / lengthening), 0.0, 0.0, 0.0));
}

// A thread runs down a strip of cells, so that it reads each only once.
@compute @workgroup_size(32)
fn advance_modes(@builtin(global_invocation_id) id: vec3u) {
    let radians = radians_of(id.z);
    // The incident waves' change over two passes is their parts times these.
    let drive = mat2x4f(-2.0 * sin(radians) * sin(radians * beat.number), 2.0 * sin(radians) * cos(radians * beat.number));
    var cell = vec2i(vec2u(id.x, SCATTER_STRIP * id.y));
    var north = textureLoad(latest, held_in_window(cell - vec2i(0, 1)), id.z, 0);
    var here = textureLoad(latest, cell, id.z, 0);
    for (var row = 0u; row < SCATTER_STRIP; row++) {
        let south = textureLoad(latest, held_in_window(cell + vec2i(0, 1)), id.z, 0);
        let west = textureLoad(latest, held_in_window(cell - vec2i(1, 0)), id.z, 0);
        let east = textureLoad(latest, held_in_window(cell + vec2i(1, 0)), id.z, 0);
        let before = textureLoad(earlier, cell, id.z, 0);
        let inside = sponges_in(cell);
        // The outermost cells just follow the incident waves.
        let sponge = radians * select(1e3, square(max(1.0 - inside, 0.0)), inside > 0.0);
        let damping = sponge + radians * (BEACH_DAMPING * ground_in(cell).absorption);
        var next = 2.0 * here - (1.0 - damping) * before + textureLoad(medium, cell, 4u * id.z, 0) * (mat4x4f(west - here, east - here, north - here, south - here) * textureLoad(medium, cell, 4u * id.z + 3u, 0));
        if inside < 1.0 {
            next += sponge * (textureLoad(medium, cell, 4u * id.z + 1u, 0) * drive[0] + textureLoad(medium, cell, 4u * id.z + 2u, 0) * drive[1]);
        }
        textureStore(latest_out, cell, id.z, next / (1.0 + damping));
        north = here;
        here = south;
        cell.y++;
    }
}

// Here `earlier` holds the sums so far: two layers for each group.
@compute @workgroup_size(8, 8)
fn sum_modes(@builtin(global_invocation_id) id: vec3u) {
    let phases = radians_of(id.z) * beat.number;
    let here = beat.weight * textureLoad(latest, id.xy, id.z, 0);
    textureStore(earlier_out, id.xy, 2u * id.z, textureLoad(earlier, id.xy, 2u * id.z, 0) + here * cos(phases));
    textureStore(earlier_out, id.xy, 2u * id.z + 1u, textureLoad(earlier, id.xy, 2u * id.z + 1u, 0) + here * sin(phases));
}
