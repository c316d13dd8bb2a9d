// One time step of the shallow-water equations, as two kernels over a list of cells.
// The only value that threads share is a maximum, so their order changes nothing.

import package::constants::{SIDE_INLET, SIDE_LEVEL, SIDE_NORMAL, SIDE_WALL};
import package::gpu::math::square;
import package::water::shallow_water::{FILM, FlowCell, Shape, change_between, dragged, drained, flux_between, half_step_on, loss_to_slope, water_in};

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

struct FlowLinks {
    // Toward -x, +x, -z and +z: a cell's index or a `SIDE_` code.
    sides: vec4u,
    // At an inlet, the discharge per width and the least depth at which it enters. At a normal outlet, the velocity
    // that a depth of 1 m has. At a level outlet, z is the level.
    opening: vec4f,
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
// The equations know no free fall, and would speed a sheet down a cliff without end.
const MAX_SPEED: f32 = 30.0;

fn change_across(index: u32, own: vec4f, sides: vec2u) -> vec4f {
    let is_cell = vec2u(SIDE_WALL) > sides;
    let at = select(vec2u(index), sides, is_cell);
    return change_between(water_in(cells[at.x]), own, water_in(cells[at.y]), is_cell);
}

// Manning's friction.
fn slowed(velocity: vec2f, depth: f32, seconds: f32) -> vec2f {
    return dragged(velocity, setup.gravity * square(setup.manning) * pow(max(depth, FILM), -4.0 / 3.0), seconds);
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
    let middle = half_step_on(own, along_x, along_z, setup.cell, setup.gravity, seconds);
    shapes[index] = Shape(vec4f(slowed(middle.xy, own.z, 0.5 * seconds), middle.zw), along_x, along_z);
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
    var flux = flux_between(inner, outer, normal, setup.gravity);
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
    var loss = loss_to_slope(own, setup.cell, setup.gravity);
    loss += flux_out(sides.x, own.middle - 0.5 * own.along_x, west, vec2f(-1.0, 0.0), opening) / setup.cell.x;
    loss += flux_out(sides.y, own.middle + 0.5 * own.along_x, east, vec2f(1.0, 0.0), opening) / setup.cell.x;
    loss += flux_out(sides.z, own.middle - 0.5 * own.along_z, north, vec2f(0.0, -1.0), opening) / setup.cell.y;
    loss += flux_out(sides.w, own.middle + 0.5 * own.along_z, south, vec2f(0.0, 1.0), opening) / setup.cell.y;

    let after = drained(cells[index], seconds * loss);
    let depth = after.depth;
    var velocity = slowed(after.velocity, depth, seconds);
    velocity *= MAX_SPEED / max(length(velocity), MAX_SPEED);
    cells[index] = FlowCell(velocity, depth, after.bed);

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
