//! A body's extent as edges in the table: `shaders/water/extent.wesl` reads them.

use super::records::{Table, bits};
use crate::constants::OWNER_CELLS;
use crate::scene::{Water, WaterKind};
use glam::{DVec2, UVec2};

/// The lowest and highest corner of some ground points.
pub fn bounding_box<'a>(points: impl Iterator<Item = &'a [f64; 2]>) -> [DVec2; 2] {
    points.fold([DVec2::MAX, DVec2::MIN], |[low, high], &point| [low.min(point.into()), high.max(point.into())])
}

/// Appends a head (anchor, edge count, winding number far away), a bounding box, and the edges.
pub fn write(table: &mut Table, water: &Water) {
    let outline = if water.r#type == WaterKind::Lake { &water.outline } else { &[][..] };
    let holes = if water.is_river() { &[][..] } else { &water.holes };
    let polygons = || std::iter::once((outline, true)).chain(holes.iter().map(|hole| (&hole[..], false)));
    let count: usize = polygons().map(|(polygon, _)| polygon.len()).sum();
    let [low, high] =
        if count > 0 { bounding_box(polygons().flat_map(|(polygon, _)| polygon)) } else { [DVec2::ZERO; 2] };
    let anchor = low.round();
    table.0.push([bits(anchor.x), bits(anchor.y), count as u32, u32::from(water.is_ocean())]);
    let mut push_pair = |a: DVec2, b: DVec2| table.push_floats([a.x, a.y, b.x, b.y]);
    push_pair(low - anchor, high - anchor);
    for (polygon, is_water) in polygons() {
        let corner = |index: usize| DVec2::from(polygon[index % polygon.len()]) - anchor;
        let edges = || (0..polygon.len()).map(|index| (corner(index), corner(index + 1)));
        // Water winds one way and holes the other, however they were drawn.
        let is_reversed = (edges().map(|(a, b)| a.perp_dot(b)).sum::<f64>() > 0.0) != is_water;
        edges().for_each(|(a, b)| if is_reversed { push_pair(b, a) } else { push_pair(a, b) });
    }
}

/// Appends a grid over the lakes: its corner and cell, and for each cell the set of bodies that may own some of it.
pub fn write_owner_grid(table: &mut Table, waters: &[&Water]) {
    let is_lake = |water: &&&Water| water.r#type == WaterKind::Lake;
    let [low, high] = bounding_box(waters.iter().filter(is_lake).flat_map(|lake| &lake.outline));
    let corner = if low.x <= high.x { low.floor() } else { DVec2::ZERO };
    let cell = (high - corner).max(DVec2::ONE) / f64::from(OWNER_CELLS);
    table.push_floats([corner.x, corner.y, cell.x, cell.y]);
    let first = table.0.len();
    table.0.resize(first + OWNER_CELLS.pow(2) as usize, [0; 4]);
    for (index, water) in waters.iter().enumerate().filter(|(_, water)| !water.is_river()) {
        let [low, high] = if water.is_ocean() { [DVec2::MIN, DVec2::MAX] } else { bounding_box(water.outline.iter()) };
        // The margin is for the shaders' rounding.
        let [low, high] = [(low - corner) / cell - 0.01, (high - corner) / cell + 0.01]
            .map(|cell| cell.as_uvec2().min(UVec2::splat(OWNER_CELLS - 1)));
        for cell in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| x + OWNER_CELLS * z)) {
            table.0[first + cell as usize][index / 32] |= 1 << (index % 32);
        }
    }
}
