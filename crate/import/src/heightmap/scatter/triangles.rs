//! Grids scattered points as surveyors do: a mean for each cell, then a plane across each Delaunay triangle.

use delaunator::{Point, triangulate};

use super::Points;
use crate::heightmap::{MAX_SIDE, Raster};

/// A grid is fine enough to show a few points' triangles, and coarse enough to triangulate in seconds.
const LEAST_LONG_SIDE: f64 = 256.0;
const MAX_CELLS: f64 = 2e6;
const CELLS_PER_POINT: f64 = 4.0;
/// Keeps a sample that lies on an edge, in cells.
const SLACK: f64 = 1e-6;

/// The raster and its cell, which is void outside the points. `None` if they cover no area.
pub fn grid(points: &Points) -> Option<(Raster, f64)> {
    let ([west, south], [width, length]) = points.extent();
    if !(width * length).is_normal() {
        return None;
    }
    let (longest, cells) = (width.max(length), (CELLS_PER_POINT * points.places.len() as f64).min(MAX_CELLS));
    let steps = (longest / (width * length / cells).sqrt()).round().clamp(LEAST_LONG_SIDE, (MAX_SIDE - 2) as f64);
    let cell = longest / steps;
    let [columns, rows] = [width, length].map(|side| ((side / cell).round() as usize).max(1) + 1);

    // Sums of the column, the row and the height, and their count.
    let mut blocks = vec![[0.0; 4]; columns * rows];
    for (&[east, north], &height) in points.places.iter().zip(&points.heights) {
        let (x, y) = ((east - west) / cell, (south + length - north) / cell);
        let block = &mut blocks[(y.round() as usize).min(rows - 1) * columns + (x.round() as usize).min(columns - 1)];
        block.iter_mut().zip([x, y, height.into(), 1.0]).for_each(|(sum, part)| *sum += part);
    }
    // The triangles replace these, save on the rim.
    let mut values: Vec<f32> = blocks.iter().map(|[_, _, height, count]| (height / count) as f32).collect();
    blocks.retain(|block| block[3] > 0.0);
    blocks.iter_mut().for_each(|block| *block = block.map(|sum| sum / block[3]));

    let corners: Vec<Point> = blocks.iter().map(|&[x, y, ..]| Point { x, y }).collect();
    let triangles = triangulate(&corners).triangles;
    let area = |triangle: &[usize; 3]| draw(triangle.map(|corner| blocks[corner]), &mut values, columns);
    let area: f64 = triangles.as_chunks::<3>().0.iter().map(area).sum();
    (area >= 1.0).then(|| (Raster::new(columns, values), cell))
}

/// A row at a time, so that a long sliver costs no more than its length. Returns its area.
fn draw([a, b, c]: [[f64; 4]; 3], values: &mut [f32], columns: usize) -> f64 {
    let (top, bottom) = (a[1].min(b[1]).min(c[1]), a[1].max(b[1]).max(c[1]));
    let between = |from: f64, to: f64| (from - SLACK).ceil() as usize..(to + SLACK + 1.0) as usize;
    for (row, values) in between(top, bottom).zip(values.chunks_mut(columns).skip((top - SLACK).ceil() as usize)) {
        let y = (row as f64).clamp(top, bottom);
        // The column and the height at which each edge crosses the row.
        let crossings = [[a, b], [b, c], [c, a]].into_iter().filter_map(|[from, to]| {
            let share = (y - from[1]) / (to[1] - from[1]);
            (0.0..=1.0).contains(&share).then(|| [0, 2].map(|part| from[part] + share * (to[part] - from[part])))
        });
        let by_column = |one: &[f64; 2], other: &[f64; 2]| one[0].total_cmp(&other[0]);
        let Some((left, right)) = crossings.clone().min_by(by_column).zip(crossings.max_by(by_column)) else {
            continue;
        };
        for column in between(left[0], right[0]).filter(|column| *column < columns) {
            let share = ((column as f64 - left[0]) / (right[0] - left[0]).max(SLACK)).clamp(0.0, 1.0);
            values[column] = (left[1] + share * (right[1] - left[1])) as f32;
        }
    }
    ((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])).abs() / 2.0
}
