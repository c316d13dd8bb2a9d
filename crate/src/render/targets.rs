//! The textures that a frame is drawn into.

use super::HDR;
use crate::gpu::{Bind, Bindings, Gpu, Texture, TextureSetup};
use glam::UVec2;
use wgpu::TextureUsages;

pub struct Targets {
    pub size: UVec2,
    pub color: Texture,
    pub depth: Texture,
    /// The solids alone, for the water to refract. One texel in a scene that has none.
    pub backdrop: Texture,
    pub has_backdrop: bool,
    pub post_bindings: Bindings,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2, has_backdrop: bool) -> Self {
        let texture = |label, size: UVec2, format, usage| {
            gpu.texture(label, TextureSetup { format, usage, ..TextureSetup::computed(size.x, size.y) })
        };
        let color = texture("picture", size, HDR, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        let depth = texture("depth", size, wgpu::TextureFormat::Depth32Float, TextureUsages::RENDER_ATTACHMENT);
        let backdrop = texture("backdrop", if has_backdrop { size } else { UVec2::ONE }, HDR, TextureUsages::COPY_DST);
        let post_bindings = gpu.bindings(&[Bind::Texture(&color)]);
        Self { size, color, depth, backdrop, has_backdrop, post_bindings }
    }
}
