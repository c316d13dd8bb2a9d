//! Records named passes and submits them.

use super::{Bindings, Buffer, Gpu, Kernel, Painter, Texture, Timer};
use std::ops::{Deref, DerefMut};

pub struct Recorder<'a> {
    gpu: &'a Gpu,
    encoder: wgpu::CommandEncoder,
    timer: Option<&'a Timer>,
    /// The features that pipelines are specialised for.
    pub features: u32,
}

/// Where a render pass draws.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub color: Option<&'a wgpu::TextureView>,
    pub depth: Option<&'a Texture>,
    pub clear: bool,
}

impl Gpu {
    pub fn record<'a>(&'a self, features: u32, timer: Option<&'a Timer>) -> Recorder<'a> {
        Recorder { gpu: self, encoder: self.device.create_command_encoder(&Default::default()), timer, features }
    }
}

impl Recorder<'_> {
    pub fn compute(&mut self, name: &'static str) -> ComputePass<'_> {
        let timestamp_writes = self.timer.and_then(|timer| timer.claim(name)).map(|(query_set, first)| {
            let (beginning_of_pass_write_index, end_of_pass_write_index) = (Some(first), Some(first + 1));
            wgpu::ComputePassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index }
        });
        let raw = self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes });
        ComputePass { gpu: self.gpu, raw, features: self.features, slot: 0 }
    }

    pub fn render(&mut self, name: &'static str, target: Target) -> RenderPass<'_> {
        fn operations<V>(clear: bool, value: V) -> wgpu::Operations<V> {
            wgpu::Operations {
                load: if clear { wgpu::LoadOp::Clear(value) } else { wgpu::LoadOp::Load },
                store: wgpu::StoreOp::Store,
            }
        }
        let timestamp_writes = self.timer.and_then(|timer| timer.claim(name)).map(|(query_set, first)| {
            let (beginning_of_pass_write_index, end_of_pass_write_index) = (Some(first), Some(first + 1));
            wgpu::RenderPassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index }
        });
        let color = [target.color.map(|view| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: operations(target.clear, wgpu::Color::TRANSPARENT),
        })];
        let raw = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: if target.color.is_some() { &color } else { &[] },
            depth_stencil_attachment: target.depth.map(|depth| wgpu::RenderPassDepthStencilAttachment {
                view: &depth.view,
                depth_ops: Some(operations(target.clear, 0.0)),
                stencil_ops: None,
            }),
            timestamp_writes,
            ..Default::default()
        });
        RenderPass { gpu: self.gpu, raw, features: self.features }
    }

    pub fn is_timed(&self) -> bool {
        self.timer.is_some()
    }

    pub fn copy_texture(&mut self, from: &Texture, to: &Texture) {
        self.encoder.copy_texture_to_texture(from.raw.as_image_copy(), to.raw.as_image_copy(), from.raw.size());
    }

    pub fn copy_buffer(&mut self, from: (&Buffer, usize), to: (&Buffer, usize), bytes: usize) {
        self.encoder.copy_buffer_to_buffer(&from.0.raw, from.1 as u64, &to.0.raw, to.1 as u64, bytes as u64);
    }

    pub(super) fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        &mut self.encoder
    }

    pub fn submit(self) {
        self.gpu.load.count_submission();
        if !self.gpu.pipelines.is_rehearsal.get() {
            self.gpu.queue.submit([self.encoder.finish()]);
        }
    }
}

fn offsets<'a>(bindings: &Bindings, offset: &'a [u32; 1]) -> &'a [u32] {
    if bindings.has_slot { offset } else { &[] }
}

pub struct ComputePass<'a> {
    pub gpu: &'a Gpu,
    raw: wgpu::ComputePass<'a>,
    features: u32,
    /// The record that a `Bind::UniformSlot` shows to the next dispatches.
    pub slot: usize,
}

impl ComputePass<'_> {
    pub fn run(&mut self, kernel: &Kernel, groups: &[&Bindings], [x, y, z]: [u32; 3]) {
        if x * y * z > 0 {
            self.set(kernel, groups);
            self.gpu.load.count_dispatch(x * y * z);
            self.raw.dispatch_workgroups(x, y, z);
        }
    }

    /// With as many workgroups as the GPU has written at a byte of a buffer.
    pub fn run_indirect(&mut self, kernel: &Kernel, groups: &[&Bindings], (counts, at): (&Buffer, usize)) {
        self.set(kernel, groups);
        self.raw.dispatch_workgroups_indirect(&counts.raw, at as u64);
    }

    fn set(&mut self, kernel: &Kernel, groups: &[&Bindings]) {
        let Some(pipeline) = kernel.pipeline(self.gpu, self.features, groups) else { return };
        self.raw.set_pipeline(&pipeline);
        for (index, bindings) in (0..).zip(groups) {
            self.raw.set_bind_group(
                index,
                &bindings.group,
                offsets(bindings, &[(self.slot * Bindings::STRIDE) as u32]),
            );
        }
    }

    /// One thread an item, for a kernel with workgroups of 64.
    pub fn run_list(&mut self, kernel: &Kernel, groups: &[&Bindings], items: usize) {
        self.run(kernel, groups, [(items as u32).div_ceil(64), 1, 1]);
    }

    /// One thread a texel, for a kernel with workgroups of 8 x 8.
    pub fn run_grid(&mut self, kernel: &Kernel, groups: &[&Bindings], [width, height, layers]: [u32; 3]) {
        self.run(kernel, groups, [width.div_ceil(8), height.div_ceil(8), layers]);
    }
}

pub struct RenderPass<'a> {
    gpu: &'a Gpu,
    raw: wgpu::RenderPass<'a>,
    features: u32,
}

impl RenderPass<'_> {
    /// Sets up for draws; `slot` is the record that a `Bind::UniformSlot` shows to them.
    pub fn set(&mut self, painter: &Painter, groups: &[&Bindings], slot: usize) {
        let Some(pipeline) = painter.pipeline(self.gpu, self.features, groups) else { return };
        self.raw.set_pipeline(&pipeline);
        for (index, bindings) in (0..).zip(groups) {
            self.raw.set_bind_group(index, &bindings.group, offsets(bindings, &[(slot * Bindings::STRIDE) as u32]));
        }
    }
}

impl<'a> Deref for RenderPass<'a> {
    type Target = wgpu::RenderPass<'a>;

    fn deref(&self) -> &Self::Target {
        &self.raw
    }
}

impl DerefMut for RenderPass<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.raw
    }
}
