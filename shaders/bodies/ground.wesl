// Rests a box's corners on the bed, by sequential impulses with Coulomb friction (Catto 2005).

import package::bodies::state::Solid;
import package::bodies::system::{Response, Twist, respond};
import package::gpu::place::{Place, moved};
import package::water::surface::bed_at;

const FRICTION: f32 = 0.6;
const CONTACT_ROUNDS: u32 = 6;

struct Contact {
    arm: vec3f,
    normal: vec3f,
    // The corner may approach no faster than this, so it arrives exactly and never bounces.
    approach: f32,
    impulse: vec3f,
}

fn point_response(response: Response, arm: vec3f, direction: vec3f) -> f32 {
    let change = respond(response, direction, cross(arm, direction));
    return max(dot(change.velocity + cross(change.spin, arm), direction), 1e-20);
}

fn rest_on_ground(free: Twist, response: Response, solid: Solid, axes: mat3x3f, place: Place, height: f32, body: u32, dt: f32) -> Twist {
    var contacts: array<Contact, 8>;
    var count = 0u;
    let radius = length(solid.half_size) + length(solid.center_of_mass);
    let travel = dt * (length(free.velocity) + radius * length(free.spin));
    let below = bed_at(body, place);
    let corners = select(0u, 8u, height - below.x < (2.0 + length(below.yz)) * (radius + travel));
    for (var corner = 0u; corner < corners; corner++) {
        let signs = vec3f((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
        let arm = axes * (signs * solid.half_size - solid.center_of_mass);
        let bed = bed_at(body, moved(place, arm.xz));
        let normal = normalize(vec3f(-bed.y, 1.0, -bed.z));
        let gap = ((height - bed.x) + arm.y) * normal.y;
        if gap < 2.0 * travel + 1e-3 {
            // A corner that starts in the ground is eased out, not thrown.
            contacts[count] = Contact(arm, normal, max(select(gap, 0.1 * gap, gap < 0.0) / dt, -1.5), vec3f(0.0));
            count++;
        }
    }
    var twist = free;
    for (var visit = 0u; visit < CONTACT_ROUNDS * count; visit++) {
        let contact = contacts[visit % count];
        let velocity = twist.velocity + cross(twist.spin, contact.arm);
        let rising = dot(velocity, contact.normal);
        let pressed_before = dot(contact.impulse, contact.normal);
        let pressed = max(pressed_before - (rising + contact.approach) / point_response(response, contact.arm, contact.normal), 0.0);
        let sliding = velocity - rising * contact.normal;
        let direction = sliding * inverseSqrt(max(dot(sliding, sliding), 1e-20));
        let grip = contact.impulse - pressed_before * contact.normal - 0.7 * sliding / point_response(response, contact.arm, direction);
        let impulse = pressed * contact.normal + grip * min(1.0, FRICTION * pressed / max(length(grip), 1e-20));
        let change = respond(response, impulse - contact.impulse, cross(contact.arm, impulse - contact.impulse));
        twist = Twist(twist.velocity + change.velocity, twist.spin + change.spin);
        contacts[visit % count].impulse = impulse;
    }
    return twist;
}
