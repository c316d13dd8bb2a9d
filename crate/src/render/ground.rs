//! Draws the land, and keeps the map of its gradient and shadows.

use super::mesh::{ATTRIBUTES, Mesh};
use super::quadtree::Sheet;
use super::view::View;
use super::{Groups, HDR};
use crate::constants::{HAS_OBJECTS, MESH_CELLS};
use crate::gpu::*;
use crate::terrain::Grid;
use glam::{DVec2, Vec3Swizzles};

/// No water is clear enough to show a bed deeper than this from above, in metres.
const SEEN_DEPTH: f64 = 60.0;

pub struct GroundPass {
    pub mesh: Mesh,
    pub map: Texture,
    map_bindings: Bindings,
    /// The map's corner and side.
    pub map_area: (DVec2, f64),
    /// How far the drawn skirt reaches beyond the grid.
    skirt: f64,
    bake_map: Kernel,
    place: Kernel,
    painter: Painter,
}

fn map_for(gpu: &Gpu, grid: Option<&Grid>) -> (Texture, Bindings) {
    let texels = grid.map_or(8, |grid| (2 * grid.samples.max_element()).clamp(256, 1024).next_multiple_of(8));
    let map = gpu.texture("ground map", TextureSetup::computed(texels, texels));
    let bindings = gpu.bindings(&[Bind::Image(&map, 0)]);
    (map, bindings)
}

impl GroundPass {
    pub fn new(gpu: &Gpu) -> Self {
        let (map, map_bindings) = map_for(gpu, None);
        let setup = PainterSetup {
            features: HAS_OBJECTS,
            ..PainterSetup::solid("ground_vertex", "ground_fragment", HDR, ATTRIBUTES)
        };
        Self {
            mesh: Mesh::new(gpu, 0),
            map,
            map_bindings,
            map_area: (DVec2::ZERO, 1.0),
            skirt: 0.0,
            bake_map: Kernel::new(shader!("render/ground_map"), "map_ground"),
            place: Kernel::new(shader!("render/mesh"), "place_ground"),
            painter: Painter::new(shader!("render/ground"), setup),
        }
    }

    /// Replaces the map.
    pub fn fit(&mut self, gpu: &Gpu, grid: Option<&Grid>) {
        (self.map, self.map_bindings) = map_for(gpu, grid);
        if let Some(grid) = grid {
            let side = grid.size().max_element() + 2.0 * grid.skirt_reach(-5.0).max(0.15 * grid.size().max_element());
            self.map_area = (grid.origin + (grid.size() - side) / 2.0, side);
            self.skirt = grid.skirt_reach(f64::MIN);
        }
    }

    /// `ocean_level` is that of an ocean which hides the deep bed.
    pub fn choose(&mut self, gpu: &Gpu, grid: Option<&Grid>, view: &View, detail: f64, ocean_level: Option<f64>) {
        self.mesh.choose(gpu, detail, &mut |selection, detail| {
            let Some(grid) = grid else { return };
            let unseen = ocean_level.map_or(f64::MIN, |level| level.min(view.eye.y) - SEEN_DEPTH);
            let area = [grid.origin - self.skirt, grid.origin + grid.size() + self.skirt];
            // A bed that levels out within sight goes on under the whole sea.
            let is_endless = ocean_level.is_some() && grid.sea_floor > unseen;
            let sheet = Sheet {
                body: 0,
                area: if is_endless { [DVec2::splat(-1e9), DVec2::splat(1e9)] } else { area },
                range: View::horizon(
                    view.eye.y - unseen.max(grid.sea_floor) + 1.0,
                    grid.height_range(area[0], area[1])[1] - grid.sea_floor.max(unseen),
                )
                .max(1e3),
                detail,
                eye_height: (0.5 * (view.eye.y - grid.height_at(view.eye.xz()))).max(1.0),
                least_side: grid.cell * f64::from(MESH_CELLS) / 2.0,
                sway: 0.0,
                heights: &|low, high| Some(grid.height_range(low, high)).filter(|[_, top]| *top > unseen),
            };
            selection.add(&sheet, view);
        });
    }

    pub fn update_map(&self, pass: &mut ComputePass, groups: Groups) {
        let texels = self.map.setup.width;
        pass.run_grid(&self.bake_map, &[groups.surface, groups.frame, &self.map_bindings], [texels, texels, 1]);
    }

    pub fn fill(&self, pass: &mut ComputePass, groups: Groups) {
        pass.run(&self.place, &[groups.surface, groups.frame, &self.mesh.bindings], [self.mesh.count(), 1, 1]);
    }

    pub fn draw(&self, pass: &mut RenderPass, groups: Groups) {
        self.draw_with(pass, &self.painter, groups);
    }

    pub fn draw_with(&self, pass: &mut RenderPass, painter: &Painter, groups: Groups) {
        if self.mesh.count() > 0 {
            pass.set(painter, &[groups.surface, groups.frame, groups.light], 0);
            self.mesh.draw(pass, 0..self.mesh.count());
        }
    }
}
