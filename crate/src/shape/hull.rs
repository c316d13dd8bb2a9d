//! Convex hulls as polyhedra, and their planes.

use super::polyhedron::{Face, Polyhedron};
use crate::scene::HullShape;
use glam::{DVec3, DVec4};
use spindrift_model::Hull;

/// A point p is `dot(xyz, p) - w` above it.
pub fn plane_of([a, b, c]: [DVec3; 3]) -> DVec4 {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    normal.extend(normal.dot(a))
}

pub fn height_over(plane: DVec4, point: DVec3) -> f64 {
    plane.dot(point.extend(-1.0))
}

/// Empty for points that enclose nothing, which a checked scene does not have.
pub fn convex_hull(shape: &HullShape) -> Polyhedron {
    hull_of(&shape.corners(), usize::MAX, 0.0)
}

/// The hull of the `most` points that matter most. Rounding in a file adds no corner.
pub fn rough_hull(points: &[DVec3], most: usize) -> Polyhedron {
    let [low, high] = super::polyhedron::bounds_of(points.iter().copied());
    hull_of(points, most, 1e-6 * low.distance(high))
}

fn hull_of(points: &[DVec3], most: usize, tolerance: f64) -> Polyhedron {
    let Some(hull) = Hull::of(points, most, tolerance) else { return Polyhedron::default() };
    Polyhedron { faces: hull.triangles().map(|corners| Face::outer(hull.positions(corners).to_vec())).collect() }
}
