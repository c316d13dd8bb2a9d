// Rests a body on the bed and holds it to its mooring, by sequential impulses with Coulomb friction (Catto 2005).
// Velocities and contacts are in the body's frame.

import package::bodies::{geometry::geometry, state::Solid, system::{Response, Twist, respond}};
import package::constants::CELL;
import package::gpu::place::{Place, moved};
import package::water::surface::bed_at;

const FRICTION: f32 = 0.6;
// Rolling resistance, as on firm sand. Without it, round things never stop.
const ROLLING: f32 = 0.02;
const MOST_SWEEPS: u32 = 24;
// A sweep that changes no point's speed by more than this, in m/s, is the last.
const CONVERGED: f32 = 2e-5;
const GROUND_CONTACTS: u32 = 8;

struct Contact {
    arm: vec3f,
    gap: f32,
    normal: vec3f,
    friction: f32,
    impulse: vec3f,
}

// Where the body's centre of mass is, and its axes.
struct Pose {
    place: Place,
    height: f32,
    axes: mat3x3f,
}

fn point_response(response: Response, arm: vec3f, direction: vec3f) -> f32 {
    let change = respond(response, direction, cross(arm, direction));
    return max(dot(change.velocity + cross(change.spin, arm), direction), 1e-20);
}

fn ground_contact(support: vec4f, pose: Pose, body: u32) -> Contact {
    let arm = pose.axes * support.xyz;
    let bed = bed_at(body, moved(pose.place, arm.xz));
    let normal = normalize(vec3f(-bed.y, 1.0, -bed.z));
    let own_normal = normal * pose.axes;
    return Contact(support.xyz - own_normal * support.w, ((pose.height - bed.x) + arm.y) * normal.y - support.w, own_normal, FRICTION, vec3f(0.0));
}

// A line is a contact that can only pull, and has no friction.
fn line_contact(solid: Solid, pose: Pose) -> Contact {
    let cells = vec2f(solid.anchor_cell - pose.place.cell) * CELL - pose.place.offset;
    let to_anchor = (vec3f(cells.x, -pose.height, cells.y) + solid.anchor) * pose.axes - solid.line_point;
    return Contact(solid.line_point, solid.line_length - length(to_anchor), to_anchor / max(length(to_anchor), 1e-6), 0.0, vec3f(0.0));
}

// The whole impulse that a contact should have given, were the others to stay as they are.
fn contact_impulse(contact: Contact, twist: Twist, response: Response, dt: f32) -> vec3f {
    // A point may close its gap but no more, so it never bounces; one that starts too deep is eased out, not thrown.
    let approach = max(select(contact.gap, 0.1 * contact.gap, contact.gap < 0.0) / dt, -1.5);
    let velocity = twist.velocity + cross(twist.spin, contact.arm);
    let rising = dot(velocity, contact.normal);
    let pressed_before = dot(contact.impulse, contact.normal);
    let pressed = max(pressed_before - (rising + approach) / point_response(response, contact.arm, contact.normal), 0.0);
    let sliding = velocity - rising * contact.normal;
    let direction = sliding * inverseSqrt(max(dot(sliding, sliding), 1e-20));
    let grip = contact.impulse - pressed_before * contact.normal - 0.7 * sliding / point_response(response, contact.arm, direction);
    return pressed * contact.normal + grip * min(1.0, contact.friction * pressed / max(length(grip), 1e-20));
}

fn restrained(free: Twist, response: Response, solid: Solid, pose: Pose, body: u32, dt: f32) -> Twist {
    var contacts: array<Contact, GROUND_CONTACTS + 1u>;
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

    var twist = free;
    var braking = vec3f(0.0);
    for (var sweep = 0u; sweep < MOST_SWEEPS && count > 0u; sweep++) {
        var largest_change = 0.0;
        var most_braking = 0.0;
        for (var slot = 0u; slot < count; slot++) {
            let contact = contacts[slot];
            let impulse = contact_impulse(contact, twist, response, dt);
            let change = respond(response, impulse - contact.impulse, cross(contact.arm, impulse - contact.impulse));
            twist = Twist(twist.velocity + change.velocity, twist.spin + change.spin);
            contacts[slot].impulse = impulse;
            largest_change = max(largest_change, length(change.velocity + cross(change.spin, contact.arm)));
            most_braking += select(0.0, ROLLING, contact.friction > 0.0) * dot(impulse, contact.normal) * abs(dot(contact.arm, contact.normal));
        }
        let axis = twist.spin * inverseSqrt(max(dot(twist.spin, twist.spin), 1e-20));
        let wanted = braking - twist.spin / max(dot(axis, response.angular_inverse * axis), 1e-20);
        let allowed = wanted * min(1.0, most_braking / max(length(wanted), 1e-20));
        let change = respond(response, vec3f(0.0), allowed - braking);
        twist = Twist(twist.velocity + change.velocity, twist.spin + change.spin);
        braking = allowed;
        if max(largest_change, solid.radius * length(change.spin)) < CONVERGED {
            break;
        }
    }
    return twist;
}
