// Places the vertices of land tiles.

import package::constants::{HAS_RIVERS, MESH_CELLS};
import package::gpu::{features::has, math::ramp, place::Place};
import package::render::camera::camera;
import package::render::{chunk::{LandVertex, land_vertex}, clouds::cloud_transmission};
import package::render::tile::{TILE_VERTICES, Tile, detail_distance, morph_at, vertex_point};
import package::terrain::{channels::{channel_count, section_at}, heights::terrain};

@group(2) @binding(0) var<storage> tiles: array<Tile>;
@group(2) @binding(1) var<storage, read_write> vertices: array<LandVertex>;

// A mesh too coarse for a river would bridge it, so there its banks are taken down to the water.
fn clear_of_rivers(place: Place, height: f32, spacing: f32) -> f32 {
    if !has(HAS_RIVERS) {
        return height;
    }
    var lowest = height;
    for (var channel = 0u; channel < channel_count(); channel++) {
        let section = section_at(channel, place, true);
        let half_width = section.half_width;
        // From very far the river is too thin to see, and a gorge for it would not be.
        let coarseness = ramp(0.2 * half_width, 0.7 * half_width, spacing) * ramp(24.0 * half_width, 12.0 * half_width, spacing);
        let share = coarseness * ramp(1.5 * spacing, 0.7 * spacing, section.distance - half_width);
        lowest = min(lowest, mix(height, section.level - 0.2 * section.depth - 0.01 * spacing, share));
    }
    return lowest;
}

@compute @workgroup_size(TILE_VERTICES)
fn place_ground(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    let tile = tiles[group.x];
    let grid = vec2u(index % (MESH_CELLS + 1u), index / (MESH_CELLS + 1u));
    let morph = morph_at(tile, detail_distance(tile.corner + vec2f(grid) * (tile.side / f32(MESH_CELLS)), tile.eye_height));
    var vertex = land_vertex(tile, vec2f(grid) - vec2f(grid & vec2u(1u)) * morph, morph);
    let point = vertex_point(tile, index);
    let spacing = detail_distance(point, tile.eye_height) / (tile.detail * f32(MESH_CELLS));
    let unlowered = vertex.placed.y;
    let height = clear_of_rivers(Place(camera.cell, point), unlowered, spacing);
    let position = vec3f(point.x, height, point.y) - camera.eye;
    vertex.placed = vec4f(position, cloud_transmission(position));
    vertex.doubt = select(0.1 * max(spacing - 0.5 * terrain.cell, 0.0), 0.0, terrain.outer_rings > 0.0);
    vertex.doubt = select(vertex.doubt, max(vertex.doubt, 2e-3 * length(position)), height < unlowered);
    vertices[group.x * TILE_VERTICES + index] = vertex;
}
