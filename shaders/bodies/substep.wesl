// A body and its water at the start of a substep, in the body's frame.

import package::bodies::{state::Water, store::probes, system::Twist};

struct Substep {
    axes: mat3x3f,
    twist: Twist,
    up: vec3f,
    dt: f32,
    // How far the body has moved since the step began, and in what time.
    shift: vec3f,
    since: f32,
    is_last: bool,
    // As in `WholeLoads`.
    trust: f32,
    // As in `State`.
    agitation: f32,
}

fn water_now(probe: u32, substep: Substep) -> Water {
    let water = probes[probe].water;
    let axes = substep.axes;
    let reach = water.reach + dot(water.normal, water.velocity * substep.since - substep.shift);
    let velocity = water.velocity + water.acceleration * substep.since;
    return Water(water.normal * axes, reach, velocity * axes, water.density, water.acceleration * axes, water.body, water.orbit * axes, water.wavenumber, water.depth);
}

// The velocity of a point of the body through that water.
fn flow_past(twist: Twist, water: Water, arm: vec3f) -> vec3f {
    return twist.velocity + cross(twist.spin, arm) - water.velocity;
}

// How far a point of the body lies under its surface.
fn depth_under(water: Water, arm: vec3f) -> f32 {
    return water.reach - dot(water.normal, arm);
}
