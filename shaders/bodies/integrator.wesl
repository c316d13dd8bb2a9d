// The stages of one body's step that are the same whether a thread or a workgroup gathers its forces.

import package::bodies::{controls::{add_grip, add_motor}, held::{held_response, held_twist}, loads::Loads};
import package::bodies::restraints::{RestraintSearch, Restraints, note_tensions, offer_banks, offer_lines, offer_snags, restrained, restraint_search};
import package::bodies::river::add_river;
import package::bodies::solver_body::{FIRM, Restraint};
import package::bodies::{state::{Solid, Water, between}, substep::{Substep, water_now}};
import package::bodies::store::{bodies, is_crowded, middle_probe, move_body, probes, states, step_job, turned_by};
import package::bodies::system::{Response, Twist, add_all_ways, diagonal, factored, respond, system_sum};
import package::constants::{HAS_BANKS, HAS_RIVERS, HAS_TERRAIN, STEPS_PER_SECOND};
import package::gpu::{features::has, math::{PI, axes_of, capped, held_within, ramp}};

// Bounds that keep a step stable whatever a scene starts a body with.
const MAX_SPEED: f32 = 400.0;
const MAX_SPIN: f32 = 70.0;
// Radians of a body's quickest motion in one substep.
const SUBSTEP_ANGLE: f32 = 0.13;
// The share of its speed that a swaying stack loses in a step.
const STACK_DAMPING: f32 = 0.08;
// The sweeps cannot pass a load through a body that is much lighter, so one that has a footing counts as at least this
// share of what rests on it.
const BURDEN_SHARE: f32 = 0.25;

// How long the water stays stirred about a body that fell in, over the root of its least half size over g: ten bobs or so.
const CALMING: f32 = 110.0;

// A body part of the way through its step, in the world's frame.
struct Progress {
    index: u32,
    substeps: u32,
    moves: bool,
    // Whether the contact solver will move it.
    is_shared: bool,
    twist: Twist,
    rotation: vec4f,
    shift: vec3f,
    // Of the water about its middle.
    density: f32,
    // Volumes after their moments: the water in its holds, in its own frame; and the water that it displaces.
    pool: vec4f,
    displaced: vec4f,
    trust: f32,
    // The mean over the step.
    water_force: vec3f,
}

// How a body would leave a substep if nothing restrained it, in its own frame.
struct FreeMotion {
    twist: Twist,
    response: Response,
    search: RestraintSearch,
}

// A speck whose mass lies a kilometre outside it is past what floats can solve. It may jump, but is never lost.
fn finite(twist: Twist) -> Twist {
    return Twist(held_within(twist.velocity, 1e4), held_within(twist.spin, 1e4));
}

// Enough that the body's quickest motion, be it bobbing, spinning or passing through the water, is followed closely.
fn substeps_needed(index: u32, solid: Solid, water: Water) -> u32 {
    let state = &states[index];
    let bobbing = solid.radius * sqrt(PI * step_job.gravity * water.density * solid.solidity / solid.mass);
    let rate = max(max(bobbing, length(state.spin)), 3.0 * distance(state.velocity, water.velocity) / solid.radius);
    let needed = u32(min(rate / (f32(STEPS_PER_SECOND) * SUBSTEP_ANGLE), 16.0)) + 1u;
    return select(step_job.substeps, min(needed, step_job.substeps), any(state.wet_parts != vec2u(0u)));
}

fn start_step(index: u32, solid: Solid) -> Progress {
    let state = &states[index];
    let is_step = step_job.substeps > 0u;
    let middle = probes[middle_probe(index)].water;
    var progress = Progress();
    progress.index = index;
    progress.moves = is_step && solid.is_fixed == 0u;
    progress.is_shared = progress.moves && is_crowded(index);
    progress.substeps = select(1u, substeps_needed(index, solid, middle), progress.moves && !progress.is_shared);
    progress.density = select(1000.0, middle.density, middle.density > 0.0);
    progress.rotation = state.rotation;
    progress.twist = Twist(state.velocity, state.spin);
    if solid.is_fitted != 0u {
        progress.pool = bodies[index].whole.pool;
        progress.trust = bodies[index].whole.trust;
    }
    if solid.is_fixed != 0u {
        bodies[index].free = progress.twist;
    }
    if progress.is_shared && bodies[index].footing % FIRM != 0u {
        // The sweeps leave a stack a little springy, so what lies on other bodies is held back while it only sways.
        let pace = (length(state.velocity) + solid.radius * length(state.spin)) / sqrt(step_job.gravity * solid.radius);
        let kept = 1.0 - STACK_DAMPING * ramp(0.12, 0.04, pace);
        progress.twist = Twist(kept * state.velocity, kept * state.spin);
    }
    return progress;
}

