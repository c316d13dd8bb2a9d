// What the kernels of a step keep of each rigid body, and hand to each other. Mirrors `bodies/records.rs`.

import package::bodies::{state::Solid, system::{Response, System, Twist}};
import package::constants::SNAGS;

// Contacts of its corners with the ground; and those with its snags and taut lines too.
const GROUND_CONTACTS: u32 = 8;
const MAX_RESTRAINTS: u32 = 12;
// The footing of a body on the ground.
const FIRM: u32 = 24;

// Ends a list of banks.
const NO_BANK: u32 = 0xffffffff;

// Such a contact, on its way to the solver. Until the body is integrated its list holds banks instead: `arm` then leads to
// a point of the bank, and `other` is the number of the support that is near it. After those come its snags.
struct Restraint {
    arm: vec3f,
    gap: f32,
    normal: vec3f,
    other: u32,
}

// What acts on a body as a whole, in its own frame, for all of a step.
struct WholeLoads {
    // The water's forces, and all that is implicit.
    system: System,
    // Of its sails and lines.
    force: vec3f,
    // How far its panel solve stands in for the estimates on each triangle.
    trust: f32,
    torque: vec3f,
    // The water in its holds: the moment, and then the volume.
    pool: vec4f,
}

// The solid and the restraints lie here because the kernels that integrate have no storage buffer to spare for them.
struct SolverBody {
    solid: Solid,
    // How the body answers an impulse, and how it would move with no contacts; both in the world's frame.
    response: Response,
    free: Twist,
    restraints: array<Restraint, GROUND_CONTACTS + SNAGS>,
    whole: WholeLoads,
    // The angular impulse of rolling resistance.
    braking: vec3f,
    restraint_count: u32,
    // Where it lies in the broad phase's grids, and how far it may reach in this step.
    square: vec2i,
    level: i32,
    reach: f32,
    // The grids are one hash table of linked lists, whose links are 1 + a body's index. Each body lends it two heads,
    // and the first keeps a bit for each level in use.
    next: u32,
    heads: array<atomic<u32>, 2>,
    levels: atomic<u32>,
    // The number of other bodies that keep contacts with it.
    sharers: atomic<u32>,
    // Its restraints are the last of these.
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
    // A bit for each part that splashed in this step; and their number, with one more for spray from the bow.
    splashing_parts: vec2u,
    splash_count: u32,
    // Each body also lends one place to the schedule: the bodies that a thread steps, then those that a workgroup does.
    scheduled: u32,
    // And one to the list of those that have a hull's record.
    hull_owner: u32,
    // The greatest mass that rests on it, while it has a footing.
    burden: f32,
    next_burden: atomic<u32>,
    // As the last step left it, whatever has been measured since. It is negative before the first.
    displaced: f32,
}
