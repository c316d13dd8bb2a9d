//! Lists the open hulls near the eye, so that the sea is not drawn inside them.

use crate::bodies::Bodies;
use crate::constants::{DRY_HOLDS, HOLD_PLANES};
use crate::gpu::*;
use glam::Vec4;

pub struct HoldPass {
    pub list: Buffer,
    /// The revision of the bodies, their open hulls, and the kernel's group.
    known: Option<(u64, Buffer, Bindings)>,
    list_holds: Kernel,
}

impl HoldPass {
    pub fn new(gpu: &Gpu) -> Self {
        let list = gpu.storage("dry holds", (1 + DRY_HOLDS * (2 + HOLD_PLANES)) as usize * size_of::<Vec4>());
        Self { list, known: None, list_holds: Kernel::new(shader!("render/hold_list"), "list_holds") }
    }

    pub fn prepare(&mut self, gpu: &Gpu, bodies: &Bodies, frame: &Buffer) {
        self.known.take_if(|(revision, ..)| *revision != bodies.revision);
        self.known.get_or_insert_with(|| {
            let (buffers, mut hulls) = (&bodies.buffers, bodies.buffers.open_hulls());
            hulls.insert(0, hulls.len() as u32);
            let hulls = gpu.buffer_of("open hulls", &hulls, wgpu::BufferUsages::STORAGE);
            let bindings = gpu.bindings(&[
                Bind::Uniform(frame),
                Bind::Read(&buffers.solids),
                Bind::Read(&buffers.states),
                Bind::Read(&hulls),
                Bind::Write(&self.list),
            ]);
            (bodies.revision, hulls, bindings)
        });
    }

    pub fn record(&self, pass: &mut ComputePass, surface: &Bindings, bodies: &Bodies) {
        if let Some((_, _, bindings)) = &self.known {
            pass.run(&self.list_holds, &[surface, bindings, &bodies.buffers.geometry_bindings], [1; 3]);
        }
    }
}
