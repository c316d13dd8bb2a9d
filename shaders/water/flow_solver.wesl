// One time step of the shallow-water equations, as two kernels over a list of cells.
//
// Finite volumes by MUSCL-Hancock (Toro 2001). Hydrostatic reconstruction (Audusse et al. 2004) keeps still water
// still over any bed and lets cells wet and dry. The only value that threads share is a maximum, so their order
// changes nothing.

import package::constants::{SIDE_INLET, SIDE_LEVEL, SIDE_NORMAL, SIDE_WALL};
import package::gpu::math::square;

struct FlowSetup {
    cell: vec2f,
    gravity: f32,
    manning: f32,
    count: u32,
    // Bounds the step while the bed is dry and water is only about to enter.
    least_speed: f32,
    // Time stops here.
    until: f32,
}

struct FlowCell {
    velocity: vec2f,
    depth: f32,
    bed: f32,
}

struct FlowLinks {
    // Toward -x, +x, -z and +z: a cell's index or a `SIDE_` code.
    sides: vec4u,
    // At an inlet, the discharge per width and the least depth at which it enters. At a normal outlet, the velocity
    // that a depth of 1 m has. At a level outlet, z is the level.
    opening: vec4f,
}

// The water half a step on, as (u, v, depth, level), and how that changes across the cell along x and z.
struct Shape {
    middle: vec4f,
    along_x: vec4f,
    along_z: vec4f,
}

struct Pace {
    time: f32,
    step: f32,
    turn: u32,
    next_turn: u32,
    // The fastest signal, as bits. A step reads one and gathers the other, so no barrier is needed.
    fastest: array<atomic<u32>, 2>,
}

@group(0) @binding(0) var<uniform> setup: FlowSetup;
@group(0) @binding(1) var<storage> links: array<FlowLinks>;
@group(0) @binding(2) var<storage, read_write> cells: array<FlowCell>;
@group(0) @binding(3) var<storage, read_write> shapes: array<Shape>;
@group(0) @binding(4) var<storage, read_write> pace: Pace;
// Sums of discharge per width and of depth, and the number of their terms.
@group(0) @binding(5) var<storage, read_write> sums: array<vec4f>;

// Of the sum of both axes' signal speeds, for which the scheme is stable up to 1.
const COURANT: f32 = 0.85;
const FILM: f32 = 1e-4;
// The equations know no free fall, and would speed a sheet down a cliff without end.
const MAX_SPEED: f32 = 30.0;

fn water_in(cell: FlowCell) -> vec4f {
    return vec4f(cell.velocity, cell.depth, cell.bed + cell.depth);
}

// Van Leer's limiter. Being smooth, it lets a steady flow settle.
fn limited(a: vec4f, b: vec4f) -> vec4f {
    return (a * abs(b) + abs(a) * b) / (abs(a) + abs(b) + 1e-10);
}

fn change_across(index: u32, own: vec4f, sides: vec2u) -> vec4f {
    let is_cell = vec2u(SIDE_WALL) > sides;
    let at = select(vec2u(index), sides, is_cell);
    let before = water_in(cells[at.x]);
    let after = water_in(cells[at.y]);
    let is_water = is_cell & ((vec2f(before.z, after.z) > vec2f(FILM)) | (vec2f(own.w) > vec2f(before.w, after.w)));
    let back = own - before;
    let ahead = after - own;
    var change = limited(back, ahead);
    // Beside a bank the surface still slopes, or a river that runs askew to the grid would lose its drive there.
    let one_sided = dot(vec2f(back.w, ahead.w), vec2f(is_water));
    change.w = select(clamp(one_sided, -0.25 * own.z, 0.25 * own.z), change.w, all(is_water));
    return select(vec4f(0.0), change, own.z > FILM);
}

// Manning's friction, solved implicitly in closed form (Xia and Liang 2018).
fn slowed(velocity: vec2f, depth: f32, seconds: f32) -> vec2f {
    let drag = setup.gravity * square(setup.manning) * pow(max(depth, FILM), -4.0 / 3.0);
    return 2.0 * velocity / (1.0 + sqrt(1.0 + 4.0 * seconds * drag * length(velocity)));
}

@compute @workgroup_size(64)
fn predict(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x;
    if index >= setup.count {
        return;
    }
    let turn = pace.turn;
    let fastest = max(bitcast<f32>(atomicLoad(&pace.fastest[turn])), setup.least_speed);
    let seconds = clamp(setup.until - pace.time, 0.0, COURANT * min(setup.cell.x, setup.cell.y) / fastest);
    if index == 0u {
        pace.step = seconds;
        pace.next_turn = 1u - turn;
        atomicStore(&pace.fastest[1u - turn], 0u);
    }
    let own = water_in(cells[index]);
    let sides = links[index].sides;
    let along_x = change_across(index, own, sides.xy);
    let along_z = change_across(index, own, sides.zw);
    let by_x = own.x * along_x.xyz + vec3f(setup.gravity * along_x.w, 0.0, own.z * along_x.x);
    let by_z = own.y * along_z.xyz + vec3f(0.0, setup.gravity * along_z.w, own.z * along_z.y);
    let change = -0.5 * seconds * (by_x / setup.cell.x + by_z / setup.cell.y);
    let rise = max(change.z, -own.z);
    let velocity = slowed(own.xy + change.xy, own.z, 0.5 * seconds);
    shapes[index] = Shape(vec4f(velocity, own.zw + rise), along_x, along_z);
}