fn start_substep(progress: Progress, number: u32) -> Substep {
    let axes = axes_of(progress.rotation);
    let dt = 1.0 / f32(STEPS_PER_SECOND * progress.substeps);
    let twist = Twist(progress.twist.velocity * axes, progress.twist.spin * axes);
    return Substep(axes, twist, vec3f(0.0, 1.0, 0.0) * axes, dt, progress.shift, f32(number) * dt, number + 1u == progress.substeps, progress.trust, states[progress.index].agitation);
}

// Takes the loads of the whole body, adds those that belong to no piece, and solves for its motion. A body that does not
// move is only measured.
fn accelerate(progress: ptr<function, Progress>, solid: Solid, loads: Loads, substep: Substep) -> FreeMotion {
    let index = progress.index;
    let state = &states[index];
    let gravity = step_job.gravity;
    let density = progress.density;
    let pool = progress.pool;
    let axes = substep.axes;
    let dt = substep.dt;
    let own = substep.twist;
    let air = loads.air * saturate(1.0 - pool.w / max(loads.air.w, 1e-15));
    progress.displaced = vec4f(axes * (loads.submerged.xyz + air.xyz), loads.submerged.w + air.w);
    state.buoyant_force = vec3f(0.0, density * gravity * (solid.solidity * loads.submerged.w + air.w), 0.0);
    if !progress.moves {
        progress.water_force = axes * (loads.system.force - loads.dry_force);
        return FreeMotion();
    }

    var system = loads.system;
    var on_fittings = mat2x3f();
    if solid.is_fitted != 0u {
        system = system_sum(system, bodies[index].whole.system);
        on_fittings = mat2x3f(bodies[index].whole.force, bodies[index].whole.torque);
    }
    let afloat = system;
    system.force += on_fittings[0];
    system.torque += on_fittings[1];
    if pool.w > 0.0 {
        add_all_ways(&system, pool.xyz / pool.w, density * pool.w, -gravity * density * pool.w * substep.up);
    }
    if solid.rudder_area > 0.0 {
        add_motor(&system, solid, vec2f(state.throttle, state.rudder), own, water_now(solid.first_probe + solid.propeller_piece, substep), gravity, dt);
    }
    if has(HAS_RIVERS) && loads.submerged.w > 0.0 {
        add_river(&system, solid, probes[middle_probe(index)], axes, own, dt);
    }
    let at = state.position + substep.shift;
    if index == step_job.gripped {
        let pull = between(state.cell, at, step_job.grip_cell, step_job.grip_target) * axes - step_job.grip_point;
        add_grip(&system, solid, step_job.grip_point, pull, solid.mass + density * (pool.w + progress.displaced.w), own, dt);
    }
    // The gyroscopic term is explicit and would feed on itself, so it may turn the spin but not speed it up.
    // Its momentum is per kilogram, or the square of a great one would overflow.
    let momentum = solid.inertia * own.spin / solid.mass;
    let precessed = capped(momentum - dt * cross(own.spin, momentum), max(length(momentum), 1e-20));
    var response: Response;
    if solid.held == 0u {
        response = factored(system);
    } else {
        response = held_response(system, solid.held, axes);
    }
    let change = respond(response, dt * system.force, dt * system.torque + solid.mass * (precessed - momentum));
    let withheld = (afloat.linear - diagonal(vec3f(solid.mass))) * change.velocity + afloat.coupling * change.spin;
    progress.water_force += axes * (dt * (afloat.force - loads.dry_force) - withheld) * f32(STEPS_PER_SECOND);
    let changed = finite(Twist(own.velocity + change.velocity, own.spin + change.spin));
    let free = Twist(capped(changed.velocity, MAX_SPEED), capped(changed.spin, MAX_SPIN));
    return FreeMotion(free, response, restraint_search(solid, state.cell, at, axes, free, probes[middle_probe(index)].water.body, dt));
}

