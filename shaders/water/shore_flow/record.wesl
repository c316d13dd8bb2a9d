// What the surface needs to know of the shore's flow at one time. Mirrors `water/shore_flow/record.rs`.

import package::constants::MAX_SOLITARY_WAVES;
import package::gpu::place::{Place, moved};

// A grid that lies in a corner of a layer of the water fields. It has no cells while it sleeps.
struct FlowGrid {
    corner: Place,
    cell: vec2f,
    cells: vec2u,
}

struct Solitary {
    crest: Place,
    // The way that it travels, over its width.
    wave_vector: vec2f,
    height: f32,
    depth: f32,
}

struct ShoreFlowRecord {
    long_wave_grid: FlowGrid,
    current_grid: FlowGrid,
    tide_grid: FlowGrid,
    solitaries: array<Solitary, MAX_SOLITARY_WAVES>,
    long_wave_body: u32,
    current_body: u32,
    tide_body: u32,
    first_layer: u32,
    // Seconds by which the long waves' last tick is ahead of this time.
    lead: f32,
    // The surf's height over that which its currents were worked out for.
    surf_gain: f32,
    // From the tide's lowest level: its level now, and its highest so far.
    tide_level: f32,
    high_water: f32,
    tide_rate: f32,
    // The factor on the stepped water's velocity.
    stepped_flow: f32,
    spares: vec2f,
}

fn middle_of(grid: FlowGrid, cell: vec2u) -> Place {
    return moved(grid.corner, (vec2f(cell) + 0.5) * grid.cell);
}

// A cell beyond the edge is the one at the edge.
fn index_in(grid: FlowGrid, cell: vec2i) -> u32 {
    let inside = vec2u(clamp(cell, vec2i(0), vec2i(grid.cells) - 1));
    return inside.x + grid.cells.x * inside.y;
}
