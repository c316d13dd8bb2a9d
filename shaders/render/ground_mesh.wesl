// Places the vertices of land tiles.

import package::constants::MESH_CELLS;
import package::render::{chunk::{LandVertex, land_vertex}, clouds::cloud_transmission, frame::frame};
import package::render::tile::{TILE_VERTICES, Tile, detail_distance, morph_at, vertex_point};
import package::terrain::heights::terrain;

@group(2) @binding(0) var<storage> tiles: array<Tile>;
@group(2) @binding(1) var<storage, read_write> vertices: array<LandVertex>;

@compute @workgroup_size(TILE_VERTICES)
fn place_ground(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    let tile = tiles[group.x];
    let grid = vec2u(index % (MESH_CELLS + 1u), index / (MESH_CELLS + 1u));
    let morph = morph_at(tile, detail_distance(tile.corner + vec2f(grid) * (tile.side / f32(MESH_CELLS)), tile.eye_height));
    var vertex = land_vertex(tile, vec2f(grid) - vec2f(grid & vec2u(1u)) * morph, morph);
    let point = vertex_point(tile, index);
    let position = vec3f(point.x, vertex.placed.y, point.y) - frame.eye;
    vertex.placed = vec4f(position, cloud_transmission(position));
    let spacing = detail_distance(point, tile.eye_height) / (tile.detail * f32(MESH_CELLS));
    vertex.doubt = select(0.1 * max(spacing - 0.5 * terrain.cell, 0.0), 0.0, terrain.outer_rings > 0.0);
    vertices[group.x * TILE_VERTICES + index] = vertex;
}
