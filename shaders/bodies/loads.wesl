// Gathers the forces on a body's pieces in one substep. They are worked out in the body's frame, where its triangles and
// its inertia never change.

import package::bodies::fluid::{Submerged, add_buoyancy, add_flow};
import package::bodies::geometry::{LaneShare, piece_at};
import package::bodies::{state::{Solid, Water}, store::{probes, step_job}, system::{System, Twist, diagonal}};

// A body at the start of a substep.
struct Substep {
    axes: mat3x3f,
    // In the body's frame.
    twist: Twist,
    up: vec3f,
    dt: f32,
    // How far the body has moved since the step began, and in what time.
    shift: vec3f,
    since: f32,
    is_last: bool,
}

// Sums over some of a body's pieces. Each volume under water comes after its moment about the centre of mass.
struct Loads {
    system: System,
    submerged: vec4f,
    air: vec4f,
}

// A probe's water in the body's frame.
fn water_now(probe: u32, substep: Substep) -> Water {
    let water = probes[probe].water;
    let axes = substep.axes;
    let reach = water.reach + dot(water.normal, water.velocity * substep.since - substep.shift);
    let velocity = water.velocity + water.acceleration * substep.since;
    return Water(water.normal * axes, reach, velocity * axes, water.density, water.acceleration * axes, water.body);
}

// The body's own mass and weight.
fn dry_loads(solid: Solid, substep: Substep) -> Loads {
    let weight = -step_job.gravity * solid.mass * substep.up;
    return Loads(System(diagonal(vec3f(solid.mass)), mat3x3f(), solid.inertia, weight, vec3f(0.0)), vec4f(0.0), vec4f(0.0));
}

// Adds the buoyancy of a piece once all of its triangles are in `submerged`.
fn with_buoyancy(loads: Loads, solid: Solid, number: u32, submerged: Submerged, water: Water, substep: Substep) -> Loads {
    let piece = piece_at(solid.first_piece, number);
    var system = loads.system;
    let wet = add_buoyancy(&system, solid, piece, submerged, water, substep.up, step_job.gravity, substep.dt);
    if substep.is_last {
        probes[solid.first_probe + number].buoyancy_arm = substep.axes * wet.xyz / max(wet.w, 1e-15);
        probes[solid.first_probe + number].submerged_volume = wet.w;
    }
    let is_air = piece.part < 0;
    return Loads(system, loads.submerged + select(wet, vec4f(0.0), is_air), loads.air + select(vec4f(0.0), wet, is_air));
}

// Adds one lane's share. If that is only a part of a piece, the piece's buoyancy is left to the caller, and what the lane
// found submerged is returned for it.
fn add_share(loads: ptr<function, Loads>, solid: Solid, share: LaneShare, substep: Substep) -> Submerged {
    var submerged = Submerged();
    for (var number = share.first_piece; number < share.end_piece; number++) {
        let water = water_now(solid.first_probe + number, substep);
        var system = loads.system;
        submerged = add_flow(&system, solid, piece_at(solid.first_piece, number), share, substep.twist, water, step_job.gravity, substep.dt);
        loads.system = system;
        if share.team_size == 1u {
            *loads = with_buoyancy(*loads, solid, number, submerged, water, substep);
        }
    }
    return submerged;
}
