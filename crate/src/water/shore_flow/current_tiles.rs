//! Chooses the tiles of the currents' grid that lie in or near the surf, so that a long coast can have small cells.

use super::currents::Currents;
use super::grid::Grid;
use crate::constants::{CURRENT_TILE, FIELD_TEXELS};
use crate::terrain::Land;
use crate::water::area::{Area, grown, longest_side};
use glam::{DVec2, UVec2, Vec2};

/// Along a layer, each with its border.
pub const TILES_A_ROW: u32 = FIELD_TEXELS / (CURRENT_TILE + 2);
/// Cells grow until the coast has no more.
const MAX_TILES: usize = 1024;

// In wave heights.
/// Waves break in less water than the first. The currents end at the second, as in `current_state.wesl`.
const DEPTHS: [f64; 2] = [3.0, 8.0];
/// No rip runs farther beyond the surf.
const REACH: f64 = 100.0;

pub struct Tiles {
    pub grid: Grid,
    /// Along each axis of the grid.
    pub counts: UVec2,
    pub chosen: Vec<UVec2>,
}

impl Tiles {
    pub fn new(currents: &Currents, land: &Land) -> Self {
        // The directory has a texel for each.
        let mut cell = currents.cell.max(longest_side(currents.area) / f64::from(FIELD_TEXELS * CURRENT_TILE));
        loop {
            let grid = Grid::of_any_size(currents.area, DVec2::splat(cell));
            let counts = grid.cells.map(|cells| cells.div_ceil(CURRENT_TILE));
            let side = cell * f64::from(CURRENT_TILE);
            let is_needed = |tile: &UVec2| {
                let corner = grid.corner + tile.as_dvec2() * side;
                // The set-up goes on into dry cells, and is read between them.
                currents.may_reach(land, grown([corner, corner + side], 3.0 * cell))
            };
            let all = (0..counts.element_product()).map(|index| UVec2::new(index % counts.x, index / counts.x));
            let chosen: Vec<UVec2> = all.filter(is_needed).collect();
            if chosen.len() <= MAX_TILES {
                return Self { grid, counts, chosen };
            }
            cell *= 1.2;
        }
    }

    pub fn rows(&self) -> u32 {
        (self.chosen.len() as u32).div_ceil(TILES_A_ROW).max(1)
    }

    /// With the directory's.
    pub fn layers(&self) -> u32 {
        1 + self.rows().div_ceil(TILES_A_ROW)
    }

    /// For every tile of the grid, 1 more than its place among the chosen, or 0.
    pub fn slots(&self) -> Vec<u32> {
        let mut slots = vec![0; self.counts.element_product() as usize];
        for (slot, tile) in (1..).zip(&self.chosen) {
            slots[(tile.x + tile.y * self.counts.x) as usize] = slot;
        }
        slots
    }
}

impl Currents {
    fn may_reach(&self, land: &Land, area: Area) -> bool {
        let held = self.zone.height_range.max(Vec2::splat(self.zone.ground_minimum)).as_dvec2();
        let depths_in = |[low, high]: Area| {
            // What is known of a graph's heights depends on the camera.
            let heights = land.grid.as_ref()?.height_range(low, high);
            Some(heights.map(|height| (self.level - height.max(held.x).min(held.y)) / self.height))
        };
        depths_in(area).is_none_or(|[most, least]| most > 0.0 && least < DEPTHS[1])
            && depths_in(grown(area, REACH * self.height)).is_none_or(|[_, least]| least < DEPTHS[0])
    }
}
