//! Triangles as a file gives them, whatever its format.

use std::borrow::Cow;

use glam::{Mat3, Mat4, Vec2, Vec3};

use super::rigging::Rigging;
use super::{Axis, Distinct, MAX_TRIANGLES, Units, counted};
use crate::ImportError;

/// In place of an index, where the file gives nothing.
pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Corner {
    pub point: u32,
    pub normal: u32,
    pub uv: u32,
}

#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [Corner; 3],
    pub material: u32,
}

#[derive(Clone, Copy)]
pub struct Material {
    /// Linear.
    pub color: Vec3,
    /// Index in `Soup::pictures`.
    pub texture: Option<usize>,
    pub roughness: f32,
    pub metalness: f32,
    /// Indices in `Soup::pictures`, by `Map`.
    pub maps: [Option<usize>; 4],
    /// With no layers yet.
    pub surface: spindrift_model::Material,
}

impl Material {
    pub const PAINT: Self = Self {
        color: Vec3::ONE,
        texture: None,
        roughness: 0.6,
        metalness: 0.0,
        maps: [None; 4],
        surface: spindrift_model::Material::PLAIN,
    };
}

/// An image that has yet to be decoded.
pub struct Picture<'a> {
    pub name: String,
    pub bytes: Cow<'a, [u8]>,
}

/// Every index is in range, or `NONE`; a corner always has a point.
#[derive(Default)]
pub struct Soup<'a> {
    pub points: Vec<Vec3>,
    /// Linear, by point. It may end early, and is NaN for a point with no colour.
    pub colors: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// With v running down the picture.
    pub uvs: Vec<Vec2>,
    /// Beside `uvs`, for materials with two layouts. It may end early.
    pub second_uvs: Vec<Vec2>,
    pub triangles: Vec<Triangle>,
    pub materials: Vec<Material>,
    pub pictures: Vec<Picture<'a>>,
    pub sockets: Vec<(String, Vec3)>,
    pub rigging: Rigging,
    /// What the file, or the rules of its format, declare.
    pub units: Option<Units>,
    pub up: Option<Axis>,
}

/// Readers count first, and call this before they take any memory for the mesh.
pub fn check_count(name: &str, triangles: u64) -> Result<(), ImportError> {
    if triangles > MAX_TRIANGLES as u64 {
        return Err(ImportError::limit(format!(
            "{name} has more than the 2 million triangles allowed a mesh. Decimate it, or export it more coarsely."
        )));
    }
    Ok(())
}

impl Soup<'_> {
    pub fn add_point(&mut self, position: Vec3, color: Option<Vec3>) {
        if let Some(color) = color {
            self.colors.resize(self.points.len(), Vec3::NAN);
            self.colors.push(color);
        }
        self.points.push(position);
    }

    pub fn positions(&self, triangle: &Triangle) -> [Vec3; 3] {
        triangle.corners.map(|corner| self.points[corner.point as usize])
    }

    /// Leaves at least one triangle, and no position that is not finite.
    pub fn drop_unusable(&mut self, name: &str, notes: &mut Vec<String>) -> Result<(), ImportError> {
        let before = self.triangles.len();
        self.triangles.retain(|face| face.corners.iter().all(|corner| self.points[corner.point as usize].is_finite()));
        self.sockets.retain(|(_, position)| position.abs().cmplt(Vec3::splat(1e9)).all());
        if self.triangles.is_empty() {
            let cause = "has no triangles. Points, lines and curved surfaces cannot float: export it as a polygon mesh";
            return Err(ImportError::unsupported(format!("{name} {cause}.")));
        }
        if self.triangles.len() < before {
            let dropped = counted(before - self.triangles.len(), "triangle");
            notes.push(format!("Left out {dropped} with a corner that is not a finite number."));
        }
        Ok(())
    }

    /// Of the points that triangles use.
    pub fn bounds(&self) -> [Vec3; 2] {
        let points = self.triangles.iter().flat_map(|triangle| self.positions(triangle));
        points.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[low, high], point| [low.min(point), high.max(point)])
    }

    pub fn reframe(&mut self, scale: f32, turn: Mat3) {
        let sockets = self.sockets.iter_mut().map(|(_, position)| position);
        self.points.iter_mut().chain(sockets).for_each(|point| *point = turn * *point * scale);
        self.normals.iter_mut().for_each(|normal| *normal = turn * *normal);
        self.rigging.transform(Mat4::from_mat3(turn * scale));
    }

    /// Adds its image in the plane `at` on an axis. Corners within `tolerance` are put on the plane, and faces in it go.
    pub fn mirror(&mut self, axis: usize, at: f32, tolerance: f32) {
        self.points.iter_mut().filter(|point| (point[axis] - at).abs() <= tolerance).for_each(|point| point[axis] = at);
        self.triangles.retain(|face| face.corners.iter().any(|corner| self.points[corner.point as usize][axis] != at));
        let (points, normals) = (self.points.len(), self.normals.len());
        if !self.colors.is_empty() {
            self.colors.resize(points, Vec3::NAN);
            self.colors.extend_from_within(..);
        }
        self.points.extend_from_within(..);
        self.points[points..].iter_mut().for_each(|point| point[axis] = at + (at - point[axis]));
        self.normals.extend_from_within(..);
        self.normals[normals..].iter_mut().for_each(|normal| normal[axis] = -normal[axis]);
        let (flip, middle) = (1.0 - 2.0 * Vec3::AXES[axis], 2.0 * at * Vec3::AXES[axis]);
        self.rigging.mirror(points, Mat4::from_translation(middle) * Mat4::from_scale(flip));
        let image = |corner: Corner| Corner {
            point: corner.point + points as u32,
            normal: corner.normal.saturating_add(normals as u32),
            ..corner
        };
        for index in 0..self.triangles.len() {
            let Triangle { corners: [a, b, c], material } = self.triangles[index];
            self.triangles.push(Triangle { corners: [a, c, b].map(image), material });
        }
    }

    /// The distinct positions, and for each point its index among them.
    pub fn weld(&self) -> (Vec<Vec3>, Vec<u32>) {
        let mut places = Distinct::default();
        // Adding zero makes -0 the same as 0.
        let key = |point: &Vec3| (point + Vec3::ZERO).to_array().map(f32::to_bits);
        let place_of = self.points.iter().map(|point| places.insert_full(key(point)).0 as u32).collect();
        (places.into_iter().map(|bits| bits.map(f32::from_bits).into()).collect(), place_of)
    }
}
