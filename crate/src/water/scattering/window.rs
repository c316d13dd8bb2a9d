//! Where the scattering is worked out. That follows from the scene alone.

use super::sea::IncidentSea;
use crate::constants::{SCATTER_CELLS, SPONGE_WAVES};
use crate::sea::dispersion::Medium;
use crate::sorting::sort_by;
use crate::terrain::{Grid, Land};
use crate::water::area::{Area, grown, joined, nearest_point, overlap};
use crate::water::rocks::Rock;
use glam::DVec2;

/// The fewest and the most cells in a wavelength, and the cells along a window that is between the two.
const CELLS_A_WAVE: [f64; 2] = [10.0, 24.0];
const USUAL_CELLS: f64 = 160.0;
/// Wavelengths of open water that are solved about an obstacle.
const MARGIN_WAVES: f64 = 3.0;
/// The wide window has this many cells, and is so many times as wide as all that casts a shadow, up to a limit.
const WIDE_CELLS: u32 = 192;
const WIDE_RATIO: [f64; 2] = [3.0, 16.0];
/// The most fine windows of one sea.
const MAX_WINDOWS: usize = 4;
/// Samples along the land, to find its usual depth.
const SOUNDINGS: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    /// The middle of the first cell.
    pub corner: DVec2,
    pub cell: f64,
    pub cells: u32,
}

impl Window {
    fn about(middle: DVec2, cell: f64, cells: u32) -> Self {
        Self { corner: middle - 0.5 * cell * f64::from(cells - 1), cell, cells }
    }

    pub fn side(&self) -> f64 {
        self.cell * f64::from(self.cells - 1)
    }

    fn area(&self) -> Area {
        [self.corner, self.corner + self.side()]
    }
}

/// The depth that two thirds of its water exceeds.
fn usual_depth(grid: &Grid, level: f64) -> Option<f64> {
    let point =
        |index: u32| (DVec2::new((index % SOUNDINGS).into(), (index / SOUNDINGS).into()) + 0.5) / f64::from(SOUNDINGS);
    let depths = (0..SOUNDINGS.pow(2)).map(|index| level - grid.height_at(grid.origin + point(index) * grid.size()));
    let mut depths: Vec<f64> = depths.filter(|depth| *depth > 0.0).collect();
    sort_by(&mut depths, f64::total_cmp);
    depths.get(depths.len() / 3).copied()
}

/// Each fine window, in which waves are solved, with a wide one, which has only their shadows. What one pair cannot reach
/// gets a further one. Empty if nothing is in the sea's way. `zone` is the area of its surf.
pub fn place(sea: &IncidentSea, land: &Land, zone: Area, rocks: &[Rock]) -> Vec<[Window; 2]> {
    let (open, level) = (sea.wavelength(), sea.level);
    let is_felt = |rock: &&Rock| {
        let [low, high] = rock.bounds;
        rock.heights[0] < level && rock.heights[1] > level - open / 6.0 && low.distance(high) > open / 16.0
    };
    let mut walls: Vec<Area> = rocks.iter().filter(is_felt).map(|rock| rock.bounds).collect();
    let (mut shores, mut wavelength) = (None, open);
    match &land.grid {
        _ if !sea.meets_land || !land.exists() => {}
        Some(grid) => {
            let area = [grid.origin, grid.origin + grid.size()];
            let [lowest, highest] = grid.height_range(area[0], area[1]);
            let reach = if sea.feels_bed { 0.5 * open } else { 0.0 };
            shores = (highest > level - reach && (highest > level || highest > lowest + 1e-3 * open)).then_some(area);
            let depth = usual_depth(grid, level).filter(|_| sea.feels_bed).unwrap_or(f64::MAX).min(sea.medium.depth);
            wavelength = Medium { depth, ..sea.medium }.wavelength(sea.main().frequency).max(0.3 * open);
        }
        None => (shores, wavelength) = (Some(zone), 0.6 * open),
    }
    let most = if sea.live.corners().is_some() { 1 } else { MAX_WINDOWS };
    let mut placed: Vec<[Window; 2]> = Vec::new();
    while let Some([fine, wide]) = about(sea, wavelength, &walls, shores).filter(|_| placed.len() < most) {
        let solved = grown(fine.area(), -f64::from(SPONGE_WAVES) * open);
        shores.take_if(|shores| overlap(*shores, solved).is_some());
        walls.retain(|wall| overlap(*wall, solved).is_none());
        // The first has the shadows of the most.
        let first_wide = placed.first().map(|[_, wide]| *wide);
        placed.push([fine, first_wide.filter(|wide| joined(wide.area(), fine.area()) == wide.area()).unwrap_or(wide)]);
    }
    placed
}

/// A fine window and a wide one, for waves that have shortened to `wavelength`.
fn about(sea: &IncidentSea, wavelength: f64, each_wall: &[Area], shores: Option<Area>) -> Option<[Window; 2]> {
    let (open, nearest) = (sea.wavelength(), nearest_point(each_wall.iter().copied()).unwrap_or_default());
    let sponges = 2.0 * f64::from(SPONGE_WAVES) * open;
    let area_of = |walls: Option<Area>| {
        let all =
            walls.map(|walls| grown(walls, MARGIN_WAVES * wavelength)).into_iter().chain(shores).reduce(joined)?;
        Some(sea.live.corners().unwrap_or(all))
    };
    let all = area_of(each_wall.iter().copied().reduce(joined))?;
    // Walls that no window could share with the nearest must not coarsen its cells.
    let widest = f64::from(SCATTER_CELLS) * wavelength / CELLS_A_WAVE[0];
    let is_near = |wall: &Area| overlap(*wall, grown([nearest; 2], widest)).is_some();
    let walls = each_wall.iter().copied().filter(is_near).reduce(joined);
    let [low, high] = area_of(walls)?;
    let wanted = (high - low).max_element() + sponges;
    let own_cell = (wanted / USUAL_CELLS).clamp(wavelength / CELLS_A_WAVE[1], wavelength / CELLS_A_WAVE[0]);
    // A given cell must still carry the waves, and leave room inside the sponge.
    let cell = sea.live.cell.unwrap_or(own_cell).min(open / 6.0).max(2.0 * sponges / f64::from(SCATTER_CELLS));
    let cells = ((wanted / cell).min(SCATTER_CELLS.into()) as u32).next_multiple_of(32);
    // A window that cannot hold it all lies about what is nearest to the origin, and about walls before land.
    let slack = (0.5 * (high - low + sponges - cell * f64::from(cells))).max(DVec2::ZERO);
    let among = nearest_point(walls).unwrap_or_default();
    let clear = DVec2::splat((0.5 * (cell * f64::from(cells) - sponges) - MARGIN_WAVES * wavelength).max(0.0));
    let (focus, middle) = (among.clamp(nearest - clear, nearest + clear), 0.5 * (low + high));
    let fine = Window::about(focus.clamp(middle - slack, middle + slack), cell, cells);

    let [low, high] = joined(all, fine.area());
    let side = (WIDE_RATIO[0] * (high - low).max_element()).min(WIDE_RATIO[1] * fine.side());
    let (middle, room) = (fine.corner + 0.5 * fine.side(), 0.25 * side);
    Some([
        fine,
        Window::about(
            (0.5 * (low + high)).clamp(middle - room, middle + room),
            side / f64::from(WIDE_CELLS),
            WIDE_CELLS,
        ),
    ])
}
