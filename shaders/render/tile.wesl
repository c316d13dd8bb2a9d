// A square of mesh in a quadtree whose levels morph into each other (Strugar 2009).

import package::constants::{CUT_VERTICES, HAS_EDGES, MESH_CELLS, PAGES_PER_ROW, PAGE_TEXELS};
import package::gpu::features::has;
import package::render::camera::camera;

struct Tile {
    // From the corner of the eye's cell.
    corner: vec2f,
    side: f32,
    body: u32,
    // A tile is split when it is nearer than this many of its sides.
    detail: f32,
    // The eye's height over the surface, as far as detail is concerned.
    eye_height: f32,
    // 0 for the largest tiles, which have nothing to morph into.
    morphs: f32,
    // For land: where it lies in its chunk and in the parent of that, as `chunk_tiles.rs` packs them.
    // For water: the part of its page that may show, as four bytes.
    packed: u32,
    // For water: a bit for each body whose edge may cut it.
    // For flat land: the bits of its lowest and highest point.
    edges: vec2u,
}

const TILE_VERTICES: u32 = (MESH_CELLS + 1u) * (MESH_CELLS + 1u);

// The room that a water tile takes up among the vertices.
fn vertex_stride() -> u32 {
    return TILE_VERTICES + select(0u, CUT_VERTICES, has(HAS_EDGES));
}

fn detail_distance(point: vec2f, eye_height: f32) -> f32 {
    return length(vec3f(point - camera.eye.xz, eye_height));
}

// How far a vertex has slid toward the mesh of the next coarser level.
fn morph_at(tile: Tile, distance: f32) -> f32 {
    return tile.morphs * saturate((distance / tile.side - tile.detail - 1.42) / (tile.detail - 1.43));
}

// Neighbours work out a shared vertex from the same exact numbers, so that no crack can open between them.
fn vertex_point(tile: Tile, index: u32) -> vec2f {
    let grid = vec2u(index % (MESH_CELLS + 1u), index / (MESH_CELLS + 1u));
    let spacing = tile.side / f32(MESH_CELLS);
    let point = tile.corner + vec2f(grid) * spacing;
    let morph = morph_at(tile, detail_distance(point, tile.eye_height));
    return point - vec2f(grid & vec2u(1u)) * (spacing * morph);
}

// Its first texel, and its layer.
fn page_corner(tile_index: u32) -> vec3u {
    let row = tile_index / PAGES_PER_ROW;
    return vec3u(vec2u(tile_index % PAGES_PER_ROW, row % PAGES_PER_ROW) * PAGE_TEXELS, row / PAGES_PER_ROW);
}

// The shortest wave that the pages hold at a distance: two texels of the coarsest page there.
fn page_shortest(distance: f32, detail: f32) -> f32 {
    return 2.0 * distance / (detail * f32(PAGE_TEXELS - 1u));
}
