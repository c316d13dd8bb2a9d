// The height of the land anywhere.

import package::gpu::place::{Place, relative_to};
import package::terrain::channels::carved;

struct TerrainRecord {
    anchor: vec2f,
    // The first sample, from the anchor.
    origin: vec2f,
    // The last sample's column and row.
    last: vec2f,
    cell: f32,
    // What the bed slopes down to beyond the grid.
    sea_floor: f32,
    skirt_slope: f32,
    skirt_curve: f32,
    // A graph's grid has further ones under it in the texture, each twice as wide about the same middle.
    outer_rings: f32,
}

@group(0) @binding(0) var<uniform> terrain: TerrainRecord;
@group(0) @binding(2) var terrain_heights: texture_2d<f32>;

// Metres from the grid's first sample.
fn on_terrain(place: Place) -> vec2f {
    return relative_to(place, terrain.anchor) - terrain.origin;
}

// 0 in the middle of the grid, and 1 at its edge.
fn outwardness(point: vec2f) -> f32 {
    let out = abs(2.0 * point / (terrain.last * terrain.cell) - 1.0);
    return max(out.x, out.y);
}

// Height, then its gradient, before any river has carved it.
fn ground_at(from_origin: vec2f) -> vec3f {
    let last = terrain.last;
    let ring = u32(min(ceil(log2(max(0.9999 * outwardness(from_origin), 0.75))), terrain.outer_rings));
    let cell = terrain.cell * f32(1u << ring);
    let point = from_origin + 0.5 * last * (cell - terrain.cell);

    let inside = clamp(point / cell, vec2f(0.0), last);
    let corner = min(floor(inside), last - 1.0);
    let t = inside - corner;
    let texel = vec2i(corner + vec2f(0.0, f32(ring) * (last.y + 1.0)));
    let near = vec2f(textureLoad(terrain_heights, texel, 0).x, textureLoad(terrain_heights, texel + vec2i(1, 0), 0).x);
    let far = vec2f(textureLoad(terrain_heights, texel + vec2i(0, 1), 0).x, textureLoad(terrain_heights, texel + 1, 0).x);
    let across = mix(near, far, t.y);
    let height = mix(across.x, across.y, t.x);
    let gradient = vec2f(across.y - across.x, mix(far.x - near.x, far.y - near.y, t.x)) / cell;

    let beyond = point - clamp(point, vec2f(0.0), last * cell);
    let distance = length(beyond);
    let skirt = height - distance * (terrain.skirt_slope + terrain.skirt_curve * distance);
    if distance > 0.0 && skirt <= terrain.sea_floor {
        return vec3f(min(height, terrain.sea_floor), 0.0, 0.0);
    }
    let fall = beyond / max(distance, 1e-6) * (terrain.skirt_slope + 2.0 * terrain.skirt_curve * distance);
    return vec3f(skirt, select(gradient, vec2f(0.0), beyond != vec2f(0.0)) - fall);
}

fn carved_ground(place: Place) -> vec3f {
    return carved(place, ground_at(on_terrain(place)));
}
