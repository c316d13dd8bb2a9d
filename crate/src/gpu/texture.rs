//! Textures that are counted while they live and freed when dropped, without waiting for a collector.

use super::Gpu;
use bytemuck::Pod;
use std::cell::OnceCell;
use std::ops::Deref;
use wgpu::{TextureDimension, TextureFormat, TextureUsages, TextureViewDimension};

#[derive(Clone, Copy, PartialEq)]
pub struct TextureSetup {
    pub width: u32,
    pub height: u32,
    /// `Some` makes it an array, even of one.
    pub layers: Option<u32>,
    /// Whether the layers are the slices of a 3D texture.
    pub is_volume: bool,
    pub mips: u32,
    pub format: TextureFormat,
    pub usage: TextureUsages,
}

impl TextureSetup {
    /// The usage of one that a kernel writes, and that may `grow`.
    pub const GROWING: TextureUsages =
        TextureUsages::STORAGE_BINDING.union(TextureUsages::COPY_SRC).union(TextureUsages::COPY_DST);

    /// Half-float colour that a kernel writes.
    pub fn computed(width: u32, height: u32) -> Self {
        let (format, usage) = (TextureFormat::Rgba16Float, TextureUsages::STORAGE_BINDING);
        Self { width, height, layers: None, is_volume: false, mips: 1, format, usage }
    }

    fn dimensions(&self) -> (TextureDimension, TextureViewDimension) {
        match self.layers {
            Some(_) if self.is_volume => (TextureDimension::D3, TextureViewDimension::D3),
            Some(_) => (TextureDimension::D2, TextureViewDimension::D2Array),
            None => (TextureDimension::D2, TextureViewDimension::D2),
        }
    }

    fn size(&self, mip: u32) -> wgpu::Extent3d {
        let Self { width, height, layers, .. } = *self;
        wgpu::Extent3d { width, height, depth_or_array_layers: layers.unwrap_or(1) }
            .mip_level_size(mip, self.dimensions().0)
    }

    fn texel_bytes(&self) -> u32 {
        match self.format {
            TextureFormat::Rgba32Float | TextureFormat::Rgba32Uint => 16,
            TextureFormat::Rgba16Float => 8,
            TextureFormat::R8Unorm | TextureFormat::R8Uint => 1,
            _ => 4,
        }
    }

    fn bytes(&self) -> u64 {
        let texels = |size: wgpu::Extent3d| u64::from(size.width * size.height) * u64::from(size.depth_or_array_layers);
        (0..self.mips).map(|mip| texels(self.size(mip))).sum::<u64>() * u64::from(self.texel_bytes())
    }
}

/// A whole texture, or one of its mip levels.
pub struct TextureView {
    pub(super) raw: wgpu::TextureView,
    /// The texture's. No other resource of the device has had it.
    pub id: u32,
    pub(super) mip: Option<u32>,
}

pub struct Texture {
    pub(super) raw: wgpu::Texture,
    pub setup: TextureSetup,
    view: TextureView,
    mips: Vec<OnceCell<TextureView>>,
    layers: OnceCell<Vec<wgpu::TextureView>>,
    gpu: Gpu,
    /// A host's, or another view of one of ours, is neither counted nor destroyed.
    is_owned: bool,
}

fn view_of(texture: &wgpu::Texture, setup: &TextureSetup, id: u32, mip: Option<u32>) -> TextureView {
    let raw = texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(setup.dimensions().1),
        base_mip_level: mip.unwrap_or(0),
        mip_level_count: mip.map(|_| 1),
        ..Default::default()
    });
    TextureView { raw, id, mip }
}

impl Gpu {
    pub fn texture(&self, label: &str, setup: TextureSetup) -> Texture {
        let raw = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: setup.size(0),
            mip_level_count: setup.mips,
            sample_count: 1,
            dimension: setup.dimensions().0,
            format: setup.format,
            usage: setup.usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        self.live_bytes.update(|live| live + setup.bytes());
        self.wrap(raw, setup, true)
    }

    /// One level of a texture that a host has made on this device.
    pub fn borrow_texture(&self, raw: wgpu::Texture) -> Texture {
        let (format, usage) = (raw.format(), raw.usage());
        let setup = TextureSetup { format, usage, ..TextureSetup::computed(raw.width(), raw.height()) };
        self.wrap(raw, setup, false)
    }

