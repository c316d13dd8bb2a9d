//! Where an ocean with a keyed level reaches, and how it flows there. Both are functions of time.

use super::grid::Grid;
use super::record::ShoreFlowRecord;
use super::tide_bed::{TideBed, faces};
use super::tide_flow::unit_velocities;
use crate::constants::{FIELD_TEXELS, STEP};
use crate::gpu::{Recorder, Texture, TextureSetup};
use crate::scene::Curve;
use crate::terrain::Land;
use crate::water::rocks::Rock;
use half::f16;
use wgpu::TextureUsages;

pub const CELLS: f64 = 144.0;
/// The flow is worked out at so many levels between low and high water, each when the tide first comes near it.
const STAGES: usize = 12;
/// A hollow that is shallower than this share of the tide's range holds no pool.
const LEAST_HOLLOW: f32 = 0.01;
/// The most that a half float holds, nearly. As a sill, its negative stands for none.
const LARGEST: f32 = 6e4;

/// All that a tide depends on.
#[derive(Clone, PartialEq)]
pub struct TidePlan {
    pub body: usize,
    pub grid: Grid,
    pub curve: Curve,
    pub revisions: [u64; 2],
}

pub struct Tide {
    pub plan: TidePlan,
    bed: TideBed,
    /// The rim of the hollow that each cell lies in.
    rims: Vec<f32>,
    /// The velocity for a unit rate of rise, the rim and the depth of each cell.
    stages: [Vec<[u16; 4]>; STAGES],
    shown: Option<usize>,
}

impl Tide {
    pub fn new(plan: TidePlan, land: &Land, rocks: &[Rock]) -> Self {
        let [low, high] = plan.curve.range();
        let (bed, range) = (TideBed::new(plan.grid, land, rocks, low), (high - low) as f32);
        let is_hollow = |index: usize| bed.sills[index] > bed.heights[index] + LEAST_HOLLOW * range;
        let rim = |index: usize| if is_hollow(index) { bed.sills[index].min(LARGEST) } else { -LARGEST };
        let mut rims: Vec<f32> = (0..plan.grid.count()).map(rim).collect();
        // A pool's surface goes on under its banks, so that the land draws its edge.
        for (pool, bank) in faces(plan.grid).flat_map(|(index, _, next)| [(index, next), (next, index)]) {
            if is_hollow(pool) && !is_hollow(bank) && bed.sills[pool] < range.min(bed.heights[bank]) {
                rims[bank] = rims[bank].max(bed.sills[pool]);
            }
        }
        Self { plan, bed, rims, stages: Default::default(), shown: None }
    }

    /// The most by which water in a hollow stands over or under the sea.
    pub fn range(&self) -> f64 {
        let [low, high] = self.plan.curve.range();
        high - low
    }

    /// Brings a layer of `fields` to the stage that the tide is at.
    pub fn show(&mut self, recorder: &mut Recorder, time: f64, fields: &Texture, layer: u32) {
        let share = (self.plan.curve.value_at(time) - self.plan.curve.range()[0]) / self.range();
        let stage = ((share * STAGES as f64) as usize).min(STAGES - 1);
        if self.shown.replace(stage) == Some(stage) {
            return;
        }
        if self.stages[stage].is_empty() {
            self.stages[stage] = self.texels_at(((stage as f64 + 0.5) / STAGES as f64 * self.range()) as f32);
        }
        let (side, width) = (FIELD_TEXELS as usize, self.plan.grid.cells.x as usize);
        let mut texels = vec![[0u16; 4]; side * side];
        for (row, cells) in texels.chunks_mut(side).zip(self.stages[stage].chunks(width)) {
            row[..width].copy_from_slice(cells);
        }
        let usage = TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        let setup = TextureSetup { usage, ..TextureSetup::computed(FIELD_TEXELS, FIELD_TEXELS) };
        let upload = recorder.gpu.texture("tide", setup);
        upload.write(&texels);
        recorder.copy_texture(&upload, fields, layer);
        recorder.flush();
    }

    fn texels_at(&self, level: f32) -> Vec<[u16; 4]> {
        let texel = |(index, velocity): (usize, &glam::DVec2)| {
            let parts =
                [velocity.x as f32, velocity.y as f32, self.rims[index], (level - self.bed.heights[index]).max(0.0)];
            parts.map(|part| f16::from_f32(part.clamp(-LARGEST, LARGEST)).to_bits())
        };
        unit_velocities(&self.bed, level).iter().enumerate().map(texel).collect()
    }

    pub fn describe(&self, record: &mut ShoreFlowRecord, time: f64) {
        let curve = &self.plan.curve;
        let ([before, level, after], low) = ([-STEP, 0.0, STEP].map(|by| curve.value_at(time + by)), curve.range()[0]);
        // The lesser of the two sides, so that a level that jumps makes no current.
        let rise = if (level - before).abs() < (after - level).abs() { level - before } else { after - level };
        record.tide_body = self.plan.body as u32;
        record.tide_grid = self.plan.grid.record();
        record.tide_level = (level - low) as f32;
        record.high_water = (curve.highest_until(time) - low) as f32;
        record.tide_rate = (rise / STEP) as f32;
    }
}
