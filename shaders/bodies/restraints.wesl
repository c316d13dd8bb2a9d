// Rests a body on the bed and holds it to its mooring, by sequential impulses with Coulomb friction (Catto 2005).
// Velocities and contacts are in the body's frame.

import package::bodies::{geometry::geometry, state::Solid, system::{Response, Twist, respond}};
import package::constants::CELL;
import package::gpu::place::{Place, moved};
import package::water::surface::bed_at;

const FRICTION: f32 = 0.6;
const CONTACT_ROUNDS: u32 = 6;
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

fn restrained(free: Twist, response: Response, solid: Solid, pose: Pose, body: u32, dt: f32) -> Twist {
    var contacts: array<Contact, GROUND_CONTACTS + 1u>;
    var count = 0u;
    let within = 2.0 * dt * (length(free.velocity) + solid.radius * length(free.spin)) + 1e-3;
    let below = bed_at(body, pose.place);
    let is_near = pose.height - below.x < (2.0 + length(below.yz)) * (solid.radius + within);
    for (var support = solid.first_support; support < solid.end_support && is_near; support++) {
        let contact = ground_contact(geometry[support], pose, body);
        if contact.gap < within {
            // Once the list is full, a deeper contact takes the turn of the one that its number falls on.
            let slot = select(count, (support - solid.first_support) * GROUND_CONTACTS / (solid.end_support - solid.first_support), count == GROUND_CONTACTS);
            if slot == count || contact.gap < contacts[slot].gap + 1e-4 {
                contacts[slot] = contact;
            }
            count = min(count + 1u, GROUND_CONTACTS);
        }
    }
    if solid.line_length >= 0.0 {
        contacts[count] = line_contact(solid, pose);
        count += u32(contacts[count].gap < within);
    }

    var twist = free;
    for (var visit = 0u; visit < CONTACT_ROUNDS * count; visit++) {
        let contact = contacts[visit % count];
        // A point may close its gap but no more, so it never bounces; one that starts too deep is eased out, not thrown.
        let approach = max(select(contact.gap, 0.1 * contact.gap, contact.gap < 0.0) / dt, -1.5);
        let velocity = twist.velocity + cross(twist.spin, contact.arm);
        let rising = dot(velocity, contact.normal);
        let pressed_before = dot(contact.impulse, contact.normal);
        let pressed = max(pressed_before - (rising + approach) / point_response(response, contact.arm, contact.normal), 0.0);
        let sliding = velocity - rising * contact.normal;
        let direction = sliding * inverseSqrt(max(dot(sliding, sliding), 1e-20));
        let grip = contact.impulse - pressed_before * contact.normal - 0.7 * sliding / point_response(response, contact.arm, direction);
        let impulse = pressed * contact.normal + grip * min(1.0, contact.friction * pressed / max(length(grip), 1e-20));
        let change = respond(response, impulse - contact.impulse, cross(contact.arm, impulse - contact.impulse));
        twist = Twist(twist.velocity + change.velocity, twist.spin + change.spin);
        contacts[visit % count].impulse = impulse;
    }
    return twist;
}
