// One tick of the long waves: the nonlinear shallow-water equations on a grid, with dispersion, and the foam that they carry.

import package::constants::{FOAM_SECONDS, MAX_SOLITARY_WAVES};
import package::gpu::{math::{ramp, unit_or_zero}, place::{Place, moved}};
import package::water::shallow_water::{FILM, FlowCell, Shape, change_between, dragged, drained, flux_between, half_step_on, loss_to_slope, water_in};
import package::water::shore_flow::long_wave_state::{Trace, cell_at, job, on_grid, shapes, shapes_out, store_cell, trace_at, wall_height};
import package::water::shore_flow::{dispersion::{next_dynamic_head, unbroken_share}, record::middle_of, solitary::{LongWave, with_solitary}};

// The bed's stress over density and speed squared: the usual value for sand (Soulsby 1997). Unlike Manning's, it is the
// same at any scale.
const BED_DRAG: f32 = 0.0025;

const X = vec2i(1, 0);
const Z = vec2i(0, 1);

fn slowed(velocity: vec2f, depth: f32, seconds: f32) -> vec2f {
    return dragged(velocity, BED_DRAG / max(depth, FILM), seconds);
}

// In water of another depth than its own, a wave moves it as a long wave of that rise would.
fn incident_at(place: Place, depth: f32) -> LongWave {
    var sum = LongWave();
    for (var index = 0u; index < MAX_SOLITARY_WAVES && job.solitaries[index].height > 0.0; index++) {
        let wave = with_solitary(LongWave(), job.solitaries[index], place, job.gravity);
        let shoaling = sqrt((job.solitaries[index].depth + wave.rise) / max(depth + wave.rise, FILM));
        sum = LongWave(sum.rise + wave.rise, sum.rate + wave.rate, sum.slope, sum.velocity + shoaling * wave.velocity);
    }
    return sum;
}

@compute @workgroup_size(8, 8)
fn add_solitary(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= job.grid.cells) {
        return;
    }
    var cell = cell_at(vec2i(id.xy));
    var trace = trace_at(vec2i(id.xy));
    if cell.bed < 0.0 {
        let wave = incident_at(middle_of(job.grid, id.xy), -cell.bed);
        let rise = min(wave.rise, max(job.most_rise - cell.bed - cell.depth, 0.0));
        cell = FlowCell(held(cell.velocity + wave.velocity, cell.depth + rise), cell.depth + rise, cell.bed);
        trace.depth += max(rise - wave.rate * job.seconds, 0.0);
    }
    store_cell(id.xy, cell, trace);
}

// No faster than the tick can carry, together with the waves on it.
fn held(velocity: vec2f, depth: f32) -> vec2f {
    let crossings = job.seconds / job.grid.cell;
    let room = max(1.0 - sqrt(job.gravity * depth) * (crossings.x + crossings.y), 0.05);
    return velocity * (room / max(dot(abs(velocity), crossings), room));
}

@compute @workgroup_size(8, 8)
fn predict_long_waves(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= job.grid.cells) {
        return;
    }
    let at = vec2i(id.xy);
    let cell = cell_at(at);
    let own = water_in(cell);
    let along_x = change_between(water_in(cell_at(at - X)), own, water_in(cell_at(at + X)), vec2(true));
    let along_z = change_between(water_in(cell_at(at - Z)), own, water_in(cell_at(at + Z)), vec2(true));
    let middle = half_step_on(own, along_x, along_z, job.grid.cell, job.gravity, job.seconds);
    let head = next_dynamic_head(at, cell, trace_at(at));
    textureStore(shapes_out, at, 0, vec4f(slowed(middle.xy - 0.5 * job.seconds * job.gravity * head.zw, own.z, 0.5 * job.seconds), middle.zw));
    textureStore(shapes_out, at, 1, along_x);
    textureStore(shapes_out, at, 2, along_z);
    textureStore(shapes_out, at, 3, head);
}

