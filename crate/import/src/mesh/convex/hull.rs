//! A convex hull grown farthest point first (Quickhull), so that it can stop early with the corners that matter most.

use glam::DVec3;

use crate::mesh::surface::{Surface, area_vector};

/// A point no higher than this over a face is in its plane.
const FLAT: f64 = 1e-10;

struct Face {
    corners: [u32; 3],
    normal: DVec3,
    offset: f64,
    /// The points that it is in charge of, with their heights over it, the highest first.
    above: Vec<(f64, DVec3)>,
}

impl Face {
    fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

pub struct Hull {
    pub points: Vec<DVec3>,
    faces: Vec<Face>,
}

/// Four points that lie far apart, the last of them below the first three, with its distance from their plane.
pub fn spanning_points(points: &[DVec3]) -> Option<([DVec3; 4], f64)> {
    let farthest = |measure: &dyn Fn(DVec3) -> f64| {
        points.iter().map(|&point| (measure(point), point)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
    };
    let a = farthest(&|point| point.distance_squared(points[0]))?;
    let b = farthest(&|point| point.distance_squared(a))?;
    let c = farthest(&|point| (point - a).cross(b - a).length_squared())?;
    let normal = area_vector([a, b, c]).try_normalize()?;
    let d = farthest(&|point| (point - a).dot(normal).abs())?;
    let height = (d - a).dot(normal);
    Some((if height > 0.0 { [a, c, b, d] } else { [a, b, c, d] }, height.abs()))
}

impl Hull {
    /// Leaves out points that are within `tolerance` of it. `None` if they all lie in a plane.
    pub fn of(points: &[DVec3], most_points: usize, tolerance: f64) -> Option<Self> {
        let (first, _) = spanning_points(points).filter(|(_, height)| *height > 100.0 * FLAT)?;
        let mut hull = Self { points: first.to_vec(), faces: Vec::new() };
        hull.add_faces([[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]].into_iter(), points.iter().copied(), tolerance);
        while hull.points.len() < most_points {
            let tops = hull.faces.iter().filter_map(|face| face.above.first());
            let Some(&(_, apex)) = tops.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            let seen: Vec<Face> = hull.faces.extract_if(.., |face| face.height(apex) > FLAT).collect();
            let sides: Vec<_> =
                seen.iter().map(|face| face.corners).flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
            let horizon = sides.iter().filter(|&&(from, to)| !sides.contains(&(to, from)));
            let tip = hull.points.len() as u32;
            hull.points.push(apex);
            let orphans = seen.iter().flat_map(|face| &face.above).map(|&(_, point)| point);
            hull.add_faces(horizon.map(|&(from, to)| [from, to, tip]), orphans, tolerance);
            // Rounding has broken Euler's formula, and going on could double the faces at each step.
            if hull.faces.len() > 4 * hull.points.len() {
                break;
            }
        }
        Some(hull)
    }

    fn add_faces(
        &mut self,
        faces: impl Iterator<Item = [u32; 3]>,
        points: impl Iterator<Item = DVec3>,
        tolerance: f64,
    ) {
        let first = self.faces.len();
        for corners in faces {
            let positions = corners.map(|corner| self.points[corner as usize]);
            let normal = area_vector(positions).normalize_or_zero();
            self.faces.push(Face { corners, normal, offset: normal.dot(positions[0]), above: Vec::new() });
        }
        for point in points {
            if let Some(face) = self.faces[first..].iter_mut().find(|face| face.height(point) > tolerance) {
                let (height, last) = (face.height(point), face.above.len());
                face.above.push((height, point));
                if height > face.above[0].0 {
                    face.above.swap(0, last);
                }
            }
        }
    }

    fn face_areas(&self) -> impl Iterator<Item = (f64, &Face)> {
        self.faces.iter().map(|face| (area_vector(face.corners.map(|at| self.points[at as usize])).length(), face))
    }

    pub fn volume(&self) -> f64 {
        self.face_areas().map(|(area, face)| area * face.offset / 3.0).sum()
    }

    /// The side of a cube, or the diameter of a ball.
    pub fn girth(&self) -> f64 {
        6.0 * self.volume() / self.face_areas().map(|(area, _)| area).sum::<f64>()
    }

    /// How far inside it a point lies.
    pub fn depth(&self, point: DVec3) -> f64 {
        self.faces.iter().map(|face| -face.height(point)).fold(f64::INFINITY, f64::min)
    }

    pub fn into_surface(self) -> Surface {
        Surface { points: self.points, triangles: self.faces.iter().map(|face| face.corners).collect() }
    }
}
