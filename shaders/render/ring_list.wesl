// Lists the marks whose waves or foam can still be seen.

import package::bodies::{marks::Marks, state::between};
import package::constants::{MARK_STEPS, STEPS_PER_SECOND, TRAIL_MARKS};
import package::gpu::math::ramp;
import package::render::{frame::frame, ring::Ring};
import package::water::records::clock;

// Rings whose steepest slope is about this or less are left out.
const FAINTEST: f32 = 0.0012;
const FOAM_SECONDS_ASTERN: f32 = 3.0;

@group(2) @binding(0) var<storage> marks: Marks;
@group(2) @binding(1) var<storage, read_write> rings: array<Ring>;
// The first of an indirect draw's arguments.
@group(2) @binding(2) var<storage, read_write> vertex_count: atomic<u32>;

@compute @workgroup_size(64)
fn list_rings(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&marks.trails) {
        return;
    }
    let mark = marks.trails[id.x];
    let age = (f32(frame.body_steps - mark.step) - frame.step_lag) / f32(STEPS_PER_SECOND);
    // The speed of the groups of waves about 25 times as long as the body's half width.
    let speed = sqrt(clock.gravity * mark.size);
    let life = min(f32((TRAIL_MARKS - 1u) * MARK_STEPS) / f32(STEPS_PER_SECOND), 1.0 + 3.0 * speed);
    if mark.step == 0u || age <= 0.0 || age >= life {
        return;
    }
    let placed = between(frame.cell, frame.eye, mark.cell, vec3f(mark.offset.x, mark.level, mark.offset.y));
    let center = placed.xz + mark.current * age;
    let fading = ramp(life, 0.3 * life, age);
    let steepness = fading * (0.3 * abs(mark.added_load) + mark.load * min(length(mark.moved) / mark.size, 2.0)) / (mark.size * mark.size * (mark.size + 0.4 * speed * age));
    let shown = fading * ramp(FAINTEST * 5.0, FAINTEST * 12.0, steepness);
    let foam_width = mark.size * (0.75 + 0.11 * age) + 0.3 * length(mark.moved);
    let foam = fading * ramp(0.0, 0.1, age) * exp(-age / FOAM_SECONDS_ASTERN) * mark.foam / foam_width;
    let reach = select(0.0, mark.size + speed * age, shown > 0.0);
    let radius = max(reach, 2.2 * foam_width);
    let middle = vec3f(center.x, placed.y, center.y);
    let is_behind = dot(middle, frame.forward) < -radius - 0.2 * length(middle);
    if (shown <= 0.0 && foam < 0.004) || is_behind || radius < 2.0 * frame.pixel_angle * length(middle) {
        return;
    }
    let slot = atomicAdd(&vertex_count, 6u) / 6u;
    if slot < arrayLength(&rings) {
        rings[slot] = Ring(center, mark.moved, shown * mark.load, shown * mark.added_load, mark.size, age, reach, foam, foam_width, -placed.y);
    }
}
