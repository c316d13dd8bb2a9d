//! What a shader's variables are given. The build generates a struct of them for each shader file.

use super::{Buffer, TextureView};

/// A `@group @binding` variable of some shader.
pub(super) struct Variable {
    pub group: u32,
    pub binding: u32,
    pub kind: wgpu::BindingType,
}

/// Has resources for some variables. A pipeline takes those that it uses, from the first that has each.
pub trait Bind<'a> {
    fn resource(&self, variable: u16) -> Option<Resource<'a>>;
}

impl<'a, A: Bind<'a>, B: Bind<'a>> Bind<'a> for (A, B) {
    fn resource(&self, variable: u16) -> Option<Resource<'a>> {
        self.0.resource(variable).or_else(|| self.1.resource(variable))
    }
}

/// Where a record lies that shaders only read: in a buffer, or among those that go with one submission.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub(super) buffer: Option<&'a Buffer>,
    pub(super) offset: u32,
}

impl Slot<'_> {
    /// Bytes from one of a buffer's slots to the next.
    pub const STRIDE: usize = 512;
}

impl Buffer {
    pub fn slot(&self, index: usize) -> Slot<'_> {
        Slot { buffer: Some(self), offset: (index * Slot::STRIDE) as u32 }
    }

    pub fn write_slot<T: bytemuck::Pod>(&self, index: usize, record: T) {
        const { assert!(size_of::<T>() <= Slot::STRIDE) };
        self.write_at(index * Slot::STRIDE, &[record]);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sampler {
    /// Clamped, and for textures that are read at one level: software devices would otherwise filter two.
    Bilinear,
    /// Clamped.
    Trilinear,
    /// Trilinear, with this anisotropy.
    Repeating(u16),
    /// Gives the share of the nearest texels that are no nearer the light than the reference.
    Shadow,
}

#[derive(Clone, Copy)]
pub enum Resource<'a> {
    Buffer(Slot<'a>),
    Texture(&'a TextureView),
    Sampler(Sampler),
}

impl<'a> From<Slot<'a>> for Resource<'a> {
    fn from(slot: Slot<'a>) -> Self {
        Self::Buffer(slot)
    }
}

impl<'a> From<&'a Buffer> for Resource<'a> {
    fn from(buffer: &'a Buffer) -> Self {
        Self::Buffer(buffer.slot(0))
    }
}

impl<'a> From<&'a TextureView> for Resource<'a> {
    fn from(view: &'a TextureView) -> Self {
        Self::Texture(view)
    }
}

impl From<Sampler> for Resource<'_> {
    fn from(sampler: Sampler) -> Self {
        Self::Sampler(sampler)
    }
}
