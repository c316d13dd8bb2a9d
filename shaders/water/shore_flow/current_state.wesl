// What the kernels of the surf's currents share. Only some tiles of the grid are worked out, and they lie side by side in
// each texture. A thread's z is its tile's slot, and its x and y count from the tile's border.

import package::constants::{CURRENT_TILE, FIELD_TEXELS};
import package::water::shore_flow::record::FlowGrid;

struct CurrentJob {
    grid: FlowGrid,
    // Which of the body's trains drive the water, and each one's share of the height.
    trains: vec2u,
    shares: vec2f,
    body: u32,
    level: f32,
    gravity: f32,
    height: f32,
    tile_counts: vec2u,
    // Along a tile. A coarser grid has the same tiles with fewer cells.
    tile_cells: u32,
    spare: u32,
}

// In wave heights: the sea takes up the currents' water between these depths, and they end at the last.
const OPEN_DEPTHS = vec3f(3.0, 6.0, 8.0);

@group(1) @binding(0) var<uniform> job: CurrentJob;
// The waves' push on the column of water over its density, the mean speed of their orbits at the bed, and the viscosity.
@group(1) @binding(1) var forces: texture_2d<f32>;
@group(1) @binding(2) var forces_out: texture_storage_2d<rgba32float, write>;
// The velocities through a cell's sides toward +x and +z, its rise, and its still depth: 0 if it is closed.
@group(1) @binding(3) var state: texture_2d<f32>;
@group(1) @binding(4) var state_out: texture_storage_2d<rgba32float, write>;
// Sums of the velocity and the rise, and the number of their terms.
@group(1) @binding(5) var<storage, read_write> sums: array<vec4f>;
// Their means: on a grid half as fine, and on this one. The first layer is the directory.
@group(1) @binding(6) var coarser: texture_2d_array<f32>;
@group(1) @binding(7) var means_out: texture_storage_2d_array<rgba16float, write>;
@group(1) @binding(8) var<storage> chosen_tiles: array<vec2i>;
// For every tile of the grid, 1 more than its slot, or 0 if it is left out.
@group(1) @binding(9) var<storage> tile_slots: array<u32>;

const TILE_TEXELS: u32 = CURRENT_TILE + 2u;

// That of this thread.
var<private> own_tile: vec2i;

fn tile_corner(slot: u32) -> vec2u {
    return vec2u(slot % (FIELD_TEXELS / TILE_TEXELS), slot / (FIELD_TEXELS / TILE_TEXELS)) * TILE_TEXELS;
}

// Where a texel of the state lies among the means, with its layer.
fn among_means(texel: vec2u) -> vec3u {
    return vec3u(texel % FIELD_TEXELS, 1u + texel.y / FIELD_TEXELS);
}

// Every kernel calls it first.
fn enter_cell(id: vec3u) -> vec2i {
    own_tile = chosen_tiles[id.z];
    return own_tile * i32(job.tile_cells) + vec2i(id.xy) - 1;
}

fn is_inside_tile(id: vec3u, cell: vec2i) -> bool {
    return all(id.xy - 1u < vec2u(job.tile_cells)) && all(cell < vec2i(job.grid.cells));
}

// The texel of a cell in this tile or the next, and then 1 if there is one. A cell beyond the grid's edge is the one at the edge.
fn texel_of(cell: vec2i) -> vec3u {
    let side = i32(job.tile_cells);
    let local = clamp(cell, vec2i(0), vec2i(job.grid.cells) - 1) - own_tile * side;
    let way = vec2i(local >= vec2i(side)) - vec2i(local < vec2i(0));
    let slot = tile_slots[dot(own_tile + way, vec2i(1, i32(job.tile_counts.x)))];
    return vec3u(tile_corner(max(slot, 1u) - 1u) + vec2u(local - way * side + 1), min(slot, 1u));
}
