// One point at which a body touches something, and its impulse. Mirrors `bodies/records.rs`.

// What a contact is with, when that is no body.
const GROUND: u32 = 0xfffffffe;
// The body's other mooring lines follow it.
const LINE: u32 = 0xffffff00;
const FRICTION: f32 = 0.6;
// Rolling resistance, as on firm sand. Without it, round things never stop.
const ROLLING: f32 = 0.02;

// Kept by the smaller of its two bodies, which `normal` pushes.
struct Contact {
    // From each centre of mass.
    arm: vec3f,
    gap: f32,
    other_arm: vec3f,
    other: u32,
    normal: vec3f,
    // The speed that a unit impulse gives, along the normal and across it.
    normal_response: f32,
    impulse: vec3f,
    sliding_response: f32,
}

fn is_line(other: u32) -> bool {
    return other >= LINE && other < GROUND;
}

// The whole impulse that a contact should have given, were the others to stay as they are. `velocity` is that of
// its point against the other side, and `approach` the fastest that the two may close.
fn contact_impulse(contact: Contact, velocity: vec3f, approach: f32) -> vec3f {
    let rising = dot(velocity, contact.normal);
    let pressed_before = dot(contact.impulse, contact.normal);
    let pressed = max(pressed_before - (rising + approach) / contact.normal_response, 0.0);
    let grip = contact.impulse - pressed_before * contact.normal - (velocity - rising * contact.normal) / contact.sliding_response;
    let friction = select(FRICTION, 0.0, is_line(contact.other));
    return pressed * contact.normal + grip * min(1.0, friction * pressed / max(length(grip), 1e-20));
}
