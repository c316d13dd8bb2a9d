//! A weighted sum of squared distances to planes (Garland and Heckbert, 1997).

use glam::{DMat3, DVec3};

/// `x·Ax - 2 b·x + c`
#[derive(Clone, Copy)]
pub struct Quadric {
    a: DMat3,
    b: DVec3,
    c: f64,
}

impl Quadric {
    pub const ZERO: Self = Self { a: DMat3::ZERO, b: DVec3::ZERO, c: 0.0 };

    /// The plane through `point` that `normal` stands on, weighted by its length.
    pub fn plane(point: DVec3, normal: DVec3) -> Self {
        let unit = normal.normalize_or_zero();
        let a = DMat3::from_cols(normal * unit.x, normal * unit.y, normal * unit.z);
        Self { a, b: a * point, c: point.dot(a * point) }
    }

    pub fn add(&mut self, other: &Self) {
        *self = Self { a: self.a + other.a, b: self.b + other.b, c: self.c + other.c };
    }

    pub fn weight(&self) -> f64 {
        self.a.x_axis.x + self.a.y_axis.y + self.a.z_axis.z
    }

    pub fn error(&self, point: DVec3) -> f64 {
        point.dot(self.a * point - 2.0 * self.b) + self.c
    }

    /// The point of least error. A weak pull toward `near` settles it along a face or a crease.
    pub fn best_point(&self, near: DVec3) -> DVec3 {
        let held = self.a + DMat3::IDENTITY * (1e-3 * self.weight());
        let best = near + held.inverse() * (self.b - self.a * near);
        if best.is_finite() { best } else { near }
    }
}
