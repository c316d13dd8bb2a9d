// Sweeps toward the steady, wave-averaged shallow-water equations on a staggered grid.
//
// Only the steady state matters, so the surface is given whatever stiffness makes gravity waves as slow as the currents
// (Chorin's 1967 artificial compressibility). A sweep is then several times as long as a true time step could be.

import package::constants::FIELD_TEXELS;
import package::gpu::math::ramp;
import package::water::shore_flow::current_state::{OPEN_DEPTHS, forces, job, means_out, own_tile, state, state_out, sums};
import package::water::shore_flow::current_state::{among_means, enter_cell, texel_of, tile_corner};

// The bed's stress over density and speed squared, under waves (Longuet-Higgins 1970).
const BED_DRAG: f32 = 0.01;
// No current is faster than this Froude number, formed with the waves' height.
const MAX_FROUDE: f32 = 0.8;
// In cells and sweeps, the most speed and viscosity, and the square of the gravity waves' speed. They are stable together.
const COURANT: f32 = 0.5;
const MAX_VISCOSITY: f32 = 0.05;
const STIFFNESS: f32 = 0.15;
// The share of its rise that deep water gives up to the open sea in a sweep.
const LEAK: f32 = 0.2;

fn most_speed() -> f32 {
    return MAX_FROUDE * sqrt(job.gravity * job.height);
}

fn sweep_seconds() -> f32 {
    return COURANT * job.grid.cell.x / most_speed();
}

// In a tile that is left out, its depth is negative.
fn state_at(cell: vec2i) -> vec4f {
    let texel = texel_of(cell);
    return select(vec4f(0.0, 0.0, 0.0, -1.0), textureLoad(state, texel.xy, 0), texel.z > 0u);
}

// At the sides toward +x, +z, -x and -z. It is 0 where one is closed.
fn side_depths(own: vec4f, about: mat4x4f) -> vec4f {
    let others = transpose(about);
    return select(vec4f(0.0), max(0.5 * (own.z + own.w + others[2] + others[3]), vec4f(0.1 * job.height)), others[3] > vec4f(0.0));
}

fn next_rise(cell: vec2i, own: vec4f, about: mat4x4f) -> f32 {
    let depths = side_depths(own, about);
    let outflow = dot(vec4f(own.xy, -about[2].x, -about[3].y), depths) / (dot(depths, vec4f(0.25)) + 1e-9);
    let rise = own.z - STIFFNESS * job.grid.cell.x / (job.gravity * sweep_seconds()) * outflow;
    let is_edge = any(cell <= vec2i(0)) || any(cell + 1 >= vec2i(job.grid.cells)) || any(transpose(about)[3] < vec4f(0.0));
    let kept = select(1.0 - LEAK * ramp(OPEN_DEPTHS.x, OPEN_DEPTHS.y, own.w / job.height), 0.0, is_edge);
    return clamp(kept * rise, -0.5 * job.height, 0.5 * job.height);
}

// The levels move first, and then the velocities under their new slopes.
@compute @workgroup_size(8, 8)
fn sweep_currents(@builtin(global_invocation_id) id: vec3u) {
    let at = enter_cell(id);
    let texel = tile_corner(id.z) + id.xy;
    let own = textureLoad(state, texel, 0);
    if own.w <= 0.0 {
        return;
    }
    let west = state_at(at - vec2i(1, 0));
    let east = state_at(at + vec2i(1, 0));
    let north = state_at(at - vec2i(0, 1));
    let south = state_at(at + vec2i(0, 1));
    let north_east = state_at(at + vec2i(1, -1));
    let south_west = state_at(at + vec2i(-1, 1));
    let south_east = state_at(at + 1);
    let about = mat4x4f(east, south, west, north);
    let rise = next_rise(at, own, about);
    let rises = vec2f(
        next_rise(at + vec2i(1, 0), east, mat4x4f(state_at(at + vec2i(2, 0)), south_east, own, north_east)),
        next_rise(at + vec2i(0, 1), south, mat4x4f(south_east, state_at(at + vec2i(0, 2)), south_west, own)),
    );
    let depth = side_depths(own, about).xy;
    let is_open = (depth > vec2f(0.0)) & (at + 1 < vec2i(job.grid.cells));

    // At each of the two sides, the velocity along it.
    let across = 0.25 * (own.yx + vec2f(east.y + north.y + north_east.y, south.x + west.x + south_west.x));
    let along_x = vec2f(own.x, across.y);
    let along_z = vec2f(across.x, own.y);
    let carried = along_x * select(east.xy - own.xy, own.xy - west.xy, along_x > vec2f(0.0))
        + along_z * select(south.xy - own.xy, own.xy - north.xy, along_z > vec2f(0.0));

    let here = textureLoad(forces, texel, 0);
    let at_x = 0.5 * (here + textureLoad(forces, texel_of(at + vec2i(i32(is_open.x), 0)).xy, 0));
    let at_z = 0.5 * (here + textureLoad(forces, texel_of(at + vec2i(0, i32(is_open.y))).xy, 0));
    let seconds = sweep_seconds();
    let size = job.grid.cell.x;
    let mixed = min(here.w * seconds / (size * size), MAX_VISCOSITY) * (west + east + north + south - 4.0 * own).xy;
    let stirring = vec2f(at_x.z, at_z.z);
    let drag = BED_DRAG * sqrt(stirring * stirring + own.xy * own.xy + across * across) / (depth + 1e-9);
    let push = vec2f(at_x.x, at_z.y) / (depth + 1e-9) - (carried + job.gravity * (rises - rise)) / size;
    let velocity = (own.xy + mixed + seconds * push) / (1.0 + seconds * drag);
    let held = velocity * most_speed() / max(abs(velocity) + abs(across), vec2f(most_speed()));
    textureStore(state_out, texel, vec4f(select(vec2f(0.0), held, is_open), rise, own.w));
}

// Adds the state to the means, of a tile's border too. The set-up goes on level into the first dry cell.
@compute @workgroup_size(8, 8)
fn average_currents(@builtin(global_invocation_id) id: vec3u) {
    let at = enter_cell(id);
    let own = state_at(at);
    var now = vec3f(0.5 * (own.xy + vec2f(state_at(at - vec2i(1, 0)).x, state_at(at - vec2i(0, 1)).y)), own.z);
    var count = 0.0;
    for (var near = 0; near < 9 && own.w <= 0.0; near++) {
        let other = state_at(at + vec2i(near % 3, near / 3) - 1);
        now.z += other.z;
        count += f32(other.w > 0.0);
    }
    let texel = tile_corner(id.z) + id.xy;
    let sum = sums[texel.x + FIELD_TEXELS * texel.y] + vec4f(now.xy, now.z / max(count, 1.0), 1.0);
    sums[texel.x + FIELD_TEXELS * texel.y] = sum;
    let stored = among_means(texel);
    textureStore(means_out, stored.xy, stored.z, sum / sum.w);
    if all(id.xy == vec2u(1u)) {
        textureStore(means_out, own_tile, 0, vec4f(vec3f(stored), 1.0));
    }
}
