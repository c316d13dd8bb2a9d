//! The atlas that holds the surf of each tile in the shallows.

use super::Groups;
use super::tiles::WaterTiles;
use crate::constants::{HAS_BAKED_PROFILES, HAS_EDGES};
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
const MOST_SPARE_TEXELS: u32 = 1_800_000;

pub struct SurfPages {
    pub atlas: Texture,
    pub list: Buffer,
    /// `None` with no land, or when something in it has been replaced.
    bindings: Option<Bindings>,
    plan: Kernel,
    fill: Kernel,
}

fn atlas_of(gpu: &Gpu, size: UVec2) -> Texture {
    gpu.texture("surf pages", TextureSetup::computed(size.x, size.y))
}

impl SurfPages {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = shader!("render/surf_pages");
        Self {
            atlas: atlas_of(gpu, UVec2::ONE),
            list: gpu.storage("surf pages", 0),
            bindings: None,
            plan: Kernel::specialised(shader, "plan_pages", HAS_EDGES),
            fill: Kernel::specialised(shader, "fill_surf_page", HAS_BAKED_PROFILES),
        }
    }

    /// Makes room for the tiles of a picture of this size; `None` where there is no land.
    /// Returns whether the atlas or the list was replaced.
    pub fn follow(&mut self, gpu: &Gpu, tiles: &WaterTiles, is_mesh_new: bool, picture: Option<UVec2>) -> bool {
        let Some(picture) = picture else {
            return self.bindings.take().map(|_| self.atlas = atlas_of(gpu, UVec2::ONE)).is_some();
        };
        let (mesh, count) = (&tiles.mesh, tiles.most_tiles().min(tiles.mesh.capacity).max(1) as u32);
        let spare = (TEXELS_A_PIXEL * picture.element_product()).min(MOST_SPARE_TEXELS);
        let stride = (spare / count).isqrt().clamp(STRIDES[0], STRIDES[1]);
        // With powers of two for sides, a page's texture coordinates are exact wherever it lies.
        let height = (count.div_ceil(ATLAS_WIDTH / stride) * stride).next_power_of_two();
        let is_replaced = is_mesh_new || self.bindings.is_none() || height > self.atlas.setup.height;
        if is_replaced {
            self.atlas = atlas_of(gpu, UVec2::new(ATLAS_WIDTH, height));
            self.list = gpu.storage("surf pages", (mesh.capacity + 1) * size_of::<SurfPage>());
            self.bindings = Some(gpu.bindings(&[
                Bind::Write(&mesh.tiles),
                Bind::Read(&mesh.vertices),
                Bind::Write(&self.list),
                Bind::Image(&self.atlas, 0),
            ]));
        }
        self.list.write(&[stride]);
        is_replaced
    }

    /// The tiles' vertices must have been placed.
    pub fn fill(&self, recorder: &mut Recorder, groups: Groups, tiles: &WaterTiles) {
        let Some(own) = &self.bindings else { return };
        let bindings = [groups.surface, groups.frame, &tiles.occupancy.bindings, own];
        let mut pass = recorder.compute("surf pages");
        tiles.run_by_thread(&mut pass, &self.plan, &bindings);
        tiles.run_by_tile(&mut pass, &self.fill, &bindings);
    }
}
