//! Brings each frame's counts of tiles back from the GPU, without waiting for them.

use crate::gpu::{Buffer, Gpu, Recorder};
use crate::scene::MAX_WATER_BODIES;
use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

records! {
    in "render/tile_gather";
    Tally {
        detail: f32,
        capacity: u32,
        triangle_stride: u32,
        bodies: u32,
        nodes: u32,
        drawn: u32,
        culled: u32,
        dropped: u32,
        triangles: u32,
        wanted: [[u32; 32]; MAX_WATER_BODIES / 32],
    }
}

/// More than a page ever has in flight.
const USUAL_FRAMES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TileCounts {
    pub drawn: u32,
    /// Out of view, dry, another body's, or hidden.
    pub culled: u32,
    /// Left out for want of room, even at the least detail.
    pub dropped: u32,
    pub triangles: u32,
}

pub struct Counter {
    pub tally: Buffer,
    idle: Vec<Buffer>,
    /// Oldest first, each with whether it could be mapped, once that is known.
    awaited: VecDeque<(Buffer, Arc<OnceLock<bool>>)>,
    latest: TileCounts,
}

fn staging(gpu: &Gpu) -> Buffer {
    gpu.buffer("tile counts", size_of::<Tally>(), wgpu::BufferUsages::MAP_READ)
}

impl Counter {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            tally: gpu.storage("tile tally", size_of::<Tally>()),
            idle: (0..USUAL_FRAMES).map(|_| staging(gpu)).collect(),
            awaited: VecDeque::new(),
            latest: TileCounts::default(),
        }
    }

    /// Where the GPU keeps the detail that it has settled on.
    pub fn detail(&self) -> (&Buffer, usize) {
        (&self.tally, std::mem::offset_of!(Tally, detail))
    }

    /// The last thing that a frame records.
    pub fn send_for_counts(&mut self, frame: &mut Recorder) {
        self.latest();
        let staging = self.idle.pop().unwrap_or_else(|| staging(&frame.gpu));
        frame.copy_buffer((&self.tally, 0), (&staging, 0), size_of::<Tally>());
        let outcome = Arc::<OnceLock<bool>>::default();
        let told = outcome.clone();
        frame.map(&staging, Box::new(move |is_mapped| _ = told.set(is_mapped)));
        self.awaited.push_back((staging, outcome));
    }

    /// Of the last frame that the GPU has finished.
    pub fn latest(&mut self) -> TileCounts {
        while let Some((staging, outcome)) = self.awaited.pop_front_if(|(_, outcome)| outcome.get().is_some()) {
            if outcome.get() == Some(&false) {
                continue;
            }
            staging.take_mapped(&mut |bytes| {
                let Tally { drawn, culled, dropped, triangles, .. } =
                    bytemuck::pod_read_unaligned(&bytes[..size_of::<Tally>()]);
                self.latest = TileCounts { drawn, culled, dropped, triangles };
            });
            self.idle.push(staging);
        }
        self.latest
    }
}
