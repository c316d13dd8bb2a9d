// What the surface needs to know of the shore's flow at one time. Mirrors `water/shore_flow/record.rs`.

import package::constants::MAX_SOLITARY_WAVES;
import package::gpu::place::{Place, moved};

// A grid that the water fields hold. It has no cells while it sleeps.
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
    swash_grid: FlowGrid,
    current_grid: FlowGrid,
    tide_grid: FlowGrid,
    solitaries: array<Solitary, MAX_SOLITARY_WAVES>,
    long_wave_body: u32,
    swash_body: u32,
    current_body: u32,
    tide_body: u32,
    first_layer: u32,
    // Seconds by which each one's last tick is ahead of this time.
    long_wave_lead: f32,
    swash_lead: f32,
    // The still level at the swash's last tick, over that of its body now.
    swash_level: f32,
    // The surf's height over that which its currents were worked out for.
    surf_gain: f32,
    // From the tide's lowest level: its level now, and its highest so far.
    tide_level: f32,
    high_water: f32,
    tide_rate: f32,
}

fn middle_of(grid: FlowGrid, cell: vec2u) -> Place {
    return moved(grid.corner, (vec2f(cell) + 0.5) * grid.cell);
}
