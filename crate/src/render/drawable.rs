//! What is drawn. Each drawable says what it does in each pass, and knows nothing of the others.

use super::frame::{Frame, FrameContext};
use super::passes::Pass;
use super::*;
use crate::gpu::{Gpu, Recorder, RenderPass};
use crate::terrain::ChunkCounts;
use crate::world::World;
use glam::DVec3;

/// In the order in which they draw within a pass.
pub fn all(gpu: &Gpu) -> Vec<Box<dyn Drawable>> {
    vec![
        Box::new(sky::Sky::default()),
        #[cfg(not(open_sea))]
        Box::new(holds::Holds::default()),
        Box::new(wakes::Wakes::default()),
        #[cfg(not(open_sea))]
        Box::new(host::HostLayer),
        #[cfg(not(open_sea))]
        Box::new(solids::Solids::default()),
        #[cfg(not(open_sea))]
        Box::new(rigging::Rigging::default()),
        #[cfg(not(open_sea))]
        Box::new(land::LandMeshes::new(gpu)),
        Box::new(mirror::MirrorCopy),
        Box::new(water::WaterSurface::new(gpu)),
        #[cfg(not(open_sea))]
        Box::new(breakers::Breakers::default()),
        Box::new(spray::Puffs),
        Box::new(post::Post),
    ]
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picked {
    /// `water`, `terrain` or `object`.
    pub kind: &'static str,
    /// `None` for the terrain.
    pub id: Option<String>,
    pub position: DVec3,
}

/// Gives the kind and the id of the thing that a shader's `picked` was given the index of. It outlives the frame.
pub type Identify = Box<dyn FnOnce(usize) -> (&'static str, Option<String>)>;

/// Of the last frame.
#[derive(Default)]
pub struct Counts {
    pub tiles: TileCounts,
    pub chunks: ChunkCounts,
}

pub trait Drawable {
    /// Those that the frame needs for it.
    fn features(&self, _: &FrameContext) -> u32 {
        0
    }

    /// Whether a frame waits for its pipelines of this pass. Otherwise it is left out while they compile.
    fn is_essential(&self, _: Pass) -> bool {
        false
    }

    /// Brings its buffers up to date. The frame may yet be dropped.
    fn prepare(&mut self, _: &Frame) {}

    /// Records what must come just before a pass's draws.
    fn compute(&self, _: Pass, _: &mut Recorder, _: &Frame) {}

    fn draw(&self, _: Pass, _: &mut RenderPass, _: &Frame) {}

    /// The frame is about to be submitted.
    fn finish(&mut self, _: &mut Recorder, _: &Frame) {}

    /// For one that draws in `Pass::Pick`.
    fn identify(&self, _: &World) -> Option<Identify> {
        None
    }

    fn count(&mut self, _: &mut Counts) {}
}
