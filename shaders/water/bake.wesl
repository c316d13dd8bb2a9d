// What the coast's baking passes share.

import package::constants::CELL;
import package::gpu::place::Place;
import package::terrain::{channels::carved, heights::{ground_at, terrain}};

struct BakeJob {
    // The zone's corner in metres from the terrain's first sample.
    corner: vec2f,
    height_range: vec2f,
    heading: vec2f,
    side: f32,
    level: f32,
    period: f32,
    deep_wavelength: f32,
    // Offshore: seconds per metre, and the speed of the waves' energy over that in deep water.
    slowness: f32,
    group_ratio: f32,
    layer: u32,
    // Cells along this pass's grid, and along the coarser one before it (0 for none).
    size: u32,
    coarser_size: u32,
    jump: u32,
    least_depth: f32,
    gravity: f32,
    // The pyramid about a zone of graph land: its middle from the zone's corner, and its finest cell.
    outer_middle: vec2f,
    outer_cell: f32,
    // The depth that `slowness` is for.
    sea_depth: f32,
}

@group(1) @binding(0) var<uniform> job: BakeJob;
@group(1) @binding(1) var<storage> before: array<vec4u>;
@group(1) @binding(2) var<storage, read_write> after: array<vec4u>;
@group(1) @binding(3) var baked_layers: texture_storage_2d_array<rgba32float, write>;

fn spacing() -> f32 {
    return job.side / f32(job.size - 1u);
}

fn cell_index(cell: vec2i) -> u32 {
    let inside = vec2u(clamp(cell, vec2i(0), vec2i(i32(job.size) - 1)));
    return inside.y * job.size + inside.x;
}

fn zone_height(cell: vec2i) -> f32 {
    return held_height(vec2f(cell));
}

// The same between cells.
fn held_height(cell: vec2f) -> f32 {
    let point = job.corner + cell * spacing();
    let anchor = floor(terrain.anchor / CELL);
    let place = Place(vec2i(anchor), terrain.anchor - anchor * CELL + terrain.origin + point);
    return clamp(carved(place, ground_at(point)).x, job.height_range.x, job.height_range.y);
}

// The most heights that are tried between a cell and the shore.
const CREST_SAMPLES: f32 = 64.0;

// Of ground that lies so far above the water.
fn may_have_swash(above: f32) -> bool {
    return above > 0.0 && above < 8.0;
}
