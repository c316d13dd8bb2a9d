//! Pipelines that are built when first used, so that a scene compiles only the shaders it needs.
//!
//! Each is specialised by a set of features: the shaders' `FEATURES` constant, whose bits `constants.wesl` names.

use super::prune::specialised;
use super::{Bindings, Gpu, Shader, Splice};
use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};

/// Some pixels take derivatives inside a branch. WebKit takes this only as a directive, and not on a function.
const FREE_DERIVATIVES: &str = "diagnostic(off,derivative_uniformity);\n";

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Compute(&'static str),
    Paint(PainterSetup),
}

/// All that decides a pipeline with no WGSL made at run time.
#[derive(PartialEq)]
struct Recipe {
    features: u32,
    purpose: Purpose,
    layouts: Vec<Vec<wgpu::BindGroupLayoutEntry>>,
    shader: Shader,
}

/// A device's pipelines of that kind, so that a second engine on it compiles nothing again. One that has only been
/// rehearsed is there as its `Parts`.
#[derive(Default)]
pub(super) struct Shared {
    known: RefCell<Vec<(Recipe, Box<dyn Any>)>>,
    pub(super) is_rehearsal: Cell<bool>,
}

impl Shared {
    fn find<Kept: Clone + 'static>(&self, recipe: Option<&Recipe>) -> Option<Kept> {
        self.known.borrow().iter().find(|(known, _)| Some(known) == recipe)?.1.downcast_ref().cloned()
    }

    fn keep(&self, recipe: Option<Recipe>, kept: Box<dyn Any>) {
        let mut known = self.known.borrow_mut();
        known.retain(|(known, _)| Some(known) != recipe.as_ref());
        known.extend(recipe.zip(Some(kept)));
    }
}

struct Variants<Pipeline> {
    shader: Shader,
    source: OnceCell<String>,
    purpose: Purpose,
    /// WGSL made at run time, which the shader refers to.
    joined: String,
    /// The features that matter to this pipeline; others must not cause a rebuild.
    mask: u32,
    built: RefCell<Vec<(u32, Option<Splice>, Pipeline)>>,
}

/// What both kinds of pipeline are built from.
#[derive(Clone)]
struct Parts {
    label: Option<&'static str>,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

impl Parts {
    fn new(gpu: &Gpu, name: &'static str, wgsl: &str, groups: &[&Bindings]) -> Self {
        let (label, source) = (Some(name), wgpu::ShaderSource::Wgsl(wgsl.into()));
        let layouts: Vec<_> = groups.iter().map(|group| Some(&group.layout)).collect();
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &layouts, immediate_size: 0 };
        Self {
            label,
            module: gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
            layout: gpu.device.create_pipeline_layout(&layout),
        }
    }
}

impl<Pipeline: Clone + 'static> Variants<Pipeline> {
    fn new(shader: Shader, purpose: Purpose, mask: u32) -> Self {
        Self { shader, source: OnceCell::new(), purpose, joined: String::new(), mask, built: RefCell::default() }
    }

    /// `None` in a rehearsal, unless it has been built before.
    fn get(
        &self,
        gpu: &Gpu,
        features: u32,
        groups: &[&Bindings],
        build: impl FnOnce(&Parts) -> Pipeline,
    ) -> Option<Pipeline> {
        let (features, mut built) = (features & self.mask, self.built.borrow_mut());
        let wgsl = self.source.get_or_init(|| self.shader.source());
        let splice = Splice::among(groups, features, wgsl);
        // Edits can make any number of splices, so only the present one's pipelines are kept.
        built.retain(|(_, built_with, _)| built_with.is_none() || built_with.as_ref() == splice);
        if let Some((.., pipeline)) = built.iter().find(|(built_for, ..)| *built_for == features) {
            return Some(pipeline.clone());
        }
        let recipe = (splice.is_none() && self.joined.is_empty()).then(|| {
            let layouts = groups.iter().map(|group| group.kinds.clone()).collect();
            Recipe { features, purpose: self.purpose, layouts, shader: self.shader }
        });
        let shared = &gpu.pipelines;
        if let Some(pipeline) = shared.find::<Pipeline>(recipe.as_ref()) {
            built.push((features, None, pipeline.clone()));
            return Some(pipeline);
        }
        let rehearsed = shared.find::<Parts>(recipe.as_ref());
        if shared.is_rehearsal.get() && (recipe.is_none() || rehearsed.is_some()) {
            return None;
        }
        let parts = rehearsed.unwrap_or_else(|| {
            let whole =
                Splice::applied(splice, &[FREE_DERIVATIVES, &self.joined, &specialised(wgsl, features)].concat());
            Parts::new(gpu, self.shader.name, &whole, groups)
        });
        if shared.is_rehearsal.get() {
            // By this label `web/ocean/compiling.ts` knows to compile it in the background.
            build(&Parts { label: Some("rehearsal"), ..parts.clone() });
            shared.keep(recipe, Box::new(parts));
            return None;
        }
        let pipeline = build(&parts);
        gpu.pipelines_built.update(|count| count + 1);
        shared.keep(recipe, Box::new(pipeline.clone()));
        built.push((features, splice.cloned(), pipeline.clone()));
        Some(pipeline)
    }
}

