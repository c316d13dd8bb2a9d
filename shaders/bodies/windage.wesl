// The drag of the air on what stands out of the water, in the body's frame.

import package::bodies::{fluid::BALL_DRAG, geometry::{FACET_ENTRIES, LaneShare, Piece, facet_at}, hydrostatics::clip_triangle};
import package::bodies::{state::{Solid, Water}, store::step_job, substep::{Substep, depth_under}, system::{System, add_all_ways}};
import package::gpu::math::PI;

const AIR_DENSITY: f32 = 1.225;
// The open sea's roughness length, in metres (Wieringa 1992).
const SEA_ROUGHNESS: f32 = 2e-4;
// On the area that a blunt body shows to the wind (Hoerner 1965).
const AIR_DRAG: f32 = 1.05;

// The air's velocity past a point of the body. The wind grows with the logarithm of the height.
fn air_past(arm: vec3f, water: Water, substep: Substep) -> vec3f {
    let height = select(10.0, clamp(-depth_under(water, arm), 10.0 * SEA_ROUGHNESS, 200.0), water.density > 0.0);
    let wind = step_job.wind * (log(height / SEA_ROUGHNESS) / log(10.0 / SEA_ROUGHNESS));
    return vec3f(wind.x, 0.0, wind.y) * substep.axes - substep.twist.velocity - cross(substep.twist.spin, arm);
}

// `swept` is a drag coefficient times the volume of air that meets the part in a second. Returns the force.
fn add_air_drag(system: ptr<function, System>, arm: vec3f, air: vec3f, swept: f32, dt: f32) -> vec3f {
    let resistance = 0.5 * AIR_DENSITY * swept;
    add_all_ways(system, arm, dt * resistance, resistance * air);
    return resistance * air;
}

// On one lane's share of a piece. Returns the force.
fn add_wind(system: ptr<function, System>, solid: Solid, piece: Piece, share: LaneShare, water: Water, substep: Substep) -> vec3f {
    let clearance = min(-depth_under(water, piece.center), 1.1 * piece.radius);
    let exposure = solid.windage * min(solid.solidity, 1.0);
    var force = vec3f(0.0);
    if piece.first == piece.end && clearance > -piece.radius {
        let dry = min(piece.radius + clearance, 2.0 * piece.radius);
        let air = air_past(piece.center + water.normal * (piece.radius - 0.5 * dry), water, substep);
        force = add_air_drag(system, piece.center, air, exposure * BALL_DRAG * 0.5 * PI * piece.radius * dry * length(air), substep.dt);
    }
    let lift = water.normal * clearance;
    for (var entry = piece.first + share.rank * FACET_ENTRIES; entry < piece.end && clearance > -piece.radius; entry += share.team_size * FACET_ENTRIES) {
        let facet = facet_at(entry);
        let dry = clip_triangle(facet.corners + mat3x3f(lift, lift, lift), facet.normal, -water.normal);
        if facet.added_depth > 0.0 && dry.area > 1e-7 * piece.radius * piece.radius {
            let arm = piece.center - lift + dry.area_moment / dry.area;
            let air = air_past(arm, water, substep);
            force += add_air_drag(system, arm, air, exposure * AIR_DRAG * dry.area * max(-dot(air, facet.normal), 0.0), substep.dt);
        }
    }
    return force;
}
