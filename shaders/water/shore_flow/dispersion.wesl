// The pressure that Boussinesq's equations add to the hydrostatic, and that keeps a solitary wave from steepening. As a head
// p it obeys p = h/3 ∇·(h ∇(η + p)). A little inertia takes the place of that elliptic solve (Favrie and Gavrilyuk 2017).

import package::gpu::math::ramp;
import package::water::shallow_water::{FILM, FlowCell};
import package::water::shore_flow::long_wave_state::{Trace, cell_at, job, trace_at};

// The square of the head's fastest ringing, in radians a tick. Leapfrog holds up to 4, less what the waves add.
const STIFFEST: f32 = 1.6;
const DAMPING_RATIO: f32 = 0.1;

// A wave that breaks is left to be a bore: from a height of 0.8 depths (Tonelli and Petti 2009), and while it foams.
fn unbroken_share(cell: FlowCell, foam: f32) -> f32 {
    let height = (cell.bed + cell.depth) / max(-cell.bed, FILM);
    return f32(job.surf_height == 0.0 && cell.bed < 0.0) * ramp(0.8, 0.6, height) * ramp(0.5, 0.2, foam);
}

// The head a tick on and its change, and then its slope half a tick on.
fn next_dynamic_head(at: vec2i, cell: FlowCell, trace: Trace) -> vec4f {
    let level = cell.bed + cell.depth;
    var curvature = vec2f(0.0);
    var slope = vec2f(0.0);
    for (var side = 0; side < 4; side++) {
        let way = vec2i(1 - side / 2, side / 2) * (2 * (side % 2) - 1);
        let other = cell_at(at + way);
        let gap = trace_at(at + way).dynamic_head - trace.dynamic_head;
        let face = max(min(level, other.bed + other.depth) - max(cell.bed, other.bed), 0.0);
        curvature += abs(vec2f(way)) * face * (other.bed + other.depth - level + gap.x);
        slope += vec2f(way) * (0.5 * face / max(cell.depth, FILM) * (gap.x + 0.5 * gap.y));
    }
    // Across the grid's edge the curvature is not known.
    let is_inside = (at > vec2i(0)) & (at + 1 < vec2i(job.grid.cells));
    let weights = vec2f(is_inside) / (job.grid.cell * job.grid.cell) * (unbroken_share(cell, trace.foam) * cell.depth / 3.0);
    let stiffness = STIFFEST / (1.0 + 4.0 * cell.depth * (weights.x + weights.y));
    let change = (1.0 - 2.0 * DAMPING_RATIO * sqrt(stiffness)) * trace.dynamic_head.y + stiffness * (dot(weights, curvature) - trace.dynamic_head.x);
    return vec4f(clamp(vec2f(trace.dynamic_head.x + change, change), vec2f(-cell.depth), vec2f(cell.depth)), slope / job.grid.cell);
}
