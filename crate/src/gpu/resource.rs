//! Buffers and textures that are counted while they live and freed when dropped, without waiting for a collector.

use super::Gpu;
use bytemuck::Pod;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

pub struct Buffer {
    pub raw: wgpu::Buffer,
    pub(super) gpu: Gpu,
}

impl Gpu {
    pub fn buffer(&self, label: &str, bytes: usize, usage: BufferUsages) -> Buffer {
        let size = bytes.max(Buffer::LEAST_BYTES).next_multiple_of(16) as u64;
        let usage = if usage.contains(BufferUsages::MAP_READ) { usage } else { usage | BufferUsages::COPY_SRC };
        let descriptor = wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        };
        self.live_bytes.update(|live| live + size);
        Buffer { raw: self.device.create_buffer(&descriptor), gpu: self.clone() }
    }

    pub fn storage(&self, label: &str, bytes: usize) -> Buffer {
        self.buffer(label, bytes, BufferUsages::STORAGE)
    }

    pub fn uniform<T>(&self, label: &str) -> Buffer {
        self.buffer(label, size_of::<T>(), BufferUsages::UNIFORM)
    }

    pub fn buffer_of<T: Pod>(&self, label: &str, contents: &[T], usage: BufferUsages) -> Buffer {
        let buffer = self.buffer(label, size_of_val(contents), usage);
        buffer.write(contents);
        buffer
    }

    pub fn texture(&self, label: &str, setup: TextureSetup) -> Texture {
        let raw = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d {
                width: setup.width,
                height: setup.height,
                depth_or_array_layers: setup.layers.unwrap_or(1),
            },
            mip_level_count: setup.mips,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: setup.format,
            usage: setup.usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        self.live_bytes.update(|live| live + setup.bytes());
        let view =
            raw.create_view(&wgpu::TextureViewDescriptor { dimension: Some(setup.dimension()), ..Default::default() });
        Texture { raw, view, setup, gpu: self.clone() }
    }
}

impl Buffer {
    pub(super) const LEAST_BYTES: usize = 256;

    pub fn bytes(&self) -> usize {
        self.raw.size() as usize
    }

    pub fn write<T: Pod>(&self, contents: &[T]) {
        self.write_at(0, contents);
    }

    pub fn write_at<T: Pod>(&self, byte_offset: usize, contents: &[T]) {
        if !contents.is_empty() {
            self.gpu.load.check_upload(contents);
            self.gpu.queue.write_buffer(&self.raw, byte_offset as u64, bytemuck::cast_slice(contents));
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.gpu.live_bytes.update(|live| live - self.raw.size());
        self.raw.destroy();
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct TextureSetup {
    pub width: u32,
    pub height: u32,
    /// `Some` makes it an array, even of one.
    pub layers: Option<u32>,
    pub mips: u32,
    pub format: TextureFormat,
    pub usage: TextureUsages,
}

impl TextureSetup {
    /// Half-float colour that a kernel writes.
    pub fn computed(width: u32, height: u32) -> Self {
        let (format, usage) = (TextureFormat::Rgba16Float, TextureUsages::STORAGE_BINDING);
        Self { width, height, layers: None, mips: 1, format, usage }
    }

    pub(super) fn dimension(&self) -> wgpu::TextureViewDimension {
        if self.layers.is_some() { wgpu::TextureViewDimension::D2Array } else { wgpu::TextureViewDimension::D2 }
    }

    fn texel_bytes(&self) -> u32 {
        match self.format {
            TextureFormat::Rgba32Float | TextureFormat::Rgba32Uint => 16,
            TextureFormat::Rgba16Float => 8,
            TextureFormat::R8Unorm => 1,
            _ => 4,
        }
    }

    fn bytes(&self) -> u64 {
        let texels: u64 = (0..self.mips).map(|mip| u64::from(self.width >> mip) * u64::from(self.height >> mip)).sum();
        texels * u64::from(self.layers.unwrap_or(1) * self.texel_bytes())
    }
}

pub struct Texture {
    pub raw: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub setup: TextureSetup,
    gpu: Gpu,
}

impl Texture {
    pub fn write<T: Pod>(&self, texels: &[T]) {
        self.write_mip(0, texels);
    }

    pub fn write_mip<T: Pod>(&self, mip_level: u32, texels: &[T]) {
        let size = self.raw.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(size.width * self.setup.texel_bytes()),
            rows_per_image: Some(size.height),
        };
        let level = wgpu::TexelCopyTextureInfo { mip_level, ..self.raw.as_image_copy() };
        self.gpu.load.check_upload(texels);
        self.gpu.queue.write_texture(level, bytemuck::cast_slice(texels), layout, size);
    }

    pub(super) fn mip_view(&self, mip: u32) -> wgpu::TextureView {
        self.raw.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(self.setup.dimension()),
            base_mip_level: mip,
            mip_level_count: Some(1),
            ..Default::default()
        })
    }

    pub(super) fn row_bytes(&self) -> usize {
        (self.setup.width * self.setup.texel_bytes()) as usize
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.gpu.live_bytes.update(|live| live - self.setup.bytes());
        self.raw.destroy();
    }
}
