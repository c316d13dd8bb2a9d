//! A device's pipelines, each made when first asked for, and either pending or compiled.
//!
//! wgpu has no call that compiles in the background. So a pipeline is asked for twice: first under a label that ends in
//! `#` and a ticket, which `web/ocean/compiling.ts` turns into an asynchronous request, and again once that is done.

use super::backlog::Backlog;
use super::bind_groups::GroupLayout;
use super::pipeline::{Descriptor, RawPipeline};
use super::shaders::VARIABLES;
use super::{Gpu, Variant};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

/// A pipeline is let go once so many others have been asked for since its last use. `island` needs about 70.
const KEPT_PIPELINES: u32 = 256;

pub(super) struct Pipeline {
    pub descriptor: Descriptor,
    features: u32,
    code: Option<Weak<str>>,
    pub groups: Vec<GroupLayout>,
    /// Only until `raw` is made of them, since a module keeps a copy of its source.
    parts: RefCell<Option<(wgpu::ShaderModule, wgpu::PipelineLayout)>>,
    is_compiled: Cell<bool>,
    raw: OnceCell<RawPipeline>,
    /// The next ticket at that time.
    last_use: Cell<u32>,
}

impl Pipeline {
    fn new(gpu: &Gpu, descriptor: Descriptor, variant: &Variant) -> Self {
        let (shader, used) = (descriptor.entry().shader, descriptor.variables());
        // Older browsers allow no gap, so a group that is not used has an empty layout.
        let count = used.iter().map(|&(id, _)| VARIABLES[usize::from(id)].group + 1).max().unwrap_or(0);
        let groups: Vec<_> = (0..count).map(|group| GroupLayout::new(gpu, group, &used)).collect();
        let (label, source) = (Some(shader.name), wgpu::ShaderSource::Wgsl(shader.source(variant).into()));
        let layouts: Vec<_> = groups.iter().map(|group| Some(group.raw())).collect();
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &layouts, immediate_size: 0 };
        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        Self {
            descriptor,
            features: variant.features,
            code: variant.code.as_ref().map(Rc::downgrade),
            parts: Some((module, gpu.device.create_pipeline_layout(&layout))).into(),
            groups,
            is_compiled: Cell::new(true),
            raw: OnceCell::new(),
            last_use: gpu.pipeline_count().into(),
        }
    }

    fn is_for(&self, descriptor: &Descriptor, Variant { features, code }: &Variant) -> bool {
        let is_same_code = |(own, code): (&Weak<str>, &Rc<str>)| {
            own.upgrade().is_some_and(|own| Rc::ptr_eq(&own, code) || own == *code)
        };
        self.features == *features
            && self.descriptor == *descriptor
            && self.code.as_ref().zip(code.as_ref()).is_none_or(is_same_code)
    }

    pub fn is_compiled(&self) -> bool {
        self.is_compiled.get()
    }

    pub fn raw(&self, device: &wgpu::Device) -> &RawPipeline {
        let label = self.descriptor.entry().shader.name;
        self.raw.get_or_init(|| {
            let (module, layout) = self.parts.take().expect("it is made once");
            self.descriptor.create(device, label, &module, &layout)
        })
    }
}

#[derive(Default)]
pub(super) struct PipelineCache {
    known: RefCell<Vec<Rc<Pipeline>>>,
    /// Each with its ticket.
    pending: RefCell<Vec<(u32, Rc<Pipeline>)>>,
    pub stalled: RefCell<Vec<Rc<Backlog>>>,
    requests: Cell<u32>,
    is_in_background: Cell<bool>,
}

impl Gpu {
    pub(super) fn pipeline(&self, descriptor: Descriptor, variant: &Variant) -> Rc<Pipeline> {
        let variant = variant.masked(descriptor.stages().fold(0, |features, (entry, _)| features | entry.features));
        let (cache, shader) = (&self.shared.pipelines, descriptor.entry().shader);
        debug_assert!(shader.is_within(self.volumes.get()), "a page would not have fetched {}", shader.name);
        let mut known = cache.known.borrow_mut();
        if let Some(pipeline) = known.iter().find(|pipeline| pipeline.is_for(&descriptor, &variant)) {
            pipeline.last_use.set(cache.requests.get());
            return pipeline.clone();
        }
        // Edits can make any amount of code, and any mix of features.
        known.retain(|pipeline| {
            let is_recent = cache.requests.get() - pipeline.last_use.get() < KEPT_PIPELINES;
            is_recent && pipeline.code.as_ref().is_none_or(|code| code.strong_count() > 0)
        });
        let pipeline = Rc::new(Pipeline::new(self, descriptor, &variant));
        let ticket = cache.requests.replace(cache.requests.get() + 1);
        if let Some((module, layout)) = pipeline.parts.borrow().as_ref().filter(|_| cache.is_in_background.get()) {
            pipeline.is_compiled.set(false);
            let label = format!("{}#{ticket}", shader.name);
            descriptor.create(&self.device, &label, module, layout);
            cache.pending.borrow_mut().push((ticket, pipeline.clone()));
        }
        known.push(pipeline.clone());
        pipeline
    }

    /// From now on a new pipeline is pending until `compiled` is called with its ticket.
    pub fn compile_in_background(&self) {
        self.shared.pipelines.is_in_background.set(true);
    }

    /// Also submits the work that waited for it.
    pub fn compiled(&self, ticket: u32) {
        let cache = &self.shared.pipelines;
        cache.pending.borrow_mut().retain(|(own, pipeline)| {
            pipeline.is_compiled.set(*own == ticket);
            *own != ticket
        });
        cache.stalled.borrow_mut().retain(|backlog| backlog.catch_up());
        self.drive_callbacks();
    }

    pub fn is_compiling(&self) -> bool {
        !self.shared.pipelines.pending.borrow().is_empty()
    }

    /// Asked for on this device so far, which is also the next ticket.
    pub fn pipeline_count(&self) -> u32 {
        self.shared.pipelines.requests.get()
    }
}
