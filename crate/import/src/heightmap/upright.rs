//! Resamples a raster that lies askew on its map, so that bearings hold.

use super::Raster;
use super::raster::MAX_SIDE;

/// Of the area that a cell would have if its sides were at right angles.
const LEAST_AREA: f64 = 0.2;
/// So that a long strip which lies askew does not fill the largest raster.
const MOST_GROWTH: f64 = 4.0;

impl Raster {
    /// `ways` are the unit steps east and north from column to column and from row to row, and `cell` their lengths.
    /// Returns the new cell, or `None` if those span no area. The corners that it did not cover become voids.
    pub(super) fn turn_north_up(&mut self, ways: [[f64; 2]; 2], cell: [f64; 2]) -> Option<[f64; 2]> {
        let [[a, d], [b, e]] = [0, 1].map(|axis| ways[axis].map(|way| way * cell[axis]));
        let area = a * e - b * d;
        (area.is_normal() && area.abs() > LEAST_AREA * cell[0] * cell[1]).then_some(())?;
        let last = [self.columns - 1, self.rows() - 1].map(|index| index as f64);
        let size = [a.abs() * last[0] + b.abs() * last[1], d.abs() * last[0] + e.abs() * last[1]];
        let fitting = (size[0] * size[1] / (MOST_GROWTH * self.values.len() as f64)).sqrt();
        let side = cell[0].min(cell[1]).max(fitting).max(size[0].max(size[1]) / (MAX_SIDE - 1) as f64);
        let [columns, rows] = size.map(|length| ((length / side + 1e-6) as usize + 1).clamp(2, MAX_SIDE));
        let sample = |index: usize| {
            let east = side * ((index % columns) as f64 - 0.5 * (columns - 1) as f64);
            let north = side * (0.5 * (rows - 1) as f64 - (index / columns) as f64);
            self.between([(e * east - b * north) / area + 0.5 * last[0], (a * north - d * east) / area + 0.5 * last[1]])
        };
        (self.values, self.columns) = ((0..columns * rows).map(sample).collect(), columns);
        let degrees = ways[0][1].atan2(ways[0][0]).to_degrees().abs();
        self.notes.push(format!("It lay at {degrees:.1}° to its map, and was turned so that north is up."));
        Some([side; 2])
    }

    /// At a column and a row that need not be whole.
    fn between(&self, point: [f64; 2]) -> f32 {
        let sides = [self.columns, self.rows()];
        if (0..2).any(|axis| !(-0.5..=sides[axis] as f64 - 0.5).contains(&point[axis])) {
            return f32::NAN;
        }
        let [x, y] = [0, 1].map(|axis| (point[axis] as usize).min(sides[axis] - 2));
        let [across, down] = [point[0] - x as f64, point[1] - y as f64].map(|share| share.clamp(0.0, 1.0) as f32);
        let [upper, lower] = [y, y + 1].map(|row| {
            let at = row * self.columns + x;
            self.values[at] + across * (self.values[at + 1] - self.values[at])
        });
        upper + down * (lower - upper)
    }
}
