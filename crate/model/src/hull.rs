//! A convex hull grown farthest point first (Quickhull), so that it can stop early with the corners that matter most.

use glam::DVec3;

/// A point no higher over a face than this share of the hull's length is in its plane.
const FLAT: f64 = 1e-9;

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
    let a = farthest(points, &|point| point.x)?;
    let b = farthest(points, &|point| point.distance_squared(a))?;
    let c = farthest(points, &|point| (point - a).cross(b - a).length_squared())?;
    let normal = (b - a).cross(c - a).try_normalize()?;
    let d = farthest(points, &|point| (point - a).dot(normal).abs())?;
    let height = (d - a).dot(normal);
    Some((if height > 0.0 { [a, c, b, d] } else { [a, b, c, d] }, height.abs()))
}

fn farthest(points: &[DVec3], measure: &dyn Fn(DVec3) -> f64) -> Option<DVec3> {
    points.iter().map(|&point| (measure(point), point)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
}

impl Hull {
    /// Leaves out points that are within `tolerance` of it. `None` if they all lie in a plane.
    pub fn of(points: &[DVec3], most_points: usize, tolerance: f64) -> Option<Self> {
        let (first, height) = spanning_points(points)?;
        let flat = Some(FLAT * first[0].distance(first[1]).max(first[0].distance(first[2])));
        let flat = flat.filter(|flat| height > 100.0 * flat)?;
        let tolerance = tolerance.max(10.0 * flat);
        let mut hull = Self { points: first.to_vec(), faces: Vec::new() };
        hull.add_faces(&[[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]], points, tolerance);
        let (mut sides, mut orphans, mut cone) = (Vec::new(), Vec::new(), Vec::new());
        // Past four faces a point, rounding has broken Euler's formula, and each step could double them.
        while hull.points.len() < most_points && hull.faces.len() <= 4 * hull.points.len() {
            let tops = hull.faces.iter().filter_map(|face| face.above.first());
            let Some(&(_, apex)) = tops.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            hull.faces.retain(|face @ &Face { corners: [a, b, c], .. }| {
                let is_seen = face.height(apex) > flat;
                if is_seen {
                    sides.extend_from_slice(&[(a, b), (b, c), (c, a)]);
                    face.above.iter().for_each(|&(_, point)| orphans.push(point));
                }
                !is_seen
            });
            for &(from, to) in sides.iter().filter(|&&(from, to)| !sides.contains(&(to, from))) {
                cone.push([from, to, hull.points.len() as u32]);
            }
            hull.points.push(apex);
            hull.add_faces(&cone, &orphans, tolerance);
            sides.clear();
            orphans.clear();
            cone.clear();
        }
        Some(hull)
    }

    fn add_faces(&mut self, faces: &[[u32; 3]], points: &[DVec3], tolerance: f64) {
        let first = self.faces.len();
        for &corners in faces {
            let [a, b, c] = self.positions(corners);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            self.faces.push(Face { corners, normal, offset: normal.dot(a), above: Vec::new() });
        }
        for &point in points {
            if let Some(face) = self.faces[first..].iter_mut().find(|face| face.height(point) > tolerance) {
                let (height, last) = (face.height(point), face.above.len());
                face.above.push((height, point));
                if height > face.above[0].0 {
                    face.above.swap(0, last);
                }
            }
        }
    }

    /// Indices in `points`, anticlockwise from outside.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        self.faces.iter().map(|face| face.corners)
    }

    pub fn positions(&self, [a, b, c]: [u32; 3]) -> [DVec3; 3] {
        [self.points[a as usize], self.points[b as usize], self.points[c as usize]]
    }

    fn face_areas(&self) -> impl Iterator<Item = (f64, &Face)> {
        let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).length() / 2.0;
        self.faces.iter().map(move |face| (area(self.positions(face.corners)), face))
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
}
