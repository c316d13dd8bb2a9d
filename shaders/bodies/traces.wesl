// After a step: reports which parts touch the water, counts their splashes and leaves a trail of marks.

import package::bodies::parts::{Part, Passage, arrival_of, part_bit, part_from, passage_of, starts_part};
import package::bodies::{marks::Mark, state::middle_probe, store::{bodies, probes, states, step_job}};
import package::bodies::trace_store::{TouchRecord, marks, touches};
import package::constants::{MARK_STEPS, STEPS_PER_SECOND, TOUCH_BEGIN, TOUCH_END, TOUCH_GOING_ON, TRAIL_MARKS};
import package::gpu::math::ramp;

// The speed into the water, in m/s, under which nothing splashes.
const SPLASH_SPEED: f32 = 1.2;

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

fn leave_mark(index: u32, passage: Passage) {
    let state = &states[index];
    let solid = bodies[index].solid;
    let tick = step_job.number / MARK_STEPS;
    let size = 0.5 * solid.beam;
    var mark = Mark(state.cell, state.position.xz + passage.bow, vec2f(0.0), vec2f(0.0), 0.0, 0.0, size, 0.0, step_job.number, state.position.y + state.water_above);
    if passage.is_wet {
        // A planing hull presses as hard as one that floats.
        let lifted = clamp(state.fluid_force.y, 0.0, select(0.0, step_job.gravity * solid.mass, solid.lift > 0.0)) / (passage.water.density * step_job.gravity);
        mark.moved = passage.velocity.xz * (f32(MARK_STEPS) / f32(STEPS_PER_SECOND));
        mark.current = probes[middle_probe(solid)].current;
        mark.load = (state.submerged_volume + lifted) * passage.nearness * min(sqrt(2.0 * size / solid.radius), 1.0);
        mark.foam = passage.nearness * (ramp(0.25, 1.6, passage.pace) * length(mark.moved) + size * 0.5 * ramp(1.0, 5.0, -passage.velocity.y));
    }
    let before = marks.trails[index * TRAIL_MARKS + (tick + TRAIL_MARKS - 1u) % TRAIL_MARKS];
    mark.added_load = select(0.0, mark.load - before.load, before.step + MARK_STEPS == mark.step && before.step > 0u);
    marks.trails[index * TRAIL_MARKS + tick % TRAIL_MARKS] = mark;
}

@compute @workgroup_size(64)
fn trace_bodies(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= step_job.body_count {
        return;
    }
    let splashing = report_parts(id.x);
    var splash_count = countOneBits(splashing.x) + countOneBits(splashing.y);
    if id.x < step_job.traced_count && step_job.number % MARK_STEPS == 0u {
        let passage = passage_of(id.x);
        leave_mark(id.x, passage);
        // A fast hull throws spray from where it meets the water.
        splash_count += u32(passage.pace > 1.3 && passage.nearness > 0.5 && bodies[id.x].solid.lift > 0.0);
    }
    bodies[id.x].splashing_parts = splashing;
    bodies[id.x].splash_count = splash_count;
    if splash_count > 0u {
        atomicAdd(&touches.splash_count, splash_count);
    }
}
