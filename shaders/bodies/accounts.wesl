// What bodies that touch each other share during a step. Mirrors `bodies/records.rs`.

import package::bodies::{store::step_job, system::{Response, Twist}};

// What a contact is with, when that is no body.
const GROUND: u32 = 0xfffffffe;
const LINE: u32 = 0xfffffffd;
const FIRM: u32 = 24;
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

struct Account {
    // How the body answers an impulse, and how it would move with no contacts; both in the world's frame.
    response: Response,
    free: Twist,
    // The angular impulse of rolling resistance.
    braking: vec3f,
    // Where it lies in the broad phase's grids, and how far it may reach in this step.
    square: vec2i,
    level: i32,
    reach: f32,
    // The grids are one hash table of linked lists, whose links are 1 + a body's index. Each account lends it two heads,
    // and the first keeps a bit for each level in use.
    next: u32,
    heads: array<atomic<u32>, 2>,
    levels: atomic<u32>,
    // The number of other bodies that keep contacts with it.
    sharers: atomic<u32>,
    contact_count: u32,
    // The last step's contacts lie in the other half of its slots.
    earlier_count: u32,
    half: u32,
    // Three sums of the contacts' effect on velocity and spin, which sweeps use in turn. They are fixed point, so that
    // the order of adding does not matter.
    changes: array<atomic<i32>, 18>,
    // `FIRM` on the ground or a fixed object, one less for each dry body between it and those, and otherwise 0.
    footing: u32,
    next_footing: atomic<u32>,
}

@group(1) @binding(5) var<storage, read_write> accounts: array<Account>;
@group(1) @binding(6) var<storage, read_write> contacts: array<Contact>;

fn first_contact(index: u32, half: u32) -> u32 {
    return (2u * index + half) * step_job.contact_slots;
}

fn is_crowded(index: u32) -> bool {
    return accounts[index].contact_count + atomicLoad(&accounts[index].sharers) > 0u;
}

// The whole impulse that a contact should have given, were the others to stay as they are. `velocity` is that of
// its point against the other side, and `approach` the fastest that the two may close.
fn contact_impulse(contact: Contact, velocity: vec3f, approach: f32) -> vec3f {
    let rising = dot(velocity, contact.normal);
    let pressed_before = dot(contact.impulse, contact.normal);
    let pressed = max(pressed_before - (rising + approach) / contact.normal_response, 0.0);
    let grip = contact.impulse - pressed_before * contact.normal - (velocity - rising * contact.normal) / contact.sliding_response;
    let friction = select(FRICTION, 0.0, contact.other == LINE);
    return pressed * contact.normal + grip * min(1.0, friction * pressed / max(length(grip), 1e-20));
}
