// Writes the long waves into the two layers that `sampling.wesl` reads.

import package::gpu::math::ramp;
import package::water::shore_flow::long_wave_state::{cell_at, job, layers_out, open_shares, trace_at};

// The depth at the foot of a beach, over the deepest.
const SHALLOWS: f32 = 0.05;

// The level now and a tick ago, and then 1 for each at which the cell is wet.
fn levels_in(at: vec2i) -> vec4f {
    let cell = cell_at(at);
    let depths = vec2f(cell.depth, trace_at(at).depth);
    return vec4f(cell.bed + depths, vec2f(depths > vec2f(job.least_depth)));
}

// Between whichever of the three cells are wet.
fn change_over(before: vec4f, own: vec4f, after: vec4f) -> f32 {
    return own.z * (before.z * (own.x - before.x) + after.z * (after.x - own.x)) / max(before.z + after.z, 1.0);
}

// 1 where the level has changed by the depth, which leaves the surf no water or drowns it.
fn calm_in(at: vec2i) -> f32 {
    let cell = cell_at(at);
    let change = select(min(cell.bed, 0.0), cell.bed + cell.depth, cell.depth > job.least_depth);
    return ramp(0.3, 1.0, abs(change) / max(-cell.bed, SHALLOWS * job.deepest));
}

// The swash has no water either once the sea has drawn back from the foot of its beach.
fn calm_about(at: vec2i) -> f32 {
    let climb = 0.5 * vec2f(
        cell_at(at + vec2i(1, 0)).bed - cell_at(at - vec2i(1, 0)).bed,
        cell_at(at + vec2i(0, 1)).bed - cell_at(at - vec2i(0, 1)).bed,
    );
    let way = -climb * max(cell_at(at).bed + SHALLOWS * job.deepest, 0.0) / (dot(climb, climb) + 1e-12);
    return max(calm_in(at), calm_in(at + vec2i(round(clamp(way, vec2f(-32.0), vec2f(32.0))))));
}

@compute @workgroup_size(8, 8)
fn show_long_waves(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= job.grid.cells) {
        return;
    }
    let at = vec2i(id.xy);
    let own = levels_in(at);
    let west = levels_in(at - vec2i(1, 0));
    let east = levels_in(at + vec2i(1, 0));
    let north = levels_in(at - vec2i(0, 1));
    let south = levels_in(at + vec2i(0, 1));
    let slope = vec2f(change_over(west, own, east), change_over(north, own, south)) / job.grid.cell;

    // The surface goes on level into a dry cell, under its bed, so the waterline falls between cells where the land has it.
    var sums = vec4f(0.0);
    var carried = vec3f(0.0);
    for (var near = 0; near < 9; near++) {
        let other = at + vec2i(near % 3, near / 3) - 1;
        let levels = levels_in(other);
        sums += vec4f(levels.xy * levels.zw, levels.zw);
        carried += levels.z * vec3f(cell_at(other).velocity, trace_at(other).foam);
    }
    let cell = cell_at(at);
    let beside = sums.xy / max(sums.zw, vec2f(1.0));
    // Deep enough that no bump of the land between cells lets a film show, and that a front has an edge.
    let buried = cell.bed - select(vec2f(10.0), vec2f(1.0), sums.zw > vec2f(0.0)) * job.least_depth;
    let bounds = vec2f(-job.deepest - job.tide_range, job.most_rise + job.tide_range);
    let levels = clamp(select(min(beside, buried), own.xy, own.zw > vec2f(0.0)), bounds.xx, bounds.yy);
    carried = select(carried / max(sums.z, 1.0), vec3f(cell.velocity, trace_at(at).foam), own.z > 0.0);

    // On land, its level has the ground's height in it, and so has the swash's. They must not be added.
    let flooded = max(ramp(0.0, 5.0 * job.least_depth, min(cell.bed, levels.x)), f32(job.surf_height > 0.0));
    let share = 1.0 - textureLoad(open_shares, at, 0).x;
    textureStore(layers_out, id.xy, 0, share * vec4f(levels.x, slope, (levels.x - levels.y) / job.seconds));
    textureStore(layers_out, id.xy, 1, share * vec4f(carried, max(calm_about(at), flooded)));
}
