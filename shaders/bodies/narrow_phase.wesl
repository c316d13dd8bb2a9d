// Turns a pair of two bodies' colliders into contacts, whether a thread or a workgroup goes through the pairs.

import package::bodies::{broad_phase::{apart, closing_margin}, contact_store::{contacts, first_contact}, contacts::Contact};
import package::bodies::{geometry::collider_at, manifold::{Placed, collide}, store::{bodies, states, step_job}};
import package::gpu::math::axes_of;

// Kept free for the ground.
const SPARE_SLOTS: u32 = 4;

// A body and a neighbour, measured from the body's centre of mass.
struct Encounter {
    axes: mat3x3f,
    other_axes: mat3x3f,
    offset: vec3f,
    // A wider gap cannot close in this step.
    margin: f32,
    other: u32,
    // Pairs are numbered with the neighbour's collider changing fastest.
    pair_count: u32,
    first_collider: u32,
    other_first_collider: u32,
    other_collider_count: u32,
}

// The contacts of one pair are the first `count` points of its manifold.
struct ContactPatch {
    normal: vec3f,
    count: u32,
    points: mat4x4f,
}

fn collider_count(index: u32) -> u32 {
    return (bodies[index].solid.end_collider - bodies[index].solid.first_collider) / 2u;
}

fn encounter_of(index: u32, other: u32) -> Encounter {
    return Encounter(
        axes_of(states[index].rotation), axes_of(states[other].rotation), apart(index, other), closing_margin(index, other), other,
        collider_count(index) * collider_count(other), bodies[index].solid.first_collider, bodies[other].solid.first_collider, collider_count(other),
    );
}

fn own_collider(encounter: Encounter, pair: u32) -> Placed {
    return Placed(collider_at(encounter.first_collider + 2u * (pair / encounter.other_collider_count)), encounter.axes, vec3f(0.0));
}

fn other_collider(encounter: Encounter, pair: u32) -> Placed {
    return Placed(collider_at(encounter.other_first_collider + 2u * (pair % encounter.other_collider_count)), encounter.other_axes, encounter.offset);
}

// By the balls about the two colliders.
fn may_touch(encounter: Encounter, pair: u32) -> bool {
    let a = own_collider(encounter, pair).collider;
    let b = other_collider(encounter, pair).collider;
    return distance(encounter.axes * a.center, encounter.offset + encounter.other_axes * b.center) <= a.radius + b.radius + encounter.margin;
}

fn patch_of(encounter: Encounter, pair: u32) -> ContactPatch {
    let a = own_collider(encounter, pair);
    let b = other_collider(encounter, pair);
    var manifold = collide(a, b, encounter.margin);
    var found = ContactPatch(manifold.normal, 0u, mat4x4f());
    for (var corner = 0u; corner < 4u && any(manifold.normal != vec3f(0.0)); corner++) {
        let point = manifold.points[corner];
        var is_new = true;
        for (var earlier = 0u; earlier < corner; earlier++) {
            is_new &= distance(point.xyz, manifold.points[earlier].xyz) > 0.02 * min(a.collider.radius, b.collider.radius);
        }
        if is_new {
            found.points[found.count] = point;
            found.count++;
        }
    }
    return found;
}

// The most contacts that a body keeps with others.
fn contact_room() -> u32 {
    return step_job.contact_slots - SPARE_SLOTS;
}

// Writes a patch after the `had` contacts of a body. Returns how many of its points there was room for.
fn store_patch(index: u32, had: u32, encounter: Encounter, found: ContactPatch) -> u32 {
    let first = first_contact(index, bodies[index].half) + had;
    let count = min(found.count, contact_room() - min(had, contact_room()));
    var points = found.points;
    for (var corner = 0u; corner < count; corner++) {
        let point = points[corner];
        contacts[first + corner] = Contact(point.xyz, point.w, point.xyz - encounter.offset, encounter.other, found.normal, 0.0, vec3f(0.0), 0.0);
    }
    return count;
}
