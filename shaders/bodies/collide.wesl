// Finds the contacts between bodies, a thread for each. One that has too much to compare is left to `spread_collide.wesl`.

import package::bodies::broad_phase::{Neighbours, find_neighbours, insert_body, neighbour_index};
import package::bodies::contact_store::contact_queue;
import package::bodies::narrow_phase::{contact_room, encounter_of, may_touch, patch_of, store_patch};
import package::bodies::store::{bodies, is_crowded, step_job};
import package::constants::{MAX_COLLIDER_PAIRS, MAX_SERIAL_EDGE_PAIRS};

@compute @workgroup_size(64)
fn insert_bodies(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        atomicStore(&contact_queue.count, 0u);
        atomicStore(&contact_queue.crowded, 0u);
    }
    if id.x < step_job.body_count {
        insert_body(id.x);
    }
}

@compute @workgroup_size(64)
fn find_contacts(@builtin(global_invocation_id) id: vec3u) {
    let index = step_job.first + id.x;
    if index >= step_job.body_count {
        return;
    }
    let body = &bodies[index];
    body.half ^= 1u;
    body.earlier_count = body.contact_count;
    var neighbours: Neighbours;
    let neighbour_count = find_neighbours(index, &neighbours);
    var edge_pairs = 0u;
    for (var slot = 0u; slot < neighbour_count; slot++) {
        edge_pairs += body.solid.edge_count * bodies[neighbour_index(neighbours[slot])].solid.edge_count;
    }
    if edge_pairs > MAX_SERIAL_EDGE_PAIRS {
        let place = atomicAdd(&contact_queue.count, 1u);
        contact_queue.list[place] = index;
        return;
    }

    var count = 0u;
    var tried = 0u;
    for (var slot = 0u; slot < neighbour_count; slot++) {
        let encounter = encounter_of(index, neighbour_index(neighbours[slot]));
        let had = count;
        for (var pair = 0u; pair < encounter.pair_count && tried < MAX_COLLIDER_PAIRS && count < contact_room(); pair++) {
            if may_touch(encounter, pair) {
                tried++;
                count += store_patch(index, count, encounter, patch_of(encounter, pair));
            }
        }
        if count > had {
            atomicAdd(&bodies[encounter.other].sharers, 1u);
        }
    }
    body.contact_count = count;
}

@compute @workgroup_size(64)
fn list_crowded(@builtin(global_invocation_id) id: vec3u) {
    if id.x < step_job.body_count && is_crowded(id.x) {
        let place = atomicAdd(&contact_queue.crowded, 1u);
        contact_queue.list[place] = id.x;
    }
}
