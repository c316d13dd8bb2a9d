// Gathers the forces on a body's pieces in one substep. They are worked out in the body's frame, where its triangles and
// its inertia never change.

import package::bodies::fluid::{Submerged, add_buoyancy, add_flow};
import package::bodies::geometry::{LaneShare, piece_at};
import package::bodies::{state::{Solid, Water}, store::{probes, step_job}, system::{System, diagonal}};
import package::bodies::{substep::{Substep, depth_under, water_now}, windage::add_wind};
import package::{constants::HAS_WIND, gpu::features::has};

// Sums over some of a body's pieces. Each volume under water comes after its moment about the centre of mass.
struct Loads {
    system: System,
    submerged: vec4f,
    air: vec4f,
    // The share of the system's force that is not the water's.
    dry_force: vec3f,
}

// The body's own mass and weight.
fn dry_loads(solid: Solid, substep: Substep) -> Loads {
    let weight = -step_job.gravity * solid.mass * substep.up;
    return Loads(System(diagonal(vec3f(solid.mass)), mat3x3f(), solid.inertia, weight, vec3f(0.0)), vec4f(0.0), vec4f(0.0), weight);
}

// Adds the buoyancy of a piece once all of its triangles are in `submerged`.
fn with_buoyancy(loads: Loads, solid: Solid, number: u32, submerged: Submerged, water: Water, substep: Substep) -> Loads {
    let piece = piece_at(solid.first_piece, number);
    var system = loads.system;
    let wet = add_buoyancy(&system, solid, piece, submerged, water, substep);
    if substep.is_last {
        probes[solid.first_probe + number].buoyancy_arm = substep.axes * wet.xyz / max(wet.w, 1e-15);
        probes[solid.first_probe + number].submerged_volume = wet.w;
    }
    // Measuring must leave nothing that a later step could tell.
    if substep.is_last && step_job.substeps > 0u {
        probes[solid.first_probe + number].wet_depth = select(0.0, depth_under(water, wet.xyz / max(wet.w, 1e-15)), wet.w > 0.0);
    }
    let is_air = piece.part < 0;
    return Loads(system, loads.submerged + select(wet, vec4f(0.0), is_air), loads.air + select(vec4f(0.0), wet, is_air), loads.dry_force);
}

// Adds one lane's share. If that is only a part of a piece, the piece's buoyancy is left to the caller, and what the lane
// found submerged is returned for it.
fn add_share(loads: ptr<function, Loads>, solid: Solid, share: LaneShare, substep: Substep) -> Submerged {
    var submerged = Submerged();
    for (var number = share.first_piece; number < share.end_piece; number++) {
        let piece = piece_at(solid.first_piece, number);
        let is_aloft = number >= solid.piece_count;
        let water = water_now(solid.first_probe + select(number, 0u, is_aloft), substep);
        var system = loads.system;
        if has(HAS_WIND) {
            loads.dry_force += add_wind(&system, solid, piece, share, water, substep);
        }
        submerged = Submerged();
        if !is_aloft {
            submerged = add_flow(&system, solid, piece, share, water, substep);
        }
        loads.system = system;
        if share.team_size == 1u && !is_aloft {
            *loads = with_buoyancy(*loads, solid, number, submerged, water, substep);
        }
    }
    return submerged;
}