// The Riemann problem with the open water lets its waves in and all others out. Where the edge runs up a beach beside
// the wave, the coast is taken to go on as it is, and nothing passes.
fn flux_at_edge(cell: vec2u, inner: vec4f, normal: vec2f) -> vec3f {
    let depth = max(inner.z - inner.w, 0.0);
    let wave = incident_at(moved(middle_of(job.grid, cell), 0.5 * normal * job.grid.cell), depth);
    let outer = select(vec4f(0.0, 0.0, 0.0, inner.w - inner.z), vec4f(wave.velocity, depth + wave.rise, wave.rise), depth > 0.0);
    let facing = abs(dot(normal, unit_or_zero(job.solitaries[0].wave_vector)));
    let openness = max(facing, ramp(0.6, 0.95, depth / max(job.solitaries[0].depth, FILM)));
    return openness * flux_between(inner, outer, normal, job.gravity);
}

// The rate of loss through the side that `way` leads over, unless that is the grid's edge.
fn loss_through(at: vec2i, way: vec2i, middle: vec4f, change: vec4f) -> vec3f {
    let other = on_grid(at + way);
    let half = 0.5 * f32(way.x + way.y);
    let outer = textureLoad(shapes, other, 0, 0) - half * textureLoad(shapes, other, 1 + abs(way.y), 0);
    return flux_between(middle + half * change, outer, vec2f(way), job.gravity) * dot(vec2f(abs(other - at)), 1.0 / job.grid.cell);
}

fn next_foam(at: vec2i, before: FlowCell, depth: f32) -> f32 {
    let own = trace_at(at).foam;
    let upwind = at - vec2i(sign(before.velocity));
    let gaps = vec2f(trace_at(vec2i(upwind.x, at.y)).foam, trace_at(vec2i(at.x, upwind.y)).foam) - own;
    let carried = own + dot(abs(before.velocity) * job.seconds / job.grid.cell, gaps);
    // A front starts to break when it rises at 0.65 of the wave's speed, and goes on down to 0.15 (Kennedy et al. 2000).
    let onset = mix(0.15, 0.65, unbroken_share(before, carried));
    let born = ramp(onset - 0.05, onset + 0.15, (depth - before.depth) / job.seconds * inverseSqrt(job.gravity * (depth + job.least_depth)));
    return max(min(0.9 * job.foaming * born, 1.0), carried * exp(-2.0 * job.seconds / FOAM_SECONDS));
}

@compute @workgroup_size(8, 8)
fn advance_long_waves(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= job.grid.cells) {
        return;
    }
    let at = vec2i(id.xy);
    let own = Shape(textureLoad(shapes, at, 0, 0), textureLoad(shapes, at, 1, 0), textureLoad(shapes, at, 2, 0));
    let head = textureLoad(shapes, at, 3, 0);
    var loss = loss_to_slope(own, job.grid.cell, job.gravity) + vec3f(job.gravity * own.middle.z * head.zw, 0.0);
    loss += loss_through(at, -X, own.middle, own.along_x) + loss_through(at, X, own.middle, own.along_x);
    loss += loss_through(at, -Z, own.middle, own.along_z) + loss_through(at, Z, own.middle, own.along_z);
    var outward = vec2f(id.xy + 1u == job.grid.cells) - vec2f(id.xy == vec2u(0u));
    while any(outward != vec2f(0.0)) {
        let normal = select(vec2f(0.0, outward.y), vec2f(outward.x, 0.0), outward.x != 0.0);
        loss += flux_at_edge(id.xy, own.middle, normal) / dot(abs(normal), job.grid.cell);
        outward -= normal;
    }

    let before = cell_at(at);
    let after = drained(before, job.seconds * loss);
    let depth = max(min(after.depth, wall_height() - job.tide - after.bed), 0.0);
    let velocity = held(slowed(after.velocity, depth, job.seconds), depth) * (1.0 - job.damping);
    store_cell(id.xy, FlowCell(velocity, depth, after.bed), Trace(before.depth, next_foam(at, before, depth), head.xy));
}
