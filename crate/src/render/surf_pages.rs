//! The atlas that holds the surf of each tile in the shallows.

use super::frame::Frame;
use super::tiles::WaterTiles;
use crate::constants::HAS_TERRAIN;
use crate::gpu::shaders::render::surf_pages as shader;
use crate::gpu::*;
use glam::{UVec2, Vec2};

records! {
    in "render/surf_pages";
    SurfPage {
        corner: Vec2,
        first: Vec2,
        last: Vec2,
        cells: f32,
        padding: u32,
    }
}

const ATLAS_WIDTH: u32 = 2048;
/// Seen from above, tiles are few and large, so their pages get more room: as much as these allow.
const STRIDES: [u32; 2] = [24, 64];
const TEXELS_A_PIXEL: u32 = 2;
const MAX_SPARE_TEXELS: u32 = 1_800_000;

pub struct SurfPages {
    pub atlas: Texture,
    pub list: Buffer,
    /// Of the mesh that they were made for; 0 with no land.
    capacity: usize,
}

fn atlas_of(gpu: &Gpu, size: UVec2) -> Texture {
    gpu.texture("surf pages", TextureSetup::computed(size.x, size.y))
}

impl SurfPages {
    pub fn new(gpu: &Gpu) -> Self {
        Self { atlas: atlas_of(gpu, UVec2::ONE), list: gpu.storage("surf pages", 0), capacity: 0 }
    }

    /// Makes room for the frame's tiles.
    pub fn prepare(&mut self, frame: &Frame, tiles: &WaterTiles) {
        let (gpu, picture) = (frame.gpu, frame.context.size);
        if !frame.has(HAS_TERRAIN) {
            if self.capacity > 0 {
                *self = Self::new(gpu);
            }
            return;
        }
        let (mesh, count) = (&tiles.mesh, tiles.max_tiles().min(tiles.mesh.capacity).max(1) as u32);
        let spare = (TEXELS_A_PIXEL * picture.element_product()).min(MAX_SPARE_TEXELS);
        let stride = (spare / count).isqrt().clamp(STRIDES[0], STRIDES[1]);
        // With powers of two for sides, a page's texture coordinates are exact wherever it lies.
        let height = (count.div_ceil(ATLAS_WIDTH / stride) * stride).next_power_of_two();
        if std::mem::replace(&mut self.capacity, mesh.capacity) != mesh.capacity || height > self.atlas.setup.height {
            self.atlas = atlas_of(gpu, UVec2::new(ATLAS_WIDTH, height));
            self.list = gpu.storage("surf pages", (mesh.capacity + 1) * size_of::<SurfPage>());
        }
        self.list.write(&[stride]);
    }

    /// The tiles' vertices must have been placed.
    pub fn fill(&self, recorder: &mut Recorder, frame: &Frame, tiles: &WaterTiles) {
        if !frame.has(HAS_TERRAIN) {
            return;
        }
        let mesh = &tiles.mesh;
        let own = shader::Bindings {
            tiles: &mesh.tiles,
            attributes: &mesh.vertices,
            surf_pages: &self.list,
            atlas_out: &self.atlas,
        };
        let (mut pass, bindings) = (recorder.compute("surf pages"), ((own, tiles.occupancy.bindings()), frame));
        pass.dispatch_indirect(&shader::PLAN_PAGES, &bindings, tiles.by_thread());
        pass.dispatch_indirect(&shader::FILL_SURF_PAGE, &bindings, tiles.by_tile());
    }
}
