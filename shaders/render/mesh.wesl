// Places the vertices of water tiles.

import package::constants::{HAS_EDGES, MESH_CELLS, PAGE_TEXELS, PATTERN_TEXELS, IS_TEMPORAL};
import package::gpu::{features::has, place::{Place, moved, relative_to}};
import package::render::camera::camera;
import package::render::environment::{BILLOWS, EDDIES, environment, pattern_scale, patterns, wrapping};
import package::render::clouds::cloud_transmission;
import package::render::tile::{TILE_VERTICES, Tile, detail_distance, vertex_point, vertex_stride};
import package::water::body_set::{all_but_first, first_body};
import package::water::{extent::inside_by, records::records, stream::stream_at, surface::surface};

struct Vertex {
    position: vec3f,
    // Signed distance to the edge of the body's area.
    edge: f32,
    // Where this water rests, from the corner of the eye's cell; and its texel in the tile's page.
    rest: vec2f,
    texel: vec2f,
    sunlit: f32,
    // Gain on the ripples, from gusts.
    gust: f32,
    // Position in the tile's cells, each plus a hundred times the tile's level.
    grid: vec2f,
    // Since the frame before.
    moved: vec3f,
}

@group(2) @binding(0) var<storage> tiles: array<Tile>;
@group(2) @binding(1) var<storage, read_write> vertices: array<Vertex>;

fn gust_at(point: vec2f, footprint: f32) -> f32 {
    let scale = pattern_scale(1100.0);
    let level = log2(footprint * scale * f32(PATTERN_TEXELS));
    let noise = textureSampleLevel(patterns, wrapping, (environment.pattern_origin + point) * scale, BILLOWS, max(level, 1.0)).w;
    // Eddies draw the oils of the surface out into slicks, which calm the ripples.
    let slicks = textureSampleLevel(patterns, wrapping, (environment.pattern_origin + point) * (2.0 * scale), EDDIES, max(level, 0.0)).z;
    return clamp(1.0 + 3.6 * (noise - 0.5) + 2.2 * (slicks - 0.5), 0.2, 1.8);
}

// Signed distance to the edge of the area that the tile's body owns, up to `reach`. A river's tile has no edges here, as
// they are found for each pixel.
fn owned_by(tile: Tile, place: Place, reach: f32) -> f32 {
    var distance = reach;
    for (var left = tile.edges; any(left != vec2u()); left = all_but_first(left)) {
        let other = first_body(left);
        distance = min(distance, select(-1.0, 1.0, other == tile.body) * inside_by(other, place, reach));
    }
    return distance;
}

@compute @workgroup_size(TILE_VERTICES)
fn place_water(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    let tile = tiles[group.x];
    let rest = vertex_point(tile, index);
    let spacing = detail_distance(rest, tile.eye_height) / (tile.detail * f32(MESH_CELLS));
    let place = Place(camera.cell, rest);
    let motion = surface(tile.body, place, 1.5 * spacing);
    let displacement = motion.displacement;
    var travel = vec3f(0.0);
    if has(IS_TEMPORAL) {
        travel = (motion.velocity + stream_at(tile.body, place).velocity) * environment.elapsed;
    }
    let level = records.bodies[tile.body].level;
    let position = vec3f(rest.x - camera.eye.x, level - camera.eye.y, rest.y - camera.eye.z) + displacement;
    var edge = 1.0;
    if has(HAS_EDGES) {
        edge = owned_by(tile, moved(place, displacement.xz), 3.0 * spacing);
        let zone = records.zones[records.bodies[tile.body].zone];
        let point = relative_to(place, zone.origin);
        let margin = min(point, zone.size - point);
        edge = select(edge, min(edge, min(margin.x, margin.y)), zone.local_only != 0u);
    }
    let grid = vec2f(vec2u(index, index / (MESH_CELLS + 1u)) % (MESH_CELLS + 1u)) + 100.0 * (round(log2(tile.side)) + 4.0);
    let texel = 0.5 + (rest - tile.corner) / tile.side * f32(PAGE_TEXELS - 1u);
    vertices[group.x * vertex_stride() + index] = Vertex(position, edge, rest, texel, cloud_transmission(position), gust_at(rest, spacing), grid, travel);
}
