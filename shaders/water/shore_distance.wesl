// Bakes a zone's height field, signed distance to the shore and its gradient, by jump flooding (Rong and Tan 2006).

import package::constants::SWASH_SOAKING;
import package::gpu::math::unit_or_zero;
import package::water::bake::{CREST_SAMPLES, after, baked_layers, before, cell_index, job, may_have_swash, spacing, zone_height};

const NO_SHORE: vec2f = vec2f(1e6);
const AROUND = array(vec2i(1, 0), vec2i(-1, 0), vec2i(0, 1), vec2i(0, -1));

// A cell holds the nearest point of the shoreline found so far, in cells, and its own height.
@compute @workgroup_size(8, 8)
fn find_shoreline(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size)) {
        return;
    }
    let cell = vec2i(id.xy);
    let height = zone_height(cell);
    let above = height - job.level;
    var gradient = vec2f(0.0);
    var is_crossed = false;
    for (var side = 0; side < 4; side++) {
        let neighbour = zone_height(cell + AROUND[side]) - job.level;
        if (neighbour > 0.0) != (above > 0.0) {
            is_crossed = true;
        }
        gradient += 0.5 * vec2f(AROUND[side]) * neighbour;
    }
    let to_shore = -unit_or_zero(gradient) * clamp(above / max(length(gradient), 1e-9), -1.0, 1.0);
    after[cell_index(cell)] = bitcast<vec4u>(vec4f(select(NO_SHORE, vec2f(cell) + to_shore, is_crossed), height, 0.0));
}

@compute @workgroup_size(8, 8)
fn flood(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size)) {
        return;
    }
    let cell = vec2i(id.xy);
    var nearest = NO_SHORE;
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let other = cell + (vec2i(neighbour % 3, neighbour / 3) - 1) * i32(job.jump);
        let candidate = bitcast<vec2f>(before[cell_index(other)].xy);
        nearest = select(nearest, candidate, distance(candidate, vec2f(cell)) < distance(nearest, vec2f(cell)));
    }
    after[cell_index(cell)] = vec4u(bitcast<vec2u>(nearest), before[cell_index(cell)].zw);
}

fn signed_distance(cell: vec2i) -> f32 {
    let inside = clamp(cell, vec2i(0), vec2i(i32(job.size) - 1));
    let found = bitcast<vec4f>(before[cell_index(inside)]);
    return min(distance(found.xy, vec2f(inside)) * spacing(), 1e4) * select(1.0, -1.0, found.z > job.level);
}

// The highest ground on the way to the shore.
fn crest_before(cell: vec2i) -> f32 {
    let found = bitcast<vec4f>(before[cell_index(cell)]);
    let way = found.xy - vec2f(cell);
    let samples = select(0.0, min(ceil(length(way)), CREST_SAMPLES), may_have_swash(found.z - job.level) && length(way) < f32(job.size));
    var crest = found.z;
    for (var number = 1.0; number < samples; number += 1.0) {
        crest = max(crest, bitcast<f32>(before[cell_index(cell + vec2i(round(way * (number / samples))))].z));
    }
    return crest;
}

@compute @workgroup_size(8, 8)
fn store_shore(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size)) {
        return;
    }
    let cell = vec2i(id.xy);
    var gradient = vec2f(0.0);
    for (var side = 0; side < 4; side++) {
        gradient += vec2f(AROUND[side]) * signed_distance(cell + AROUND[side]);
    }
    // At the zone's edge a difference spans one cell, not two.
    gradient *= select(vec2f(1.0), vec2f(2.0), id.xy % (job.size - 1u) == vec2u(0u));
    let height = bitcast<f32>(before[cell_index(cell)].z);
    let distance = signed_distance(cell) - (crest_before(cell) - height) / SWASH_SOAKING;
    textureStore(baked_layers, cell, job.layer, vec4f(height, distance, unit_or_zero(gradient)));
}
