// Makes the pyramids of `occupancy.wesl`. Waves play no part, so an edit of the sea leaves them as they are.

import package::constants::{BANK_REACH, CELL, HAS_RIVERS, HAS_TERRAIN, NO_BODY};
import package::gpu::{features::has, place::Place};
import package::render::occupancy::{ANY_BED, Occupancy, UNOCCUPIED, patches, with_texel};
import package::terrain::channels::{channel_count, channel_extremes, section_at};
import package::terrain::heights::{on_terrain, outwardness, terrain, terrain_heights};
import package::water::{body_set::body_bit, extent::{inside_by, outranks}, records::clock, stream::is_river};

@group(2) @binding(2) var level_out: texture_storage_2d<rgba32uint, write>;

fn store(at: vec2u, found: Occupancy) {
    if all(at < textureDimensions(level_out)) {
        textureStore(level_out, at, vec4u(found.bodies, bitcast<vec2u>(found.bed)));
    }
}

// Rivers count everywhere, since their own grids know where they run.
fn bodies_within(place: Place, radius: f32) -> vec2u {
    var cover = NO_BODY;
    for (var body = 0u; body < clock.body_count; body++) {
        if !is_river(body) && (cover == NO_BODY || outranks(body, cover)) && inside_by(body, place, radius) > radius {
            cover = body;
        }
    }
    var bodies = vec2u();
    for (var body = 0u; body < clock.body_count; body++) {
        let may_own = cover == NO_BODY || body == cover || outranks(body, cover);
        if is_river(body) || (may_own && inside_by(body, place, radius) >= -radius) {
            bodies |= body_bit(body);
        }
    }
    return bodies;
}

// From every sample that a square touches; `middle` is measured from the first one.
fn land_range(middle: vec2f, reach: f32) -> vec2f {
    let last = terrain.last;
    let farthest = max(outwardness(middle - reach), outwardness(middle + reach));
    let ring = min(ceil(log2(max(farthest, 0.75))), terrain.outer_rings);
    let cell = terrain.cell * f32(1u << u32(ring));
    let point = middle + 0.5 * last * (cell - terrain.cell);
    let first = vec2u(clamp(floor((point - reach) / cell), vec2f(0.0), last));
    let end = vec2u(clamp(ceil((point + reach) / cell), vec2f(0.0), last));
    var range = UNOCCUPIED.bed;
    for (var z = first.y; z <= end.y; z++) {
        for (var x = first.x; x <= end.x; x++) {
            let height = textureLoad(terrain_heights, vec2u(x, z + u32(ring * (last.y + 1.0))), 0).x;
            range = vec2f(min(range.x, height), max(range.y, height));
        }
    }
    let beyond = length(max(max(reach - point, point + reach - last * cell), vec2f(0.0)));
    range.x = max(range.x - beyond * (terrain.skirt_slope + terrain.skirt_curve * beyond), min(range.x, terrain.sea_floor));
    // A graph is drawn in more detail than its samples hold, and is taken to stray from them by at most a cell.
    return range + select(vec2f(0.0), vec2f(-cell, cell), terrain.outer_rings > 0.0);
}

fn bed_range(place: Place, reach: f32) -> vec2f {
    if !has(HAS_TERRAIN) {
        return ANY_BED.xx;
    }
    var range = land_range(on_terrain(place), reach);
    for (var channel = 0u; has(HAS_RIVERS) && channel < channel_count(); channel++) {
        let section = section_at(channel, place, true);
        let extremes = channel_extremes(channel);
        if section.distance < 2.0 * reach + 3.0 * extremes.w + BANK_REACH {
            range.x = min(range.x, max(section.level - 4.0 * reach * extremes.z, extremes.x) - section.depth);
        }
    }
    return range;
}

@compute @workgroup_size(8, 8)
fn map_occupancy(@builtin(global_invocation_id) id: vec3u) {
    var index = 0u;
    while patches[index].texels > 0u && id.x - patches[index].column >= patches[index].texels {
        index++;
    }
    let own = patches[index];
    if id.y >= own.texels {
        return;
    }
    let cell = round(own.origin / CELL);
    let place = Place(vec2i(cell), own.origin - cell * CELL + (vec2f(id.xy - vec2u(own.column, 0u)) + 0.5) * own.texel);
    store(id.xy, Occupancy(bodies_within(place, 0.72 * own.texel), bed_range(place, 0.51 * own.texel)));
}

// Here `pyramids` is the next finer level alone.
@compute @workgroup_size(8, 8)
fn merge_occupancy(@builtin(global_invocation_id) id: vec3u) {
    var found = UNOCCUPIED;
    for (var quarter = 0u; quarter < 4u; quarter++) {
        found = with_texel(found, 2u * id.xy + vec2u(quarter % 2u, quarter / 2u), 0u);
    }
    store(id.xy, found);
}
