// Lists the marks whose waves or foam can still be seen. They are found, counted and then written in the marks' own order,
// since their sum is rounded as it is blended, and a full list leaves the last ones out.

import package::bodies::{marks::Marks, state::between};
import package::constants::{MARK_STEPS, STEPS_PER_SECOND, TRAIL_MARKS};
import package::gpu::{math::ramp, scan::{SCAN_THREADS, scanned, share_of}};
import package::render::camera::camera;
import package::render::environment::environment;
import package::render::ring::Ring;
import package::water::records::clock;

// Rings whose steepest slope is about this or less are left out.
const FAINTEST: f32 = 0.0012;
const FOAM_SECONDS_ASTERN: f32 = 3.0;

// Of 32 marks in a row. Mirrors `render::wakes::RingWord`.
struct RingWord {
    // A bit for each that shows. Counting moves them to `listed`, which leaves these clear for the next frame.
    found: atomic<u32>,
    listed: u32,
    first_ring: u32,
}

struct Sighting {
    ring: Ring,
    is_seen: bool,
}

@group(2) @binding(0) var<storage> marks: Marks;
@group(2) @binding(1) var<storage, read_write> rings: array<Ring>;
@group(2) @binding(2) var<storage, read_write> ring_words: array<RingWord>;
// An indirect draw's arguments.
@group(2) @binding(3) var<storage, read_write> ring_draw: vec4u;

fn sighting_of(index: u32) -> Sighting {
    let mark = marks.trails[index];
    let age = (f32(environment.body_steps - mark.step) - environment.step_lag) / f32(STEPS_PER_SECOND);
    // The speed of the groups of waves about 25 times as long as the body's half width.
    let speed = sqrt(clock.gravity * mark.size);
    let life = min(f32((TRAIL_MARKS - 1u) * MARK_STEPS) / f32(STEPS_PER_SECOND), 1.0 + 3.0 * speed);
    if mark.step == 0u || age <= 0.0 || age >= life {
        return Sighting();
    }
    let placed = between(camera.cell, camera.eye, mark.cell, vec3f(mark.offset.x, mark.level, mark.offset.y));
    let center = placed.xz + mark.current * age;
    let fading = ramp(life, 0.3 * life, age);
    let steepness = fading * (0.3 * abs(mark.added_load) + mark.load * min(length(mark.moved) / mark.size, 2.0)) / (mark.size * mark.size * (mark.size + 0.4 * speed * age));
    let shown = fading * ramp(FAINTEST * 5.0, FAINTEST * 12.0, steepness);
    let foam_width = mark.size * (0.75 + 0.11 * age) + 0.3 * length(mark.moved);
    let foam = fading * ramp(0.0, 0.1, age) * exp(-age / FOAM_SECONDS_ASTERN) * mark.foam / foam_width;
    let reach = select(0.0, mark.size + speed * age, shown > 0.0);
    let radius = max(reach, 2.2 * foam_width);
    let middle = vec3f(center.x, placed.y, center.y);
    let is_behind = dot(middle, camera.forward) < -radius - 0.2 * length(middle);
    let is_unseen = (shown <= 0.0 && foam < 0.004) || is_behind || radius < 2.0 * camera.pixel_angle * length(middle);
    return Sighting(Ring(center, mark.moved, shown * mark.load, shown * mark.added_load, mark.size, age, reach, foam, foam_width, -placed.y), !is_unseen);
}

@compute @workgroup_size(64)
fn find_rings(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&marks.trails) && sighting_of(id.x).is_seen {
        atomicOr(&ring_words[id.x / 32u].found, 1u << (id.x % 32u));
    }
}

@compute @workgroup_size(SCAN_THREADS)
fn count_rings(@builtin(local_invocation_index) thread: u32) {
    let share = share_of(thread, arrayLength(&ring_words));
    var count = 0u;
    for (var word = share.x; word < share.y; word++) {
        let found = atomicExchange(&ring_words[word].found, 0u);
        ring_words[word].listed = found;
        count += countOneBits(found);
    }
    let sums = scanned(thread, count);
    var first = sums.x;
    for (var word = share.x; word < share.y; word++) {
        ring_words[word].first_ring = first;
        first += countOneBits(ring_words[word].listed);
    }
    if thread == 0u {
        ring_draw = vec4u(6u * min(sums.y, arrayLength(&rings)), 1u, 0u, 0u);
    }
}

@compute @workgroup_size(64)
fn list_rings(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&marks.trails) {
        return;
    }
    let listed = ring_words[id.x / 32u].listed;
    let bit = 1u << (id.x % 32u);
    let slot = ring_words[id.x / 32u].first_ring + countOneBits(listed & (bit - 1u));
    if (listed & bit) != 0u && slot < arrayLength(&rings) {
        rings[slot] = sighting_of(id.x).ring;
    }
}
