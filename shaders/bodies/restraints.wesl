// Rests a body on the bed and holds it to its mooring, by sequential impulses with Coulomb friction (Catto 2005).
// Velocities and contacts are in the body's frame.

import package::bodies::contacts::{Contact, GROUND, LINE, ROLLING, contact_impulse, is_line};
import package::bodies::solver_body::{GROUND_CONTACTS, MAX_RESTRAINTS, NO_BANK};
import package::bodies::store::{bodies, states};
import package::bodies::{geometry::{geometry, line_at}, state::{Solid, between}, system::{Response, Twist, braked, point_responses, respond}};
import package::constants::{SNAGS, STEPS_PER_SECOND};
import package::gpu::{math::{axes_of, held_within}, place::{Place, moved}};
import package::water::surface::bed_at;

const MAX_SWEEPS: u32 = 24;
// A sweep that changes no point's speed by more than this, in m/s, is the last.
const CONVERGED: f32 = 2e-5;

alias Restraints = array<Contact, MAX_RESTRAINTS>;

// A look for what may stop a body within a substep.
struct RestraintSearch {
    // Where the body's centre of mass is, and its axes.
    place: Place,
    height: f32,
    axes: mat3x3f,
    // The water body whose bed is meant.
    water: u32,
    // A wider gap cannot close.
    within: f32,
    // The supports to try; none if the ground is out of reach.
    support_count: u32,
}

// `position` has its x and z from the corner of `cell`.
fn restraint_search(solid: Solid, cell: vec2i, position: vec3f, axes: mat3x3f, free: Twist, water: u32, dt: f32) -> RestraintSearch {
    let place = Place(cell, position.xz);
    let within = 2.0 * dt * (length(free.velocity) + solid.radius * length(free.spin)) + 1e-3;
    let below = bed_at(water, place);
    let is_near = position.y - below.x < (2.0 + length(below.yz)) * (solid.radius + within);
    return RestraintSearch(place, position.y, axes, water, within, select(0u, solid.end_support - solid.first_support, is_near));
}

// The normal of the ground under one support, and the gap between the two.
fn ground_under(solid: Solid, number: u32, search: RestraintSearch) -> vec4f {
    let support = geometry[solid.first_support + number];
    let arm = search.axes * support.xyz;
    let bed = bed_at(search.water, moved(search.place, arm.xz));
    let normal = normalize(vec3f(-bed.y, 1.0, -bed.z));
    return vec4f(normal * search.axes, ((search.height - bed.x) + arm.y) * normal.y - support.w);
}

// Adds a support to the `count` in the list if it may touch its `ground`, and returns how many there are then.
fn offer_support(restraints: ptr<function, Restraints>, count: u32, solid: Solid, number: u32, ground: vec4f, search: RestraintSearch) -> u32 {
    if ground.w >= search.within {
        return count;
    }
    let support = geometry[solid.first_support + number];
    let contact = Contact(support.xyz - ground.xyz * support.w, ground.w, vec3f(0.0), GROUND, ground.xyz, 0.0, vec3f(0.0), 0.0);
    if count < GROUND_CONTACTS {
        restraints[count] = contact;
        return count + 1u;
    }
    // A full list keeps the deepest. Equally deep ones take turns by their numbers, which spreads them over a face.
    var shallowest = 0u;
    for (var slot = 1u; slot < GROUND_CONTACTS; slot++) {
        shallowest = select(shallowest, slot, restraints[slot].gap > restraints[shallowest].gap);
    }
    // A face that has sunk in needs them spread too, or it would rock from rim to rim for ever.
    let margin = 2e-4 * solid.radius + 2.0 * max(-restraints[shallowest].gap, 0.0);
    let slot = select(number * GROUND_CONTACTS / search.support_count, shallowest, contact.gap < restraints[shallowest].gap - margin);
    if contact.gap < restraints[slot].gap + margin {
        restraints[slot] = contact;
    }
    return count;
}

// The same for the banks that were found at the start of the step, since when the body has moved by `shift`.
fn offer_banks(restraints: ptr<function, Restraints>, listed: u32, index: u32, solid: Solid, shift: vec3f, search: RestraintSearch) -> u32 {
    var among_all = search;
    among_all.support_count = solid.end_support - solid.first_support;
    var count = listed;
    for (var slot = 0u; slot < GROUND_CONTACTS && bodies[index].restraints[slot].other != NO_BANK; slot++) {
        let bank = bodies[index].restraints[slot];
        let support = geometry[solid.first_support + bank.other];
        let gap = dot(shift + search.axes * support.xyz - bank.arm, bank.normal) - support.w;
        count = offer_support(restraints, count, solid, bank.other, vec4f(bank.normal * search.axes, gap), among_all);
    }
    return count;
}

