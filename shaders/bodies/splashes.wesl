// Puts the splashes that a step has counted into the ring of the latest, in order of body and part. If they are too
// many, the last ones stay.

import package::bodies::parts::{arrival_of, part_bit, part_from, passage_of, starts_part};
import package::bodies::{marks::Splash, state::Water, store::{bodies, states, step_job}, trace_store::{marks, touches}};
import package::constants::SPLASHES;
import package::gpu::scan::{SCAN_THREADS, scanned, share_of};

var<workgroup> shared_total: u32;

fn splash_at(index: u32, arm: vec3f, water: Water, radius: f32, velocity: vec3f, vigour: f32) -> Splash {
    let on_surface = arm - water.normal * (dot(water.normal, arm) - water.reach);
    return Splash(states[index].position + on_surface, radius, velocity, step_job.number, states[index].cell, vigour);
}

// A body's splashes are those of its parts, and then the one from its bow.
fn splash_of(index: u32, number: u32) -> Splash {
    var passed = 0u;
    for (var first = 0u; starts_part(index, first);) {
        let part = part_from(index, first);
        first = part.end;
        passed += u32(any((bodies[index].splashing_parts & part_bit(part)) != vec2u(0u)));
        if passed > number {
            let arrival = arrival_of(index, part);
            let vigour = min(-0.9 * dot(arrival, part.water.normal), 4.0 * sqrt(step_job.gravity * part.radius));
            return splash_at(index, part.arm, part.water, 0.7 * part.radius, arrival, vigour);
        }
    }
    let passage = passage_of(index);
    let bow = vec3f(passage.bow.x, 0.0, passage.bow.y);
    return splash_at(index, bow, passage.water, 0.9 * passage.half_beam, passage.velocity, 0.33 * length(passage.velocity.xz));
}

@compute @workgroup_size(SCAN_THREADS)
fn place_splashes(@builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        shared_total = atomicExchange(&touches.splash_count, 0u);
    }
    let total = workgroupUniformLoad(&shared_total);
    if total == 0u {
        return;
    }
    let share = share_of(lane, step_job.body_count);
    var count = 0u;
    for (var index = share.x; index < share.y; index++) {
        count += bodies[index].splash_count;
    }
    let start = marks.next_splash;
    var rank = scanned(lane, count).x;
    let end = rank + count;
    for (var index = share.x; rank < end && end + SPLASHES > total; index++) {
        for (var number = 0u; number < bodies[index].splash_count; number++) {
            if rank + SPLASHES >= total {
                marks.splashes[(start + rank) % SPLASHES] = splash_of(index, number);
            }
            rank++;
        }
    }
    storageBarrier();
    if lane == 0u {
        marks.next_splash = (start + total) % SPLASHES;
    }
}
