// Finds the contacts between bodies. Each body enters one square of a grid whose squares fit it, and looks for
// neighbours in that grid and in the coarser ones; so the smaller of two bodies finds the pair, and keeps it.

import package::bodies::accounts::{Contact, accounts, contacts, first_contact};
import package::bodies::{geometry::collider_at, manifold::{Placed, collide}, state::between};
import package::bodies::store::{solids, states, step_job};
import package::constants::{CELL, STEPS_PER_SECOND};
import package::gpu::math::{axes_of, hash};

// The finest grid's squares are 2 to this power, in metres.
const FINEST: i32 = -6;
const MAX_NEIGHBOURS: u32 = 16;
// These bound a body's work when a scene starts thousands of bodies, or of colliders, in one spot.
const MAX_VISITS: u32 = 2048;
const MAX_PAIRS: u32 = 2048;
// Kept free for the ground.
const SPARE_SLOTS: u32 = 4;

fn square_of(index: u32, level: i32) -> vec2i {
    let side = ldexp(1.0, level + FINEST);
    let cell = states[index].cell;
    let offset = states[index].position.xz;
    let fine = cell * i32(CELL / side) + vec2i(floor(offset / side));
    return select(fine, vec2i(floor((vec2f(cell) * CELL + offset) / side)), side > CELL);
}

fn bucket_of(square: vec2i, level: i32) -> u32 {
    return hash(bitcast<u32>(square.x) + hash(bitcast<u32>(square.y + 7919 * level))) % (2u * step_job.body_count);
}

@compute @workgroup_size(64)
fn enlist(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= step_job.body_count {
        return;
    }
    let account = &accounts[id.x];
    let radius = solids[id.x].radius;
    // Slow bodies all get the same slack, so that they keep their level.
    account.reach = radius + max(length(states[id.x].velocity) / f32(STEPS_PER_SECOND), 0.1 * radius + 0.02);
    account.level = i32(ceil(log2(2.0 * account.reach))) - FINEST;
    account.square = square_of(id.x, account.level);
    let bucket = bucket_of(account.square, account.level);
    account.next = atomicExchange(&accounts[bucket / 2u].heads[bucket % 2u], id.x + 1u);
    if (atomicLoad(&accounts[0].levels) & (1u << u32(account.level))) == 0u {
        atomicOr(&accounts[0].levels, 1u << u32(account.level));
    }
}

fn apart(index: u32, other: u32) -> vec3f {
    return between(states[index].cell, states[index].position, states[other].cell, states[other].position);
}

// Each is a rank above a body's index. The lists come in atomic order, so sorting is what makes a step repeatable.
alias Neighbours = array<u32, MAX_NEIGHBOURS>;

fn find_neighbours(index: u32, found: ptr<function, Neighbours>) -> u32 {
    let own_level = accounts[index].level;
    let reach = accounts[index].reach;
    let is_fixed = solids[index].is_fixed;
    var count = 0u;
    var visits = 0u;
    for (var levels = atomicLoad(&accounts[0].levels) & (0xffffffffu << u32(own_level)); levels != 0u; levels &= levels - 1u) {
        let level = i32(firstTrailingBit(levels));
        let middle = square_of(index, level);
        for (var around = 0; around < 9; around++) {
            let square = middle + vec2i(around % 3, around / 3) - 1;
            let bucket = bucket_of(square, level);
            for (var link = atomicLoad(&accounts[bucket / 2u].heads[bucket % 2u]); link != 0u && visits < MAX_VISITS; link = accounts[link - 1u].next) {
                visits++;
                let other = link - 1u;
                if accounts[other].level != level || any(accounts[other].square != square) || (level == own_level && other >= index) {
                    continue;
                }
                let nearness = length(apart(index, other)) / (reach + accounts[other].reach);
                if nearness >= 1.0 || (is_fixed & solids[other].is_fixed) != 0u {
                    continue;
                }
                // Larger bodies go first: a crowd must not make a crate miss the deck under it.
                var key = (select(u32(8.0 * nearness) + 1u, 0u, level > own_level) << 16u) | other;
                for (var slot = 0u; slot < count; slot++) {
                    let kept = found[slot];
                    found[slot] = min(kept, key);
                    key = max(kept, key);
                }
                if count < MAX_NEIGHBOURS {
                    found[count] = key;
                    count++;
                }
            }
        }
    }
    return count;
}

// Adds the contacts with `other` to the `count` that the body has, and returns how many it then has.
fn add_contacts(index: u32, other: u32, had: u32, pairs: ptr<function, u32>) -> u32 {
    let first = first_contact(index, accounts[index].half);
    let offset = apart(index, other);
    let radii = vec2f(solids[index].radius, solids[other].radius);
    let speed = distance(states[index].velocity, states[other].velocity) + dot(radii, vec2f(length(states[index].spin), length(states[other].spin)));
    let margin = speed / f32(STEPS_PER_SECOND) + 0.01 * radii.x + 0.004;
    let axes = axes_of(states[index].rotation);
    let other_axes = axes_of(states[other].rotation);
    var count = had;
    for (var i = solids[index].first_collider; i < solids[index].end_collider; i += 2u) {
        let a = Placed(collider_at(i), axes, vec3f(0.0));
        for (var j = solids[other].first_collider; j < solids[other].end_collider; j += 2u) {
            let b = Placed(collider_at(j), other_axes, offset);
            if distance(axes * a.collider.center, offset + other_axes * b.collider.center) > a.collider.radius + b.collider.radius + margin {
                continue;
            }
            *pairs += 1u;
            if *pairs > MAX_PAIRS || count + SPARE_SLOTS >= step_job.contact_slots {
                return count;
            }
            var manifold = collide(a, b, margin);
            for (var corner = 0u; corner < 4u && any(manifold.normal != vec3f(0.0)); corner++) {
                let point = manifold.points[corner];
                var is_new = true;
                for (var earlier = 0u; earlier < corner; earlier++) {
                    is_new &= distance(point.xyz, manifold.points[earlier].xyz) > 0.02 * min(a.collider.radius, b.collider.radius);
                }
                if is_new && count + SPARE_SLOTS < step_job.contact_slots {
                    contacts[first + count] = Contact(point.xyz, point.w, point.xyz - offset, other, manifold.normal, 0.0, vec3f(0.0), 0.0);
                    count++;
                }
            }
        }
    }
    return count;
}

@compute @workgroup_size(64)
fn find_contacts(@builtin(global_invocation_id) in_batch: vec3u) {
    let id = in_batch + step_job.first;
    if id.x >= step_job.body_count {
        return;
    }
    let account = &accounts[id.x];
    account.half ^= 1u;
    account.earlier_count = account.contact_count;
    var neighbours: Neighbours;
    let found = find_neighbours(id.x, &neighbours);
    var count = 0u;
    var pairs = 0u;
    for (var slot = 0u; slot < found; slot++) {
        let other = neighbours[slot] & 0xffffu;
        let had = count;
        count = add_contacts(id.x, other, had, &pairs);
        if count > had {
            atomicAdd(&accounts[other].sharers, 1u);
        }
    }
    account.contact_count = count;
}
