//! Describes pipelines. A kernel is its entry point; the formats that a render pipeline draws to come from its pass.

use super::Entry;
use wgpu::{ShaderStages, TextureFormat};

/// Depth is reversed: 1 at the near plane and 0 at infinity.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Ignore,
    Test,
    Write,
}

/// Of the first colour target. The others are replaced.
#[derive(Clone, Copy, PartialEq)]
pub enum Blend {
    Replace,
    /// Premultiplied colour over what is there, leaving its alpha alone.
    Over,
    Add,
}

#[derive(Clone, Copy, PartialEq)]
pub struct RenderPipeline {
    pub vertex: &'static Entry,
    /// Of the same shader. `None` draws depth alone.
    pub fragment: Option<&'static Entry>,
    /// Number of vec4f attributes in a vertex buffer; 0 for no buffer.
    pub attributes: u32,
    pub depth: Depth,
    pub blend: Blend,
    pub cull: Option<wgpu::Face>,
}

impl RenderPipeline {
    /// With no vertex buffer, depth or culling.
    pub const fn flat(vertex: &'static Entry, fragment: &'static Entry) -> Self {
        Self {
            vertex,
            fragment: Some(fragment),
            attributes: 0,
            depth: Depth::Ignore,
            blend: Blend::Replace,
            cull: None,
        }
    }

    /// Opaque triangles that face the eye.
    pub const fn solid(vertex: &'static Entry, fragment: &'static Entry, attributes: u32) -> Self {
        Self { attributes, depth: Depth::Write, cull: Some(wgpu::Face::Back), ..Self::flat(vertex, fragment) }
    }
}

/// A pass's colour targets, by location, and whether it has depth.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Formats {
    pub colors: [Option<TextureFormat>; 3],
    pub has_depth: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Descriptor {
    Compute(&'static Entry),
    Render(RenderPipeline, Formats),
}

pub(super) enum RawPipeline {
    Compute(wgpu::ComputePipeline),
    Render(wgpu::RenderPipeline),
}

impl Descriptor {
    /// The kernel, or the vertex stage.
    pub fn entry(&self) -> &'static Entry {
        match self {
            Self::Compute(entry) => entry,
            Self::Render(pipeline, _) => pipeline.vertex,
        }
    }

    pub fn stages(&self) -> impl Iterator<Item = (&'static Entry, ShaderStages)> + use<> {
        let (first, fragment) = match self {
            Self::Compute(_) => (ShaderStages::COMPUTE, None),
            Self::Render(pipeline, _) => (ShaderStages::VERTEX, pipeline.fragment),
        };
        std::iter::once((self.entry(), first)).chain(fragment.map(|entry| (entry, ShaderStages::FRAGMENT)))
    }

    /// Each variable once, with the stages that use it.
    pub fn variables(&self) -> Vec<(u16, ShaderStages)> {
        let mut used: Vec<(u16, ShaderStages)> = Vec::new();
        for (entry, stage) in self.stages() {
            for &variable in entry.variables {
                match used.iter_mut().find(|(known, _)| *known == variable) {
                    Some((_, stages)) => *stages |= stage,
                    None => used.push((variable, stage)),
                }
            }
        }
        used
    }

    pub fn create(
        &self,
        device: &wgpu::Device,
        label: &str,
        module: &wgpu::ShaderModule,
        layout: &wgpu::PipelineLayout,
    ) -> RawPipeline {
        let (label, layout, entry_point) = (Some(label), Some(layout), Some(self.entry().name));
        let Self::Render(pipeline, formats) = self else {
            let compilation_options = Default::default();
            let descriptor = wgpu::ComputePipelineDescriptor {
                label,
                layout,
                module,
                entry_point,
                compilation_options,
                cache: None,
            };
            return RawPipeline::Compute(device.create_compute_pipeline(&descriptor));
        };
        let attribute = |shader_location| wgpu::VertexAttribute {
            format: wgpu::VertexFormat::Float32x4,
            offset: 16 * u64::from(shader_location),
            shader_location,
        };
        let attributes: Vec<_> = (0..pipeline.attributes).map(attribute).collect();
        let buffers = [Some(wgpu::VertexBufferLayout {
            array_stride: 16 * u64::from(pipeline.attributes),
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &attributes,
        })];
        let targets = color_targets(pipeline, formats);
        RawPipeline::Render(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout,
            vertex: wgpu::VertexState {
                module,
                entry_point,
                compilation_options: Default::default(),
                buffers: if attributes.is_empty() { &[] } else { &buffers },
            },
            primitive: wgpu::PrimitiveState { cull_mode: pipeline.cull, ..Default::default() },
            depth_stencil: formats.has_depth.then(|| wgpu::DepthStencilState {
                format: TextureFormat::Depth32Float,
                depth_write_enabled: Some(pipeline.depth == Depth::Write),
                depth_compare: Some(match pipeline.depth {
                    Depth::Ignore => wgpu::CompareFunction::Always,
                    _ => wgpu::CompareFunction::GreaterEqual,
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: pipeline.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry.name),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        }))
    }
}

/// A target that the fragment stage has no output for is left as it is.
fn color_targets(pipeline: &RenderPipeline, formats: &Formats) -> Vec<Option<wgpu::ColorTargetState>> {
    let count = formats.colors.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let target = |location: usize| {
        let sum = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
        let (blend, write_mask) = match (pipeline.blend, location) {
            _ if pipeline.fragment?.outputs >> location & 1 == 0 => (None, wgpu::ColorWrites::empty()),
            (Blend::Add, 0) => (Some(wgpu::BlendState { color: sum, alpha: sum }), wgpu::ColorWrites::ALL),
            (Blend::Over, 0) => (Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), wgpu::ColorWrites::COLOR),
            _ => (None, wgpu::ColorWrites::ALL),
        };
        Some(wgpu::ColorTargetState { format: formats.colors[location]?, blend, write_mask })
    };
    (0..count).map(target).collect()
}
