//! Squares of heights and normals for drawing, kept in an atlas and recycled when they have gone longest unused.

use super::Land;
use super::lattice::Lattice;
use crate::constants::{CHUNK_SAMPLES, CHUNKS_PER_ROW};
use crate::gpu::shaders::terrain::{grid_chunks, lattice};
use crate::gpu::{Buffer, Gpu, Recorder, Texture, TextureSetup};
use glam::{DVec2, UVec2};

/// Each size of the pool has twice the rows and one more, which is what fits a power of two of texels.
const LEAST_CHUNKS: u32 = 7 * CHUNKS_PER_ROW;
const MAX_CHUNKS: u32 = 63 * CHUNKS_PER_ROW;

/// A node of the quadtree.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chunk {
    /// A face of the planet's cube, or `FLAT`.
    pub face: u32,
    /// Its side is 2 to this power, and `index` counts in sides.
    pub level: i32,
    pub index: [i32; 2],
}

#[derive(Clone, Copy, Default)]
pub struct ChunkCounts {
    pub used: u32,
    /// In the last frame.
    pub filled: u32,
    pub capacity: u32,
}

struct Slot {
    chunk: Option<Chunk>,
    number: u32,
    last_used: u64,
    is_filled: bool,
}

impl Slot {
    fn lattice(&self) -> Option<Lattice> {
        let (chunk, texel) = (self.chunk?, UVec2::new(self.number % CHUNKS_PER_ROW, self.number / CHUNKS_PER_ROW));
        let side = f64::from(chunk.level).exp2();
        let corner = DVec2::from(chunk.index.map(f64::from)) * side;
        Some(Lattice {
            face: chunk.face,
            ..Lattice::flat(corner, side / f64::from(CHUNK_SAMPLES - 1), texel * CHUNK_SAMPLES)
        })
    }
}

struct Atlas {
    /// Heights, and normals with a rougher copy of the height.
    textures: [Texture; 2],
    lattices: Buffer,
}

pub struct Chunks {
    /// Sorted by chunk.
    slots: Vec<Slot>,
    frame: u64,
    /// Of those that this frame uses.
    unfilled: u32,
    atlas: Atlas,
}

impl Atlas {
    fn new(gpu: &Gpu, capacity: u32) -> Self {
        let size = [CHUNKS_PER_ROW.min(capacity), capacity / CHUNKS_PER_ROW]
            .map(|chunks| (chunks * CHUNK_SAMPLES).next_power_of_two());
        let setup = TextureSetup::computed(size[0], size[1]);
        let heights = gpu.texture("chunk heights", TextureSetup { format: wgpu::TextureFormat::R32Float, ..setup });
        let normals = gpu.texture("chunk normals", setup);
        let lattices = gpu.storage("chunks", capacity as usize * size_of::<Lattice>());
        Self { textures: [heights, normals], lattices }
    }
}

impl Chunks {
    pub fn new(gpu: &Gpu) -> Self {
        Self { slots: Vec::new(), frame: 0, unfilled: 0, atlas: Atlas::new(gpu, 0) }
    }

    /// Forgets every chunk, for when the land has changed.
    pub fn restart(&mut self, gpu: &Gpu, land: &Land) {
        self.empty(gpu, if land.exists() { self.slots.len() as u32 } else { 0 });
    }

    fn empty(&mut self, gpu: &Gpu, capacity: u32) {
        if capacity != self.slots.len() as u32 {
            self.atlas = Atlas::new(gpu, capacity);
        }
        self.slots = (0..capacity).map(|number| Slot { chunk: None, number, last_used: 0, is_filled: false }).collect();
    }

    /// The slots of all that one frame draws; `None` for those that even the largest pool has no room for.
    pub fn claim(&mut self, gpu: &Gpu, wanted: &[Chunk]) -> Vec<Option<u32>> {
        self.frame += 1;
        let mut keep = |chunk: &Chunk| {
            let at = self.find(*chunk).ok()?;
            self.slots[at].last_used = self.frame;
            Some(self.slots[at].number)
        };
        // All that stay are marked before any is given away.
        let mut numbers: Vec<_> = wanted.iter().map(&mut keep).collect();
        for (number, chunk) in numbers.iter_mut().zip(wanted) {
            *number = number.or_else(|| self.slot_for(*chunk));
        }
        let capacity = self.slots.len() as u32;
        if numbers.contains(&None) && capacity < MAX_CHUNKS {
            self.empty(gpu, (2 * capacity + CHUNKS_PER_ROW).max(LEAST_CHUNKS));
            return self.claim(gpu, wanted);
        }
        let unfilled = self.slots.iter().filter(|slot| slot.last_used == self.frame && !slot.is_filled);
        let lattices: Vec<_> = unfilled.filter_map(Slot::lattice).collect();
        self.atlas.lattices.write(&lattices);
        self.unfilled = lattices.len() as u32;
        numbers
    }

    fn find(&self, chunk: Chunk) -> Result<usize, usize> {
        self.slots.binary_search_by_key(&Some(chunk), |slot| slot.chunk)
    }

    fn slot_for(&mut self, chunk: Chunk) -> Option<u32> {
        let at = match self.find(chunk) {
            Ok(at) => return Some(self.slots[at].number),
            Err(at) => at,
        };
        let unused = (0..self.slots.len()).filter(|&slot| self.slots[slot].last_used < self.frame);
        let oldest = unused.min_by_key(|&slot| self.slots[slot].last_used)?;
        let number = self.slots.remove(oldest).number;
        let slot = Slot { chunk: Some(chunk), number, last_used: self.frame, is_filled: false };
        self.slots.insert(at - usize::from(oldest < at), slot);
        Some(number)
    }

    /// Fills those of the last `claim` that are new.
    pub fn fill(&self, recorder: &mut Recorder, land: &Land) {
        let (mut pass, [heights_out, normals_out]) = (recorder.compute("chunks"), &self.atlas.textures);
        let own = lattice::Bindings { lattices: &self.atlas.lattices, heights_out, normals_out };
        let across = CHUNK_SAMPLES.pow(2).div_ceil(64);
        match &land.graph {
            Some(graph) => graph.fill_chunks(&mut pass, &land.channels, own, [across, self.unfilled]),
            None => pass.dispatch(&grid_chunks::FILL_CHUNK, &(own, land), [across, self.unfilled, 1]),
        }
    }

    /// For when what `fill` recorded is submitted. A frame may be dropped instead.
    pub fn mark_filled(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.is_filled |= slot.last_used == self.frame);
    }

    /// The heights and the normals.
    pub fn textures(&self) -> &[Texture; 2] {
        &self.atlas.textures
    }

    pub fn counts(&self) -> ChunkCounts {
        let used = self.slots.iter().filter(|slot| slot.last_used == self.frame).count() as u32;
        ChunkCounts { used, filled: self.unfilled, capacity: self.slots.len() as u32 }
    }
}
