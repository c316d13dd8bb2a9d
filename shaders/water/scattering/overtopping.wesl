// The waves that a sea makes behind a low wall by spilling over it.

import package::constants::SPILLING_FREEBOARD;
import package::gpu::{math::{PI, square}, place::Place};
import package::water::obstacles::blocked_at;
import package::water::scattering::site::{held_in_window, scatter_job};

// Goda's (1969) two constants for an upright breakwater. Their difference is `SPILLING_FREEBOARD`.
const SPILL_CURVE = vec2f(2.2, 0.4);

// On the way to a cell: the least share of the energy that anything has passed or spilt, and the least that it has
// passed. Last, the cells that had no water.
@group(1) @binding(9) var spill_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(10) var spill: texture_2d<f32>;

// The share of the waves' energy that gets over what stands between two cells.
fn spilt_over(start: Place, way: vec2f) -> f32 {
    var freeboard = 0.0;
    var stride = SPILLING_FREEBOARD;
    for (var digit = 0u; digit < 3u; digit++) {
        stride /= 5.0;
        let heights = scatter_job.level + scatter_job.spilling_height * (freeboard + stride * vec4f(1.0, 2.0, 3.0, 4.0));
        freeboard += stride * dot(blocked_at(start, way, heights), vec4f(1.0));
    }
    return square(0.5 - 0.5 * sin(0.5 * PI * (freeboard + 0.5 * stride + SPILL_CURVE.y) / SPILL_CURVE.x));
}

// The share of the sea's variance that has spilt into a cell. What lands on a wide top drains back.
fn spilt_into(cell: vec2i) -> f32 {
    // The cells beside a wall have it on both its sides, so this looks a little way back.
    let found = textureLoad(spill, held_in_window(cell - vec2i(round(1.5 * scatter_job.headings.xy))), 0);
    return max(found.x - found.y, 0.0) * exp(-square(2.0 * found.w * scatter_job.cell / scatter_job.wavelength));
}