    fn wrap(&self, raw: wgpu::Texture, setup: TextureSetup, is_owned: bool) -> Texture {
        let view = view_of(&raw, &setup, self.shared.bind_groups.new_id(), None);
        Texture {
            raw,
            view,
            setup,
            mips: (0..setup.mips).map(|_| OnceCell::new()).collect(),
            layers: OnceCell::new(),
            gpu: self.clone(),
            is_owned,
        }
    }
}

impl Texture {
    /// The same texels, as an array of one layer. It must not outlive this.
    pub fn as_array(&self) -> Self {
        self.gpu.wrap(self.raw.clone(), TextureSetup { layers: Some(1), ..self.setup }, false)
    }

    /// Gives it more layers, and keeps those that it has. It needs both of the copying usages.
    pub fn grow(&mut self, label: &str, layers: u32) {
        let grown = self.gpu.texture(label, TextureSetup { layers: Some(layers), ..self.setup });
        let mut recorder = self.gpu.record(0);
        recorder.copy_texture(self, &grown, 0);
        recorder.submit();
        *self = grown;
    }

    pub fn write<T: Pod>(&self, texels: &[T]) {
        self.write_mip(0, texels);
    }

    pub fn write_mip<T: Pod>(&self, mip: u32, texels: &[T]) {
        self.gpu.load.check_upload(texels);
        self.write_bytes(mip, bytemuck::cast_slice(texels));
    }

    fn write_bytes(&self, mip_level: u32, bytes: &[u8]) {
        let (raw, size) = (self.raw.clone(), self.setup.size(mip_level));
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(size.width * self.setup.texel_bytes()),
            rows_per_image: Some(size.height),
        };
        let write = move |queue: &wgpu::Queue, bytes: &[u8]| {
            queue.write_texture(wgpu::TexelCopyTextureInfo { mip_level, ..raw.as_image_copy() }, bytes, layout, size)
        };
        self.gpu.upload(bytes, Box::new(write));
    }

    pub fn view(&self) -> &wgpu::TextureView {
        &self.view.raw
    }

    pub fn mip(&self, mip: u32) -> &TextureView {
        self.mips[mip as usize].get_or_init(|| view_of(&self.raw, &self.setup, self.view.id, Some(mip)))
    }

    /// To draw into.
    pub(super) fn layer(&self, layer: u32) -> &wgpu::TextureView {
        let view = |base_array_layer| {
            let (dimension, array_layer_count) = (Some(TextureViewDimension::D2), Some(1));
            self.raw.create_view(&wgpu::TextureViewDescriptor {
                dimension,
                base_array_layer,
                array_layer_count,
                ..Default::default()
            })
        };
        &self.layers.get_or_init(|| (0..self.setup.layers.unwrap_or(1)).map(view).collect())[layer as usize]
    }

    pub(super) fn row_bytes(&self) -> usize {
        (self.setup.width * self.setup.texel_bytes()) as usize
    }
}

impl Deref for Texture {
    type Target = TextureView;

    fn deref(&self) -> &TextureView {
        &self.view
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        let (raw, bytes) = (self.is_owned.then(|| self.raw.clone()), u64::from(self.is_owned) * self.setup.bytes());
        self.gpu.release(self.view.id, bytes, Box::new(move || raw.iter().for_each(wgpu::Texture::destroy)));
    }
}

#[test]
fn a_volume_keeps_its_slices_and_its_mips_shrink_in_depth_too() {
    let gpu = pollster::block_on(Gpu::request()).unwrap();
    let (format, usage) = (TextureFormat::R32Float, TextureUsages::COPY_DST | TextureUsages::COPY_SRC);
    let setup =
        TextureSetup { layers: Some(4), is_volume: true, mips: 2, format, usage, ..TextureSetup::computed(2, 2) };
    let volume = gpu.texture("volume", setup);
    assert_eq!(gpu.live_bytes(), 4 * (16 + 2));
    volume.write(&std::array::from_fn::<f32, 16, _>(|index| index as f32));
    assert_eq!(pollster::block_on(gpu.read_texture::<f32>(&volume, 2)).unwrap(), [8.0, 9.0, 10.0, 11.0]);
}
