// Finds the contacts of the queued bodies, a workgroup for each body and a lane for each pair of colliders. Prefix sums
// put the pairs and the contacts in the order that one thread would have found them in.

import package::bodies::broad_phase::{Neighbours, find_neighbours, neighbour_index};
import package::bodies::contact_store::contact_queue;
import package::bodies::narrow_phase::{ContactPatch, Encounter, contact_room, encounter_of, may_touch, patch_of, store_patch};
import package::bodies::store::{bodies, step_job};
import package::constants::{MAX_COLLIDER_PAIRS, MAX_NEIGHBOURS};
import package::gpu::scan::{SCAN_THREADS, scanned, share_of};

// What lane 0 tells the others. A loop with a barrier in it must take its count from `workgroupUniformLoad`.
var<workgroup> shared_count: u32;
var<workgroup> encounters: array<Encounter, MAX_NEIGHBOURS>;
// The pairs that may touch. Each is its number within its encounter, above the encounter's own.
var<workgroup> near_pairs: array<u32, MAX_COLLIDER_PAIRS>;
// A bit for each encounter that has given a contact.
var<workgroup> touched: atomic<u32>;

// Lane 0's `count`, for every lane.
fn broadcast(lane: u32, count: u32) -> u32 {
    if lane == 0u {
        shared_count = count;
    }
    return workgroupUniformLoad(&shared_count);
}

// Returns their number, in lane 0.
fn list_encounters(lane: u32, index: u32) -> u32 {
    var count = 0u;
    if lane == 0u {
        var neighbours: Neighbours;
        count = find_neighbours(index, &neighbours);
        for (var slot = 0u; slot < count; slot++) {
            encounters[slot] = encounter_of(index, neighbour_index(neighbours[slot]));
        }
    }
    return count;
}

// Returns their number.
fn list_near_pairs(lane: u32, encounter_count: u32) -> u32 {
    var listed = 0u;
    for (var slot = 0u; slot < encounter_count; slot++) {
        let encounter = encounters[slot];
        let pair_count = broadcast(lane, encounter.pair_count);
        // A lane takes as many pairs at a time as a word has bits.
        for (var first = 0u; first < pair_count; first += 32u * SCAN_THREADS) {
            let share = first + share_of(lane, min(pair_count - first, 32u * SCAN_THREADS));
            var near = 0u;
            for (var pair = share.x; pair < share.y; pair++) {
                near |= u32(may_touch(encounter, pair)) << (pair - share.x);
            }
            let sums = scanned(lane, countOneBits(near));
            for (var place = listed + sums.x; near != 0u && place < MAX_COLLIDER_PAIRS; place++) {
                near_pairs[place] = (share.x + firstTrailingBit(near)) * MAX_NEIGHBOURS + slot;
                near &= near - 1u;
            }
            listed += sums.y;
        }
    }
    return min(listed, MAX_COLLIDER_PAIRS);
}

fn collide_body(lane: u32, index: u32) {
    let encounter_count = broadcast(lane, list_encounters(lane, index));
    let pair_count = broadcast(lane, list_near_pairs(lane, encounter_count));
    var count = 0u;
    for (var first = 0u; first < pair_count && count < contact_room(); first += SCAN_THREADS) {
        let near = near_pairs[min(first + lane, pair_count - 1u)];
        let slot = near % MAX_NEIGHBOURS;
        var found = ContactPatch();
        if first + lane < pair_count {
            found = patch_of(encounters[slot], near / MAX_NEIGHBOURS);
        }
        let sums = scanned(lane, found.count);
        if store_patch(index, count + sums.x, encounters[slot], found) > 0u {
            atomicOr(&touched, 1u << slot);
        }
        count = broadcast(lane, min(count + sums.y, contact_room()));
    }
    if lane == 0u {
        bodies[index].contact_count = count;
        for (var slots = atomicExchange(&touched, 0u); slots != 0u; slots &= slots - 1u) {
            atomicAdd(&bodies[encounters[firstTrailingBit(slots)].other].sharers, 1u);
        }
    }
}

@compute @workgroup_size(SCAN_THREADS)
fn find_contacts_spread(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
    let end = broadcast(lane, min(atomicLoad(&contact_queue.count), step_job.end));
    for (var place = step_job.first + group.x; place < end; place += groups.x) {
        collide_body(lane, contact_queue.list[place]);
    }
}
