//! Recorded passes, and their encoding. They stay plain data until they are submitted, so that a frame that lacks a
//! pipeline can be dropped and other work can wait.

use super::Texture;
use super::bind_groups::BoundGroup;
use super::pipeline::{Formats, RawPipeline};
use super::pipeline_cache::Pipeline;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub struct Attachment {
    /// `None` for the output, which is only asked for once the frame is sure to be drawn.
    view: Option<wgpu::TextureView>,
    format: wgpu::TextureFormat,
    is_cleared: bool,
}

impl Attachment {
    pub fn of(texture: &Texture, layer: Option<u32>, is_cleared: bool) -> Self {
        let view = layer.map_or(texture.view(), |layer| texture.layer(layer));
        Self { view: Some(view.clone()), format: texture.setup.format, is_cleared }
    }

    pub fn output(format: wgpu::TextureFormat, is_cleared: bool) -> Self {
        Self { view: None, format, is_cleared }
    }

    fn operations<V>(&self, value: V) -> wgpu::Operations<V> {
        let load = if self.is_cleared { wgpu::LoadOp::Clear(value) } else { wgpu::LoadOp::Load };
        wgpu::Operations { load, store: wgpu::StoreOp::Store }
    }
}

/// Where a render pass draws.
#[derive(Clone, Default)]
pub struct Attachments {
    /// By location.
    pub colors: [Option<Attachment>; 3],
    pub depth: Option<Attachment>,
}

impl Attachments {
    fn all(&self) -> impl Iterator<Item = Option<&Attachment>> {
        self.colors.iter().chain([&self.depth]).map(Option::as_ref)
    }

    pub(super) fn formats(&self) -> Formats {
        Formats {
            colors: self.colors.each_ref().map(|color| Some(color.as_ref()?.format)),
            has_depth: self.depth.is_some(),
        }
    }

    pub(super) fn clear_any(&self) -> bool {
        self.all().flatten().any(|attachment| attachment.is_cleared)
    }

    /// Whether a pass into these could be part of one into `before`.
    pub(super) fn carry_on(&self, before: &Self) -> bool {
        let views = |attachments| Self::all(attachments).map(|attachment| attachment.map(|one| &one.view));
        !self.clear_any() && views(self).eq(views(before))
    }
}

pub(super) enum Count {
    Workgroups([u32; 3]),
    /// Vertices or indices, and instances.
    Ranges(Range<u32>, Range<u32>),
    /// What the GPU has written at a byte of a buffer.
    Indirect(wgpu::Buffer, u64),
}

/// A dispatch or a draw.
pub(super) struct Call {
    pub pipeline: Rc<Pipeline>,
    pub groups: Vec<BoundGroup>,
    /// Vertices and indices.
    pub mesh: Option<[wgpu::Buffer; 2]>,
    pub count: Count,
    pub is_optional: bool,
}

pub(super) type Transfer = Box<dyn FnOnce(&mut wgpu::CommandEncoder)>;

pub(super) struct Pass {
    pub name: &'static str,
    /// `None` for compute.
    pub attachments: Option<Box<Attachments>>,
    pub calls: Vec<Call>,
    /// The first of its pair of queries.
    pub timestamps: Option<(wgpu::QuerySet, u32)>,
}

pub(super) enum Command {
    Pass(Pass),
    Transfer(Transfer),
}

impl Pass {
    pub fn encode(
        &self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        output: Option<&wgpu::TextureView>,
    ) {
        match &self.attachments {
            Some(attachments) => self.encode_draws(device, encoder, attachments, output),
            None => self.encode_dispatches(device, encoder),
        }
    }

    fn has_new_pipeline(&self, call: usize) -> bool {
        call == 0 || !Rc::ptr_eq(&self.calls[call - 1].pipeline, &self.calls[call].pipeline)
    }

    /// Those of a call's groups that the call before it has not set, each with its index.
    fn new_groups(&self, call: usize) -> impl Iterator<Item = (u32, &BoundGroup)> {
        let before = call.checked_sub(1).map_or(&[][..], |before| &self.calls[before].groups);
        (0..).zip(&self.calls[call].groups).filter(move |(index, group)| before.get(*index as usize) != Some(group))
    }

    fn encode_dispatches(&self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) {
        let timestamp_writes = self.timestamps.as_ref().map(|(query_set, first)| {
            let (beginning_of_pass_write_index, end_of_pass_write_index) = (Some(*first), Some(first + 1));
            wgpu::ComputePassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index }
        });
        let mut pass =
            encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(self.name), timestamp_writes });
        for (index, call) in self.calls.iter().enumerate() {
            let RawPipeline::Compute(pipeline) = call.pipeline.raw(device) else { continue };
            if self.has_new_pipeline(index) {
                pass.set_pipeline(pipeline);
            }
            self.new_groups(index).for_each(|(at, bound)| pass.set_bind_group(at, &bound.group, &bound.offsets));
            match &call.count {
                Count::Workgroups([x, y, z]) => pass.dispatch_workgroups(*x, *y, *z),
                Count::Indirect(buffer, at) => pass.dispatch_workgroups_indirect(buffer, *at),
                Count::Ranges(..) => {}
            }
        }
    }

    fn encode_draws(
        &self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        Attachments { colors, depth }: &Attachments,
        output: Option<&wgpu::TextureView>,
    ) {
        let timestamp_writes = self.timestamps.as_ref().map(|(query_set, first)| {
            let (beginning_of_pass_write_index, end_of_pass_write_index) = (Some(*first), Some(first + 1));
            wgpu::RenderPassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index }
        });
        let count = colors.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let colors = colors.each_ref().map(|color| {
            let (view, ops) =
                (color.as_ref()?.view.as_ref().or(output)?, color.as_ref()?.operations(wgpu::Color::TRANSPARENT));
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(self.name),
            color_attachments: &colors[..count],
            depth_stencil_attachment: depth.as_ref().and_then(|depth| {
                let (view, depth_ops) = (depth.view.as_ref()?, Some(depth.operations(0.0)));
                Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
            }),
            timestamp_writes,
            ..Default::default()
        });
        for (index, call) in self.calls.iter().enumerate() {
            let RawPipeline::Render(pipeline) = call.pipeline.raw(device) else { continue };
            if self.has_new_pipeline(index) {
                pass.set_pipeline(pipeline);
            }
            self.new_groups(index).for_each(|(at, bound)| pass.set_bind_group(at, &bound.group, &bound.offsets));
            if let Some([vertices, indices]) = &call.mesh {
                pass.set_vertex_buffer(0, vertices.slice(..));
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            }
            match (&call.count, &call.mesh) {
                (Count::Ranges(vertices, instances), None) => pass.draw(vertices.clone(), instances.clone()),
                (Count::Ranges(indices, instances), _) => pass.draw_indexed(indices.clone(), 0, instances.clone()),
                (Count::Indirect(buffer, at), None) => pass.draw_indirect(buffer, *at),
                (Count::Indirect(buffer, at), _) => pass.draw_indexed_indirect(buffer, *at),
                (Count::Workgroups(_), _) => {}
            }
        }
    }
}
