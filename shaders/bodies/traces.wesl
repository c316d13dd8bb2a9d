// After a step: reports which parts touch the water, and leaves splashes and a trail of marks from the same findings.

import package::bodies::{geometry::piece_at, marks::{Mark, Marks, Splash}, state::Water};
import package::bodies::store::{probes, solids, states, step_job};
import package::constants::{MARK_STEPS, NO_BODY, SPLASHES, STEPS_PER_SECOND, TOUCH_BEGIN, TOUCH_END, TOUCH_GOING_ON, TRAIL_MARKS};
import package::gpu::math::{ramp, rotate};
import package::water::records::clock;

// The speed into the water, in m/s, under which nothing splashes.
const SPLASH_SPEED: f32 = 1.2;

struct TouchRecord {
    // From the corner of `cell`.
    center_of_buoyancy: vec3f,
    submerged_volume: f32,
    velocity: vec3f,
    step: u32,
    cell: vec2i,
    body: u32,
    part: u32,
    kind: u32,
    water: u32,
}

// In atomic order; the reader sorts them.
struct Touches {
    count: atomic<u32>,
    splash_count: atomic<u32>,
    @align(64) list: array<TouchRecord>,
}

@group(1) @binding(5) var<storage, read_write> touches: Touches;
@group(1) @binding(6) var<storage, read_write> marks: Marks;

// One part of a body, summed over its pieces.
struct Part {
    number: u32,
    // Of what is under water, or of its last piece.
    arm: vec3f,
    volume: f32,
    // Those of its wettest piece.
    water: Water,
    radius: f32,
    // The piece after its last.
    end: u32,
}

fn part_from(index: u32, first: u32) -> Part {
    let first_piece = solids[index].first_piece;
    let number = piece_at(first_piece, first).part;
    var part = Part(u32(number), vec3f(0.0), 0.0, Water(), 0.0, first);
    var moment = vec3f(0.0);
    var wettest = 0.0;
    for (; part.end < solids[index].piece_count && piece_at(first_piece, part.end).part == number; part.end++) {
        let probe = probes[solids[index].first_probe + part.end];
        moment += probe.buoyancy_arm * probe.submerged_volume;
        part.volume += probe.submerged_volume;
        if probe.submerged_volume >= wettest {
            let piece = piece_at(first_piece, part.end);
            wettest = probe.submerged_volume;
            part.water = probe.water;
            part.radius = piece.radius;
            part.arm = rotate(states[index].rotation, piece.center);
        }
    }
    part.arm = select(part.arm, moment / max(part.volume, 1e-30), part.volume > 0.0);
    return part;
}

fn report(index: u32, part: Part, kind: u32, velocity: vec3f) {
    if (step_job.wanted_touches & (1u << kind)) != 0u {
        let slot = atomicAdd(&touches.count, 1u);
        if slot < arrayLength(&touches.list) {
            let center = states[index].position + part.arm;
            touches.list[slot] = TouchRecord(center, part.volume, velocity, step_job.number, states[index].cell, index, part.number, kind, part.water.body);
        }
    }
}

fn splash(index: u32, arm: vec3f, water: Water, radius: f32, velocity: vec3f, vigour: f32) {
    let on_surface = arm - water.normal * (dot(water.normal, arm) - water.reach);
    let slot = atomicAdd(&touches.splash_count, 1u) % SPLASHES;
    marks.splashes[slot] = Splash(states[index].position + on_surface, radius, velocity, step_job.number, states[index].cell, vigour);
}

fn report_parts(index: u32) {
    let state = &states[index];
    let is_clear = state.submerged_volume <= 0.0;
    for (var first = 0u; first < solids[index].piece_count && piece_at(solids[index].first_piece, first).part >= 0;) {
        let part = part_from(index, first);
        first = part.end;
        let bit = select(vec2u(1u << (part.number % 32u), 0u), vec2u(0u, 1u << (part.number % 32u)), part.number >= 32u);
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
            // As it came to the water, which has slowed it since.
            let arrival = state.last_velocity + cross(state.last_spin, part.arm) - part.water.velocity;
            if !is_announced && length(arrival) >= step_job.least_speed {
                state.announced_parts |= bit;
                report(index, part, TOUCH_BEGIN, arrival);
            }
            let plunge = -dot(arrival, part.water.normal);
            if plunge > SPLASH_SPEED && step_job.number > 1u {
                splash(index, part.arm, part.water, 0.7 * part.radius, arrival, min(0.9 * plunge, 4.0 * sqrt(clock.gravity * part.radius)));
            }
        }
        report(index, part, TOUCH_GOING_ON, velocity);
    }
}

fn leave_mark(index: u32) {
    let state = &states[index];
    let probe = probes[solids[index].first_probe + solids[index].piece_count / 2u];
    let water = probe.water;
    let tick = step_job.number / MARK_STEPS;
    let size = 0.5 * solids[index].beam;
    let radius = solids[index].radius;
    var mark = Mark(state.cell, state.position.xz, vec2f(0.0), vec2f(0.0), 0.0, 0.0, size, 0.0, step_job.number, state.position.y + state.water_above);
    if water.body != NO_BODY && state.submerged_volume > 0.0 {
        let velocity = state.velocity - water.velocity;
        let speed = length(velocity.xz);
        let pace = speed / sqrt(clock.gravity * size);
        // A planing hull presses as hard as one that floats. A deep one leaves the surface alone.
        let lifted = clamp(state.fluid_force.y, 0.0, select(0.0, clock.gravity * solids[index].mass, solids[index].lift > 0.0)) / (water.density * clock.gravity);
        let nearness = exp(-clamp((state.water_above - 0.5 * radius) / size, 0.0, 30.0));
        mark.moved = velocity.xz * (f32(MARK_STEPS) / f32(STEPS_PER_SECOND));
        mark.offset += velocity.xz / max(speed, 1e-6) * (0.45 * max(radius - size, 0.0) * ramp(0.0, 0.4, pace));
        mark.current = probe.current;
        mark.load = (state.submerged_volume + lifted) * nearness * min(sqrt(2.0 * size / radius), 1.0);
        mark.foam = nearness * (ramp(0.25, 1.6, pace) * length(mark.moved) + size * 0.5 * ramp(1.0, 5.0, -velocity.y));
        // A fast hull throws spray from where it meets the water.
        if pace > 1.3 && nearness > 0.5 && solids[index].lift > 0.0 {
            splash(index, vec3f(mark.offset.x - state.position.x, 0.0, mark.offset.y - state.position.z), water, 0.9 * size, velocity, 0.2 * speed);
        }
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
    report_parts(id.x);
    if id.x < step_job.traced_count && step_job.number % MARK_STEPS == 0u {
        leave_mark(id.x);
    }
}
