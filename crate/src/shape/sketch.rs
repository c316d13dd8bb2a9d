//! Smooth surfaces to draw, made from formulas.

use glam::{Quat, Vec3};
use spindrift_model::{Model, Vertex};
use std::f32::consts::{PI, TAU};

#[derive(Default)]
pub struct Sketch {
    pub model: Model,
    /// What new vertices are made of.
    pub paint: Vertex,
}

impl Sketch {
    /// A grid of `steps` over `at(u, v)`, each from 0 to 1. It faces the side from which u to v is anticlockwise, and
    /// a line of points that is given twice is a crease.
    pub fn sheet(&mut self, steps: [u32; 2], at: &dyn Fn(f32, f32) -> Vec3) {
        let [rows, columns] = steps;
        let point = |row: u32, column: u32| at(row as f32 / rows as f32, column as f32 / columns as f32);
        let tangent = |line: &dyn Fn(u32) -> Vec3, index: u32, last: u32| {
            if index.is_multiple_of(last) && line(0).abs_diff_eq(line(last), 1e-5) {
                return line(1) - line(last - 1);
            }
            line((index + 1).min(last)) - line(index.saturating_sub(1))
        };
        for row in 0..=rows {
            for column in 0..=columns {
                let along = tangent(&|row| point(row, column), row, rows);
                let across = tangent(&|column| point(row, column), column, columns);
                let (position, normal) = (point(row, column).into(), along.cross(across).normalize_or_zero().into());
                let here = self.model.vertices.len() as u32;
                self.model.vertices.push(Vertex { position, normal, v: column as f32 / columns as f32, ..self.paint });
                if row < rows && column < columns {
                    let next = here + columns + 1;
                    self.model.indices.extend([here, next, next + 1, here, next + 1, here + 1]);
                }
            }
        }
    }

    /// Turns `[radius, y]` points, given from bottom to top, about the y axis.
    pub fn turn(&mut self, outline: &[[f32; 2]], sides: u32) {
        let last = outline.len() as u32 - 1;
        self.sheet([last, sides], &|u, v| {
            let ([radius, y], (sin, cos)) = (outline[(u * last as f32).round() as usize], (TAU * v).sin_cos());
            Vec3::new(radius * cos, y, radius * sin)
        });
    }

    /// A pipe along `path(0)` to `path(1)`, which must not run along (1, 2, 0).
    pub fn pipe(&mut self, radius: f32, steps: u32, path: &dyn Fn(f32) -> Vec3) {
        self.sheet([steps, 6], &|u, v| {
            let way = (path((u + 0.01).min(1.0)) - path((u - 0.01).max(0.0))).normalize();
            path(u) + Quat::from_axis_angle(way, TAU * v) * way.cross(Vec3::new(1.0, 2.0, 0.0)).normalize() * radius
        });
    }

    /// A box with soft edges (Barr 1981): `roundness` runs from 0 for sharp to 1 for an ellipsoid. Its top leans toward
    /// +Z by `lean` radians.
    pub fn pad(&mut self, center: [f32; 3], half_size: [f32; 3], roundness: f32, lean: f32) {
        self.sheet([10, 20], &|u, v| {
            let ((ring, height), (sin, cos)) = ((PI * u).sin_cos(), (TAU * v).sin_cos());
            let unit = Vec3::new(ring * cos, -height, ring * sin);
            let power = 2.0 / roundness;
            let squared = unit / unit.abs().powf(power).element_sum().powf(1.0 / power);
            Vec3::from(center) + Quat::from_rotation_x(lean) * (squared * Vec3::from(half_size))
        });
    }

    /// Adds the image in x = 0 of all that there is so far.
    pub fn mirror(&mut self) {
        let Model { vertices, indices, .. } = &mut self.model;
        let (count, index_count) = (vertices.len(), indices.len());
        vertices.extend_from_within(..);
        for vertex in &mut vertices[count..] {
            vertex.position[0] *= -1.0;
            vertex.normal[0] *= -1.0;
        }
        for index in (0..index_count).rev() {
            indices.push(indices[index] + count as u32);
        }
    }
}

/// The triangles between half sections that run from stern to bow and from keel to deck, with their images to port.
pub fn lofted(sections: &[Vec<Vec3>]) -> Vec<[Vec3; 3]> {
    let mut triangles = Vec::new();
    for pair in sections.windows(2) {
        for (behind, ahead) in pair[0].windows(2).zip(pair[1].windows(2)) {
            for [a, b, c] in [[behind[0], ahead[0], behind[1]], [ahead[0], ahead[1], behind[1]]] {
                if a != b && b != c && c != a && a.x + b.x + c.x > 0.0 {
                    triangles.extend([[a, b, c], [c, b, a].map(|point| point.with_x(-point.x))]);
                }
            }
        }
    }
    triangles
}
