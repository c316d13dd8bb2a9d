//! The convex hull of a set of points, grown one point at a time.

use super::polyhedron::{Face, Polyhedron};
use crate::scene::HullShape;
use glam::DVec3;

fn height_over([a, b, c]: [DVec3; 3], point: DVec3) -> f64 {
    (b - a).cross(c - a).normalize_or_zero().dot(point - a)
}

/// Empty for points that enclose nothing, which a checked scene does not have.
pub fn convex_hull(shape: &HullShape) -> Polyhedron {
    let Some([a, b, c, d]) = shape.spanning_points() else { return Polyhedron::default() };
    let (b, c) = if height_over([a, b, c], d) > 0.0 { (c, b) } else { (b, c) };
    let mut triangles = vec![[a, b, c], [b, a, d], [c, b, d], [a, c, d]];
    let (middle, tolerance) = ((a + b + c + d) / 4.0, 1e-9 * a.distance(b));

    // The farthest go first, so that points on a face or an edge are already inside when their turn comes.
    let mut points: Vec<DVec3> = shape.points.iter().map(|&point| point.into()).collect();
    points.sort_by(|p, q| q.distance(middle).total_cmp(&p.distance(middle)));
    for point in points {
        let (seen, hidden): (Vec<_>, Vec<_>) =
            triangles.into_iter().partition(|&face| height_over(face, point) > tolerance);
        let edges: Vec<[DVec3; 2]> = seen.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
        triangles = hidden;
        triangles.extend(
            edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from])).map(|&[from, to]| [from, to, point]),
        );
    }
    Polyhedron { faces: triangles.into_iter().map(|corners| Face::outer(corners.to_vec())).collect() }
}
