//! The shapes that physics reads, as one list of vec4; `shaders/bodies/geometry.wesl` gives its layout.

use crate::shape::{Ball, Form, Polyhedron};
use glam::{DVec3, Vec3Swizzles, Vec4};
use std::ops::Range;

/// A part is halved until its pieces are no longer than this, in metres, or it runs out of pieces.
const PIECE_LENGTH: f64 = 2.5;
/// Added mass per wetted area is this times the water's density and the part's width across that area. It gives 0.6 of
/// the displaced mass for a cube, and 1.07 times the potential-flow value for a long strip (Brennen 1982).
const ADDED_DEPTH: f64 = 0.42;

#[derive(Default)]
pub struct Geometry(pub Vec<Vec4>);

fn entry(point: DVec3, fourth: f64) -> Vec4 {
    point.extend(fourth).as_vec4()
}

impl Geometry {
    fn next_index(&self) -> u32 {
        self.0.len() as u32
    }

    /// Appends balls, measured from `center`.
    pub fn add_supports(&mut self, supports: &[Ball], center: DVec3) -> Range<u32> {
        let first = self.next_index();
        self.0.extend(supports.iter().map(|ball| entry(ball.center - center, ball.radius)));
        first..self.next_index()
    }

    /// Appends forms in at most `most_each` pieces each, measured from `center`. Returns where the pieces start, and
    /// how many they are.
    pub fn add_pieces(&mut self, forms: Vec<Form>, most_each: usize, center: DVec3) -> (u32, u32) {
        let mut pieces = Vec::new();
        for form in forms {
            match form {
                Form::Ball(ball) => pieces.extend([entry(ball.center - center, ball.radius), Vec4::ZERO]),
                Form::Faceted(solid) => {
                    let [low, high] = solid.bounds();
                    for piece in solid.split(PIECE_LENGTH, most_each) {
                        pieces.extend(self.add_triangles(&piece, high - low, center));
                    }
                }
            }
        }
        let first = self.next_index();
        self.0.extend(&pieces);
        (first, pieces.len() as u32 / 2)
    }

    /// Returns the piece's own two entries. `size` is that of the whole part.
    fn add_triangles(&mut self, piece: &Polyhedron, size: DVec3, center: DVec3) -> [Vec4; 2] {
        let (first, [low, high]) = (self.next_index(), piece.bounds());
        let middle = (low + high) / 2.0;
        let (u, v) = (size.yzx(), size.zxy());
        let added_depths = ADDED_DEPTH * u * v / (u * u + v * v).powf(0.5);
        for face in &piece.faces {
            for [a, b, c] in face.triangles() {
                let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
                let added_depth = if face.is_outer { added_depths.dot(normal * normal) } else { 0.0 };
                self.0.extend([entry(a - middle, normal.x), entry(b - middle, normal.y), entry(c - middle, normal.z)]);
                self.0.push(Vec4::new(added_depth as f32, 0.0, 0.0, 0.0));
            }
        }
        let radius = piece.corners().map(|corner| corner.distance(middle)).fold(0.0, f64::max);
        // Indices are far below the 16 million that a float counts exactly.
        [entry(middle - center, radius), Vec4::new(first as f32, self.next_index() as f32, 0.0, 0.0)]
    }
}
