//! Fills the smaller levels of an array texture from its largest.

use super::{Bind, Bindings, ComputePass, Gpu, Kernel, Texture, TextureSetup};

/// A square array texture, with what it takes to keep its mip levels up to date.
pub struct MipChain {
    pub texture: Texture,
    levels: Vec<Bindings>,
}

impl MipChain {
    pub fn new(gpu: &Gpu, label: &str, size: u32, layers: u32, mips: u32, format: wgpu::TextureFormat) -> Self {
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_SRC;
        let texture = gpu.texture(
            label,
            TextureSetup { layers: Some(layers), mips, format, usage, ..TextureSetup::computed(size, size) },
        );
        let sampler = gpu.bilinear_sampler();
        let level = |mip| {
            gpu.bindings(&[Bind::TextureMip(&texture, mip - 1), Bind::Sampler(&sampler), Bind::Image(&texture, mip)])
        };
        Self { levels: (1..mips).map(level).collect(), texture }
    }

    /// The kernel that `reduce` takes for half floats.
    pub fn kernel() -> Kernel {
        Kernel::new(shader!("gpu/mips"), "halve")
    }

    /// The same for `Rgba8Unorm`.
    pub fn byte_kernel() -> Kernel {
        Kernel::new(shader!("gpu/mips"), "halve_bytes")
    }

    /// Updates the first `layers` layers.
    pub fn reduce(&self, pass: &mut ComputePass, kernel: &Kernel, layers: u32) {
        for (mip, bindings) in (1..).zip(&self.levels) {
            let size = self.texture.setup.width >> mip;
            pass.run_grid(kernel, &[bindings], [size, size, layers]);
        }
    }
}
