//! Draws the land, and keeps the map of its shadows.

use super::mesh::{ATTRIBUTES, Mesh};
use super::quadtree::Sheet;
use super::view::View;
use super::{Groups, HDR};
use crate::constants::{HAS_OBJECTS, HAS_RIVERS, MESH_CELLS};
use crate::gpu::*;
use crate::terrain::{Chunks, Land};
use glam::{DVec2, Vec3Swizzles};

/// No water is clear enough to show a bed deeper than this from above, in metres.
const SEEN_DEPTH: f64 = 60.0;
/// Keeps the chunks of the largest picture well inside their pool.
pub const MOST_DETAIL: f64 = 8.0;
/// The side of the smallest tile of a graph's land, in metres.
const FINEST_GRAPH_TILE: f64 = 4.0;
/// A graph's map is this many squares about one middle, each four times as wide as the one before.
const GRAPH_MAP_RINGS: u32 = 4;

pub struct GroundPass {
    pub mesh: Mesh,
    pub chunks: Chunks,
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

fn map_for(gpu: &Gpu, texels: u32, rings: u32) -> (Texture, Bindings) {
    let map = gpu.texture("ground map", TextureSetup::computed(texels, texels * rings));
    let bindings = gpu.bindings(&[Bind::Image(&map, 0)]);
    (map, bindings)
}

impl GroundPass {
    pub fn new(gpu: &Gpu) -> Self {
        let (map, map_bindings) = map_for(gpu, 8, 1);
        let setup = PainterSetup {
            features: HAS_OBJECTS,
            ..PainterSetup::solid("ground_vertex", "ground_fragment", HDR, ATTRIBUTES)
        };
        Self {
            mesh: Mesh::new(gpu, 0),
            chunks: Chunks::new(gpu),
            map,
            map_bindings,
            map_area: (DVec2::ZERO, 1.0),
            skirt: 0.0,
            bake_map: Kernel::specialised(shader!("render/ground_map"), "map_ground", HAS_RIVERS),
            place: Kernel::specialised(shader!("render/ground_mesh"), "place_ground", HAS_RIVERS),
            painter: Painter::new(shader!("render/ground"), setup),
        }
    }

    /// Replaces the map and the chunks.
    pub fn fit(&mut self, gpu: &Gpu, land: &Land) {
        let (mut texels, mut rings) = (8, 1);
        if let Some(grid) = &land.grid {
            let side = grid.size().max_element() + 2.0 * grid.skirt_reach(-5.0).max(0.15 * grid.size().max_element());
            self.map_area = (grid.origin + (grid.size() - side) / 2.0, side);
            self.skirt = grid.skirt_reach(f64::MIN);
            texels = (2 * grid.samples.max_element()).clamp(256, 1024);
        } else if let Some(graph) = &land.graph {
            self.map_area = (land.origin, graph.rings.side);
            (texels, rings) = ((graph.rings.samples * 4 / 5).clamp(256, 512), GRAPH_MAP_RINGS);
        }
        (self.map, self.map_bindings) = map_for(gpu, texels.next_multiple_of(8), rings);
        self.chunks.restart(gpu, land);
    }

    /// `ocean_level` is that of an ocean which hides the deep bed.
    pub fn choose(&mut self, gpu: &Gpu, land: &Land, view: &View, detail: f64, ocean_level: Option<f64>) {
        let unseen = ocean_level.map_or(f64::MIN, |level| level.min(view.eye.y) - SEEN_DEPTH);
        let endless = [DVec2::splat(-1e9), DVec2::splat(1e9)];
        let (area, [bottom, top], least_side) = match (&land.graph, &land.grid) {
            (Some(graph), _) => (endless, graph.known_range(), FINEST_GRAPH_TILE),
            (_, Some(grid)) => {
                let area = [grid.origin - self.skirt, grid.origin + grid.size() + self.skirt];
                // A bed that levels out within sight goes on under the whole sea.
                let is_endless = ocean_level.is_some() && grid.sea_floor > unseen;
                let heights = [grid.sea_floor, grid.height_range(area[0], area[1])[1]];
                (if is_endless { endless } else { area }, heights, grid.cell * f64::from(MESH_CELLS) / 2.0)
            }
            _ => return self.mesh.selection.clear(),
        };
        let floor = bottom.max(unseen);
        self.mesh.choose(gpu, detail.min(MOST_DETAIL), &mut |selection, detail| {
            let sheet = Sheet {
                area,
                range: view.horizon(view.eye.y - floor + 1.0, top - floor).max(1e3),
                detail,
                eye_height: (0.5 * (view.eye.y - land.height_at(view.eye.xz()).unwrap_or(0.0))).max(1.0),
                least_side: least_side.min(0.5 * land.channels.narrowest()),
                heights: &|low, high| land.height_range(low, high).filter(|[_, top]| *top > unseen),
            };
            selection.add(&sheet, view);
        });
    }

    pub fn update_map(&self, pass: &mut ComputePass, groups: Groups) {
        let TextureSetup { width, height, .. } = self.map.setup;
        pass.run_grid(&self.bake_map, &[groups.surface, groups.frame, &self.map_bindings], [width, height, 1]);
    }

    pub fn fill(&self, pass: &mut ComputePass, groups: Groups) {
        let groups = [groups.surface, groups.frame, &self.mesh.bindings, self.chunks.bindings()];
        pass.run(&self.place, &groups, [self.mesh.count(), 1, 1]);
    }

    pub fn draw(&self, pass: &mut RenderPass, groups: Groups) {
        self.draw_with(pass, &self.painter, groups);
    }

    pub fn draw_with(&self, pass: &mut RenderPass, painter: &Painter, groups: Groups) {
        if self.mesh.count() > 0 {
            pass.set(painter, &[groups.surface, groups.frame, groups.light, self.chunks.bindings()], 0);
            self.mesh.draw(pass, 0..self.mesh.count());
        }
    }
}
