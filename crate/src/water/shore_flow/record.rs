//! The records of `shaders/water/shore_flow/record.wesl`, which explains their fields.

use crate::constants::{MAX_SOLITARY_WAVES, NO_BODY};
use crate::gpu::Place;
use crate::water::fields::FIRST_SHORE_FLOW_LAYER;
use glam::{UVec2, Vec2};

pub type Solitaries = [Solitary; MAX_SOLITARY_WAVES as usize];

records! {
    in "water/query";
    FlowGrid {
        corner: Place,
        cell: Vec2,
        cells: UVec2,
    }

    Solitary {
        crest: Place,
        wave_vector: Vec2,
        height: f32,
        depth: f32,
    }

    ShoreFlowRecord {
        long_wave_grid: FlowGrid,
        swash_grid: FlowGrid,
        current_grid: FlowGrid,
        tide_grid: FlowGrid,
        solitaries: Solitaries,
        long_wave_body: u32,
        swash_body: u32,
        current_body: u32,
        tide_body: u32,
        first_layer: u32,
        long_wave_lead: f32,
        swash_lead: f32,
        swash_level: f32,
        surf_gain: f32,
        tide_level: f32,
        high_water: f32,
        tide_rate: f32,
    }
}

impl ShoreFlowRecord {
    pub fn asleep() -> Self {
        Self {
            long_wave_body: NO_BODY,
            swash_body: NO_BODY,
            current_body: NO_BODY,
            tide_body: NO_BODY,
            first_layer: FIRST_SHORE_FLOW_LAYER,
            ..Self::default()
        }
    }
}
