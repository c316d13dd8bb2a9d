//! What convex shapes are drawn as: a stout wooden cylinder is a barrel, a long one a log, and so on.

use crate::constants::*;
use crate::scene::{ConvexShape, Material};
use crate::shape::{Finish, Polyhedron, Sketch, convex_hull, primitives, substance};
use glam::{DVec3, Vec3};
use spindrift_model::Vertex;

const SIDES: u32 = 28;
const RINGS: usize = 7;

/// The lower halves of outlines that fill a unit cube, as `[radius, y]`. A point that comes twice is a crease.
const CYLINDER: [[f32; 2]; 3] = [[0.0, -0.5], [0.5, -0.5], [0.5, -0.5]];
#[rustfmt::skip]
const BARREL: [[f32; 2]; 10] = [
    [0.0, -0.465], [0.395, -0.465], [0.395, -0.465], [0.395, -0.5], [0.43, -0.5], [0.43, -0.5],
    [0.466, -0.39], [0.496, -0.27], [0.516, -0.15], [0.524, -0.05],
];
#[rustfmt::skip]
const DRUM: [[f32; 2]; 12] = [
    [0.0, -0.475], [0.48, -0.475], [0.48, -0.475], [0.485, -0.5], [0.512, -0.495], [0.497, -0.47],
    [0.497, -0.47], [0.497, -0.2], [0.497, -0.19], [0.52, -0.165], [0.497, -0.14], [0.497, -0.13],
];

/// One of the `KIND_` constants, and the scale of its mesh. `is_whole` is false for a part of a compound.
pub fn kind_and_scale(shape: &ConvexShape, material: Material, is_whole: bool) -> (u32, DVec3) {
    match shape {
        ConvexShape::Box(shape) => {
            let size = DVec3::from(shape.size);
            let is_wall = material == Material::Granite && size.max_element() >= 4.0;
            (if is_wall { KIND_MASONRY } else { KIND_BOX }, size)
        }
        ConvexShape::Sphere(shape) => {
            let is_float = is_whole && material == Material::Plastic;
            (if is_float { KIND_FLOAT } else { KIND_BALL }, DVec3::splat(2.0 * shape.radius))
        }
        ConvexShape::Cylinder(shape) => {
            let slenderness = shape.height / (2.0 * shape.radius);
            let is_cask = is_whole && (0.9..=2.6).contains(&slenderness);
            let kind = match substance(material).finish {
                Finish::Planks if slenderness > 2.6 => KIND_LOG,
                Finish::Planks if is_cask => KIND_BARREL,
                Finish::Metal if is_cask => KIND_DRUM,
                _ if is_cask && material == Material::Plastic => KIND_DRUM,
                _ => KIND_CYLINDER,
            };
            (kind, DVec3::new(2.0 * shape.radius, shape.height, 2.0 * shape.radius))
        }
        ConvexShape::Capsule(_) | ConvexShape::Hull(_) => (KIND_OTHER, DVec3::ONE),
    }
}

/// Adds the mesh of a shape. All shapes of one kind can share theirs, unless that is `KIND_OTHER`.
pub fn add_mesh(sketch: &mut Sketch, shape: &ConvexShape, kind: u32) {
    match shape {
        ConvexShape::Box(_) => add_facets(sketch, &primitives::cuboid(DVec3::ONE)),
        ConvexShape::Hull(shape) => add_facets(sketch, &convex_hull(shape)),
        ConvexShape::Sphere(_) => add_capsule(sketch, 0.5, 0.0),
        ConvexShape::Capsule(shape) => add_capsule(sketch, shape.radius, shape.height),
        ConvexShape::Cylinder(_) if kind == KIND_LOG => add_log(sketch),
        ConvexShape::Cylinder(_) => {
            let lower: &[[f32; 2]] = match kind {
                KIND_BARREL => &BARREL,
                KIND_DRUM => &DRUM,
                _ => &CYLINDER,
            };
            let upper = lower.iter().rev().map(|&[radius, y]| [radius, -y]);
            sketch.turn(&lower.iter().copied().chain(upper).collect::<Vec<_>>(), SIDES);
        }
    }
}

fn add_facets(sketch: &mut Sketch, solid: &Polyhedron) {
    for [a, b, c] in solid.triangles() {
        let normal = (b - a).cross(c - a).normalize_or_zero().as_vec3().into();
        for corner in [a, b, c] {
            sketch.model.indices.push(sketch.model.vertices.len() as u32);
            sketch.model.vertices.push(Vertex { position: corner.as_vec3().into(), normal, ..Vertex::default() });
        }
    }
}

fn add_capsule(sketch: &mut Sketch, radius: f64, height: f64) {
    let outline = primitives::capsule_outline(radius, height, RINGS);
    let first = sketch.model.vertices.len();
    sketch.turn(&outline.iter().map(|point| point.as_vec2().into()).collect::<Vec<_>>(), SIDES);
    let reach = height as f32 / 2.0;
    for vertex in &mut sketch.model.vertices[first..] {
        let [x, y, z] = vertex.position;
        vertex.normal = Vec3::new(x, y - y.clamp(-reach, reach), z).normalize().into();
    }
}

/// Tapered, and a little out of true.
fn add_log(sketch: &mut Sketch) {
    sketch.sheet([12, 16], &|u, v| {
        let y = (1.5 * u - 0.75).clamp(-0.5, 0.5);
        let (sin, cos) = (std::f32::consts::TAU * v).sin_cos();
        let girth = 0.5 - 0.07 * y + 0.022 * (9.0 * y + 2.0 * cos).sin() * (2.0 * sin * cos + 0.5);
        let radius = if u == 0.0 || u == 1.0 { 0.0 } else { girth };
        Vec3::new(radius * cos + 0.04 * (7.0 * y).sin(), y, radius * sin)
    });
}
