//! Fills the smaller levels of a square array texture from its largest.

use super::shaders::gpu::mips;
use super::{ComputePass, Entry, Sampler, Texture};

/// Updates the first `layers` layers, with the kernel of `gpu/mips.wesl` that suits what the texture holds.
pub fn reduce_mips(pass: &mut ComputePass, kernel: &'static Entry, texture: &Texture, layers: u32) {
    for mip in 1..texture.setup.mips {
        let (larger, smaller, size) = (texture.mip(mip - 1), texture.mip(mip), texture.setup.width >> mip);
        let bindings = mips::Bindings { larger, bilinear: Sampler::Bilinear, smaller, smaller_bytes: smaller };
        pass.run(kernel, &bindings, [size, size, layers]);
    }
}
