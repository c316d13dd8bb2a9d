//! Bakes the coast: a layer of shore distance for each zone and level, and one of travel time for each train.

pub mod pool;
#[cfg(test)]
mod tests;

use super::records::ZoneRecord;
use super::surf::Approach;
use crate::gpu::shaders::water::{bake, outer_front, shore_distance, travel_time};
use crate::gpu::{Entry, Gpu, Texture, TextureSetup};
use crate::terrain::Land;
use glam::{UVec2, Vec2};
use std::f64::consts::TAU;

/// Passes over each grid after the coarsest, which gets enough for news to cross it twice.
const PASSES_PER_GRID: u32 = 24;
const COARSEST: u32 = 40;

records! {
    in "water/travel_time";
    BakeJob {
        corner: Vec2,
        height_range: Vec2,
        heading: Vec2,
        side: f32,
        level: f32,
        period: f32,
        deep_wavelength: f32,
        slowness: f32,
        group_ratio: f32,
        layer: u32,
        size: u32,
        coarser_size: u32,
        jump: u32,
        least_depth: f32,
        gravity: f32,
        outer_middle: Vec2,
        outer_cell: f32,
        sea_depth: f32,
    }
}

/// What one layer holds: the shore, or with an `approach` that train's travel time.
#[derive(Clone, Copy, PartialEq)]
pub struct Layer {
    pub zone: ZoneRecord,
    pub level: f64,
    pub approach: Option<Approach>,
}

impl Layer {
    /// All but where it goes, and on what grid.
    fn job(&self, land: &Land) -> BakeJob {
        let job = BakeJob {
            corner: (self.zone.origin.as_dvec2() - land.origin).as_vec2(),
            height_range: self.zone.height_range.max(Vec2::splat(self.zone.ground_minimum)),
            side: self.zone.size.max_element(),
            level: self.level as f32,
            // The shore's distances are kept as fronts, whose depths must be finite.
            least_depth: 1.0,
            deep_wavelength: 1.0,
            ..BakeJob::default()
        };
        let Some(approach @ Approach { frequency, heading, medium }) = self.approach else { return job };
        let (omega, k) = (TAU * frequency, medium.wavenumber(frequency));
        BakeJob {
            heading: heading.as_vec2(),
            period: (1.0 / frequency) as f32,
            deep_wavelength: approach.deep_wavelength() as f32,
            least_depth: approach.least_depth() as f32,
            gravity: medium.gravity as f32,
            slowness: (k / omega) as f32,
            group_ratio: (2.0 * omega * medium.group_speed(k) / medium.gravity) as f32,
            sea_depth: medium.depth as f32,
            ..job
        }
    }
}

pub struct Coast {
    pub texture: Texture,
    baked: Vec<Option<Layer>>,
    /// The same up to the last that is wanted, less those that are not.
    pub in_use: Vec<Option<Layer>>,
    /// Of the land that they were baked from.
    land_revision: u64,
}

fn texture(gpu: &Gpu, texels: UVec2, layers: usize) -> Texture {
    let (format, usage) = (wgpu::TextureFormat::Rgba32Float, TextureSetup::GROWING);
    gpu.texture(
        "coast",
        TextureSetup { layers: Some(layers as u32), format, usage, ..TextureSetup::computed(texels.x, texels.y) },
    )
}

impl Coast {
    pub fn new(gpu: &Gpu) -> Self {
        Self { texture: texture(gpu, UVec2::splat(2), 2), baked: Vec::new(), in_use: Vec::new(), land_revision: 0 }
    }

    pub fn index_of(&self, layer: &Layer) -> u32 {
        self.baked.iter().position(|baked| baked.as_ref() == Some(layer)).unwrap_or(0) as u32
    }

    /// Bakes those of `wanted` that are not there yet.
    pub fn provide(&mut self, gpu: &Gpu, land: &Land, texels: u32, wanted: &[Layer]) {
        let is_new_land = std::mem::replace(&mut self.land_revision, land.revision) != land.revision;
        if is_new_land || self.baked.is_empty() || self.texture.setup.width != texels {
            self.baked = vec![None; wanted.len().max(2)];
            self.texture = texture(gpu, UVec2::splat(texels), self.baked.len());
        } else if self.baked.len() < wanted.len() {
            self.baked.resize(wanted.len(), None);
            self.texture.grow("coast", wanted.len() as u32);
        }
        for layer in wanted {
            let is_free = |baked: &Option<Layer>| baked.is_none_or(|baked| !wanted.contains(&baked));
            if let Some(index) = self.baked.iter().position(is_free).filter(|_| !self.baked.contains(&Some(*layer))) {
                self.baked[index] = Some(*layer);
                self.bake(gpu, land, layer, index as u32);
            }
        }
        self.in_use = self.baked.iter().map(|baked| baked.filter(|baked| wanted.contains(baked))).collect();
        while self.in_use.pop_if(|layer| layer.is_none()).is_some() {}
    }

    fn bake(&self, gpu: &Gpu, land: &Land, layer: &Layer, index: u32) {
        let size = self.texture.setup.width;
        let outer = land.graph.as_ref().filter(|_| layer.approach.is_some());
        let (outer_fronts, job) = outer.map(|graph| pool::sweep_about_zone(gpu, land, graph, layer)).unzip();
        let job = BakeJob { layer: index, size, ..job.unwrap_or_else(|| layer.job(land)) };
        let stages = if layer.approach.is_some() { Self::travel_stages(job) } else { Self::shore_stages(job) };

        let cells = [0, 1].map(|_| gpu.storage("coast bake", (size + 2).pow(2) as usize * 16));
        let (mut recorder, [mut before, mut after]) =
            (gpu.record(land.features() | layer.zone.features(land, size)), cells.each_ref());
        let mut pass = recorder.compute("coast");
        for (kernel, job, passes) in stages {
            // A train's grid has a ring of cells round it.
            let (size, job) = (job.size + 2, pass.push(job));
            for _ in 0..passes {
                let own = bake::Bindings { job, before, after, baked_layers: &self.texture };
                let outer = outer_front::Bindings { outer_fronts: outer_fronts.as_ref().unwrap_or(before) };
                pass.run(kernel, &((own, outer), land), [size, size, 1]);
                (before, after) = (after, before);
            }
        }
        recorder.submit();
    }

    fn shore_stages(job: BakeJob) -> Vec<(&'static Entry, BakeJob, u32)> {
        let [find, flood, store] =
            [&shore_distance::FIND_SHORELINE, &shore_distance::FLOOD, &shore_distance::STORE_SHORE];
        let mut stages = vec![(find, job, 1)];
        stages.extend((0..=job.size.ilog2()).rev().map(|power| (flood, BakeJob { jump: 1 << power, ..job }, 1)));
        stages.push((store, job, 1));
        stages
    }

    fn travel_stages(mut job: BakeJob) -> Vec<(&'static Entry, BakeJob, u32)> {
        let [refine, advance, store] = [&travel_time::REFINE, &travel_time::ADVANCE_FRONT, &travel_time::STORE_TRAVEL];
        let (mut stages, finest) = (Vec::new(), job.size);
        for halvings in (0..=(finest / COARSEST).max(1).ilog2()).rev() {
            let is_coarsest = stages.is_empty();
            job = BakeJob { size: finest >> halvings, coarser_size: if is_coarsest { 0 } else { job.size }, ..job };
            stages.extend([(refine, job, 1), (advance, job, if is_coarsest { 2 * job.size } else { PASSES_PER_GRID })]);
        }
        stages.push((store, job, 1));
        stages
    }
}
