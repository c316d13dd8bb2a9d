// Rests a body on the bed and holds it to its mooring, by sequential impulses with Coulomb friction (Catto 2005).
// Velocities and contacts are in the body's frame.

import package::bodies::accounts::{Contact, GROUND, LINE, ROLLING, contact_impulse};
import package::bodies::{geometry::geometry, state::{Solid, between}, system::{Response, Twist, braked, point_responses, respond}};
import package::gpu::place::{Place, moved};
import package::water::surface::bed_at;

const MAX_SWEEPS: u32 = 24;
// A sweep that changes no point's speed by more than this, in m/s, is the last.
const CONVERGED: f32 = 2e-5;
const GROUND_CONTACTS: u32 = 8;

alias Restraints = array<Contact, GROUND_CONTACTS + 1u>;

// Where the body's centre of mass is, and its axes.
struct Pose {
    place: Place,
    height: f32,
    axes: mat3x3f,
}

fn ground_contact(support: vec4f, pose: Pose, body: u32) -> Contact {
    let arm = pose.axes * support.xyz;
    let bed = bed_at(body, moved(pose.place, arm.xz));
    let normal = normalize(vec3f(-bed.y, 1.0, -bed.z));
    let own_normal = normal * pose.axes;
    let gap = ((pose.height - bed.x) + arm.y) * normal.y - support.w;
    return Contact(support.xyz - own_normal * support.w, gap, vec3f(0.0), GROUND, own_normal, 0.0, vec3f(0.0), 0.0);
}

// A line is a contact that can only pull, and has no friction.
fn line_contact(solid: Solid, pose: Pose) -> Contact {
    let position = vec3f(pose.place.offset.x, pose.height, pose.place.offset.y);
    let to_anchor = between(pose.place.cell, position, solid.anchor_cell, solid.anchor) * pose.axes - solid.line_point;
    let span = max(length(to_anchor), 1e-6);
    return Contact(solid.line_point, solid.line_length - span, vec3f(0.0), LINE, to_anchor / span, 0.0, vec3f(0.0), 0.0);
}

// Lists what may stop the body within `dt`, and returns how many those are.
fn find_restraints(contacts: ptr<function, Restraints>, free: Twist, solid: Solid, pose: Pose, body: u32, dt: f32) -> u32 {
    var count = 0u;
    let within = 2.0 * dt * (length(free.velocity) + solid.radius * length(free.spin)) + 1e-3;
    let below = bed_at(body, pose.place);
    let is_near = pose.height - below.x < (2.0 + length(below.yz)) * (solid.radius + within);
    for (var support = solid.first_support; support < solid.end_support && is_near; support++) {
        let contact = ground_contact(geometry[support], pose, body);
        if contact.gap >= within {
            continue;
        }
        if count < GROUND_CONTACTS {
            contacts[count] = contact;
            count++;
            continue;
        }
        // A full list keeps the deepest. Equally deep ones take turns by their numbers, which spreads them over a face.
        var shallowest = 0u;
        for (var slot = 1u; slot < GROUND_CONTACTS; slot++) {
            shallowest = select(shallowest, slot, contacts[slot].gap > contacts[shallowest].gap);
        }
        let margin = 2e-4 * solid.radius;
        let turn = (support - solid.first_support) * GROUND_CONTACTS / (solid.end_support - solid.first_support);
        let slot = select(turn, shallowest, contact.gap < contacts[shallowest].gap - margin);
        if contact.gap < contacts[slot].gap + margin {
            contacts[slot] = contact;
        }
    }
    if solid.line_length >= 0.0 {
        contacts[count] = line_contact(solid, pose);
        count += u32(contacts[count].gap < within);
    }
    return count;
}

fn restrained(contacts: ptr<function, Restraints>, count: u32, free: Twist, response: Response, radius: f32, dt: f32) -> Twist {
    for (var slot = 0u; slot < count; slot++) {
        let responses = point_responses(response, contacts[slot].arm, contacts[slot].normal);
        contacts[slot].normal_response = responses.x;
        contacts[slot].sliding_response = responses.y;
    }
    var twist = free;
    var braking = vec3f(0.0);
    for (var sweep = 0u; sweep < MAX_SWEEPS; sweep++) {
        var largest_change = 0.0;
        var max_braking = 0.0;
        for (var slot = 0u; slot < count; slot++) {
            let contact = contacts[slot];
            // A point may close its gap but no more, so it never bounces; one that starts too deep is eased out.
            let approach = max(select(contact.gap, 0.1 * contact.gap, contact.gap < 0.0) / dt, -1.5);
            let impulse = contact_impulse(contact, twist.velocity + cross(twist.spin, contact.arm), approach);
            let change = respond(response, impulse - contact.impulse, cross(contact.arm, impulse - contact.impulse));
            twist = Twist(twist.velocity + change.velocity, twist.spin + change.spin);
            contacts[slot].impulse = impulse;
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
