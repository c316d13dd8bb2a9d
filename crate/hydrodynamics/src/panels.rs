//! Makes about as many panels of a box of twelve triangles as of a mesh of a thousand.
//!
//! A panel is all that faces one way in one cell of a grid. So the two sides of a thin keel have matching panels.

use crate::{Triangle, bounds_of, vector_area};
use glam::{DVec3, Vec3Swizzles};
use std::f64::consts::PI;

const MAX_PANELS: usize = 200;
const MAX_CELLS: f64 = 26.0;

#[derive(Default)]
pub struct Panel {
    pub triangles: Vec<Triangle>,
    /// The nearest of the six directions along the axes.
    pub facing: usize,
    pub area: f64,
    pub center: DVec3,
    /// The point of its surface at which the equations hold.
    pub collocation: DVec3,
    /// The flow through it for a unit speed in each mode. The first three are its vector area.
    pub flows: [f64; 6],
}

impl Panel {
    pub fn vector_area(&self) -> DVec3 {
        DVec3::from_slice(&self.flows)
    }
}

fn middle([a, b, c]: Triangle) -> DVec3 {
    (a + b + c) / 3.0
}

pub fn fan(polygon: &[DVec3]) -> impl Iterator<Item = Triangle> {
    polygon[1..].windows(2).map(|pair| [polygon[0], pair[0], pair[1]])
}

/// The parts of a polygon under and over a plane across an axis.
fn halves(polygon: &[DVec3], axis: usize, at: f64) -> [Vec<DVec3>; 2] {
    let mut halves = [Vec::new(), Vec::new()];
    for (index, &from) in polygon.iter().enumerate() {
        let to = polygon[(index + 1) % polygon.len()];
        halves[usize::from(from[axis] > at)].push(from);
        if (from[axis] > at) != (to[axis] > at) {
            let crossing = from.lerp(to, (at - from[axis]) / (to[axis] - from[axis]));
            halves.iter_mut().for_each(|half| half.push(crossing));
        }
    }
    halves
}

/// Each polygon that the grid cuts of `polygon`, with the number of its cell.
pub fn diced(polygon: Vec<DVec3>, planes: &[Vec<f64>; 3]) -> Vec<(usize, Vec<DVec3>)> {
    let mut parts = vec![(0, polygon)];
    for (axis, planes) in planes.iter().enumerate() {
        for (cell, mut rest) in std::mem::take(&mut parts) {
            let least = rest.iter().map(|corner| corner[axis]).fold(f64::MAX, f64::min);
            let mut index = planes.partition_point(|&at| at < least);
            while rest.len() >= 3 {
                let [under, over] = halves(&rest, axis, planes.get(index).copied().unwrap_or(f64::MAX));
                parts.extend((under.len() >= 3).then_some((cell * (planes.len() + 1) + index, under)));
                (rest, index) = (over, index + 1);
            }
        }
    }
    parts
}

fn gathered(wetted: &[Triangle], cells: f64) -> Vec<Panel> {
    let [low, high] = bounds_of(wetted);
    let size = high - low;
    // Cells are finer toward the sides and the ends, where the flow turns.
    let planes = [0, 1, 2].map(|axis| {
        let count = (cells * (size[axis] / size.max_element()).powf(0.62)).ceil();
        let spread = |share: f64| if axis == 1 { share } else { 0.5 * share + 0.25 * (1.0 - (PI * share).cos()) };
        (1..count as usize).map(|index| low[axis] + size[axis] * spread(index as f64 / count)).collect::<Vec<_>>()
    });
    let mut numbers = vec![usize::MAX; planes.iter().map(|planes| planes.len() + 1).product::<usize>() * 6];
    let mut panels: Vec<Panel> = Vec::new();
    for &triangle in wetted {
        let normal = vector_area(triangle);
        // Weighted, so that both sides of a plate at 45° choose the same axis.
        let axis = (normal.abs() * DVec3::new(1.02, 1.01, 1.0)).max_position();
        let facing = 2 * axis + usize::from(normal[axis] > 0.0);
        for (cell, polygon) in diced(triangle.to_vec(), &planes) {
            for part in fan(&polygon).filter(|part| vector_area(*part).length() > 1e-9 * size.length_squared()) {
                let number = &mut numbers[6 * cell + facing];
                if *number == usize::MAX {
                    *number = panels.len();
                    panels.push(Panel { facing, ..Panel::default() });
                }
                panels[*number].triangles.push(part);
            }
        }
    }
    panels
}

/// The point of a triangle that is nearest to `point`, or about that, kept off its edges.
fn point_toward(triangle: Triangle, point: DVec3) -> DVec3 {
    let ([a, b, c], normal) = (triangle, vector_area(triangle));
    let weights = DVec3::from([[b, c], [c, a], [a, b]].map(|[p, q]| vector_area([point, p, q]).dot(normal)));
    let weights = weights.max(DVec3::splat(0.02 * normal.length_squared()));
    (a * weights.x + b * weights.y + c * weights.z) / weights.element_sum()
}

fn measure(panel: &mut Panel, pivot: DVec3) {
    let (mut moment, mut along, mut about) = (DVec3::ZERO, DVec3::ZERO, DVec3::ZERO);
    for &triangle in &panel.triangles {
        let area = vector_area(triangle);
        panel.area += area.length();
        moment += middle(triangle) * area.length();
        along += area;
        about += (middle(triangle) - pivot).cross(area);
    }
    panel.center = moment / panel.area;
    panel.flows = [along.x, along.y, along.z, about.x, about.y, about.z];
    let points = panel.triangles.iter().map(|&triangle| point_toward(triangle, panel.center));
    let nearest = points.min_by(|a, b| a.distance(panel.center).total_cmp(&b.distance(panel.center)));
    panel.collocation = nearest.unwrap_or(panel.center);
}

/// Also gives their usual length along the surface of the water.
pub fn panels(wetted: &[Triangle], pivot: DVec3) -> (Vec<Panel>, f64) {
    let [low, high] = bounds_of(wetted);
    let mut cells = MAX_CELLS;
    loop {
        let mut panels = gathered(wetted, cells);
        if panels.len() <= MAX_PANELS {
            panels.iter_mut().for_each(|panel| measure(panel, pivot));
            return (panels, (high - low).xz().max_element() / cells);
        }
        cells = (cells * (MAX_PANELS as f64 / panels.len() as f64).powf(0.45)).floor().min(cells - 1.0);
    }
}
