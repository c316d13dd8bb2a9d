// What the long waves' kernels share. Levels and beds count from the still water.

import package::constants::MAX_SOLITARY_WAVES;
import package::water::{shallow_water::FlowCell, shore_flow::record::{FlowGrid, Solitary}};

struct LongWaveJob {
    grid: FlowGrid,
    // Those that are added, or those that come in through the edges.
    solitaries: array<Solitary, MAX_SOLITARY_WAVES>,
    body: u32,
    level: f32,
    gravity: f32,
    seconds: f32,
    // Deeper water counts as this deep, so that the tick is stable.
    deepest: f32,
    most_rise: f32,
    // Thinner water is not shown.
    least_depth: f32,
    // The share of its velocity that water loses in a tick, to come to rest.
    damping: f32,
    // Of the breakers that drive the water; 0 if solitary waves do.
    surf_height: f32,
    // The factor on the foam that bores make.
    foaming: f32,
    // What dry land takes up of the water on it in a tick: in metres, and as a share.
    soaking: vec2f,
    // Over `level`: the still water now, its rise in the last tick, and the highest that it comes.
    tide: f32,
    tide_rise: f32,
    tide_range: f32,
    spare: f32,
}

struct Trace {
    // A tick ago.
    depth: f32,
    foam: f32,
    // The head by which its vertical acceleration changes the pressure, and the change of that in a tick.
    dynamic_head: vec2f,
}

@group(1) @binding(0) var<uniform> job: LongWaveJob;
// Layer 0 has each `FlowCell`, and layer 1 its `Trace`.
@group(1) @binding(1) var cells: texture_2d_array<f32>;
@group(1) @binding(2) var cells_out: texture_storage_2d_array<rgba32float, write>;
// A layer for each part of a `Shape`, and one for the dynamic head and its slope.
@group(1) @binding(3) var shapes: texture_2d_array<f32>;
@group(1) @binding(4) var shapes_out: texture_storage_2d_array<rgba32float, write>;
@group(1) @binding(5) var layers_out: texture_storage_2d_array<rgba16float, write>;
// The share of each cell that the open sea has, and that is not stepped.
@group(1) @binding(6) var open_shares: texture_2d<f32>;
@group(1) @binding(7) var open_shares_out: texture_storage_2d<r32float, write>;
// Over the job's `level`: the ground, and the top of what stands on it.
@group(1) @binding(8) var floors: texture_2d<f32>;
@group(1) @binding(9) var floors_out: texture_storage_2d<rgba32float, write>;

// Water that a tide has made too deep for the tick keeps its level, on a false bed.
fn bed_under(top: f32, level: f32) -> f32 {
    return max(top, level - 2.0 * job.deepest);
}

// Over the still water, at any tide.
fn wall_height() -> f32 {
    return 4.0 * job.most_rise + job.tide_range;
}

// A cell beyond the edge is the one at the edge.
fn on_grid(cell: vec2i) -> vec2i {
    return clamp(cell, vec2i(0), vec2i(job.grid.cells) - 1);
}

fn cell_at(cell: vec2i) -> FlowCell {
    let texel = textureLoad(cells, on_grid(cell), 0, 0);
    return FlowCell(texel.xy, texel.z, texel.w);
}

fn trace_at(cell: vec2i) -> Trace {
    let texel = textureLoad(cells, on_grid(cell), 1, 0);
    return Trace(texel.x, texel.y, texel.zw);
}

fn store_cell(at: vec2u, cell: FlowCell, trace: Trace) {
    textureStore(cells_out, at, 0, vec4f(cell.velocity, cell.depth, cell.bed));
    textureStore(cells_out, at, 1, vec4f(trace.depth, trace.foam, trace.dynamic_head));
}
