// Hands the breakers' water and momentum on to the stepped water, by drawing its seaward cells toward them.

import package::gpu::math::{ramp, unit_or_zero};
import package::water::{records::clock, shallow_water::{FILM, FlowCell}, shore::shore_at, surf::surf_on};
import package::water::shore_flow::long_wave_state::{cell_at, job, open_shares, store_cell, trace_at};
import package::water::shore_flow::{record::middle_of, sampling::shore_flow_at};

// Shallows that reach the grid's edge are drawn over this many cells.
const DRIVEN_CELLS: f32 = 6.0;

@compute @workgroup_size(8, 8)
fn drive_swash(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= job.grid.cells) {
        return;
    }
    var cell = cell_at(vec2i(id.xy));
    var trace = trace_at(vec2i(id.xy));
    let margin = min(id.xy, job.grid.cells - 1u - id.xy);
    let share = max(textureLoad(open_shares, id.xy, 0).x, ramp(DRIVEN_CELLS, 1.0, f32(min(margin.x, margin.y))));
    if share > 0.0 && cell.bed < 0.0 {
        let place = middle_of(job.grid, id.xy);
        let shore = shore_at(job.body, place);
        let surf = surf_on(job.body, shore, 0.0).motion;
        let flow = shore_flow_at(job.body, place);
        let mean = max(min(flow.set_up, -cell.bed) - cell.bed, FILM);
        let depth = clamp(mean + surf.displacement.y, 0.0, job.most_rise - cell.bed);
        // The stepped water gets its `surf.flow` when it is read.
        let current = flow.velocity / max(clock.shore_flow.stepped_flow, 1e-3);
        // That of a simple wave, which only runs toward the shore.
        let velocity = current - unit_or_zero(shore.seaward) * 2.0 * (sqrt(job.gravity * depth) - sqrt(job.gravity * mean));
        // A gentle start, so that the backwash runs out and is not sent back.
        let weight = share * share * share;
        cell = FlowCell(mix(cell.velocity, velocity, weight), mix(cell.depth, depth, weight), cell.bed);
        trace.foam = mix(trace.foam, surf.foam, share);
    }
    store_cell(id.xy, cell, trace);
}
