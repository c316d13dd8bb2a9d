// One fixed step of every rigid body: probe the water about each piece, then apply forces and integrate.

import package::bodies::accounts::{FIRM, accounts, contacts, first_contact, is_crowded};
import package::bodies::{controls::{add_grip, add_motor}, flooding::flood, fluid::add_piece, geometry::{hold_at, piece_at}};
import package::bodies::restraints::{Pose, Restraints, find_restraints, restrained};
import package::bodies::river::add_river;
import package::bodies::state::{Solid, Water, between};
import package::bodies::store::{move_body, probes, solids, states, step_job, turned_by};
import package::bodies::system::{Response, System, Twist, add_all_ways, diagonal, factored, respond};
import package::constants::{HAS_HOLDS, HAS_RIVERS, NO_BODY, STEPS_PER_SECOND};
import package::gpu::{features::has, math::{PI, axes_of, capped, held_within, ramp, rotate}, place::Place};
import package::water::{motion::normal_of, records::{clock, records}, stream::stream_at, surface::surface_from};

// Bounds that keep a step stable whatever a scene starts a body with.
const MAX_SPEED: f32 = 400.0;
const MAX_SPIN: f32 = 70.0;
// Radians of a body's quickest motion in one substep.
const SUBSTEP_ANGLE: f32 = 0.13;
// The share of its speed that a swaying stack loses in a step.
const STACK_DAMPING: f32 = 0.08;

// After an edit: keeps each shape where it was, though its centre of mass may have moved, and stops what was fixed.
@compute @workgroup_size(64)
fn carry_over(@builtin(global_invocation_id) id: vec3u) {
    if id.x < step_job.body_count {
        let state = &states[id.x];
        state.position += rotate(state.rotation, solids[id.x].center_of_mass - state.center_of_mass);
        state.center_of_mass = solids[id.x].center_of_mass;
        state.flooded = select(vec4f(0.0), state.flooded, vec4u(0, 1, 2, 3) < vec4u(solids[id.x].hold_count));
        if solids[id.x].is_fixed != 0u {
            state.velocity = vec3f(0.0);
            state.spin = vec3f(0.0);
            state.last_move = vec3f(0.0);
            state.last_rotation = state.rotation;
        }
    }
}

@compute @workgroup_size(64)
fn probe_water(@builtin(global_invocation_id) in_batch: vec3u) {
    let id = in_batch + step_job.first;
    if id.x >= step_job.probe_count {
        return;
    }
    let owner = probes[id.x].owner;
    let piece = piece_at(solids[owner].first_piece, id.x - solids[owner].first_probe);
    let arm = rotate(states[owner].rotation, piece.center);
    let position = states[owner].position;
    let place = Place(states[owner].cell, position.xz + arm.xz);
    let stream = stream_at(NO_BODY, place);
    let body = stream.owner;
    var water = Water(vec3f(0.0, 1.0, 0.0), -1e6, vec3f(0.0), 0.0, vec3f(0.0), body);
    if body != NO_BODY {
        // Waves no longer than the piece push it as much one way as the other.
        let size = piece.radius;
        var guess = probes[id.x].to_rest;
        let motion = surface_from(&guess, body, place, 1.2 * size, 3u, 0.2 * size);
        // Measuring must leave nothing that a later step could tell.
        if step_job.substeps > 0u {
            probes[id.x].to_rest = guess;
        }
        let record = records.bodies[body];
        let point = motion.displacement + vec3f(arm.x, record.level - position.y, arm.z);
        let depth = max(point.y - arm.y - size, 0.0);
        let orbit = exp(-min(depth * records.waves[record.wave_index].peak_wavenumber, 30.0));
        water.normal = normal_of(motion);
        water.reach = dot(water.normal, point);
        water.velocity = motion.velocity * orbit + stream.velocity;
        water.density = stream.density;
        water.acceleration = motion.acceleration * orbit + vec3f(stream.acceleration.x, 0.0, stream.acceleration.y);
    }
    probes[id.x].water = water;
    probes[id.x].current = stream.velocity.xz;
    if has(HAS_RIVERS) {
        probes[id.x].heading = stream.heading * stream.share;
        probes[id.x].offset = stream.offset;
    }
}

// A probe's water in the body's frame, `since` seconds into the step.
fn water_now(probe: u32, axes: mat3x3f, shift: vec3f, since: f32) -> Water {
    let water = probes[probe].water;
    let reach = water.reach + dot(water.normal, water.velocity * since - shift);
    return Water(water.normal * axes, reach, (water.velocity + water.acceleration * since) * axes, water.density, water.acceleration * axes, water.body);
}

