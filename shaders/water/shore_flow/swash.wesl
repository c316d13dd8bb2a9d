// Hands the breakers' water and momentum on to the stepped water, by drawing its seaward cells toward them. It also moves
// the bed as a tide moves the level that it counts from, and lets dry land take up water.

import package::gpu::math::{ramp, unit_or_zero};
import package::water::{records::clock, shallow_water::{FILM, FlowCell}, shore::shore_at, surf::surf_on};
import package::water::shore_flow::long_wave_state::{bed_under, cell_at, floors, job, open_shares_out, store_cell, trace_at};
import package::water::shore_flow::{record::middle_of, sampling::{shore_flow_at, still_levels_at, surf_flow_of, tide_at}};

// Shallows that reach the grid's edge are drawn over this many cells.
const DRIVEN_CELLS: f32 = 6.0;
// In wave heights: the breakers hand over to the stepped water between these depths.
const HANDOVER_DEPTHS = vec2f(0.4, 0.9);

@compute @workgroup_size(8, 8)
fn drive_swash(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= job.grid.cells) {
        return;
    }
    var cell = cell_at(vec2i(id.xy));
    var trace = trace_at(vec2i(id.xy));
    let place = middle_of(job.grid, id.xy);
    let heights = textureLoad(floors, id.xy, 0).xy - job.tide;
    let stills = still_levels_at(job.body, place);
    let still = stills.x;

    let before = cell.bed - job.tide_rise;
    cell.bed = bed_under(heights.y, before + cell.depth);
    cell.depth = max(cell.depth + (before - cell.bed), 0.0);
    trace.depth = max(trace.depth + (before - cell.bed), 0.0);
    cell.depth = max(cell.depth - f32(cell.bed > still) * dot(job.soaking, vec2f(1.0, cell.depth)), 0.0);

    // Beside a dike, only the stepped water knows which side a cell is on.
    let open_share = f32(stills.y == still) * ramp(HANDOVER_DEPTHS.x, HANDOVER_DEPTHS.y, (still - heights.x) / job.surf_height);
    let margin = min(id.xy, job.grid.cells - 1u - id.xy);
    let share = max(open_share, ramp(DRIVEN_CELLS, 1.0, f32(min(margin.x, margin.y))));
    if share > 0.0 && cell.bed < max(still, 0.0) {
        let shore = shore_at(job.body, place);
        let surf = surf_on(job.body, shore, 0.0).motion;
        let flow = shore_flow_at(job.body, place);
        let exposed = f32(all(stills == vec2f(0.0)));
        let at_rest = max(still - cell.bed, 0.0);
        let mean = max(min(flow.set_up, at_rest) + at_rest, FILM);
        let depth = clamp(mean + exposed * surf.displacement.y, 0.0, job.most_rise + at_rest);
        // The stepped water gets its `surf.flow` when it is read.
        let tidal = f32(job.body == clock.shore_flow.tide_body) * tide_at(place).velocity;
        let current = tidal + (flow.velocity - tidal) / max(surf_flow_of(job.body), 1e-3);
        // That of a simple wave, which only runs toward the shore.
        let velocity = current - unit_or_zero(shore.seaward) * 2.0 * (sqrt(job.gravity * depth) - sqrt(job.gravity * mean));
        // A gentle start, so that the backwash runs out and is not sent back.
        let weight = share * share * share;
        cell = FlowCell(mix(cell.velocity, velocity, weight), mix(cell.depth, depth, weight), cell.bed);
        trace.foam = mix(trace.foam, exposed * surf.foam, share);
    }
    textureStore(open_shares_out, id.xy, vec4f(open_share));
    store_cell(id.xy, cell, trace);
}
