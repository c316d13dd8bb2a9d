//! Finds the even grid that points lie on, though their coordinates are rounded.

use super::Points;
use crate::heightmap::place::Placement;
use crate::heightmap::{MAX_SIDE, Raster};

/// Of a step. Four decimals of a degree move a point of a grid of one second by up to 0.18.
const TOLERANCE: f64 = 0.25;
/// Cells for each point. A winding channel fills little of its box.
const MAX_SPARSE: usize = 100;

#[derive(Clone, Copy)]
struct Axis {
    first: f64,
    step: f64,
    count: usize,
}

impl Axis {
    fn of(coordinates: impl Iterator<Item = f64>) -> Option<Self> {
        let mut lines: Vec<f64> = coordinates.collect();
        lines.sort_unstable_by(f64::total_cmp);
        let (first, span) = (lines[0], lines[lines.len() - 1] - lines[0]);
        lines.dedup_by(|next, last| *next - *last <= span * 1e-6);
        // The gaps between neighbouring lines give the step roughly, and that tells how many steps a wider gap is.
        let gaps = || lines.windows(2).map(|pair| pair[1] - pair[0]);
        let least = gaps().fold(f64::NAN, f64::min);
        let single: Vec<f64> = gaps().filter(|gap| *gap < 1.7 * least).collect();
        let rough = single.iter().sum::<f64>() / single.len() as f64;
        let steps: f64 = gaps().map(|gap| (gap / rough).round()).sum();
        let step = span / steps;
        let is_on_it = |line: &f64| ((line - first) / step - ((line - first) / step).round()).abs() <= TOLERANCE;
        ((1.0..MAX_SIDE as f64).contains(&steps) && lines.iter().all(is_on_it)).then(|| Self {
            first,
            step,
            count: steps as usize + 1,
        })
    }

    fn index(self, coordinate: f64) -> usize {
        (((coordinate - self.first) / self.step).round() as usize).min(self.count - 1)
    }
}

pub fn fit(points: &Points) -> Option<(Raster, Placement)> {
    let axis = |axis: usize| Axis::of(points.places.iter().map(|place| place[axis]));
    let (across, up) = axis(0).and_then(|across| Some((across, axis(1)?)))?;
    let (columns, cells) = (across.count, across.count * up.count);
    if cells > MAX_SPARSE * points.places.len() {
        return None;
    }
    let (mut values, mut repeats) = (vec![f32::NAN; cells], vec![0_u8; cells]);
    let mut is_given = vec![false; cells];
    for (&[east, north], &height) in points.places.iter().zip(&points.heights) {
        let at = (up.count - 1 - up.index(north)) * columns + across.index(east);
        is_given[at] = true;
        if !height.is_nan() {
            repeats[at] = repeats[at].saturating_add(1);
            values[at] =
                if repeats[at] == 1 { height } else { values[at] + (height - values[at]) / f32::from(repeats[at]) };
        }
    }
    // Scattered points that are rounded to whole metres are on a grid too, but seldom side by side.
    let pairs = |apart: usize| is_given.iter().zip(&is_given[apart..]).filter(|(one, other)| **one && **other).count();
    if 3 * pairs(1).min(pairs(columns)) < pairs(0) {
        return None;
    }
    let northing = up.first + up.step * (up.count - 1) as f64 / 2.0;
    let placement = Placement { cell: [across.step, up.step], corner: [across.first, up.first], northing };
    Some((Raster::new(columns, values), placement))
}
