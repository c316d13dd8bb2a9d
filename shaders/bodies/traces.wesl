// After a step: reports which parts touch the water, and counts their splashes.

import package::bodies::parts::{Part, arrival_of, part_bit, part_from, passage_of, starts_part};
import package::bodies::store::{bodies, states, step_job};
import package::bodies::trace_store::{TouchRecord, touches};
import package::constants::{TOUCH_BEGIN, TOUCH_END, TOUCH_GOING_ON};

// The speed into the water, in m/s, under which nothing splashes.
const SPLASH_SPEED: f32 = 1.2;
// Between the splashes from a bow.
const SPRAY_STEPS: u32 = 6;

fn report(index: u32, part: Part, kind: u32, velocity: vec3f) {
    if (step_job.wanted_touches & (1u << kind)) != 0u {
        let slot = atomicAdd(&touches.count, 1u);
        if slot < arrayLength(&touches.list) {
            let center = states[index].position + part.arm;
            touches.list[slot] = TouchRecord(center, part.volume, velocity, step_job.number, states[index].cell, index, part.number, kind, part.water.body);
        }
    }
}

// Returns a bit for each part that splashes.
fn report_parts(index: u32) -> vec2u {
    let state = &states[index];
    let is_clear = state.submerged_volume <= 0.0;
    var splashing = vec2u(0u);
    for (var first = 0u; starts_part(index, first);) {
        let part = part_from(index, first);
        first = part.end;
        let bit = part_bit(part);
        let is_announced = any((state.announced_parts & bit) != vec2u(0u));
        let velocity = state.velocity + cross(state.spin, part.arm) - part.water.velocity;
        if part.volume <= 0.0 {
            state.wet_parts &= ~bit;
            if is_clear && is_announced {
                state.announced_parts &= ~bit;
                report(index, part, TOUCH_END, velocity);
            }
            continue;
        }
        if all((state.wet_parts & bit) == vec2u(0u)) {
            state.wet_parts |= bit;
            let arrival = arrival_of(index, part);
            if !is_announced && length(arrival) >= step_job.least_speed {
                state.announced_parts |= bit;
                report(index, part, TOUCH_BEGIN, arrival);
            }
            if -dot(arrival, part.water.normal) > SPLASH_SPEED && step_job.number > 1u {
                splashing |= bit;
            }
        }
        report(index, part, TOUCH_GOING_ON, velocity);
    }
    return splashing;
}

@compute @workgroup_size(64)
fn trace_bodies(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= step_job.body_count {
        return;
    }
    let splashing = report_parts(id.x);
    var splash_count = countOneBits(splashing.x) + countOneBits(splashing.y);
    if step_job.number % SPRAY_STEPS == 0u {
        let passage = passage_of(id.x);
        // A fast hull throws spray from where it meets the water.
        splash_count += u32(passage.pace > 1.3 && passage.nearness > 0.5 && (bodies[id.x].solid.lift > 0.0 || bodies[id.x].solid.rudder_area > 0.0 || bodies[id.x].solid.held != 0u));
    }
    bodies[id.x].splashing_parts = splashing;
    bodies[id.x].splash_count = splash_count;
    if splash_count > 0u {
        atomicAdd(&touches.splash_count, splash_count);
    }
}