// Lets water into the body's holds or out of them. Returns the moment of all that they then have, and its volume.
fn flood_holds(index: u32, solid: Solid, dt: f32) -> vec4f {
    let state = &states[index];
    let axes = axes_of(state.rotation);
    let has_history = state.has_stepped != 0u && solid.is_fixed == 0u;
    var all = vec4f(0.0);
    state.awash = 0u;
    for (var hold = 0u; hold < solid.hold_count; hold++) {
        let pool = flood(hold_at(solid.first_hold, hold), solid.first_probe, axes, state.flooded[hold], state.pool_levels[hold], has_history, clock.gravity, dt);
        all += vec4f(pool.moment, pool.volume);
        state.awash |= u32(pool.is_awash) << hold;
        if dt > 0.0 || !has_history {
            state.flooded[hold] = pool.volume;
            state.pool_levels[hold] = pool.level;
        }
    }
    return all;
}

// Hands a body that touches others to the contact solver, with what else restrains it.
fn open_account(index: u32, free: Twist, response: Response, axes: mat3x3f, restraints: ptr<function, Restraints>, count: u32) {
    let account = &accounts[index];
    let back = transpose(axes);
    account.response = Response(axes * response.linear_inverse * back, axes * response.carried * back, axes * response.angular_inverse * back);
    account.free = Twist(axes * free.velocity, axes * free.spin);
    // A mooring comes last in the list, and must not be the one left out.
    for (var left = count; left > 0u && account.contact_count < step_job.contact_slots; left--) {
        var contact = restraints[left - 1u];
        contact.arm = axes * contact.arm;
        contact.normal = axes * contact.normal;
        contacts[first_contact(index, account.half) + account.contact_count] = contact;
        account.contact_count++;
    }
}

// A speck whose mass lies a kilometre outside it is past what floats can solve. It may jump, but is never lost.
fn finite(twist: Twist) -> Twist {
    return Twist(held_within(twist.velocity, 1e4), held_within(twist.spin, 1e4));
}

// Enough that the body's quickest motion, be it bobbing, spinning or passing through the water, is followed closely.
fn substeps_needed(index: u32, solid: Solid, water: Water) -> u32 {
    let state = &states[index];
    let bobbing = solid.radius * sqrt(PI * clock.gravity * water.density * solid.solidity / solid.mass);
    let rate = max(max(bobbing, length(state.spin)), 3.0 * distance(state.velocity, water.velocity) / solid.radius);
    let needed = u32(min(rate / (f32(STEPS_PER_SECOND) * SUBSTEP_ANGLE), 16.0)) + 1u;
    return select(step_job.substeps, min(needed, step_job.substeps), any(state.wet_parts != vec2u(0u)));
}

