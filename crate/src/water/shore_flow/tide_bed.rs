//! The bed as a tide meets it: what lies between each cell and the next, and how high the sea must rise to get there.

use super::grid::Grid;
use crate::terrain::Land;
use crate::water::rocks::Rock;
use glam::DVec2;

/// Points between two cells at which the land is sounded, and at which fixed objects are.
const LAND_SOUNDINGS: u32 = 2;
const ROCK_SOUNDINGS: u32 = 16;
/// Of the sea beyond all that is known of endless land.
const FAR_DEPTH: f64 = 100.0;
/// Each follows a channel round two more bends.
const MAX_FLOOD_PASSES: usize = 64;

pub struct TideBed {
    pub grid: Grid,
    pub heights: Vec<f32>,
    /// The highest point on the way to the next cell along x, and along z. Past the edge it is endless.
    pub crests: Vec<[f32; 2]>,
    /// The lowest level at which the sea reaches a cell.
    pub sills: Vec<f32>,
}

impl TideBed {
    /// Its heights count from `low_water`.
    pub fn new(grid: Grid, land: &Land, rocks: &[Rock], low_water: f64) -> Self {
        // Beyond a grid the sea floor moves with the tide, so the grid's edge stands in for it.
        let on_land =
            |point: DVec2| land.grid.as_ref().map_or(point, |own| point.clamp(own.origin, own.origin + own.size()));
        let ground = |point: DVec2| land.zone_height_at(on_land(point)).unwrap_or(low_water - FAR_DEPTH);
        let heights = (0..grid.count()).map(|index| (ground(grid.middle_of(index)) - low_water) as f32).collect();
        let mut bed = Self { grid, heights, crests: vec![[f32::MAX; 2]; grid.count()], sills: Vec::new() };
        let along = |index: usize, axis: usize, parts: u32| {
            (1..parts).map(move |part| {
                grid.middle_of(index) + DVec2::AXES[axis] * grid.cell * f64::from(part) / f64::from(parts)
            })
        };
        for (index, axis, next) in faces(grid) {
            let between = along(index, axis, LAND_SOUNDINGS + 1).map(|point| (ground(point) - low_water) as f32);
            bed.crests[index][axis] = between.fold(bed.heights[index].max(bed.heights[next]), f32::max);
        }
        for rock in rocks {
            let last = (grid.cells - 1).as_dvec2();
            let [low, high] = rock
                .bounds
                .map(|corner| ((corner - grid.corner) / grid.cell - 0.5).clamp(DVec2::ZERO, last).as_uvec2());
            let cells = (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| (x + z * grid.cells.x) as usize));
            for (index, axis) in cells.flat_map(|index| [(index, 0), (index, 1)]) {
                for point in along(index, axis, ROCK_SOUNDINGS) {
                    // The tide passes under whatever stands clear of both the bed and low water.
                    let dams = |[bottom, _]: &[f64; 2]| *bottom <= ground(point).max(low_water) + 0.01;
                    if let Some([_, top]) = rock.heights_at(point).filter(dams) {
                        bed.crests[index][axis] = bed.crests[index][axis].max((top - low_water) as f32);
                    }
                }
            }
        }
        bed.flood();
        bed
    }

    /// The sea comes in from the edge.
    pub fn is_edge(&self, index: usize) -> bool {
        let (x, z) = (index as u32 % self.grid.cells.x, index as u32 / self.grid.cells.x);
        x == 0 || z == 0 || x + 1 == self.grid.cells.x || z + 1 == self.grid.cells.y
    }

    fn flood(&mut self) {
        let sill = |index: usize| if self.is_edge(index) { self.heights[index] } else { f32::MAX };
        let mut sills: Vec<f32> = (0..self.grid.count()).map(sill).collect();
        let mut faces: Vec<_> = faces(self.grid).collect();
        for _ in 0..MAX_FLOOD_PASSES {
            let before = sills.clone();
            for &(index, axis, next) in &faces {
                let over = self.crests[index][axis].max(sills[index].min(sills[next]));
                (sills[index], sills[next]) = (sills[index].min(over), sills[next].min(over));
            }
            if sills == before {
                break;
            }
            faces.reverse();
        }
        self.sills = sills;
    }
}

/// Each pair of neighbours: a cell, an axis, and the next cell along that.
pub fn faces(grid: Grid) -> impl Iterator<Item = (usize, usize, usize)> {
    let (width, count) = (grid.cells.x as usize, grid.count());
    let pairs = (0..count).flat_map(move |index| [(index, 0, index + 1), (index, 1, index + width)]);
    pairs.filter(move |&(_, axis, next)| next < count && (axis == 1 || !next.is_multiple_of(width)))
}
