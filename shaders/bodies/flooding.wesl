// Water that comes over the rim of an open hull. It lies level in the hold, so its weight shifts as the hull heels.
// All of it is in the body's frame.

import package::bodies::geometry::{FACET_ENTRIES, Hold, facet_at, geometry, hold_at};
import package::bodies::{hydrostatics::clip_triangle, state::Pool, store::{bodies, pools, probes, states, step_job}};
import package::constants::STEPS_PER_SECOND;
import package::gpu::math::axes_of;

// A broad-crested weir passes this times sqrt(g) h^1.5 for each metre of its length (Henderson 1966).
const WEIR: f32 = 0.544;
// A hull that leans less than this cosine says lets all its air out.
const CAPSIZED: f32 = 0.2;

fn pool_at(hold: Hold, up: vec3f, level: f32) -> Pool {
    let lift = up * max(dot(up, hold.air.center) - level, -hold.air.radius);
    var pool = Pool(vec3f(0.0), 0.0, level, 0.0, 0u);
    for (var entry = hold.air.first; entry < hold.air.end; entry += FACET_ENTRIES) {
        let facet = facet_at(entry);
        let wet = clip_triangle(facet.corners + mat3x3f(lift, lift, lift), facet.normal, up);
        pool.moment += hold.air.fullness * (wet.volume_moment + (hold.air.center - lift) * wet.volume);
        pool.volume += hold.air.fullness * wet.volume;
        pool.area -= hold.air.fullness * wet.area * dot(facet.normal, up);
    }
    return pool;
}

// Newton's method on the level, kept within a shrinking bracket.
fn pool_of(hold: Hold, up: vec3f, volume: f32, guess: f32) -> Pool {
    var bracket = dot(up, hold.air.center) + hold.air.radius * vec2f(-1.0, 1.0);
    var level = select(clamp(guess, bracket.x, bracket.y), bracket.y, volume >= hold.capacity);
    var pool = Pool(vec3f(0.0), 0.0, bracket.x, 0.0, 0u);
    for (var round = 0u; round < 12u && abs(pool.volume - volume) > 1e-4 * hold.capacity; round++) {
        pool = pool_at(hold, up, level);
        bracket = select(vec2f(bracket.x, level), vec2f(level, bracket.y), pool.volume < volume);
        level += (volume - pool.volume) / max(pool.area, 1e-12);
        level = select(0.5 * (bracket.x + bracket.y), level, level > bracket.x && level < bracket.y);
    }
    pool.moment *= volume / max(pool.volume, 1e-4 * hold.capacity);
    pool.volume = volume;
    return pool;
}

// The pool after `dt` more seconds. A body that has no history is as flooded as its pose implies.
fn flood(hold: Hold, first_probe: u32, axes: mat3x3f, volume: f32, level: f32, has_history: bool, gravity: f32, dt: f32) -> Pool {
    let up = vec3f(0.0, 1.0, 0.0) * axes;
    var pool = pool_of(hold, up, select(0.0, volume, has_history), level);
    let points = f32(hold.first_plane - hold.first_rim);
    var inflow = 0.0;
    var sea = -1e6;
    // The highest point of the rim, over which a capsized hull keeps its air for as long as that point is under the sea.
    var lip = -1e6;
    var is_sealed = false;
    var before = geometry[hold.first_plane - 1u].xyz;
    for (var entry = hold.first_rim; entry < hold.first_plane; entry++) {
        let point = geometry[entry];
        let water = probes[first_probe + u32(point.w)].water;
        let height = dot(up, point.xyz);
        let outside = max((water.reach - dot(water.normal, axes * point.xyz)) / water.normal.y, 0.0);
        let inside = max(pool.level - height, 0.0);
        let spilled = dt * WEIR * sqrt(gravity) * distance(point.xyz, before) * (outside * sqrt(outside) - inside * sqrt(inside));
        // No more than would bring the two levels together.
        let limit = abs(outside - inside) * hold.capacity / (hold.air.radius * points);
        inflow += clamp(spilled, -limit, limit);
        sea = select(sea, max(sea, height + outside), outside > 0.0);
        is_sealed = select(is_sealed, outside > 0.0 && (up.y < CAPSIZED), height > lip);
        lip = max(lip, height);
        before = point.xyz;
    }
    if is_sealed {
        sea = min(sea, lip);
        inflow = clamp(inflow, 0.0, max(pool_at(hold, up, lip).volume - pool.volume, 0.0));
    }
    if !has_history && sea > -1e6 {
        pool = pool_at(hold, up, sea);
    } else if has_history {
        let filled = clamp(pool.volume + inflow, 0.0, hold.capacity);
        pool.moment = select(hold.air.center, pool.moment / pool.volume, pool.volume > 1e-4 * hold.capacity) * filled;
        pool.volume = filled;
    }
    pool.is_awash = u32(sea > -1e6 && !is_sealed && (pool.level > sea - 0.03 * hold.air.radius || pool.volume > 0.95 * hold.capacity));
    return pool;
}

@compute @workgroup_size(64)
fn flood_holds(@builtin(global_invocation_id) id: vec3u) {
    let number = step_job.first + id.x;
    if number >= min(step_job.pool_count, step_job.end) {
        return;
    }
    // Its body is the last whose pools start at or before it.
    var index = 0u;
    for (var stride = 1u << firstLeadingBit(step_job.body_count); stride > 0u; stride /= 2u) {
        let next = min(index + stride, step_job.body_count - 1u);
        index = select(index, next, bodies[next].solid.first_pool <= number);
    }
    let solid = &bodies[index].solid;
    let has_history = states[index].has_stepped != 0u && solid.is_fixed == 0u;
    let dt = select(0.0, 1.0 / f32(STEPS_PER_SECOND), step_job.substeps > 0u);
    let hold = hold_at(solid.first_hold, number - solid.first_pool);
    let before = pools[number];
    var pool = flood(hold, solid.first_probe, axes_of(states[index].rotation), before.volume, before.level, has_history, step_job.gravity, dt);
    // Measuring must leave nothing that a later step could tell.
    if dt == 0.0 && has_history {
        pool.volume = before.volume;
        pool.level = before.level;
    }
    pools[number] = pool;
}
