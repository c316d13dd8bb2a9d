//! The settings of a river's baked flow, and the grid that it is solved on.

use super::{RiverPoint, Water};
use crate::parameter::{OceanError, PLACE, Path, range};
use glam::{DVec2, DVec3, Vec3Swizzles};

/// In all of a scene's flow areas.
pub const MAX_FLOW_CELLS: f64 = (1 << 20) as f64;
/// A default cell is this share of the river's least width, unless there would then be more cells than these in the
/// area or in the river.
const DEFAULT_SHARE: f64 = 1.0 / 16.0;
const DEFAULT_AREA_CELLS: f64 = 250_000.0;
const DEFAULT_RIVER_CELLS: f64 = 12_000.0;

parameters! {
    /// A shallow-water run, which loading bakes to a steady state. Inside its area it replaces the river's spline.
    Flow {
        /// As `[x0, z0, x1, z1]`. Its edges are walls, except where the path crosses them. Unset, it fits the path.
        area: Option<[f64; 4]> = None, PLACE;
        /// Side of the solver's cells. Unset: a sixteenth of the least width, or more for a long river.
        cell: Option<f64> = None, range("m", 0.001, 1000.0).slider(0.25, 4.0);
        /// Manning's roughness: 0.013 for concrete, 0.03 for a clean bed, 0.06 for boulders.
        manning: f64 = 0.035, range("s/m^⅓", 0.0, 1.0).slider(0.01, 0.1);
        /// Water that enters at the head. Unset: the first point's width times its depth and speed.
        discharge: Option<f64> = None, range("m³/s", 0.0, 1e7).slider(0.0, 200.0);
    }
}

fn place(point: &RiverPoint) -> DVec2 {
    DVec3::from(point.position).xz()
}

impl Flow {
    pub fn discharge(&self, path: &[RiverPoint]) -> f64 {
        self.discharge.unwrap_or(path[0].width * path[0].depth * path[0].speed)
    }

    /// Its lowest and highest corner.
    pub fn area(&self, path: &[RiverPoint]) -> [DVec2; 2] {
        if let Some([x0, z0, x1, z1]) = self.area {
            return [DVec2::new(x0, z0), DVec2::new(x1, z1)];
        }
        let heading = |span: usize| (place(&path[span + 1]) - place(&path[span])).normalize();
        let grow = |[low, high]: [DVec2; 2], span: usize| {
            let (from, to) = (&path[span], &path[span + 1]);
            // A span bows out by at most this, given how the path turns at its ends.
            let turn = |other: usize| heading(other).distance(heading(span));
            let turns = turn(span.max(1) - 1) + turn((span + 1).min(path.len() - 2));
            let margin = 1.5 * from.width.max(to.width) + 0.075 * turns * place(from).distance(place(to));
            [low.min(place(from).min(place(to)) - margin), high.max(place(from).max(place(to)) + margin)]
        };
        (0..path.len() - 1).fold([DVec2::MAX, DVec2::MIN], grow)
    }

    /// Along x and z. They fill the area exactly, so a cell may be a little smaller than asked.
    pub fn cells(&self, path: &[RiverPoint]) -> DVec2 {
        let [low, high] = self.area(path);
        let cell = self.cell.unwrap_or_else(|| {
            let inside = |point: &RiverPoint| place(point).clamp(low, high);
            let spans = path.windows(2).map(|span| (inside(&span[0]).distance(inside(&span[1])), span));
            let (mut narrowest, mut surface) = (f64::MAX, 0.0);
            for (length, span) in spans.filter(|(length, _)| *length > 0.0) {
                narrowest = narrowest.min(span[0].width).min(span[1].width);
                surface += length * 0.5 * (span[0].width + span[1].width);
            }
            let for_length = (surface / DEFAULT_RIVER_CELLS).sqrt().min(narrowest / 4.0);
            let for_area = ((high - low).element_product() / DEFAULT_AREA_CELLS).sqrt();
            (DEFAULT_SHARE * narrowest).max(for_length).max(for_area)
        });
        ((high - low) / cell - 1e-6).ceil().max(DVec2::ONE)
    }
}

/// The rivers' paths have been checked.
pub(super) fn check_flows(waters: &[Water], list: &Path) -> Result<(), OceanError> {
    let mut total = 0.0;
    for (index, water) in waters.iter().enumerate() {
        let Some(flow) = &water.flow else { continue };
        let body = list.index(index);
        let path = body.key("flow");
        path.require(water.is_river(), "is only for a river; set the type to \"river\", or remove it")?;
        let [low, high] = flow.area(&water.path);
        path.key("area")
            .require((high - low).min_element() >= 0.1, "must be [x0, z0, x1, z1], at least 0.1 m each way")?;
        let cells = flow.cells(&water.path);
        total += cells.element_product();
        if total > MAX_FLOW_CELLS {
            return Err(path.over_limit(&format!(
                "has {} x {} cells, which takes the scene past the limit of {MAX_FLOW_CELLS}; \
                 use a larger cell or a smaller area",
                cells.x, cells.y
            )));
        }
    }
    Ok(())
}
