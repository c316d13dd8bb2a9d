//! Bind groups whose layout follows from the resources in them.

use super::{Buffer, Gpu, Splice, Texture};
use wgpu::{BindingResource, BindingType, BufferBindingType, ShaderStages, TextureFormat, TextureSampleType};

/// One entry of a group; its binding number is its place in the list.
#[derive(Clone, Copy)]
pub enum Bind<'a> {
    Uniform(&'a Buffer),
    /// One of the uniform records that lie `Bindings::STRIDE` apart in the buffer, chosen when the group is set.
    UniformSlot(&'a Buffer),
    /// The same, read as storage.
    ReadSlot(&'a Buffer),
    Read(&'a Buffer),
    Write(&'a Buffer),
    Texture(&'a Texture),
    /// One that only some stages read. Each stage may be given 16, and the water's draw has more in all.
    TextureFor(&'a Texture, ShaderStages),
    TextureMip(&'a Texture, u32),
    /// A mip level that a kernel writes.
    Image(&'a Texture, u32),
    Sampler(&'a wgpu::Sampler),
    ShadowSampler(&'a wgpu::Sampler),
}

pub struct Bindings {
    pub(super) layout: wgpu::BindGroupLayout,
    /// What the layout was made from.
    pub(super) kinds: Vec<wgpu::BindGroupLayoutEntry>,
    pub(super) group: wgpu::BindGroup,
    pub(super) has_slot: bool,
    pub splice: Option<Splice>,
}

impl Bindings {
    pub const STRIDE: usize = 512;
}

impl Bind<'_> {
    fn layout(&self, binding: u32) -> wgpu::BindGroupLayoutEntry {
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let ty = match *self {
            Bind::Uniform(_) => buffer(BufferBindingType::Uniform, false),
            Bind::UniformSlot(_) => buffer(BufferBindingType::Uniform, true),
            Bind::ReadSlot(_) => buffer(BufferBindingType::Storage { read_only: true }, true),
            Bind::Read(_) => buffer(BufferBindingType::Storage { read_only: true }, false),
            Bind::Write(_) => buffer(BufferBindingType::Storage { read_only: false }, false),
            Bind::Texture(texture) | Bind::TextureFor(texture, _) | Bind::TextureMip(texture, _) => {
                BindingType::Texture {
                    sample_type: match texture.setup.format {
                        TextureFormat::Depth32Float => TextureSampleType::Depth,
                        TextureFormat::Rgba32Uint => TextureSampleType::Uint,
                        TextureFormat::R32Float | TextureFormat::Rgba32Float => {
                            TextureSampleType::Float { filterable: false }
                        }
                        _ => TextureSampleType::Float { filterable: true },
                    },
                    view_dimension: texture.setup.dimension(),
                    multisampled: false,
                }
            }
            Bind::Image(texture, _) => BindingType::StorageTexture {
                access: wgpu::StorageTextureAccess::WriteOnly,
                format: texture.setup.format,
                view_dimension: texture.setup.dimension(),
            },
            Bind::Sampler(_) => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Bind::ShadowSampler(_) => BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        };
        let visibility = match self {
            Bind::Write(_) | Bind::Image(..) => ShaderStages::COMPUTE,
            Bind::TextureFor(_, stages) => *stages,
            _ => ShaderStages::COMPUTE | ShaderStages::VERTEX_FRAGMENT,
        };
        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
    }
}

impl Gpu {
    pub fn bindings(&self, binds: &[Bind]) -> Bindings {
        let kinds: Vec<_> = (0..).zip(binds).map(|(binding, bind)| bind.layout(binding)).collect();
        let layout =
            self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &kinds });
        let mip_view = |bind: &Bind| match *bind {
            Bind::TextureMip(texture, mip) | Bind::Image(texture, mip) => Some(texture.mip_view(mip)),
            _ => None,
        };
        let mip_views: Vec<_> = binds.iter().map(mip_view).collect();
        let mut entries = Vec::new();
        for (binding, (bind, mip_view)) in (0..).zip(binds.iter().zip(&mip_views)) {
            let resource = match *bind {
                Bind::Uniform(buffer) | Bind::Read(buffer) | Bind::Write(buffer) => buffer.raw.as_entire_binding(),
                Bind::UniformSlot(buffer) | Bind::ReadSlot(buffer) => BindingResource::Buffer(wgpu::BufferBinding {
                    buffer: &buffer.raw,
                    offset: 0,
                    size: wgpu::BufferSize::new(Bindings::STRIDE as u64),
                }),
                Bind::Texture(texture)
                | Bind::TextureFor(texture, _)
                | Bind::TextureMip(texture, _)
                | Bind::Image(texture, _) => BindingResource::TextureView(mip_view.as_ref().unwrap_or(&texture.view)),
                Bind::Sampler(sampler) | Bind::ShadowSampler(sampler) => BindingResource::Sampler(sampler),
            };
            entries.push(wgpu::BindGroupEntry { binding, resource });
        }
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });
        Bindings {
            layout,
            kinds,
            group,
            splice: None,
            has_slot: binds.iter().any(|bind| matches!(bind, Bind::UniformSlot(_) | Bind::ReadSlot(_))),
        }
    }

    /// A buffer of `count` slots for `Bind::UniformSlot` or `Bind::ReadSlot`.
    pub fn uniform_slots(&self, label: &str, count: usize) -> Buffer {
        self.buffer(label, count.max(1) * Bindings::STRIDE, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE)
    }
}

impl Buffer {
    pub fn write_slot<T: bytemuck::Pod>(&self, slot: usize, record: T) {
        const { assert!(size_of::<T>() <= Bindings::STRIDE) };
        self.write_at(slot * Bindings::STRIDE, &[record]);
    }
}
