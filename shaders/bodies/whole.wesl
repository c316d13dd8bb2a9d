// Works out what acts on each body as a whole, once for a step.

import package::bodies::{helm::take_helm, hull::{hull_at, is_solved, uprightness}, moorings::add_moorings, planing::add_planing};
import package::bodies::{radiation::{TOO_AGITATED, add_hull_radiation}, sails::add_sails, solver_body::WholeLoads, state::Water};
import package::bodies::store::{bodies, middle_probe, pools, probes, states, step_job};
import package::bodies::{substep::{Substep, water_now}, system::{System, Twist}};
import package::bodies::under_way::{add_eddies, add_keel, add_wave_resistance};
import package::constants::{HAS_WIND, STEPS_PER_SECOND};
import package::gpu::{features::has, math::{axes_of, ramp}};

// Returns the trust in its panel solve, which holds near the draft and the attitude of its rest, short of planing, and
// once the water has calmed after a fall.
fn add_hull(system: ptr<function, System>, index: u32, water: Water, substep: Substep) -> f32 {
    let solid = &bodies[index].solid;
    let state = &states[index];
    let hull = hull_at(solid.hull);
    let current = probes[middle_probe(index)].current;
    let velocity = (state.velocity - vec3f(current.x, 0.0, current.y)) * substep.axes;
    let displaced = select(bodies[index].displaced / hull.volume, f32(water.reach > -solid.radius), bodies[index].displaced < 0.0);
    let at_surface = ramp(solid.radius, 0.7 * solid.radius, water.reach) * f32(water.density > 0.0);
    let upright = at_surface * uprightness(hull, substep.up, vec2f(50.0, 80.0));

    let planing = add_planing(system, solid.hull, solid.first_probe, hull, upright, substep);
    add_wave_resistance(system, solid.hull, hull, velocity, water.density * upright * (1.0 - planing) * min(displaced, 2.0), substep);
    add_keel(system, hull, water, upright * ramp(0.0, 0.2, displaced), substep);

    let froude = length(velocity) * inverseSqrt(step_job.gravity * hull.length);
    let afloat = at_surface * ramp(0.2, 0.55, displaced) * ramp(2.3, 1.7, displaced);
    let trust = afloat * uprightness(hull, substep.up, vec2f(25.0, 50.0)) * ramp(0.9, 0.6, froude) * ramp(TOO_AGITATED, 0.0, state.agitation);
    add_eddies(system, hull, trust, substep);
    add_hull_radiation(system, index, hull, trust * water.density, substep);
    return trust;
}

@compute @workgroup_size(64)
fn load_whole_bodies(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x;
    if index >= step_job.body_count || bodies[index].solid.is_fitted == 0u {
        return;
    }
    let solid = &bodies[index].solid;
    let state = &states[index];
    var whole = WholeLoads();
    for (var hold = 0u; hold < solid.hold_count; hold++) {
        whole.pool += vec4f(pools[solid.first_pool + hold].moment, pools[solid.first_pool + hold].volume);
    }
    state.flooded_volume = whole.pool.w;
    if step_job.substeps > 0u && solid.is_fixed == 0u {
        let axes = axes_of(state.rotation);
        let twist = Twist(state.velocity * axes, state.spin * axes);
        let substep = Substep(axes, twist, vec3f(0.0, 1.0, 0.0) * axes, 1.0 / f32(STEPS_PER_SECOND), vec3f(0.0), 0.0, true, 0.0, 0.0);
        let water = water_now(middle_probe(index), substep);
        take_helm(index);
        var system = System();
        if has(HAS_WIND) {
            add_sails(&system, index, water, substep);
        }
        add_moorings(&system, index, substep);
        whole.force = system.force;
        whole.torque = system.torque;
        system.force = vec3f(0.0);
        system.torque = vec3f(0.0);
        if is_solved(solid.hull) {
            whole.trust = add_hull(&system, index, water, substep);
        }
        whole.system = system;
    }
    bodies[index].whole = whole;
}
