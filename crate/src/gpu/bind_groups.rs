//! Bind groups, kept by the ids of their resources until one of those is dropped. Nobody has to invalidate one.

use super::shaders::VARIABLES;
use super::{Bind, Gpu, Resource, Sampler};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wgpu::{BindingResource, BindingType, ShaderStages};

/// Each resource's id, and the offset in it unless that is dynamic.
type Key = Vec<(u32, u32)>;

struct Layout {
    entries: Vec<wgpu::BindGroupLayoutEntry>,
    raw: wgpu::BindGroupLayout,
    groups: RefCell<Vec<(Key, wgpu::BindGroup)>>,
}

/// The variables that one pipeline uses in one group, in the order of their bindings.
pub(super) struct GroupLayout {
    variables: Vec<u16>,
    layout: Rc<Layout>,
}

#[derive(PartialEq)]
pub(super) struct BoundGroup {
    pub group: wgpu::BindGroup,
    pub offsets: Vec<u32>,
}

/// A device's own.
#[derive(Default)]
pub(super) struct BindGroups {
    last_id: Cell<u32>,
    layouts: RefCell<Vec<Rc<Layout>>>,
    samplers: RefCell<Vec<(Sampler, u32, wgpu::Sampler)>>,
}

impl BindGroups {
    pub fn new_id(&self) -> u32 {
        self.last_id.update(|id| id.wrapping_add(1));
        self.last_id.get()
    }

    pub fn forget(&self, id: u32) {
        for layout in self.layouts.borrow().iter() {
            layout.groups.borrow_mut().retain(|(key, _)| key.iter().all(|(used, _)| *used != id));
        }
    }
}

impl GroupLayout {
    /// `used` has each variable of the pipeline once, with the stages that use it.
    pub fn new(gpu: &Gpu, group: u32, used: &[(u16, ShaderStages)]) -> Self {
        let (mut variables, mut entries) = (Vec::new(), Vec::<wgpu::BindGroupLayoutEntry>::new());
        for &(id, visibility) in used {
            let variable = &VARIABLES[usize::from(id)];
            if variable.group == group {
                let (binding, ty) = (variable.binding, variable.kind);
                let at = entries.partition_point(|entry| entry.binding < binding);
                entries.insert(at, wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
                variables.insert(at, id);
            }
        }
        let mut layouts = gpu.shared.bind_groups.layouts.borrow_mut();
        let layout = layouts.iter().find(|layout| layout.entries == entries).cloned().unwrap_or_else(|| {
            let descriptor = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
            let raw = gpu.device.create_bind_group_layout(&descriptor);
            let layout = Rc::new(Layout { entries, raw, groups: RefCell::default() });
            layouts.push(layout.clone());
            layout
        });
        Self { variables, layout }
    }

    pub fn raw(&self) -> &wgpu::BindGroupLayout {
        &self.layout.raw
    }

    /// `user` is the entry point, for the message of a panic.
    pub fn bind(&self, gpu: &Gpu, bindings: &dyn Bind, user: &str) -> BoundGroup {
        let Layout { entries, raw, groups } = &*self.layout;
        let (mut key, mut offsets, mut resources) = (Key::new(), Vec::new(), Vec::new());
        for (&id, entry) in self.variables.iter().zip(entries) {
            let Some(resource) = bindings.resource(id) else {
                panic!("{user} has nothing for binding {} of group {}", entry.binding, VARIABLES[usize::from(id)].group)
            };
            key.push(match resource {
                Resource::Buffer(slot) => {
                    let is_dynamic = matches!(entry.ty, BindingType::Buffer { has_dynamic_offset: true, .. });
                    offsets.extend(is_dynamic.then_some(slot.offset));
                    (
                        slot.buffer.map_or_else(|| gpu.uniforms().0, |buffer| buffer.id),
                        if is_dynamic { 0 } else { slot.offset },
                    )
                }
                Resource::Texture(view) => (view.id, view.mip.map_or(0, |mip| mip + 1)),
                Resource::Sampler(sampler) => (gpu.sampler(sampler), 0),
            });
            resources.push(resource);
        }
        let known = groups.borrow().iter().find(|(known, _)| *known == key).map(|(_, group)| group.clone());
        let group = known.unwrap_or_else(|| {
            let group = create(gpu, raw, entries, &resources, &key);
            groups.borrow_mut().push((key, group.clone()));
            group
        });
        BoundGroup { group, offsets }
    }
}

fn create(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    entries: &[wgpu::BindGroupLayoutEntry],
    resources: &[Resource],
    key: &Key,
) -> wgpu::BindGroup {
    let (samplers, mut bound) = (gpu.shared.bind_groups.samplers.borrow(), Vec::new());
    for ((entry, resource), &(id, offset)) in entries.iter().zip(resources).zip(key) {
        let resource = match resource {
            Resource::Buffer(slot) => BindingResource::Buffer(wgpu::BufferBinding {
                buffer: slot.buffer.map_or_else(|| &gpu.uniforms().1, |buffer| &buffer.raw),
                offset: offset.into(),
                size: if let BindingType::Buffer { min_binding_size, .. } = entry.ty { min_binding_size } else { None },
            }),
            Resource::Texture(view) => BindingResource::TextureView(&view.raw),
            Resource::Sampler(_) => {
                BindingResource::Sampler(&samplers.iter().find(|known| known.1 == id).expect("it has an id").2)
            }
        };
        bound.push(wgpu::BindGroupEntry { binding: entry.binding, resource });
    }
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &bound })
}

impl Gpu {
    /// Makes it if need be, and returns its id.
    fn sampler(&self, sampler: Sampler) -> u32 {
        let mut samplers = self.shared.bind_groups.samplers.borrow_mut();
        if let Some((_, id, _)) = samplers.iter().find(|(known, ..)| *known == sampler) {
            return *id;
        }
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        let mut descriptor = wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() };
        match sampler {
            Sampler::Bilinear => {}
            Sampler::Shadow => descriptor.compare = Some(wgpu::CompareFunction::GreaterEqual),
            Sampler::Trilinear => descriptor.mipmap_filter = wgpu::MipmapFilterMode::Linear,
            Sampler::Repeating(anisotropy) => {
                // lavapipe's anisotropic filter visits every texel under a pixel, which at the horizon takes minutes.
                #[cfg(not(target_arch = "wasm32"))]
                let anisotropy = if self.adapter.get_info().name.contains("llvmpipe") { 1 } else { anisotropy };
                let repeat = wgpu::AddressMode::Repeat;
                (descriptor.address_mode_u, descriptor.address_mode_v, descriptor.address_mode_w) =
                    (repeat, repeat, repeat);
                (descriptor.mipmap_filter, descriptor.anisotropy_clamp) = (wgpu::MipmapFilterMode::Linear, anisotropy);
            }
        }
        let id = self.shared.bind_groups.new_id();
        samplers.push((sampler, id, self.device.create_sampler(&descriptor)));
        id
    }
}
