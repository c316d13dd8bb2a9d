// Solves the contacts of bodies that touch each other. Every body works through the contacts that it keeps, all bodies
// at once, each taking only its share of the masses involved (Tonge, Benevolenski and Voroshilov 2012).

import package::bodies::contact_store::{contact_queue, contacts, first_contact};
import package::bodies::contacts::{Contact, LINE, ROLLING, contact_impulse, is_line};
import package::bodies::{geometry::geometry, held::held_twist, restraints::note_tension, solver_body::FIRM};
import package::bodies::store::{bodies, is_crowded, move_body, states, step_job, turned_by};
import package::bodies::system::{Response, Twist, braked, point_responses, respond};
import package::constants::{CONTACT_SWEEPS, STEPS_PER_SECOND};
import package::gpu::math::axes_of;

// Units of a sum in one m/s.
const FIXED_POINT: f32 = 2097152.0;
// The share of an overlap that a step closes, past a slack in the body's radii. With no slack, tall stacks would rock.
const EASING: f32 = 0.08;
const SLACK: f32 = 0.004;
// In m/s.
const FASTEST_EASING: f32 = 1.5;

fn is_movable(other: u32) -> bool {
    return other < LINE && bodies[min(other, step_job.body_count - 1u)].solid.is_fixed == 0u;
}

// The body's motion as a sweep left it.
fn twist_after(index: u32, sweep: u32) -> Twist {
    let body = &bodies[index];
    let at = 6u * (sweep % 3u);
    let velocity = vec3i(atomicLoad(&body.changes[at]), atomicLoad(&body.changes[at + 1u]), atomicLoad(&body.changes[at + 2u]));
    let spin = vec3i(atomicLoad(&body.changes[at + 3u]), atomicLoad(&body.changes[at + 4u]), atomicLoad(&body.changes[at + 5u]));
    return Twist(body.free.velocity + vec3f(velocity) / FIXED_POINT, body.free.spin + vec3f(spin) / (FIXED_POINT * bodies[index].solid.radius));
}

fn apply_impulse(index: u32, response: Response, impulse: vec3f, angular_impulse: vec3f) {
    let change = respond(response, impulse, angular_impulse);
    let velocity = vec3i(round(clamp(change.velocity, vec3f(-500.0), vec3f(500.0)) * FIXED_POINT));
    let spin = vec3i(round(clamp(change.spin * bodies[index].solid.radius, vec3f(-500.0), vec3f(500.0)) * FIXED_POINT));
    let at = 6u * (step_job.sweep % 3u);
    for (var axis = 0u; axis < 3u; axis++) {
        atomicAdd(&bodies[index].changes[at + axis], velocity[axis]);
        atomicAdd(&bodies[index].changes[at + 3u + axis], spin[axis]);
    }
}

fn clear_sum(index: u32, sweep: u32) {
    for (var at = 0u; at < 6u; at++) {
        atomicStore(&bodies[index].changes[6u * (sweep % 3u) + at], 0);
    }
}

// How many times lighter the body seems to each that works on it. Two thirds of the full number is still stable, and faster.
fn splitting(index: u32) -> f32 {
    return max(0.67 * f32(atomicLoad(&bodies[index].sharers) + min(bodies[index].contact_count, 1u)), 1.0);
}

// Fills the slots that integration kept for them, which are the last.
fn add_restraints(index: u32, end: u32) {
    let count = bodies[index].restraint_count;
    for (var number = 0u; number < count; number++) {
        let restraint = bodies[index].restraints[number];
        contacts[end - count + number] = Contact(restraint.arm, restraint.gap, vec3f(0.0), restraint.other, restraint.normal, 0.0, vec3f(0.0), 0.0);
    }
}

// Each of the last step's impulses goes to the nearest contact with the same thing.
fn start_warm(index: u32, first: u32, end: u32) {
    let earlier = first_contact(index, bodies[index].half ^ 1u);
    for (var old = earlier; old < earlier + bodies[index].earlier_count; old++) {
        var nearest = end;
        var least = bodies[index].solid.radius;
        for (var slot = first; slot < end; slot++) {
            let moved = distance(contacts[slot].arm, contacts[old].arm);
            if contacts[slot].other == contacts[old].other && moved < least && dot(contacts[slot].normal, contacts[old].normal) > 0.8 {
                nearest = slot;
                least = moved;
            }
        }
        if nearest < end {
            contacts[nearest].impulse += contacts[old].impulse;
        }
    }
}

fn footing_from(other: u32) -> u32 {
    if is_movable(other) {
        return max(bodies[other].footing, 1u) - 1u;
    }
    return select(FIRM, 0u, is_line(other));
}

fn share_footing(index: u32, other: u32) {
    atomicMax(&bodies[index].next_footing, footing_from(other));
    if is_movable(other) {
        atomicMax(&bodies[other].next_footing, footing_from(index));
    }
}

// `rising` is the upward share of the normal that pushes the body.
fn share_burden(index: u32, other: u32, rising: f32) {
    if is_movable(index) && is_movable(other) && abs(rising) > 0.5 {
        let upper = select(other, index, rising > 0.0);
        atomicMax(&bodies[index + other - upper].next_burden, bitcast<u32>(max(bodies[upper].solid.mass, bodies[upper].burden)));
    }
}