/// A compute entry point.
pub struct Kernel {
    entry: &'static str,
    variants: Variants<wgpu::ComputePipeline>,
}

impl Kernel {
    pub fn new(shader: Shader, entry: &'static str) -> Self {
        Self::specialised(shader, entry, 0)
    }

    pub fn specialised(shader: Shader, entry: &'static str, mask: u32) -> Self {
        Self { entry, variants: Variants::new(shader, Purpose::Compute(entry), mask) }
    }

    pub fn joined(shader: Shader, entry: &'static str, mask: u32, wgsl: &str) -> Self {
        let mut kernel = Self::specialised(shader, entry, mask);
        kernel.variants.joined = wgsl.into();
        kernel
    }

    pub(super) fn pipeline(&self, gpu: &Gpu, features: u32, groups: &[&Bindings]) -> Option<wgpu::ComputePipeline> {
        self.variants.get(gpu, features, groups, |parts| {
            gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: parts.label,
                layout: Some(&parts.layout),
                module: &parts.module,
                entry_point: Some(self.entry),
                compilation_options: Default::default(),
                cache: None,
            })
        })
    }
}

/// Depth is reversed: 1 at the near plane and 0 at infinity.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    None,
    Test,
    Write,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Blend {
    Replace,
    /// Premultiplied colour over what is there, leaving its alpha alone.
    Over,
    Add,
}

#[derive(Clone, Copy, PartialEq)]
pub struct PainterSetup {
    pub vertex: &'static str,
    /// Entry point and target format; `None` draws depth alone, and so does a depth format.
    pub fragment: Option<(&'static str, wgpu::TextureFormat)>,
    /// Number of vec4f attributes in a vertex buffer; 0 for no buffer.
    pub attributes: u32,
    pub depth: Depth,
    pub blend: Blend,
    pub cull: Option<wgpu::Face>,
    pub features: u32,
}

impl PainterSetup {
    /// One triangle over the whole target.
    pub fn full_screen(vertex: &'static str, fragment: &'static str, format: wgpu::TextureFormat) -> Self {
        let fragment = Some((fragment, format));
        Self { vertex, fragment, attributes: 0, depth: Depth::None, blend: Blend::Replace, cull: None, features: 0 }
    }

    /// Opaque triangles that face the eye.
    pub fn solid(vertex: &'static str, fragment: &'static str, format: wgpu::TextureFormat, attributes: u32) -> Self {
        Self {
            attributes,
            depth: Depth::Write,
            cull: Some(wgpu::Face::Back),
            ..Self::full_screen(vertex, fragment, format)
        }
    }
}

/// A vertex and a fragment entry point, with their fixed state.
pub struct Painter {
    setup: PainterSetup,
    variants: Variants<wgpu::RenderPipeline>,
}

impl Painter {
    pub fn new(shader: Shader, setup: PainterSetup) -> Self {
        Self { setup, variants: Variants::new(shader, Purpose::Paint(setup), setup.features) }
    }

    pub(super) fn pipeline(&self, gpu: &Gpu, features: u32, groups: &[&Bindings]) -> Option<wgpu::RenderPipeline> {
        self.variants.get(gpu, features, groups, |parts| self.build(gpu, parts))
    }

    fn build(&self, gpu: &Gpu, parts: &Parts) -> wgpu::RenderPipeline {
        let setup = &self.setup;
        let attribute = |shader_location| wgpu::VertexAttribute {
            format: wgpu::VertexFormat::Float32x4,
            offset: 16 * u64::from(shader_location),
            shader_location,
        };
        let attributes: Vec<_> = (0..setup.attributes).map(attribute).collect();
        let buffers = [Some(wgpu::VertexBufferLayout {
            array_stride: 16 * u64::from(setup.attributes),
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &attributes,
        })];
        let (blend, write_mask) = match setup.blend {
            Blend::Replace => (None, wgpu::ColorWrites::ALL),
            Blend::Add => {
                let sum = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
                (Some(wgpu::BlendState { color: sum, alpha: sum }), wgpu::ColorWrites::ALL)
            }
            Blend::Over => (Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), wgpu::ColorWrites::COLOR),
        };
        let color = setup.fragment.filter(|(_, format)| format.has_color_aspect());
        let targets = [color.map(|(_, format)| wgpu::ColorTargetState { format, blend, write_mask })];
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: parts.label,
            layout: Some(&parts.layout),
            vertex: wgpu::VertexState {
                module: &parts.module,
                entry_point: Some(setup.vertex),
                compilation_options: Default::default(),
                buffers: if attributes.is_empty() { &[] } else { &buffers },
            },
            primitive: wgpu::PrimitiveState { cull_mode: setup.cull, ..Default::default() },
            depth_stencil: (setup.depth != Depth::None).then(|| wgpu::DepthStencilState {
                format: wgpu::TextureFormat::Depth32Float,
                depth_write_enabled: Some(setup.depth == Depth::Write),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: setup.fragment.map(|(entry, _)| wgpu::FragmentState {
                module: &parts.module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: if color.is_some() { &targets } else { &[] },
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
