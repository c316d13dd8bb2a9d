// Lays still water over the bed that long waves meet: the land, the fixed objects and the edge of the water body.

import package::gpu::place::{Place, moved};
import package::water::{extent::owner_at, obstacles::blocked_at, shallow_water::FlowCell, surface::bed_at};
import package::water::shore_flow::long_wave_state::{Trace, bed_under, floors_out, job, store_cell, wall_height};
import package::water::shore_flow::{record::middle_of, sampling::still_levels_at};

const QUARTERS = vec4f(0.25, 0.5, 0.75, 1.0);

// Along a cross as wide as the cell, so that a thinner wall is still unbroken.
fn blocked_across(place: Place, heights: vec4f) -> vec4f {
    var blocked = vec4f(0.0);
    for (var axis = 0; axis < 2; axis++) {
        let way = job.grid.cell * vec2f(f32(axis), f32(1 - axis));
        blocked = max(blocked, blocked_at(moved(place, -0.5 * way), way, job.level + heights));
    }
    return blocked;
}

// The top of whatever stands on the bed, or reaches into the lower half of the water. A bridge's deck does neither.
fn with_obstacles(place: Place, bed: f32) -> f32 {
    var top = bed;
    var span = max(-0.5 * bed, 0.1 * job.deepest);
    for (var attempt = 0; attempt < 7 && (attempt == 0 || top > bed); attempt++) {
        let reached = blocked_across(place, top + span * QUARTERS) * QUARTERS;
        top += span * max(max(reached.x, reached.y), max(reached.z, reached.w));
        span = select(0.25 * span, max(job.most_rise + job.tide_range - top, 0.0), attempt == 0);
    }
    return top;
}

@compute @workgroup_size(8, 8)
fn fill_basin(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= job.grid.cells) {
        return;
    }
    let place = middle_of(job.grid, id.xy);
    var heights = vec2f(wall_height());
    if owner_at(place) == job.body {
        let ground = clamp(bed_at(job.body, place).x - job.level, -job.deepest, wall_height());
        heights = vec2f(ground, with_obstacles(place, ground));
    }
    textureStore(floors_out, id.xy, heights.xyxy);
    let still = still_levels_at(job.body, place).x;
    let bed = bed_under(heights.y - job.tide, still);
    store_cell(id.xy, FlowCell(vec2f(0.0), max(still - bed, 0.0), bed), Trace(max(still - bed, 0.0), 0.0, vec2f(0.0)));
}
