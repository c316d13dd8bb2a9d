// The finite volumes that rivers' flows and long waves share: MUSCL-Hancock (Toro 2001), with hydrostatic reconstruction
// (Audusse et al. 2004), which keeps still water still over any bed and lets cells wet and dry.

import package::gpu::math::square;

const FILM: f32 = 1e-4;

struct FlowCell {
    velocity: vec2f,
    depth: f32,
    bed: f32,
}

// The water half a step on, as (u, v, depth, level), and how that changes across the cell along x and z.
struct Shape {
    middle: vec4f,
    along_x: vec4f,
    along_z: vec4f,
}

fn water_in(cell: FlowCell) -> vec4f {
    return vec4f(cell.velocity, cell.depth, cell.bed + cell.depth);
}

// Van Leer's limiter. Being smooth, it lets a steady flow settle.
fn limited(a: vec4f, b: vec4f) -> vec4f {
    return (a * abs(b) + abs(a) * b) / (abs(a) + abs(b) + 1e-10);
}

fn change_between(before: vec4f, own: vec4f, after: vec4f, is_cell: vec2<bool>) -> vec4f {
    let is_water = is_cell & ((vec2f(before.z, after.z) > vec2f(FILM)) | (vec2f(own.w) > vec2f(before.w, after.w)));
    let back = own - before;
    let ahead = after - own;
    var change = limited(back, ahead);
    // Beside a bank the surface still slopes, or a river that runs askew to the grid would lose its drive there.
    let one_sided = dot(vec2f(back.w, ahead.w), vec2f(is_water));
    change.w = select(clamp(one_sided, -0.25 * own.z, 0.25 * own.z), change.w, all(is_water));
    return select(vec4f(0.0), change, own.z > FILM);
}

// Before friction.
fn half_step_on(own: vec4f, along_x: vec4f, along_z: vec4f, cell: vec2f, gravity: f32, seconds: f32) -> vec4f {
    let by_x = own.x * along_x.xyz + vec3f(gravity * along_x.w, 0.0, own.z * along_x.x);
    let by_z = own.y * along_z.xyz + vec3f(0.0, gravity * along_z.w, own.z * along_z.y);
    let change = -0.5 * seconds * (by_x / cell.x + by_z / cell.y);
    return vec4f(own.xy + change.xy, own.zw + max(change.z, -own.z));
}

// A deceleration of `drag` times the speed squared, solved implicitly in closed form (Xia and Liang 2018).
fn dragged(velocity: vec2f, drag: f32, seconds: f32) -> vec2f {
    return 2.0 * velocity / (1.0 + sqrt(1.0 + 4.0 * seconds * drag * length(velocity)));
}

// The HLLC flux of momentum and mass out through a face, less the pressure of the inner water.
fn flux_between(inner: vec4f, outer: vec4f, normal: vec2f, gravity: f32) -> vec3f {
    let levels = vec2f(inner.w, outer.w);
    let beds = levels - max(vec2f(inner.z, outer.z), vec2f(0.0));
    let depths = max(levels - max(beds.x, beds.y), vec2f(0.0));
    let speeds = vec2f(dot(inner.xy, normal), dot(outer.xy, normal));
    let celerities = sqrt(gravity * depths);
    let inward = min(min(speeds.x - celerities.x, speeds.y - celerities.y), 0.0);
    let outward = max(max(speeds.x + celerities.x, speeds.y + celerities.y), 0.0);
    let weights = vec3f(outward, -inward, inward * outward) / max(outward - inward, 1e-10);
    let discharges = depths * speeds;
    let pressures = 0.5 * gravity * (depths * depths - square(depths.x));
    let mass = dot(weights, vec3f(discharges, depths.y - depths.x));
    let push = dot(weights, vec3f(discharges * speeds + pressures, discharges.y - discharges.x));
    let upwind = select(outer.xy, inner.xy, mass > 0.0);
    return vec3f(push * normal + mass * (upwind - dot(upwind, normal) * normal), mass);
}

// The rate at which a cell loses momentum to the slope of its surface.
fn loss_to_slope(own: Shape, cell: vec2f, gravity: f32) -> vec3f {
    return vec3f(gravity * own.middle.z * vec2f(own.along_x.w, own.along_z.w) / cell, 0.0);
}

// A cell that has lost so much momentum and mass.
fn drained(cell: FlowCell, lost: vec3f) -> FlowCell {
    let kept = cell.depth * vec3f(cell.velocity, 1.0) - lost;
    let depth = max(kept.z, 0.0);
    // Division by a vanishing depth is softened (Kurganov and Petrova 2007).
    return FlowCell(kept.xy * 2.0 * depth / (square(depth) + square(max(depth, FILM))), depth, cell.bed);
}
