//! The convex hull of a set of points, grown one point at a time.

use super::polyhedron::{Face, Polyhedron};
use crate::scene::{HullShape, spanning_points};
use crate::sorting::sort_by;
use glam::{DVec3, DVec4};

type Triangle = [DVec3; 3];

/// A point p is `dot(xyz, p) - w` above it.
pub fn plane_of([a, b, c]: Triangle) -> DVec4 {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    normal.extend(normal.dot(a))
}

pub fn height_over(plane: DVec4, point: DVec3) -> f64 {
    plane.dot(point.extend(-1.0))
}

struct Growing {
    triangles: Vec<(Triangle, DVec4)>,
    middle: DVec3,
    tolerance: f64,
}

impl Growing {
    fn seed(points: &[DVec3]) -> Option<Self> {
        let [a, b, c, d] = spanning_points(points)?;
        let (b, c) = if height_over(plane_of([a, b, c]), d) > 0.0 { (c, b) } else { (b, c) };
        let triangles = [[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(|face| (face, plane_of(face))).to_vec();
        Some(Self { triangles, middle: (a + b + c + d) / 4.0, tolerance: 1e-9 * a.distance(b) })
    }

    fn outside_by(&self, point: DVec3) -> f64 {
        self.triangles.iter().map(|(_, plane)| height_over(*plane, point)).fold(0.0, f64::max)
    }

    fn add(&mut self, point: DVec3) {
        let seen = self.triangles.extract_if(.., |(_, plane)| height_over(*plane, point) > self.tolerance);
        let edges: Vec<[DVec3; 2]> = seen.flat_map(|([a, b, c], _)| [[a, b], [b, c], [c, a]]).collect();
        let horizon = edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from]));
        self.triangles.extend(horizon.map(|&[from, to]| ([from, to, point], plane_of([from, to, point]))));
    }

    fn finish(self) -> Polyhedron {
        Polyhedron { faces: self.triangles.into_iter().map(|(corners, _)| Face::outer(corners.to_vec())).collect() }
    }
}

/// Empty for points that enclose nothing, which a checked scene does not have.
pub fn convex_hull(shape: &HullShape) -> Polyhedron {
    let mut points = shape.corners();
    let Some(mut hull) = Growing::seed(&points) else { return Polyhedron::default() };
    // The farthest go first, so that points on a face or an edge are already inside when their turn comes.
    sort_by(&mut points, |p, q| q.distance(hull.middle).total_cmp(&p.distance(hull.middle)));
    points.into_iter().for_each(|point| hull.add(point));
    hull.finish()
}

/// The hull of at most `most` of the points: each time, the one that lies farthest outside is taken.
pub fn rough_hull(mut points: Vec<DVec3>, most: usize) -> Polyhedron {
    let Some(mut hull) = Growing::seed(&points) else { return Polyhedron::default() };
    for _ in 4..most {
        let mut farthest = (0.0, hull.middle);
        points.retain(|&point| {
            let outside = hull.outside_by(point);
            if outside > farthest.0 {
                farthest = (outside, point);
            }
            outside > 1e3 * hull.tolerance
        });
        if points.is_empty() {
            break;
        }
        hull.add(farthest.1);
    }
    hull.finish()
}
