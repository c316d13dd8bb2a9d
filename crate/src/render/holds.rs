//! Lists the open hulls near the eye, so that the sea is not drawn inside them.

use super::drawable::Drawable;
use super::frame::Frame;
use super::passes::Pass;
use crate::constants::{DRY_HOLDS, HAS_HOLDS, HOLD_PLANES};
use crate::gpu::shaders::{bodies::geometry, render::hold_list};
use crate::gpu::*;
use glam::Vec4;

/// The buffer that it fills.
pub fn list(gpu: &Gpu) -> Buffer {
    gpu.storage("dry holds", (1 + DRY_HOLDS * (2 + HOLD_PLANES)) as usize * size_of::<Vec4>())
}

#[derive(Default)]
pub struct Holds {
    /// With the revision of the bodies.
    open_hulls: Option<(u64, Buffer)>,
}

impl Drawable for Holds {
    fn prepare(&mut self, Frame { gpu, world, .. }: &Frame) {
        self.open_hulls.take_if(|(revision, _)| *revision != world.bodies.revision);
        self.open_hulls.get_or_insert_with(|| {
            let mut hulls = world.bodies.buffers.open_hulls();
            hulls.insert(0, hulls.len() as u32);
            (world.bodies.revision, gpu.buffer_of("open hulls", &hulls, wgpu::BufferUsages::STORAGE))
        });
    }

    fn compute(&self, pass: Pass, recorder: &mut Recorder, frame: &Frame) {
        if let (Pass::Maps, Some((_, open_hulls)), true) = (pass, &self.open_hulls, frame.flat_with(HAS_HOLDS)) {
            let buffers = &frame.world.bodies.buffers;
            let own = hold_list::Bindings {
                solids: &buffers.solids,
                states: &buffers.states,
                open_hulls,
                listed: frame.holds,
            };
            let bindings = ((own, geometry::Bindings { geometry: &buffers.geometry }), frame);
            recorder.compute("holds").dispatch(&hold_list::LIST_HOLDS, &bindings, [1; 3]);
        }
    }
}
