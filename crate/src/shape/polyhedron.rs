//! Convex solids as lists of flat faces.

use glam::{DMat3, DVec3};

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// Anticlockwise from outside.
    pub corners: Vec<DVec3>,
    /// False for a face left by a cut, which the water never touches.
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

impl Moments {
    pub const NONE: Self = Self { volume: 0.0, first: DVec3::ZERO, second: DMat3::ZERO };

    pub fn plus(self, other: Self) -> Self {
        Self { volume: self.volume + other.volume, first: self.first + other.first, second: self.second + other.second }
    }
}

impl Face {
    pub fn outer(corners: Vec<DVec3>) -> Self {
        Self { corners, is_outer: true }
    }

    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.corners[1..].windows(2).map(|pair| [self.corners[0], pair[0], pair[1]])
    }
}

impl Polyhedron {
    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.faces.iter().flat_map(|face| face.corners.iter().copied())
    }

    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.faces.iter().flat_map(Face::triangles)
    }

    pub fn bounds(&self) -> [DVec3; 2] {
        self.corners().fold([DVec3::MAX, DVec3::MIN], |[low, high], corner| [low.min(corner), high.max(corner)])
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
        let (mut faces, mut rim) = (Vec::new(), Vec::<DVec3>::new());
        for face in &self.faces {
            let mut corners = Vec::new();
            for (&from, &to) in face.corners.iter().zip(face.corners.iter().cycle().skip(1)) {
                corners.extend((height(from) <= 0.0).then_some(from));
                let crosses = height(from) * height(to) < 0.0;
                corners.extend(crosses.then(|| from.lerp(to, height(from) / (height(from) - height(to)))));
            }
            for &corner in corners.iter().filter(|&&corner| height(corner) == 0.0) {
                rim.extend(rim.iter().all(|known| known.distance(corner) > 10.0 * tolerance).then_some(corner));
            }
            if corners.len() >= 3 && corners.iter().any(|&corner| height(corner) < 0.0) {
                faces.push(Face { corners, is_outer: face.is_outer });
            }
        }
        if rim.len() >= 3 && !faces.is_empty() {
            let (middle, (u, v)) = (rim.iter().sum::<DVec3>() / rim.len() as f64, normal.any_orthonormal_pair());
            let angle = |corner: &DVec3| (*corner - middle).dot(v).atan2((*corner - middle).dot(u));
            rim.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
            faces.push(Face { corners: rim, is_outer: false });
        }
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
        halves.into_iter().flat_map(|half| half.split(length, most / 2)).collect()
    }
}