// Leaves a body that touches others to the contact solver, with what else restrains it.
fn hand_to_solver(index: u32, free: FreeMotion, axes: mat3x3f, restraints: ptr<function, Restraints>, count: u32) {
    let body = &bodies[index];
    let back = transpose(axes);
    let response = free.response;
    let give = body.solid.mass / max(BURDEN_SHARE * body.burden, body.solid.mass);
    body.response = Response(axes * response.linear_inverse * back * give, axes * response.carried * back, axes * response.angular_inverse * back * give);
    body.free = Twist(axes * free.twist.velocity, axes * free.twist.spin);
    let kept = min(count, step_job.contact_slots - body.contact_count);
    for (var slot = 0u; slot < kept; slot++) {
        // Moorings come last in the list, and must not be left out.
        let contact = restraints[count - 1u - slot];
        body.restraints[slot] = Restraint(axes * contact.arm, contact.gap, axes * contact.normal, contact.other);
    }
    body.restraint_count = kept;
    body.contact_count += kept;
}

// The list has the body's `ground_count` contacts with the ground.
fn finish_substep(progress: ptr<function, Progress>, solid: Solid, free: FreeMotion, restraints: ptr<function, Restraints>, ground_count: u32, substep: Substep) {
    if !progress.moves {
        return;
    }
    var count = ground_count;
    if has(HAS_BANKS) {
        count = offer_banks(restraints, count, progress.index, solid, substep.shift, free.search);
    }
    if has(HAS_TERRAIN) {
        count = offer_snags(restraints, count, progress.index, substep.shift, free.search);
    }
    count = offer_lines(restraints, count, solid, free.search);
    var own = free.twist;
    if progress.is_shared {
        hand_to_solver(progress.index, free, substep.axes, restraints, count);
    } else if count > 0u {
        own = finite(restrained(restraints, count, own, free.response, solid.radius, substep.dt));
        note_tensions(restraints, select(0u, count, solid.lines.y > 0u), progress.index);
    }
    progress.twist = Twist(substep.axes * own.velocity, substep.axes * own.spin);
    if solid.held != 0u {
        progress.twist = held_twist(progress.twist, solid.held, solid.held_velocity, solid.held_rates, substep.axes);
    }
    progress.shift += substep.dt * progress.twist.velocity;
    progress.rotation = turned_by(progress.rotation, substep.dt * progress.twist.spin);
}

// A body stirs the water when it starts, or moves fast, far from the draft of its rest.
fn agitation_after(progress: Progress, solid: Solid, middle: Water) -> f32 {
    let state = &states[progress.index];
    let share = progress.density * progress.displaced.w / solid.mass;
    let is_astray = middle.reach < solid.radius && solid.held == 0u && (share < 0.25 || share > 1.9);
    let pace = abs(progress.twist.velocity.y) * inverseSqrt(step_job.gravity * solid.radius);
    let plunge = f32(is_astray) * select(ramp(0.05, 0.3, pace), 1.0, state.has_stepped == 0u);
    let least = max(min(min(solid.half_size.x, solid.half_size.y), solid.half_size.z), 0.05 * solid.radius);
    return max(state.agitation - sqrt(step_job.gravity / least) / (CALMING * f32(STEPS_PER_SECOND)), plunge);
}

fn finish_step(progress: Progress, solid: Solid) {
    let state = &states[progress.index];
    let middle = probes[middle_probe(progress.index)].water;
    state.submerged_volume = progress.displaced.w;
    state.center_of_buoyancy = progress.displaced.xyz / max(progress.displaced.w, 1e-15);
    state.water_above = middle.reach / middle.normal.y;
    state.water_normal = middle.normal;
    if progress.moves {
        state.agitation = agitation_after(progress, solid, middle);
        state.has_stepped = 1u;
        bodies[progress.index].displaced = progress.displaced.w;
    }
    if progress.moves || solid.is_fixed != 0u {
        state.fluid_force = select(vec3f(0.0), held_within(progress.water_force, 1e30) - state.buoyant_force, progress.displaced.w > 0.0);
    }
    if progress.moves && !progress.is_shared {
        move_body(progress.index, progress.shift, progress.rotation, progress.twist.velocity, progress.twist.spin);
    }
}
