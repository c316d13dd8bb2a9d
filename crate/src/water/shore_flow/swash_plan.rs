//! Finds where the swash has something to meet, and lays a grid there. On an open beach its closed form stands.

use super::basin::{Basin, least_cell};
use super::grid::Grid;
use super::tide_bed::TideBed;
use crate::constants::{FIELD_TEXELS, ZONE_EDGE};
use crate::sorting::sort_by;
use crate::terrain::Land;
use crate::water::Waters;
use crate::water::area::{Area, grown, joined, longest_side, nearest_point, overlap};
use crate::water::body::SURF_RISE;
use crate::water::rocks::Rock;

const SOUNDINGS: f64 = 144.0;
/// A hollow of fewer may be a gully that runs askew to them.
const LEAST_SOUNDINGS: f64 = 16.0;
/// Cells along a grid whose cells are between the finest and the coarsest.
const USUAL_CELLS: f64 = 160.0;

// The rest are in wave heights.
const CELLS: [f64; 2] = [0.33, 1.0];
const LEAST_GIVEN_CELL: f64 = 0.15;
/// The ground that the swash covers. What stands deeper is the scattering's affair.
const GROUND: std::ops::Range<f64> = -1.0..1.5;
const DEEPEST: f64 = 1.5;
/// A hollow is at least this deep and this wide, and no surf comes near the top of a higher rim.
const LEAST_HOLLOW: [f64; 2] = [0.15, 6.0];
const HIGHEST_RIM: f64 = 4.0;
/// The swash hardly notices an object that is narrower or lower.
const LEAST_OBJECT: [f64; 2] = [1.0, 0.1];
/// The grid has what lies within this reach of the first thing in the way, and so much round that.
const REACH: f64 = 100.0;
const MARGIN: f64 = 28.0;

/// All that the grid depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Surf {
    pub body: usize,
    /// At low water.
    pub level: f64,
    pub tide_range: f64,
    pub height: f64,
    pub gravity: f64,
    pub zone: Area,
    pub land_area: Area,
    /// As the scene gives them.
    pub area: Option<Area>,
    pub cell: Option<f64>,
    pub bed_revisions: [u64; 3],
}

impl Surf {
    /// What of an area has breakers to drive it.
    fn driven(&self, area: Area) -> Option<Area> {
        let [low, high] = self.zone;
        let edge = f64::from(ZONE_EDGE) * (high - low);
        overlap(area, [low + edge, high - edge])
    }

    /// Dry ground that lies behind a higher rim.
    fn hollows(&self, bed: &TideBed) -> Vec<Area> {
        let tide = self.tide_range / self.height;
        let is_hollow = |&index: &usize| {
            let [ground, rim] = [bed.heights[index], bed.sills[index]].map(|height| f64::from(height) / self.height);
            (0.0..GROUND.end + tide).contains(&ground) && (ground + LEAST_HOLLOW[0]..HIGHEST_RIM + tide).contains(&rim)
        };
        let mut cells: Vec<usize> = (0..bed.grid.count()).filter(is_hollow).collect();
        // The cells of one hollow have one rim.
        sort_by(&mut cells, |&a, &b| bed.sills[a].total_cmp(&bed.sills[b]));
        let least = ((LEAST_HOLLOW[1] * self.height).powi(2) / bed.grid.cell.element_product()).max(LEAST_SOUNDINGS);
        let hollows = cells.chunk_by(|&a, &b| bed.sills[a] == bed.sills[b]).filter(|cells| cells.len() as f64 > least);
        hollows.flatten().map(|&index| [bed.grid.middle_of(index); 2]).collect()
    }

    fn meets(&self, rock: &Rock, land: &Land) -> bool {
        let [low, high] = rock.bounds;
        let corners = [low, high, low.with_x(high.x), low.with_y(high.y)];
        let lowest = corners.into_iter().filter_map(|corner| land.zone_height_at(corner)).fold(f64::MAX, f64::min);
        let [bottom, top] = rock.heights.map(|height| (height - lowest) / self.height);
        (GROUND.start..GROUND.end + self.tide_range / self.height).contains(&((lowest - self.level) / self.height))
            && longest_side(rock.bounds) > LEAST_OBJECT[0] * self.height
            && (bottom..top).contains(&LEAST_OBJECT[1])
    }
}

impl Waters {
    /// About the hollows and the fixed objects in the swash, from the one that is nearest to the origin.
    fn area_in_the_way(&self, land: &Land, surf: Surf) -> Option<Area> {
        let soundings = Grid::of_squares(surf.land_area, longest_side(surf.land_area) / SOUNDINGS);
        let bed = TideBed::new(soundings, land, &self.obstacles.rocks, surf.level);
        let rocks = self.obstacles.rocks.iter().filter(|rock| surf.meets(rock, land)).map(|rock| rock.bounds);
        let things: Vec<Area> = rocks.chain(surf.hollows(&bed)).filter_map(|thing| surf.driven(thing)).collect();
        let first = nearest_point(things.iter().copied())?;
        let reach = grown([first; 2], REACH * surf.height);
        let near = things.into_iter().filter_map(|thing| overlap(thing, reach)).reduce(joined)?;
        Some(grown(near, MARGIN * surf.height))
    }

    pub(super) fn plan_swash(&self, land: &Land, surf: Surf) -> Option<Basin> {
        let Surf { body, level, tide_range, height, gravity, bed_revisions, .. } = surf;
        let fits = |area: &Area| longest_side(*area) <= f64::from(FIELD_TEXELS) * CELLS[1] * height;
        let area = surf.driven(surf.area.filter(fits).or_else(|| self.area_in_the_way(land, surf))?)?;
        let deepest = DEEPEST * height;
        let signal = (2.0 * gravity * deepest).sqrt();
        let cell = (longest_side(area) / USUAL_CELLS).clamp(CELLS[0] * height, CELLS[1] * height);
        let cell = surf.cell.map_or(cell, |given| given.clamp(LEAST_GIVEN_CELL * height, CELLS[1] * height));
        let grid = Grid::over(area, cell.max(least_cell(signal))).in_whole_groups();
        let most_rise = SURF_RISE * height;
        Some(Basin {
            grid,
            body,
            level,
            tide_range,
            gravity,
            signal,
            deepest,
            most_rise,
            surf_height: height,
            bed_revisions,
        })
    }
}
