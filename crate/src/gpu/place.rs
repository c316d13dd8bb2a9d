//! A ground point that stays exact far from the origin.

use crate::constants::CELL;
use glam::{DVec2, DVec3, IVec2, Vec2, Vec3, Vec3Swizzles};

records! {
    in "water/query";
    /// An integer cell and a small offset from it.
    Place {
        cell: IVec2,
        offset: Vec2,
    }
}

impl Place {
    pub fn of(point: DVec2) -> Self {
        let cell = (point / f64::from(CELL)).round();
        Self { cell: cell.as_ivec2(), offset: (point - cell * f64::from(CELL)).as_vec2() }
    }

    /// A point's cell, and the point with its x and z from the corner of that.
    pub fn of_point(point: DVec3) -> (IVec2, Vec3) {
        let Self { cell, offset } = Self::of(point.xz());
        (cell, Vec3::new(offset.x, point.y as f32, offset.y))
    }

    /// The inverse of `of_point`.
    pub fn point_in(cell: IVec2, point: Vec3) -> DVec3 {
        let corner = cell.as_dvec2() * f64::from(CELL);
        point.as_dvec3() + DVec3::new(corner.x, 0.0, corner.y)
    }

    /// Where the cell's offsets are measured from.
    pub fn origin(&self) -> DVec2 {
        self.cell.as_dvec2() * f64::from(CELL)
    }
}
