//! The part of a solid that lies within a box.

use glam::DVec3;

use super::{Hull, measuring_hull};
use crate::mesh::surface::{area_vector, bounds, crossing_above};

/// The box is measured this far inside its walls, so that a face in a wall counts for neither side. It differs by axis
/// to keep the corners off diagonals.
const INSET: DVec3 = DVec3::new(1.0e-5, 1.13e-5, 1.31e-5);
const CUT_FRACTIONS: [f64; 3] = [0.25, 0.5, 0.75];

pub struct Cell {
    walls: [DVec3; 2],
    /// The solid's triangles that reach into the box or over it.
    triangles: Vec<[DVec3; 3]>,
    pub hull: Hull,
    /// The volume of the hull that is not solid.
    pub waste: f64,
}

/// Keeps the part of a convex polygon on which `sign * (point[axis] - wall)` is not negative.
fn clip(polygon: &mut Vec<DVec3>, axis: usize, wall: f64, sign: f64) {
    let depth = |point: DVec3| sign * (point[axis] - wall);
    let count = polygon.len();
    if polygon.iter().all(|&point| depth(point) >= 0.0) {
        return;
    }
    for index in 0..count {
        let (from, to) = (polygon[index], polygon[(index + 1) % count]);
        if depth(from) >= 0.0 {
            polygon.push(from);
        }
        if depth(from) * depth(to) < 0.0 {
            polygon.push(from.lerp(to, depth(from) / (depth(from) - depth(to))));
        }
    }
    polygon.drain(..count);
}

/// The volume between a polygon and a floor, negative if the polygon faces down.
fn column(polygon: &[DVec3], floor: f64) -> f64 {
    let fan = polygon.windows(2).skip(1).map(|pair| [polygon[0], pair[0], pair[1]]);
    fan.map(|[a, b, c]| area_vector([a, b, c]).y * ((a.y + b.y + c.y) / 3.0 - floor)).sum()
}

impl Cell {
    /// `None` if the box holds nothing.
    pub fn new(walls: [DVec3; 2], triangles: &[[DVec3; 3]]) -> Option<Self> {
        let (low, high) = (walls[0] + INSET, walls[1] - INSET);
        let reaches = |corners: &[DVec3; 3]| {
            let [least, greatest] = bounds(*corners);
            greatest.cmpge(low).all() && least.x <= high.x && least.z <= high.z
        };
        let triangles: Vec<[DVec3; 3]> = triangles.iter().copied().filter(reaches).collect();
        let (mut points, mut volume) = (Vec::new(), 0.0);
        let (mut polygon, mut above) = (Vec::new(), Vec::new());
        for corners in &triangles {
            polygon.clear();
            polygon.extend(corners);
            (0..3).for_each(|axis| clip(&mut polygon, axis, low[axis], 1.0));
            [0, 2].into_iter().for_each(|axis| clip(&mut polygon, axis, high[axis], -1.0));
            above.clone_from(&polygon);
            clip(&mut above, 1, high.y, 1.0);
            volume += column(&polygon, low.y) - column(&above, high.y);
            clip(&mut polygon, 1, high.y, -1.0);
            points.extend(&polygon);
        }
        let corners = (0..8).map(|bits: usize| DVec3::from([0, 1, 2].map(|axis| [low, high][bits >> axis & 1][axis])));
        points.extend(corners.filter(|&at| triangles.iter().map(|&face| crossing_above(face, at)).sum::<i32>() > 0));
        // Back out to the walls, so that no slit is left between two pieces.
        for point in &mut points {
            let is_at = |wall: DVec3| (*point - wall).abs().cmplt(DVec3::splat(1e-9));
            *point = DVec3::select(is_at(low), walls[0], DVec3::select(is_at(high), walls[1], *point));
        }
        let hull = measuring_hull(&points)?;
        let [least, greatest] = bounds(points);
        let walls = [walls[0].max(least - 2.0 * INSET), walls[1].min(greatest + 2.0 * INSET)];
        Some(Self { walls, triangles, waste: (hull.volume() - volume).max(0.0), hull })
    }

    /// The two cells of the best cut. Halving a ring or a tub saves nothing until the next cut, so of cuts that save
    /// the same, the one that leaves even and compact cells wins.
    pub fn split(&self) -> Vec<Self> {
        let sprawl = |cell: &Self| cell.waste.powf(1.25) * cell.walls[0].distance_squared(cell.walls[1]);
        let cost = |cells: &Vec<Self>| cells.iter().map(sprawl).sum::<f64>();
        let halves = |(axis, at): (usize, f64)| {
            let [mut first, mut second] = [self.walls; 2];
            (first[1][axis], second[0][axis]) = (at, at);
            [first, second].into_iter().filter_map(|walls| Self::new(walls, &self.triangles)).collect()
        };
        let cuts = (0..3).flat_map(|axis| self.cuts(axis).map(move |at| (axis, at)));
        cuts.map(halves).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default()
    }

    /// Even cuts, and along the largest face that looks each way on this axis, such as a tub's floor.
    fn cuts(&self, axis: usize) -> impl Iterator<Item = f64> {
        let [low, high] = self.walls.map(|wall| wall[axis]);
        let along_face = move |sign: f64| {
            let faces = self.triangles.iter().map(|&corners| (area_vector(corners), bounds(corners)));
            let faces =
                faces.filter(|(area, [least, _])| sign * area[axis] > 0.9 * area.length() && least.y < self.walls[1].y);
            let places = faces.map(|(area, ends)| (area.length(), ends[usize::from(sign > 0.0)][axis]));
            let inside = places.filter(|&(_, at)| at > low + 1e-3 && at < high - 1e-3);
            inside.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
        };
        let even = CUT_FRACTIONS.into_iter().map(move |fraction| low + fraction * (high - low));
        even.chain([1.0, -1.0].into_iter().filter_map(along_face))
    }
}
