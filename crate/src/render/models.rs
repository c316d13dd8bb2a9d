//! The triangles that objects are drawn with. Boxes, balls and cylinders share one mesh each, scaled to size.

use crate::scene::{ConvexShape, Material, Object, Part};
use crate::shape::{Polyhedron, attitude, convex_hull, primitives, substance};
use glam::{DVec2, DVec3, Quat, Vec3, Vec4};
use std::ops::Range;

const ROUND_SIDES: usize = 28;
const ROUND_RINGS: usize = 7;

records! {
    in "render/solids";
    /// One part of one body.
    DrawnPart {
        rotation: Quat,
        position: Vec3,
        body: u32,
        scale: Vec3,
        /// Which `ConvexShape` it is.
        kind: u32,
        color: Vec3,
        finish: u32,
    }
}

#[derive(Default)]
pub struct Models {
    /// Position, then normal.
    pub vertices: Vec<[Vec4; 2]>,
    pub parts: Vec<DrawnPart>,
    /// Ranges of vertices, each with the parts that use them.
    pub draws: Vec<(Range<u32>, Range<u32>)>,
}

/// The kind of a shape, and the scale of its mesh.
fn kind_and_scale(shape: &ConvexShape) -> (usize, DVec3) {
    match shape {
        ConvexShape::Box(shape) => (0, shape.size.into()),
        ConvexShape::Sphere(shape) => (1, DVec3::splat(2.0 * shape.radius)),
        ConvexShape::Cylinder(shape) => (2, DVec3::new(2.0 * shape.radius, shape.height, 2.0 * shape.radius)),
        ConvexShape::Capsule(_) => (3, DVec3::ONE),
        ConvexShape::Hull(_) => (4, DVec3::ONE),
    }
}

impl Models {
    pub fn new(objects: &[Object]) -> Self {
        let mut models = Self::default();
        // Parts of the kinds that share a mesh are gathered, so that each kind is one draw.
        let mut shared: [(Option<ConvexShape>, Vec<DrawnPart>); 3] = Default::default();
        let mut first_body = 0;
        for object in objects {
            let bodies = first_body..first_body + object.copies() as u32;
            let pontoons = object.pontoons.iter().map(|pontoon| pontoon.as_part(None));
            for (part, material) in object
                .shape
                .parts()
                .into_iter()
                .map(|part| (part, object.material))
                .chain(pontoons.map(|part| (part, Some(Material::Plastic))))
            {
                let copies = bodies.clone().map(|body| drawn(&part, material, body));
                match shared.get_mut(kind_and_scale(&part.shape).0) {
                    Some((shape, parts)) => {
                        parts.extend(copies);
                        shape.get_or_insert(part.shape);
                    }
                    None => models.add(&part.shape, copies.collect()),
                }
            }
            first_body = bodies.end;
        }
        for (shape, parts) in shared {
            if let Some(shape) = shape {
                models.add(&shape, parts);
            }
        }
        models
    }

    fn add(&mut self, shape: &ConvexShape, parts: Vec<DrawnPart>) {
        let round = |radius: f64, height: f64| {
            primitives::turned(&primitives::capsule_outline(radius, height, ROUND_RINGS), ROUND_SIDES)
        };
        // A curved surface's normal points away from the nearest point of its axis, which reaches this far each way.
        let (solid, axis_reach): (Polyhedron, Option<f64>) = match shape {
            ConvexShape::Box(_) => (primitives::cuboid(DVec3::ONE), None),
            ConvexShape::Sphere(_) => (round(0.5, 0.0), Some(0.0)),
            ConvexShape::Cylinder(_) => {
                (primitives::turned(&[DVec2::new(0.5, -0.5), DVec2::splat(0.5)], ROUND_SIDES), Some(1.0))
            }
            ConvexShape::Capsule(shape) => (round(shape.radius, shape.height), Some(shape.height / 2.0)),
            ConvexShape::Hull(shape) => (convex_hull(shape), None),
        };
        let (first_vertex, first_part) = (self.vertices.len() as u32, self.parts.len() as u32);
        for face in &solid.faces {
            for [a, b, c] in face.triangles() {
                let curved = axis_reach.filter(|_| face.corners.len() <= 4);
                let normal = |corner: DVec3| {
                    curved.map_or((b - a).cross(c - a), |reach| corner - DVec3::Y * corner.y.clamp(-reach, reach))
                };
                self.vertices.extend(
                    [a, b, c]
                        .map(|corner| [corner, normal(corner).normalize_or_zero()].map(|v| v.as_vec3().extend(0.0))),
                );
            }
        }
        self.parts.extend(parts);
        self.draws.push((first_vertex..self.vertices.len() as u32, first_part..self.parts.len() as u32));
    }
}

fn drawn(part: &Part, material: Option<Material>, body: u32) -> DrawnPart {
    let ((kind, scale), substance) = (kind_and_scale(&part.shape), substance(material.unwrap_or(Material::Pine)));
    DrawnPart {
        rotation: attitude(part.rotation).as_quat(),
        position: DVec3::from(part.position).as_vec3(),
        body,
        scale: scale.as_vec3(),
        kind: kind as u32,
        color: substance.color.into(),
        finish: substance.finish as u32,
    }
}
