//! The records that the surface function reads; `shaders/water/records.wesl` explains their fields.

use super::shore_flow::ShoreFlowRecord;
use crate::constants::{CHURN_SECONDS, MAX_FIELDS, STEPS_PER_SECOND};
use crate::gpu::Place;
use crate::sea::repeat::Repeat;
use glam::{UVec2, Vec2, Vec3, Vec4};

records! {
    in "water/query";
    Window {
        corner: Place,
        texel: f32,
        scale: f32,
        is_height: u32,
        spare: u32,
    }

    /// Water time in forms that keep their precision for years.
    Clock {
        steps: u32,
        fraction: f32,
        elapsed: f32,
        gravity: f32,
        body_count: u32,
        loop_seconds: f32,
        loop_phase: u32,
        churn: f32,
        fields: [[Window; 2]; MAX_FIELDS as usize],
        shore_flow: ShoreFlowRecord,
        focus: Place,
        focus_reach: f32,
        patch_slots: u32,
        patches_ahead: f32,
        has_wind: u32,
        wind: Vec2,
    }

    /// One water body: 48 bytes.
    BodyRecord {
        zone: u32,
        wave_index: u32,
        wave_count: u32,
        mask_depth: f32,
        velocity: Vec3,
        level: f32,
        depth: f32,
        selector: u32,
        density: f32,
        outline: u32,
    }

    /// One body's waves, in 15 vec4: 0-2 surf, 3-6 spectral, 7-14 legacy.
    WaveRecord {
        first_train: u32,
        train_count: u32,
        profile: u32,
        shore_layer: u32,
        slope_range: f32,
        zone_width: f32,
        surf_foam: f32,
        surf_flow: f32,
        handover_depth: f32,
        handover_end: f32,
        scattering: UVec2,
        first_component: u32,
        cascade_layer: u32,
        moving_bands: UVec2,
        foam_threshold: Vec2,
        jacobian_wavelength: f32,
        lift: f32,
        peak_wavenumber: f32,
        height: f32,
        wind: Vec2,
        graph: u32,
        graph_entry: u32,
        channel: u32,
        is_live: u32,
        scale: Vec4,
        offset: Vec4,
        legacy_spare: [Vec4; 6],
    }

    /// One zone: 32 bytes.
    ZoneRecord {
        origin: Vec2,
        size: Vec2,
        height_range: Vec2,
        ground_minimum: f32,
        local_only: u32,
    }
}

const _: () = assert!(size_of::<BodyRecord>() == 48 && size_of::<WaveRecord>() == 240 && size_of::<ZoneRecord>() == 32);

/// The table's phases are worked out in f64 for the start of each period this long, in seconds.
const EPOCH: f64 = 16.0;

pub fn epoch_of(time: f64) -> f64 {
    (time / EPOCH).floor() * EPOCH
}

impl Clock {
    pub fn at(time: f64, gravity: f64, body_count: usize, repeat: Repeat) -> Self {
        let steps = time * f64::from(STEPS_PER_SECOND);
        Self {
            steps: steps.round() as i64 as u32,
            fraction: (steps - steps.round()) as f32,
            elapsed: (time - epoch_of(time)) as f32,
            gravity: gravity as f32,
            body_count: body_count as u32,
            loop_seconds: repeat.0.unwrap_or(0.0) as f32,
            loop_phase: repeat
                .0
                .map_or(0, |seconds| (time.rem_euclid(seconds) / seconds * 2f64.powi(32)) as u64 as u32),
            churn: repeat.phase(1.0 / f64::from(CHURN_SECONDS), time) as f32,
            ..Self::default()
        }
    }
}

/// Variable-length data that records point into: wave components, surf trains, profiles and outlines.
#[derive(Default)]
pub struct Table(pub Vec<[u32; 4]>);

impl Table {
    pub fn next_index(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn push_floats(&mut self, entry: [f64; 4]) {
        self.0.push(entry.map(bits));
    }
}

pub fn bits(number: f64) -> u32 {
    (number as f32).to_bits()
}
