// Clears the cells that a patch has slid onto, and finds the bed and the walls under them.

import package::constants::{NO_BODY, PATCH_STRIP};
import package::gpu::{math::ramp, place::{Place, moved}};
import package::water::{obstacles::blocked_at, records::records, stream::stream_at, surface::bed_at};
import package::water::patches::column::{DEEPEST, SHALLOWEST};
import package::water::patches::{store::{beds_out, foam_index, is_in_window, patch_foam, store_state, wave_patches}, window::texel_of};

// From this many cells off a beach's waterline, waves go on as if the depth stayed the same. They wash over the sand, and
// die under it within so many more.
const SWASH_CELLS = vec2f(2.0, 9.0);
// The depths at which a face is tried, as shares of the waves' reach, and the share of their flow that each stands for.
const TRIED_DEPTHS = vec4f(0.03, 0.15, 0.4, 0.8);
const FLOW_SHARES = vec4f(0.3, 0.3, 0.25, 0.15);
const REACH_CELLS: f32 = 8.0;

fn is_slid_onto(cell: vec2u, slide: vec2i, last_side: i32) -> bool {
    return any(vec2u(vec2i(cell) + slide) >= vec2u(u32(last_side)));
}

fn survey_cell(slot: u32, cell: vec2i, is_new: bool) {
    let own = &wave_patches.list[slot];
    let place = moved(own.corner, vec2f(cell) * own.cell - own.drifted);
    let stream = stream_at(NO_BODY, place);
    let bed = bed_at(stream.owner, place);
    let still_depth = (stream.level - bed.x) / own.cell;
    let slope = length(bed.yz) + 1e-6;
    // A bank steeper than about 1 in 2 sends waves back.
    let is_gentle = slope < 0.5;
    let beach = f32(is_gentle) * ramp(SWASH_CELLS.x, -0.5 * SWASH_CELLS.y, still_depth / slope);
    let depth = select(still_depth, max(still_depth, SWASH_CELLS.x * slope), is_gentle && still_depth > -SWASH_CELLS.y * slope);
    let is_live = stream.owner != NO_BODY && records.waves[stream.owner & 63u].is_live != 0u;
    var is_wet = is_live && depth > 0.0;
    var open = vec2f(1.0);
    let heights = stream.level - TRIED_DEPTHS * (clamp(depth, SHALLOWEST, REACH_CELLS) * own.cell);
    for (var axis = 0u; axis < 3u && is_wet && own.is_unobstructed == 0u; axis++) {
        let way = own.cell * vec2f(vec2u(axis) == vec2u(0u, 1u));
        let blocked = dot(blocked_at(place, way, heights), FLOW_SHARES);
        open -= blocked * vec2f(vec2u(axis) == vec2u(0u, 1u));
        is_wet = axis < 2u || blocked < 0.99;
    }
    let texel = texel_of(own.first, own.side, cell);
    textureStore(beds_out, texel, slot, bitcast<vec4u>(vec4f(select(0.0, clamp(depth, SHALLOWEST, DEEPEST), is_wet), saturate(open), beach)));
    if is_new {
        patch_foam[foam_index(slot, texel)] = 0.0;
        store_state(slot, texel, vec4f(0.0), vec4f(0.0));
    }
}

@compute @workgroup_size(32)
fn survey_patch(@builtin(global_invocation_id) id: vec3u) {
    let slide = wave_patches.list[id.z].slide;
    let last_side = wave_patches.list[id.z].last_side;
    let needs_survey = wave_patches.list[id.z].needs_survey != 0u;
    let rows = select(0u, PATCH_STRIP, wave_patches.list[id.z].life > 0.0 && is_in_window(id));
    var due = 0u;
    for (var row = 0u; row < rows; row++) {
        due |= u32(needs_survey || is_slid_onto(vec2u(id.x, PATCH_STRIP * id.y + row), slide, last_side)) << row;
    }
    if due == 0u {
        return;
    }
    loop {
        let cell = vec2u(id.x, PATCH_STRIP * id.y + firstTrailingBit(due));
        survey_cell(id.z, vec2i(cell), is_slid_onto(cell, slide, last_side));
        continuing {
            due &= due - 1u;
            break if due == 0u;
        }
    }
}