// The HLLC flux of momentum and mass out through a face, less the pressure of the inner water.
fn flux_between(inner: vec4f, outer: vec4f, normal: vec2f) -> vec3f {
    let levels = vec2f(inner.w, outer.w);
    let beds = levels - max(vec2f(inner.z, outer.z), vec2f(0.0));
    let depths = max(levels - max(beds.x, beds.y), vec2f(0.0));
    let speeds = vec2f(dot(inner.xy, normal), dot(outer.xy, normal));
    let celerities = sqrt(setup.gravity * depths);
    let inward = min(min(speeds.x - celerities.x, speeds.y - celerities.y), 0.0);
    let outward = max(max(speeds.x + celerities.x, speeds.y + celerities.y), 0.0);
    let weights = vec3f(outward, -inward, inward * outward) / max(outward - inward, 1e-10);
    let discharges = depths * speeds;
    let pressures = 0.5 * setup.gravity * (depths * depths - square(depths.x));
    let mass = dot(weights, vec3f(discharges, depths.y - depths.x));
    let push = dot(weights, vec3f(discharges * speeds + pressures, discharges.y - discharges.x));
    let upwind = select(outer.xy, inner.xy, mass > 0.0);
    return vec3f(push * normal + mass * (upwind - dot(upwind, normal) * normal), mass);
}

// `beyond` is the neighbour's water at the face, if `side` is a cell.
fn flux_out(side: u32, inner: vec4f, beyond: vec4f, normal: vec2f, opening: vec4f) -> vec3f {
    var outer = beyond;
    if side == SIDE_NORMAL {
        outer = vec4f(opening.xy * opening.w, inner.zw);
    } else if side == SIDE_LEVEL {
        let depth = max(opening.z - inner.w + inner.z, 0.0);
        let velocity = inner.xy * select(0.0, min(inner.z / max(depth, FILM), 1.0), dot(inner.xy, normal) > 0.0);
        outer = vec4f(velocity, depth, inner.w - inner.z + depth);
    }
    var flux = flux_between(inner, outer, normal);
    if side == SIDE_INLET {
        let mass = dot(opening.xy, normal);
        let depth = max(inner.z, opening.z);
        flux = vec3f(mass * opening.xy / depth + 0.5 * setup.gravity * (square(depth) - square(inner.z)) * normal, mass);
    }
    return select(flux, vec3f(0.0), side == SIDE_WALL);
}

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x;
    let seconds = pace.step;
    if index >= setup.count || seconds == 0.0 {
        return;
    }
    let turn = pace.next_turn;
    if index == 0u {
        pace.time += seconds;
        pace.turn = turn;
    }
    let own = shapes[index];
    let sides = links[index].sides;
    // Manning's velocity grows with this power of the depth.
    let opening = vec4f(links[index].opening.xyz, pow(max(own.middle.z, FILM), 2.0 / 3.0));
    let at = select(vec4u(index), sides, vec4u(SIDE_WALL) > sides);
    let west = shapes[at.x].middle + 0.5 * shapes[at.x].along_x;
    let east = shapes[at.y].middle - 0.5 * shapes[at.y].along_x;
    let north = shapes[at.z].middle + 0.5 * shapes[at.z].along_z;
    let south = shapes[at.w].middle - 0.5 * shapes[at.w].along_z;
    var loss = vec3f(setup.gravity * own.middle.z * vec2f(own.along_x.w, own.along_z.w) / setup.cell, 0.0);
    loss += flux_out(sides.x, own.middle - 0.5 * own.along_x, west, vec2f(-1.0, 0.0), opening) / setup.cell.x;
    loss += flux_out(sides.y, own.middle + 0.5 * own.along_x, east, vec2f(1.0, 0.0), opening) / setup.cell.x;
    loss += flux_out(sides.z, own.middle - 0.5 * own.along_z, north, vec2f(0.0, -1.0), opening) / setup.cell.y;
    loss += flux_out(sides.w, own.middle + 0.5 * own.along_z, south, vec2f(0.0, 1.0), opening) / setup.cell.y;

    let before = cells[index];
    let kept = before.depth * vec3f(before.velocity, 1.0) - seconds * loss;
    let depth = max(kept.z, 0.0);
    // Division by a vanishing depth is softened (Kurganov and Petrova 2007).
    var velocity = slowed(kept.xy * 2.0 * depth / (square(depth) + square(max(depth, FILM))), depth, seconds);
    velocity *= MAX_SPEED / max(length(velocity), MAX_SPEED);
    cells[index] = FlowCell(velocity, depth, before.bed);

    let signal = bitcast<u32>(abs(velocity.x) + abs(velocity.y) + 2.0 * sqrt(setup.gravity * depth));
    if signal > atomicLoad(&pace.fastest[turn]) {
        atomicMax(&pace.fastest[turn], signal);
    }
}

@compute @workgroup_size(64)
fn tally(@builtin(global_invocation_id) id: vec3u) {
    if id.x < setup.count {
        let cell = cells[id.x];
        sums[id.x] += vec4f(cell.depth * cell.velocity, cell.depth, 1.0);
    }
}
