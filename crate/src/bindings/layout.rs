//! Where water and land lie, for the tools that draw rivers and lakes and shape the bed.

use super::convert::ground_points;
use super::viewer::Viewer;
use crate::scene::{RiverPoint, Station, Terrain, encloses};
use crate::water::Owners;
use wasm_bindgen::prelude::*;

/// `path` has six numbers for each point: its position, width, depth and speed. The points lie along it at 0, 1, 2 and so
/// on. Each of `alongs` gets those six numbers, and then the x and z of the way downstream. With under two points there is
/// no river, and the result is empty.
#[wasm_bindgen(js_name = traceRiver)]
pub fn trace_river(path: &[f64], alongs: &[f64]) -> Vec<f64> {
    let point = |&[x, y, z, width, depth, speed]: &[f64; 6]| RiverPoint { position: [x, y, z], width, depth, speed };
    let path: Vec<RiverPoint> = path.as_chunks().0.iter().map(point).collect();
    let mut numbers = Vec::new();
    for &along in alongs.iter().filter(|_| path.len() >= 2) {
        let Station { point, tangent, values } = Station::on(&path, along);
        let ([level, half_width, depth, speed], heading) = (values.to_array(), tangent.normalize_or_zero());
        numbers.extend_from_slice(&[point.x, level, point.y, 2.0 * half_width, depth, speed, heading.x, heading.y]);
    }
    numbers
}

/// 1 for each ground point that a lake with this outline would take in, and 0 for the others.
#[wasm_bindgen(js_name = insideOutline)]
pub fn inside_outline(outline: &[f64], xz: &[f64]) -> Vec<u8> {
    ground_points(xz).into_iter().map(|point| encloses(outline.as_chunks().0, point).into()).collect()
}

#[wasm_bindgen]
impl Viewer {
    /// Two numbers for each ground point: the index of the water body whose area it is, and that body's still level
    /// there. Both are NaN where there is none. The bodies at the indices `ignored` do not count.
    #[wasm_bindgen(js_name = ownersAt)]
    pub fn owners_at(&self, xz: &[f64], ignored: &[u32]) -> Vec<f64> {
        let waters = self.engine.document().scene().water.iter().enumerate();
        let owners = Owners::new(waters.filter(|&(index, _)| !ignored.contains(&(index as u32))));
        let spell = |point| owners.at(point).map_or([f64::NAN; 2], |(index, level)| [index as f64, level]);
        ground_points(xz).into_iter().flat_map(spell).collect()
    }

    /// A heightmap as it is placed: its columns, its rows, the distance between them, and then the heights, if there are
    /// at most `max_count`. Empty for any other terrain.
    #[wasm_bindgen(js_name = heightmapGrid)]
    pub fn heightmap_grid(&self, max_count: usize) -> Vec<f64> {
        let Some(Terrain::Heightmap(heightmap)) = &self.engine.document().scene().terrain else { return Vec::new() };
        let Some((columns, cell, heights)) = heightmap.placed() else { return Vec::new() };
        let mut numbers = vec![f64::from(columns), f64::from(heights.len() as u32 / columns), cell];
        if heights.len() <= max_count {
            numbers.extend(heights.into_iter().map(f64::from));
        }
        numbers
    }
}