fn sweep_body(place: u32, is_start: bool) {
    if place >= atomicLoad(&contact_queue.crowded) {
        return;
    }
    let index = contact_queue.list[place];
    clear_sum(index, step_job.sweep + 1u);
    let first = first_contact(index, bodies[index].half);
    let end = first + bodies[index].contact_count;
    if is_start {
        add_restraints(index, end);
        start_warm(index, first, end);
    }
    // A fixed body's response is never written, so it keeps to its keys and answers nothing.
    let response = bodies[index].response;
    let lightness = splitting(index);
    var twist = twist_after(index, step_job.sweep + 2u);
    var total = mat2x3f();
    var rolled_on = vec3f(0.0);
    var max_braking = 0.0;
    // Every other sweep runs backward. In one order only, its lag would slowly pump a tall stack into swaying.
    let stride = select(1u, 0xffffffffu, step_job.sweep % 2u == 1u);
    for (var slot = select(end - 1u, first, stride == 1u); slot - first < end - first;) {
        let other = contacts[slot].other;
        var other_response = Response();
        var other_twist = Twist();
        var other_lightness = 0.0;
        if is_movable(other) {
            other_response = bodies[other].response;
            other_twist = twist_after(other, step_job.sweep + 2u);
            other_lightness = splitting(other);
        } else if other < LINE {
            other_twist = bodies[other].free;
        }
        if is_start {
            share_footing(index, other);
            share_burden(index, other, contacts[slot].normal.y);
        }
        var other_total = mat2x3f();
        for (; slot - first < end - first && contacts[slot].other == other; slot += stride) {
            let contact = contacts[slot];
            var impulse = contact.impulse;
            if is_start {
                let responses = lightness * point_responses(response, contact.arm, contact.normal) + other_lightness * point_responses(other_response, contact.other_arm, contact.normal);
                contacts[slot].normal_response = responses.x;
                contacts[slot].sliding_response = responses.y;
            } else {
                let velocity = twist.velocity + cross(twist.spin, contact.arm) - other_twist.velocity - cross(other_twist.spin, contact.other_arm);
                let room = max(contact.gap, 0.0) + EASING * min(contact.gap + SLACK * bodies[index].solid.radius, 0.0);
                impulse = contact_impulse(contact, velocity, max(room * f32(STEPS_PER_SECOND), -FASTEST_EASING));
                contacts[slot].impulse = impulse;
                let added = impulse - contact.impulse;
                let change = respond(response, added, cross(contact.arm, added));
                let other_change = respond(other_response, added, cross(contact.other_arm, added));
                twist = Twist(twist.velocity + lightness * change.velocity, twist.spin + lightness * change.spin);
                other_twist = Twist(other_twist.velocity - other_lightness * other_change.velocity, other_twist.spin - other_lightness * other_change.spin);
            }
            total += mat2x3f(impulse, cross(contact.arm, impulse));
            max_braking += select(ROLLING, 0.0, is_line(other)) * dot(impulse, contact.normal) * abs(dot(contact.arm, contact.normal));
            other_total -= mat2x3f(impulse, cross(contact.other_arm, impulse));
        }
        if other_lightness > 0.0 {
            apply_impulse(other, other_response, other_total[0], other_total[1]);
        }
        rolled_on = select(rolled_on, other_twist.spin, other < LINE);
    }
    // Flat faces resist rolling by themselves.
    if geometry[bodies[index].solid.first_support].w > 0.0 && is_movable(index) {
        let slip = select((twist.spin - rolled_on) / lightness, vec3f(0.0), is_start);
        bodies[index].braking = braked(response, slip, bodies[index].braking, max_braking);
        total[1] += bodies[index].braking;
    }
    if end > first {
        apply_impulse(index, response, total[0], total[1]);
    }
}

// Sweep 0 only applies the last step's impulses.
@compute @workgroup_size(64)
fn start_contacts(@builtin(global_invocation_id) id: vec3u) {
    sweep_body(id.x, true);
}

@compute @workgroup_size(64)
fn sweep_contacts(@builtin(global_invocation_id) id: vec3u) {
    sweep_body(id.x, false);
}

// Moves the bodies that had contacts, and clears the grids and the sums for the next step.
@compute @workgroup_size(64)
fn finish_contacts(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= step_job.body_count {
        return;
    }
    let body = &bodies[id.x];
    if is_crowded(id.x) && is_movable(id.x) {
        var twist = twist_after(id.x, CONTACT_SWEEPS);
        if body.solid.held != 0u {
            twist = held_twist(twist, body.solid.held, body.solid.held_velocity, body.solid.held_rates, axes_of(states[id.x].rotation));
        }
        for (var slot = 0u; slot < body.contact_count && body.solid.lines.y > 0u; slot++) {
            note_tension(id.x, contacts[first_contact(id.x, body.half) + slot]);
        }
        let dt = 1.0 / f32(STEPS_PER_SECOND);
        move_body(id.x, dt * twist.velocity, turned_by(states[id.x].rotation, dt * twist.spin), twist.velocity, twist.spin);
        clear_sum(id.x, 0u);
        clear_sum(id.x, 1u);
        clear_sum(id.x, 2u);
    }
    let footing = atomicExchange(&body.next_footing, 0u);
    body.footing = select(footing, 0u, states[id.x].submerged_volume > 0.0);
    body.burden = select(0.0, bitcast<f32>(atomicExchange(&body.next_burden, 0u)), footing > 0u);
    atomicStore(&body.heads[0], 0u);
    atomicStore(&body.heads[1], 0u);
    atomicStore(&body.levels, 0u);
    atomicStore(&body.sharers, 0u);
}
