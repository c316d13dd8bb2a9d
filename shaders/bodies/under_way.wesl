// What a solved hull meets besides the waves: the resistance of its own, the lift of its keel, and the eddies that damp
// its rolling. All is in the body's frame.

import package::bodies::{geometry::geometry, hull::{Hull, RESISTANCE_AT}, state::Water, store::step_job};
import package::bodies::{substep::{Substep, flow_past}, system::{System, add_along, outer}};
import package::constants::{FROUDE_RATIO, HULL_SPEEDS, LEAST_FROUDE};

// `velocity` is through the current, and `weight` is the water's density times the share that counts.
fn add_wave_resistance(system: ptr<function, System>, entry: u32, hull: Hull, velocity: vec3f, weight: f32, substep: Substep) {
    let level = hull.aft - substep.up * dot(hull.aft, substep.up);
    let speed = dot(velocity, level);
    let froude = abs(speed) * inverseSqrt(step_job.gravity * hull.length);
    let place = clamp(log(froude / LEAST_FROUDE + 1e-6) / log(FROUDE_RATIO), 0.0, f32(HULL_SPEEDS) - 1.001);
    let areas = mix(geometry[entry + RESISTANCE_AT + u32(place)].xy, geometry[entry + RESISTANCE_AT + u32(place) + 1u].xy, fract(place));
    // Past the table's ends it dies away, and stays as it is.
    let beyond = froude / (LEAST_FROUDE * pow(FROUDE_RATIO, place));
    let resistance = 0.5 * weight * abs(speed) * select(areas.x, areas.y, speed > 0.0) * min(beyond * beyond, 1.0 / max(beyond * beyond, 1e-6));
    add_along(system, vec3f(0.0), level, substep.dt * resistance, -resistance * speed);
}

// As two foils, so that it also resists a turn.
fn add_keel(system: ptr<function, System>, hull: Hull, water: Water, share: f32, substep: Substep) {
    let starboard = cross(hull.up, hull.aft);
    for (var end = -1.0; end < 2.0; end += 2.0) {
        let arm = hull.keel + hull.aft * (end * hull.keel_spread);
        let flow = flow_past(substep.twist, water, arm);
        let resistance = 0.25 * share * water.density * hull.keel_area * abs(dot(flow, hull.aft));
        add_along(system, arm, starboard, substep.dt * resistance, -resistance * dot(flow, starboard));
    }
}

fn add_eddies(system: ptr<function, System>, hull: Hull, share: f32, substep: Substep) {
    let starboard = cross(hull.up, hull.aft);
    let damping = outer(starboard * (share * hull.damping.x), starboard) + outer(hull.aft * (share * hull.damping.y), hull.aft);
    system.angular += damping * substep.dt;
    system.torque -= damping * substep.twist.spin;
}
