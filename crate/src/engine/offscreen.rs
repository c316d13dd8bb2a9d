//! Draws without a canvas, for tests, pictures and native benchmarks.

use super::Engine;
use crate::gpu::{Reading, TextureSetup};
use glam::UVec2;

impl Engine {
    /// The format to make an engine with for `snapshot`.
    pub const SNAPSHOT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// One frame as sRGB pixels, row after row.
    pub fn snapshot(&mut self, size: UVec2) -> Reading<Vec<[u8; 4]>> {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let setup = TextureSetup { format: Self::SNAPSHOT_FORMAT, usage, ..TextureSetup::computed(size.x, size.y) };
        let picture = self.gpu.texture("snapshot", setup);
        self.draw(&picture.view, size);
        self.gpu.read_texture(&picture, 0)
    }

    /// The last frame before it was tone mapped, which would hide a NaN, as the bits of half floats.
    pub fn last_light(&self) -> Reading<Vec<[u16; 4]>> {
        self.gpu.read_texture(self.renderer.light(), 0)
    }
}
