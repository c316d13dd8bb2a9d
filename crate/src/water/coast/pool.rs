//! One reader's sectors, with the coast's layers baked for each.

use super::{BakeJob, Layer, texture};
use crate::constants::*;
use crate::gpu::shaders::terrain::sectors;
use crate::gpu::shaders::water::{bake, sector_coast};
use crate::gpu::{Buffer, Gpu, Place, Recorder, Texture};
use crate::terrain::{GraphLand, Land, PYRAMID_REACH, PendingSector, SectorClaim, SectorJob, Sectors};
use glam::{IVec4, UVec2, Vec2};

/// Arithmetic operations to sweep one pyramid.
const SWEEP_WORK: f64 = 1e8;

/// All that a sector's contents depend on, besides its place.
#[derive(Clone, Default, PartialEq)]
pub struct SectorKey {
    pub land_revision: u64,
    /// Each at its index in the zones' texture.
    pub layers: Vec<Option<Layer>>,
    pub shallows: Vec2,
    pub spared: IVec4,
}

/// What a batch is baked in.
pub struct Scratch {
    pyramids: Buffer,
    pub fronts: Buffer,
}

impl Scratch {
    pub fn new(gpu: &Gpu, members: u32) -> Self {
        let [heights, cells] = [SectorJob::from_level(0).pyramid_samples, 2 * (2 * PYRAMID_REACH + 1).pow(2)];
        Self {
            pyramids: gpu.storage("sector pyramids", (4 * members * heights) as usize),
            fronts: gpu.storage("sector fronts", (16 * members * cells) as usize),
        }
    }
}

pub struct Pool {
    pub sectors: Sectors,
    pub layers: Texture,
    /// `None` while the slots hold nothing.
    key: Option<SectorKey>,
}

impl Pool {
    pub fn new(gpu: &Gpu, capacity: u32, layers: usize) -> Self {
        let sectors = Sectors::new(gpu, capacity);
        let slots = UVec2::new(sectors.capacity.min(SECTOR_BATCH), sectors.capacity / SECTOR_BATCH);
        Self { sectors, layers: texture(gpu, (slots * SECTOR_TEXELS).max(UVec2::ONE), layers.max(2)), key: None }
    }

    pub fn is_for(&self, key: &SectorKey) -> bool {
        self.key.as_ref() == Some(key)
    }

    pub fn has_layers_for(&self, key: &SectorKey) -> bool {
        self.layers.setup.layers >= Some(key.layers.len() as u32)
    }

    /// Claims and fills the sectors of the first `want_count` rectangles.
    pub fn fill(
        &mut self,
        recorder: &mut Recorder,
        (land, graph): (&Land, &GraphLand),
        scratch: &Scratch,
        (wants, want_count): (&Buffer, usize),
        key: &SectorKey,
    ) {
        let is_stale = u32::from(!self.is_for(key));
        let (want_count, sample_groups) = (want_count as u32, graph.sector_groups(&recorder.gpu));
        let claim = SectorClaim { spared: key.spared, want_count, is_stale, sample_groups, ..Default::default() };
        self.sectors.claim(recorder, wants, claim);
        self.key = Some(key.clone());
        for batch in 0..self.sectors.capacity / SECTOR_BATCH {
            let job = SectorJob { shallows: key.shallows, first: batch * SECTOR_BATCH, ..SectorJob::from_level(0) };
            let [samples, members] = self.sectors.workgroups(batch);
            for is_pyramid in 0..2 {
                let job = SectorJob { is_pyramid, ..job };
                graph.sample_sectors(recorder, &land.channels, &self.sectors, &scratch.pyramids, job, Some(samples));
            }
            for (index, layer) in (0..).zip(&key.layers).filter_map(|(index, layer)| Some((index, layer.as_ref()?))) {
                let layer = BakeJob { layer: index, size: SECTOR_TEXELS, ..layer.job(land) };
                self.sweep(recorder, land, scratch, (job, layer), Some(members));
            }
        }
    }

    /// With no `workgroups`, for the one sector that the queue has.
    fn sweep(
        &self,
        recorder: &mut Recorder,
        land: &Land,
        scratch: &Scratch,
        (sector_job, job): (SectorJob, BakeJob),
        workgroups: Option<(&Buffer, usize)>,
    ) {
        recorder.make_room(f64::from(SECTOR_BATCH) * SWEEP_WORK);
        let (sector_job, job, fronts) = (recorder.push(sector_job), recorder.push(job), &scratch.fronts);
        let own = bake::Bindings { job, before: fronts, after: fronts, baked_layers: &self.layers };
        let heights = (sectors::Bindings { sector_heights: &self.sectors.heights }, land);
        let bindings = ((own, self.sectors.bindings(sector_job, &scratch.pyramids)), heights);
        match workgroups {
            Some(counts) => {
                recorder.compute("sectors").dispatch_indirect(&sector_coast::BAKE_SECTORS, &bindings, counts)
            }
            None => recorder.compute("sectors").dispatch(&sector_coast::BAKE_SECTORS, &bindings, [1; 3]),
        }
    }
}

/// Sweeps a pyramid that covers the zone of a train's layer. Returns its fronts, and the layer's job with where they lie.
pub fn sweep_about_zone(gpu: &Gpu, land: &Land, graph: &GraphLand, layer: &Layer) -> (Buffer, BakeJob) {
    let (corner, side) = (layer.zone.origin.as_dvec2(), f64::from(layer.zone.size.max_element()));
    let stride = 0.5 * f64::from(SECTOR_SIDE);
    let middle = ((corner + 0.5 * side) / stride).round() * stride;
    // The zone's bake also asks a cell of its coarsest grid beyond each edge.
    let reach = (middle - corner - 0.5 * side).abs().max_element() + 0.53 * side;
    let first_level = (reach / stride).log2().ceil().max(0.0) as u32;
    let sector_job = SectorJob { is_pyramid: 1, ..SectorJob::from_level(first_level) };

    let (pool, scratch, mut recorder) = (Pool::new(gpu, 0, 0), Scratch::new(gpu, 1), gpu.record(0));
    // Its spans say that it has shallows, so that it is swept in any case.
    pool.sectors.queue.write(&[PendingSector { middle: Place::of(middle).cell, slot: 0, spans: 3 }]);
    graph.sample_sectors(&mut recorder, &land.channels, &pool.sectors, &scratch.pyramids, sector_job, None);
    pool.sweep(&mut recorder, land, &scratch, (sector_job, layer.job(land)), None);
    recorder.submit();
    let outer_cell = SECTOR_SIDE / (SECTOR_TEXELS - 1) as f32 * (first_level as f32).exp2();
    (scratch.fronts, BakeJob { outer_middle: (middle - corner).as_vec2(), outer_cell, ..layer.job(land) })
}
