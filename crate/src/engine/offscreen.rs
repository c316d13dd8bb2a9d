//! Draws without a canvas, for tests, pictures and native benchmarks.

use super::Engine;
use crate::gpu::{Reading, Texture, TextureSetup};
use crate::render::{Canvas, Picked, Target};
use glam::{DVec2, UVec2};

impl Engine {
    /// The format to make an engine with for `snapshot`.
    pub const SNAPSHOT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// A still of one sample, as sRGB pixels, row after row.
    pub fn snapshot(&mut self, size: UVec2) -> Reading<Vec<[u8; 4]>> {
        self.still(size, 1)
    }

    pub fn still(&mut self, size: UVec2, samples: u32) -> Reading<Vec<[u8; 4]>> {
        let picture = self.picture(size);
        self.draw_still(samples, size, &mut || Some(picture.view().clone()));
        self.gpu.read_texture(&picture, 0)
    }

    /// The next frame of a moving picture.
    pub fn film(&mut self, size: UVec2) -> Reading<Vec<[u8; 4]>> {
        let picture = self.picture(size);
        self.draw(size, Some(Canvas { view: &mut || Some(picture.view().clone()), wants_whole: true }));
        self.gpu.read_texture(&picture, 0)
    }

    fn picture(&self, size: UVec2) -> Texture {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let setup = TextureSetup { format: Self::SNAPSHOT_FORMAT, usage, ..TextureSetup::computed(size.x, size.y) };
        self.gpu.texture("snapshot", setup)
    }

    /// What the last frame showed at `point`, which runs from 0 to 1 across and down it.
    pub fn pick_in_snapshot(&mut self, point: DVec2) -> Reading<Option<Picked>> {
        let TextureSetup { width, height, .. } = self.renderer.target(Target::Color).setup;
        self.pick(point, UVec2::new(width, height))
    }

    /// The texels of one of the last frame's targets.
    pub fn read_target<T: bytemuck::Pod>(&self, target: Target) -> Reading<Vec<T>> {
        self.gpu.read_texture(self.renderer.target(target), 0)
    }
}