// The same for any contact that may touch. In a full list it takes the place of the loosest with the ground.
fn offer_contact(restraints: ptr<function, Restraints>, count: u32, contact: Contact, within: f32) -> u32 {
    if contact.gap >= within {
        return count;
    }
    var slot = count;
    var loosest = select(contact.gap, -1e30, is_line(contact.other));
    for (var other = 0u; other < count && count == MAX_RESTRAINTS; other++) {
        if restraints[other].other == GROUND && restraints[other].gap > loosest {
            slot = other;
            loosest = restraints[other].gap;
        }
    }
    if slot < MAX_RESTRAINTS {
        restraints[slot] = contact;
    }
    return min(count + 1u, MAX_RESTRAINTS);
}

// The same for where the ground met its faces and edges at the start of the step.
fn offer_snags(restraints: ptr<function, Restraints>, listed: u32, index: u32, shift: vec3f, search: RestraintSearch) -> u32 {
    var count = listed;
    for (var slot = GROUND_CONTACTS; slot < GROUND_CONTACTS + SNAGS; slot++) {
        if bodies[index].restraints[slot].other == GROUND {
            let snag = bodies[index].restraints[slot];
            let arm = snag.arm * axes_of(states[index].rotation);
            let gap = snag.gap + dot(shift + search.axes * arm - snag.arm, snag.normal);
            count = offer_contact(restraints, count, Contact(arm, gap, vec3f(0.0), GROUND, snag.normal * search.axes, 0.0, vec3f(0.0), 0.0), search.within);
        }
    }
    return count;
}

// The same for the mooring lines that do not stretch. Each is a contact that can only pull and has no friction.
fn offer_lines(restraints: ptr<function, Restraints>, listed: u32, solid: Solid, search: RestraintSearch) -> u32 {
    var count = listed;
    for (var number = 0u; number < solid.lines.y; number++) {
        let line = line_at(solid.lines.x, number);
        let position = vec3f(search.place.offset.x, search.height, search.place.offset.y);
        let to_anchor = between(search.place.cell, position, solid.home_cell, solid.home + line.anchor) * search.axes - line.point;
        let span = max(length(to_anchor), 1e-6);
        let contact = Contact(line.point, line.length - span, vec3f(0.0), LINE + number, to_anchor / span, 0.0, vec3f(0.0), 0.0);
        count = offer_contact(restraints, count, contact, select(search.within, -1e30, line.compliance > 0.0));
    }
    return count;
}

fn note_tension(index: u32, contact: Contact) {
    if is_line(contact.other) {
        states[index].tensions[contact.other - LINE] += dot(held_within(contact.impulse, 1e30), held_within(contact.normal, 1.0)) * f32(STEPS_PER_SECOND);
    }
}

fn note_tensions(restraints: ptr<function, Restraints>, count: u32, index: u32) {
    for (var slot = 0u; slot < count; slot++) {
        note_tension(index, restraints[slot]);
    }
}

fn restrained(restraints: ptr<function, Restraints>, count: u32, free: Twist, response: Response, radius: f32, dt: f32) -> Twist {
    for (var slot = 0u; slot < count; slot++) {
        let responses = point_responses(response, restraints[slot].arm, restraints[slot].normal);
        restraints[slot].normal_response = responses.x;
        restraints[slot].sliding_response = responses.y;
    }
    var twist = free;
    var braking = vec3f(0.0);
    for (var sweep = 0u; sweep < MAX_SWEEPS; sweep++) {
        var largest_change = 0.0;
        var max_braking = 0.0;
        for (var slot = 0u; slot < count; slot++) {
            let contact = restraints[slot];
            // A point may close its gap but no more, so it never bounces; one that starts too deep is eased out.
            let approach = max(select(contact.gap, 0.1 * contact.gap, contact.gap < 0.0) / dt, -1.5);
            let impulse = contact_impulse(contact, twist.velocity + cross(twist.spin, contact.arm), approach);
            let change = respond(response, impulse - contact.impulse, cross(contact.arm, impulse - contact.impulse));
            twist = Twist(twist.velocity + change.velocity, twist.spin + change.spin);
            restraints[slot].impulse = impulse;
            largest_change = max(largest_change, length(change.velocity + cross(change.spin, contact.arm)));
            max_braking += select(0.0, ROLLING, contact.other == GROUND) * dot(impulse, contact.normal) * abs(dot(contact.arm, contact.normal));
        }
        let allowed = braked(response, twist.spin, braking, max_braking);
        let change = respond(response, vec3f(0.0), allowed - braking);
        twist = Twist(twist.velocity + change.velocity, twist.spin + change.spin);
        braking = allowed;
        if max(largest_change, radius * length(change.spin)) < CONVERGED {
            break;
        }
    }
    return twist;
}
