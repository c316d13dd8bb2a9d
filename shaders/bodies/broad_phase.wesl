// Finds which bodies may touch. Each body enters one square of a grid whose squares fit it, and looks for neighbours in
// that grid and in the coarser ones; so the smaller of two bodies finds the pair, and keeps it.

import package::bodies::{state::between, store::{bodies, states, step_job}};
import package::constants::{CELL, MAX_NEIGHBOURS, STEPS_PER_SECOND};
import package::gpu::math::{axes_of, hash};

// The finest grid's squares are 2 to this power, in metres.
const FINEST: i32 = -6;
// Bounds a body's work when a scene starts thousands of bodies in one spot.
const MAX_VISITS: u32 = 2048;

// Each is a rank above a body's index. The grid's lists come in atomic order, so sorting is what makes a step repeatable.
alias Neighbours = array<u32, MAX_NEIGHBOURS>;

fn neighbour_index(key: u32) -> u32 {
    return key & 0xffffu;
}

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

fn insert_body(index: u32) {
    let body = &bodies[index];
    let radius = bodies[index].solid.radius;
    // Slow bodies all get the same slack, so that they keep their level.
    body.reach = radius + max(length(states[index].velocity) / f32(STEPS_PER_SECOND), 0.1 * radius + 0.02);
    body.level = i32(ceil(log2(2.0 * body.reach))) - FINEST;
    body.square = square_of(index, body.level);
    let bucket = bucket_of(body.square, body.level);
    body.next = atomicExchange(&bodies[bucket / 2u].heads[bucket % 2u], index + 1u);
    if (atomicLoad(&bodies[0].levels) & (1u << u32(body.level))) == 0u {
        atomicOr(&bodies[0].levels, 1u << u32(body.level));
    }
}

fn apart(index: u32, other: u32) -> vec3f {
    return between(states[index].cell, states[index].position, states[other].cell, states[other].position);
}

// A wider gap between the two cannot close in this step.
fn closing_margin(index: u32, other: u32) -> f32 {
    let radii = vec2f(bodies[index].solid.radius, bodies[other].solid.radius);
    let speed = distance(states[index].velocity, states[other].velocity) + dot(radii, vec2f(length(states[index].spin), length(states[other].spin)));
    return speed / f32(STEPS_PER_SECOND) + 0.01 * radii.x + 0.004;
}

// The widest gap between two bodies' bounds along an axis of either, which is never more than that between them.
fn gap_between(index: u32, other: u32) -> f32 {
    let axes = axes_of(states[index].rotation);
    let turn = transpose(axes) * axes_of(states[other].rotation);
    let offset = apart(index, other) * axes + turn * bodies[other].solid.middle - bodies[index].solid.middle;
    let spans = mat3x3f(abs(turn[0]), abs(turn[1]), abs(turn[2]));
    let sizes = mat2x3f(bodies[index].solid.half_size, bodies[other].solid.half_size);
    let gaps = max(abs(offset) - sizes[0] - spans * sizes[1], abs(offset * turn) - sizes[1] - sizes[0] * spans);
    return max(gaps.x, max(gaps.y, gaps.z));
}

// Sorts `other` into the `count` that have been found, if the pair is this body's to keep. Returns the new count.
fn offer_neighbour(index: u32, other: u32, found: ptr<function, Neighbours>, count: u32) -> u32 {
    let is_larger = bodies[other].level > bodies[index].level;
    if !is_larger && (bodies[other].level < bodies[index].level || other >= index) {
        return count;
    }
    let nearness = length(apart(index, other)) / (bodies[index].reach + bodies[other].reach);
    if nearness >= 1.0 || (bodies[index].solid.is_fixed & bodies[other].solid.is_fixed) != 0u {
        return count;
    }
    if gap_between(index, other) >= closing_margin(index, other) {
        return count;
    }
    // Larger bodies go first: a crowd must not make a crate miss the deck under it.
    var key = ((u32(8.0 * nearness) + select(8u, 0u, is_larger)) << 16u) | other;
    for (var slot = 0u; slot < count; slot++) {
        let kept = found[slot];
        found[slot] = min(kept, key);
        key = max(kept, key);
    }
    if count < MAX_NEIGHBOURS {
        found[count] = key;
    }
    return min(count + 1u, MAX_NEIGHBOURS);
}

fn find_neighbours(index: u32, found: ptr<function, Neighbours>) -> u32 {
    var count = 0u;
    var visits = 0u;
    for (var levels = atomicLoad(&bodies[0].levels) & (0xffffffffu << u32(bodies[index].level)); levels != 0u; levels &= levels - 1u) {
        let level = i32(firstTrailingBit(levels));
        let middle = square_of(index, level);
        for (var around = 0; around < 9; around++) {
            let square = middle + vec2i(around % 3, around / 3) - 1;
            let bucket = bucket_of(square, level);
            for (var link = atomicLoad(&bodies[bucket / 2u].heads[bucket % 2u]); link != 0u && visits <= MAX_VISITS; link = bodies[link - 1u].next) {
                visits++;
                if bodies[link - 1u].level == level && all(bodies[link - 1u].square == square) {
                    count = offer_neighbour(index, link - 1u, found, count);
                }
            }
        }
    }
    if visits > MAX_VISITS {
        // Which bodies a list that was cut short has shown depends on the order of threads. So look at those that are
        // near in the scene's order instead, where the copies of one object lie together.
        count = 0u;
        let end = min(max(index + MAX_VISITS / 2u, MAX_VISITS), step_job.body_count);
        for (var other = end - min(end, MAX_VISITS); other < end; other++) {
            count = offer_neighbour(index, other, found, count);
        }
    }
    return count;
}
