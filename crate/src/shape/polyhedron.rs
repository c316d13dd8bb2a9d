//! Closed solids as lists of flat faces.

use crate::sorting::sort_by;
use glam::{DMat3, DVec3};

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// Anticlockwise from outside.
    pub corners: Vec<DVec3>,
    /// False for a face that no flow meets: one left by a cut, or one inside a hold or another part.
    pub is_outer: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polyhedron {
    pub faces: Vec<Face>,
}

/// Integrals over a solid of 1, of position, and of position times its transpose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moments {
    pub volume: f64,
    pub first: DVec3,
    pub second: DMat3,
}

pub fn outer_product(v: DVec3) -> DMat3 {
    DMat3::from_cols(v * v.x, v * v.y, v * v.z)
}

pub fn bounds_of(points: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    points.fold([DVec3::MAX, DVec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

impl Default for Moments {
    fn default() -> Self {
        Self::NONE
    }
}

impl Moments {
    pub const NONE: Self = Self { volume: 0.0, first: DVec3::ZERO, second: DMat3::ZERO };

    /// From the integral of `(x, y, z, 1)` times its transpose.
    pub fn of_matrix(&[xx, xy, xz, x, _, yy, yz, y, _, _, zz, z, .., volume]: &[f64; 16]) -> Self {
        Self {
            volume,
            first: DVec3::new(x, y, z),
            second: DMat3::from_cols_array(&[xx, xy, xz, xy, yy, yz, xz, yz, zz]),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { volume: self.volume + other.volume, first: self.first + other.first, second: self.second + other.second }
    }
}

impl Face {
    pub fn outer(corners: Vec<DVec3>) -> Self {
        Self { corners, is_outer: true }
    }

    /// Its normal, as long as its area.
    pub fn vector_area(&self) -> DVec3 {
        self.triangles().map(spindrift_hydrodynamics::vector_area).sum()
    }

    pub fn middle(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / self.corners.len() as f64
    }

    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.corners[1..].windows(2).map(|pair| [self.corners[0], pair[0], pair[1]])
    }
}

impl Polyhedron {
    pub fn distinct_corners(&self) -> Vec<DVec3> {
        let mut corners: Vec<DVec3> = self.corners().collect();
        sort_by(&mut corners, |a, b| a.to_array().partial_cmp(&b.to_array()).unwrap_or(std::cmp::Ordering::Equal));
        corners.dedup();
        corners
    }

    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.faces.iter().flat_map(|face| face.corners.iter().copied())
    }

    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.faces.iter().flat_map(Face::triangles)
    }

    pub fn skin(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.faces.iter().filter(|face| face.is_outer).flat_map(Face::triangles)
    }

    pub fn bounds(&self) -> [DVec3; 2] {
        bounds_of(self.corners())
    }

    pub fn mapped(mut self, map: impl Fn(DVec3) -> DVec3) -> Self {
        self.faces.iter_mut().flat_map(|face| &mut face.corners).for_each(|corner| *corner = map(*corner));
        self
    }

    /// Summed over tetrahedra from the origin (Tonon 2004).
    pub fn moments(&self) -> Moments {
        self.triangles().fold(Moments::NONE, |sum, [a, b, c]| {
            let volume = a.dot(b.cross(c)) / 6.0;
            let second = outer_product(a) + outer_product(b) + outer_product(c) + outer_product(a + b + c);
            sum.plus(Moments { volume, first: (a + b + c) * (volume / 4.0), second: second * (volume / 20.0) })
        })
    }

    /// The part where `normal · x` is at most `reach`, closed by a face on that plane.
    pub fn clipped(&self, normal: DVec3, reach: f64) -> Self {
        let [low, high] = self.bounds();
        let tolerance = 1e-9 * low.distance(high);
        let height =
            |corner: DVec3| Some(normal.dot(corner) - reach).filter(|height| height.abs() > tolerance).unwrap_or(0.0);
        let (mut faces, mut rim) = (Vec::new(), Vec::<[DVec3; 2]>::new());
        for face in &self.faces {
            // Each corner, and whether it lies on the plane.
            let mut kept = Vec::new();
            for (&from, &to) in face.corners.iter().zip(face.corners.iter().cycle().skip(1)) {
                kept.extend((height(from) <= 0.0).then_some((from, height(from) == 0.0)));
                let crosses = height(from) * height(to) < 0.0;
                kept.extend(crosses.then(|| (from.lerp(to, height(from) / (height(from) - height(to))), true)));
            }
            if kept.len() >= 3 && kept.iter().any(|(_, is_on)| !is_on) {
                let sides = kept.iter().zip(kept.iter().cycle().skip(1));
                rim.extend(sides.filter(|(from, to)| from.1 && to.1).map(|(from, to)| [to.0, from.0]));
                faces.push(Face { corners: kept.iter().map(|(corner, _)| *corner).collect(), is_outer: face.is_outer });
            }
        }
        // A fan from one corner closes any outline: what it covers outside a concave one, it also takes away.
        let hub = rim.first().map_or(DVec3::ZERO, |[from, _]| *from);
        let is_apart = |corner: &DVec3| corner.distance(hub) > 10.0 * tolerance;
        let spokes = rim.into_iter().filter(|ends| ends.iter().all(is_apart));
        faces.extend(spokes.map(|[from, to]| Face { corners: vec![hub, from, to], is_outer: false }));
        Self { faces }
    }

    /// Halves across its longest side, again and again, into at most `most` pieces no longer than `length`.
    pub fn split(self, length: f64, most: usize) -> Vec<Self> {
        let [low, high] = self.bounds();
        if most < 2 || (high - low).max_element() <= length {
            return vec![self];
        }
        let axis = DVec3::AXES[(high - low).max_position()];
        let middle = axis.dot(low + high) / 2.0;
        let halves = [self.clipped(axis, middle), self.clipped(-axis, -middle)];
        halves.into_iter().filter(|half| !half.faces.is_empty()).flat_map(|half| half.split(length, most / 2)).collect()
    }
}