@compute @workgroup_size(64)
fn integrate(@builtin(global_invocation_id) in_batch: vec3u) {
    let id = in_batch + step_job.first;
    if id.x >= step_job.body_count {
        return;
    }
    let solid = solids[id.x];
    let state = &states[id.x];
    let is_step = step_job.substeps > 0u;
    let moves = is_step && solid.is_fixed == 0u;
    let is_shared = moves && is_crowded(id.x);
    let middle = probes[solid.first_probe + solid.piece_count / 2u].water;
    let density = select(1000.0, middle.density, middle.density > 0.0);
    let substeps = select(1u, substeps_needed(id.x, solid, middle), moves && !is_shared);
    let dt = 1.0 / f32(STEPS_PER_SECOND * substeps);
    var pool = vec4f(0.0);
    if has(HAS_HOLDS) && solid.hold_count > 0u {
        pool = flood_holds(id.x, solid, select(0.0, 1.0 / f32(STEPS_PER_SECOND), is_step));
    }

    var twist = Twist(state.velocity, state.spin);
    if is_shared && accounts[id.x].footing % FIRM != 0u {
        // The sweeps leave a stack a little springy, so what lies on other bodies is held back while it only sways.
        let pace = (length(twist.velocity) + solid.radius * length(twist.spin)) / sqrt(clock.gravity * solid.radius);
        let kept = 1.0 - STACK_DAMPING * ramp(0.12, 0.04, pace);
        twist = Twist(kept * twist.velocity, kept * twist.spin);
    }
    var rotation = state.rotation;
    var shift = vec3f(0.0);
    var displaced = vec4f(0.0);
    var acceleration = vec3f(0.0);
    var restraints: Restraints;
    for (var substep = 0u; substep < substeps; substep++) {
        // Forces are worked out in the body's frame, where its triangles and its inertia never change.
        let axes = axes_of(rotation);
        let up = vec3f(0.0, 1.0, 0.0) * axes;
        let since = f32(substep) * dt;
        var own = Twist(twist.velocity * axes, twist.spin * axes);
        var system = System(diagonal(vec3f(solid.mass)), mat3x3f(), solid.inertia, -clock.gravity * solid.mass * up, vec3f(0.0));
        var submerged = vec4f(0.0);
        var air = vec4f(0.0);
        for (var number = 0u; number < solid.piece_count; number++) {
            let probe = solid.first_probe + number;
            let piece = piece_at(solid.first_piece, number);
            let wet = add_piece(&system, solid, piece, own, water_now(probe, axes, shift, since), up, clock.gravity, dt);
            submerged += select(wet, vec4f(0.0), piece.part < 0);
            air += select(vec4f(0.0), wet, piece.part < 0);
            if substep + 1u == substeps {
                probes[probe].buoyancy_arm = axes * wet.xyz / max(wet.w, 1e-15);
                probes[probe].submerged_volume = wet.w;
            }
        }
        air *= saturate(1.0 - pool.w / max(air.w, 1e-15));
        displaced = vec4f(axes * (submerged.xyz + air.xyz), submerged.w + air.w);
        state.buoyant_force = vec3f(0.0, density * clock.gravity * (solid.solidity * submerged.w + air.w), 0.0);
        if !moves {
            break;
        }

        if pool.w > 0.0 {
            add_all_ways(&system, pool.xyz / pool.w, density * pool.w, -clock.gravity * density * pool.w * up);
        }
        if solid.rudder_area > 0.0 {
            let helm = select(vec2f(solid.throttle, solid.rudder), vec2f(step_job.throttle, step_job.rudder), id.x == step_job.steered);
            add_motor(&system, solid, helm, own, water_now(solid.first_probe + solid.propeller_piece, axes, shift, since), clock.gravity, dt);
        }
        if has(HAS_RIVERS) && submerged.w > 0.0 {
            add_river(&system, solid, probes[solid.first_probe + solid.piece_count / 2u], axes, own, dt);
        }
        let at = state.position + shift;
        if id.x == step_job.gripped {
            let pull = between(state.cell, at, step_job.grip_cell, step_job.grip_target) * axes - step_job.grip_point;
            add_grip(&system, solid, step_job.grip_point, pull, solid.mass + density * (pool.w + displaced.w), own, dt);
        }
        // The gyroscopic term is explicit and would feed on itself, so it may turn the spin but not speed it up.
        // Its momentum is per kilogram, or the square of a great one would overflow.
        let momentum = solid.inertia * own.spin / solid.mass;
        let precessed = capped(momentum - dt * cross(own.spin, momentum), max(length(momentum), 1e-20));
        let response = factored(system);
        let change = respond(response, dt * system.force, dt * system.torque + solid.mass * (precessed - momentum));
        acceleration += axes * change.velocity * f32(STEPS_PER_SECOND);
        own = finite(Twist(own.velocity + change.velocity, own.spin + change.spin));
        own = Twist(capped(own.velocity, MAX_SPEED), capped(own.spin, MAX_SPIN));

        let count = find_restraints(&restraints, own, solid, Pose(Place(state.cell, at.xz), at.y, axes), middle.body, dt);
        if is_shared {
            open_account(id.x, own, response, axes, &restraints, count);
        } else if count > 0u {
            own = finite(restrained(&restraints, count, own, response, solid.radius, dt));
        }
        twist = Twist(axes * own.velocity, axes * own.spin);
        shift += dt * twist.velocity;
        rotation = turned_by(rotation, dt * twist.spin);
    }
    state.submerged_volume = displaced.w;
    state.center_of_buoyancy = displaced.xyz / max(displaced.w, 1e-15);
    state.water_above = middle.reach / middle.normal.y;
    state.water_normal = middle.normal;
    if moves {
        state.has_stepped = 1u;
        state.fluid_force = solid.mass * (acceleration + vec3f(0.0, clock.gravity, 0.0)) - state.buoyant_force;
    }
    if moves && !is_shared {
        move_body(id.x, shift, rotation, twist.velocity, twist.spin);
    }
}
