//! The flat world's land: which tiles show it, and where the map of its shadows lies.

use super::frame::Frame;
use super::mesh::Mesh;
use super::planting;
use super::quadtree::LandTree;
use crate::constants::MESH_CELLS;
use crate::terrain::Land;
use glam::{DVec2, UVec2, Vec3Swizzles};

/// No water is clear enough to show a bed deeper than this from above, in metres.
const SEEN_DEPTH: f64 = 60.0;
/// Keeps the chunks of the largest picture well inside their pool.
pub const MAX_DETAIL: f64 = 8.0;
/// The side of the smallest tile of a graph's land, in metres.
const FINEST_GRAPH_TILE: f64 = 4.0;
/// A graph's map is this many squares about one middle, each four times as wide as the one before.
const GRAPH_MAP_RINGS: u32 = 4;

/// The map's corner and side.
pub fn map_area(land: &Land) -> (DVec2, f64) {
    match (&land.grid, &land.graph) {
        (Some(grid), _) => {
            let side = grid.size().max_element() + 2.0 * grid.skirt_reach(-5.0).max(0.15 * grid.size().max_element());
            (grid.origin + (grid.size() - side) / 2.0, side)
        }
        (_, Some(graph)) => (land.origin, graph.rings.side),
        _ => (DVec2::ZERO, 1.0),
    }
}

pub fn map_size(land: &Land) -> UVec2 {
    let (texels, rings) = match (&land.grid, &land.graph) {
        (Some(grid), _) => ((2 * grid.samples.max_element()).clamp(256, 1024), 1),
        (_, Some(graph)) => ((graph.rings.samples * 4 / 5).clamp(256, 512), GRAPH_MAP_RINGS),
        _ => (8, 1),
    };
    UVec2::new(1, rings) * texels.next_multiple_of(8)
}

pub fn choose_tiles(mesh: &mut Mesh, frame: &Frame) {
    let (gpu, land, view, detail) = (frame.gpu, &frame.world.terrain, frame.view, 1.2 * frame.detail());
    // An ocean hides the deep bed.
    let ocean_level = frame.context.ocean().map(|(_, ocean)| ocean.water.level);
    let unseen = ocean_level.map_or(f64::MIN, |level| level.min(view.eye.y) - SEEN_DEPTH);
    let endless = [DVec2::splat(-1e9), DVec2::splat(1e9)];
    let (area, [bottom, top], least_side) = match (&land.graph, &land.grid) {
        (Some(graph), _) => (endless, graph.known_range(), FINEST_GRAPH_TILE),
        (_, Some(grid)) => {
            let skirt = grid.skirt_reach(f64::MIN);
            let area = [grid.origin - skirt, grid.origin + grid.size() + skirt];
            // A bed that levels out within sight goes on under the whole sea.
            let is_endless = ocean_level.is_some() && grid.sea_floor > unseen;
            let heights = [grid.sea_floor, grid.height_range(area[0], area[1])[1]];
            (if is_endless { endless } else { area }, heights, grid.cell * f64::from(MESH_CELLS) / 2.0)
        }
        _ => return mesh.selection.clear(),
    };
    let floor = bottom.max(unseen);
    mesh.choose(gpu, detail.min(MAX_DETAIL), &mut |selection, detail| {
        let tree = LandTree {
            area,
            range: view.horizon(view.eye.y - floor + 1.0, top - floor).max(1e3),
            detail,
            eye_height: (0.5 * (view.eye.y - land.height_at(view.eye.xz()).unwrap_or(0.0))).max(1.0),
            least_side: least_side.min(0.5 * land.channels.narrowest()),
            margin: planting::margin(frame.context),
            mirror: frame.mirror.map(|mirror| &mirror.view),
            heights: &|low, high| land.height_range(low, high).filter(|[_, top]| *top > unseen),
        };
        selection.add(&tree, view);
    });
}
