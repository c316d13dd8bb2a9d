//! Sectors: squares of graph land that are sampled where somebody needs them. What one holds depends on the scene and
//! its place alone. The GPU gives out the slots, since only it knows where the bodies are.

use crate::constants::*;
use crate::gpu::shaders::terrain::{sector_claim, sector_queue, sector_samples};
use crate::gpu::{Bind, Buffer, Gpu, Recorder, Slot, Texture, TextureSetup};
use glam::{DVec2, IVec2, IVec4};

/// Of `Ballot` in `shaders/terrain/sector_claim.wesl`.
const BALLOT_BYTES: usize = 4 * ((1 + 3 * SECTOR_TABLES) * TABLE_ENTRIES + MAX_SECTORS) as usize;

records! {
    in "terrain/sector_claim";
    SectorClaim {
        spared: IVec4,
        want_count: u32,
        capacity: u32,
        is_stale: u32,
        sample_groups: u32,
    }

    PendingSector {
        middle: IVec2,
        slot: u32,
        spans: u32,
    }
}

pub fn sector_of(point: DVec2) -> IVec2 {
    (point / f64::from(SECTOR_SIDE)).floor().as_ivec2()
}

/// Those that the square within `reach` of a point touches.
pub fn sectors_about(point: DVec2, reach: f64) -> impl Iterator<Item = IVec2> {
    let [first, last] = [point - reach, point + reach].map(sector_of);
    (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)))
}

/// A pool of slots.
pub struct Sectors {
    /// A whole number of batches.
    pub capacity: u32,
    /// The directory, and then the slots.
    pub heights: Texture,
    pub queue: Buffer,
    residents: Buffer,
    ballot: Buffer,
    dispatches: Buffer,
}

impl Sectors {
    /// With no capacity, it is an empty directory.
    pub fn new(gpu: &Gpu, capacity: u32) -> Self {
        let capacity = capacity.min(MAX_SECTORS).next_multiple_of(SECTOR_BATCH);
        let (batches, usage) = (capacity / SECTOR_BATCH, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT);
        let width = (capacity.min(SECTOR_BATCH) * SECTOR_SAMPLES).max(1);
        let setup = TextureSetup::computed(width, SECTOR_TABLES + batches * SECTOR_SAMPLES);
        Self {
            capacity,
            heights: gpu.texture("sectors", TextureSetup { format: wgpu::TextureFormat::R32Uint, ..setup }),
            queue: gpu.storage("sector queue", capacity as usize * size_of::<PendingSector>()),
            residents: gpu.storage("sector residents", (1 + MAX_SECTORS as usize) * size_of::<IVec2>()),
            ballot: gpu.storage("sector ballot", BALLOT_BYTES),
            dispatches: gpu.buffer("sector dispatches", 32 * batches as usize, usage),
        }
    }

    /// Finds slots for rectangles of sectors, and queues those that must be filled.
    pub fn claim(&self, recorder: &mut Recorder, wants: &Buffer, claim: SectorClaim) {
        let claim = recorder.push(SectorClaim { capacity: self.capacity, ..claim });
        let own = sector_claim::Bindings {
            claim,
            sector_wants: wants,
            residents: &self.residents,
            ballot: &self.ballot,
            sector_dispatches: &self.dispatches,
            directory_out: &self.heights,
        };
        let bindings = (own, self.bindings(claim, &self.queue));
        recorder.compute("sectors").dispatch(&sector_claim::CLAIM_SECTORS, &bindings, [1; 3]);
    }

    /// What the kernels that fill a batch use.
    pub fn bindings<'a>(&'a self, sector_job: Slot<'a>, sector_pyramids: &'a Buffer) -> impl Bind<'a> {
        let queue = sector_queue::Bindings { sector_job, pending_sectors: &self.queue, sector_pyramids };
        (queue, sector_samples::Bindings { sector_heights_out: &self.heights })
    }

    /// Where a batch's workgroups are counted: those that sample it, and those that take a sector each.
    pub fn workgroups(&self, batch: u32) -> [(&Buffer, usize); 2] {
        [0, 16].map(|at| (&self.dispatches, 32 * batch as usize + at))
    }
}
