//! One part of an object, placed in the object's frame.

use super::polyhedron::{Moments, Polyhedron, bounds_of, outer_product};
use super::{hull, primitives};
use crate::scene::{CYLINDER_SIDES, ConvexShape, Document, Part, Shape};
use glam::{DMat3, DQuat, DVec3};
use spindrift_model::Model;
use std::f64::consts::PI;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub center: DVec3,
    pub radius: f64,
}

impl Ball {
    /// About the middle of the points' bounds.
    pub fn around(points: &[DVec3]) -> Self {
        let [low, high] = bounds_of(points.iter().copied());
        let center = (low + high) / 2.0;
        Self { center, radius: points.iter().map(|point| point.distance(center)).fold(0.0, f64::max) }
    }
}

pub enum Form {
    Ball(Ball),
    Faceted(Polyhedron),
}

pub fn attitude(rotation: [f64; 4]) -> DQuat {
    DQuat::from_array(rotation).normalize()
}

/// The mesh of a shape that is not made of convex parts.
pub fn model_of(shape: &Shape, document: &Document) -> Option<Arc<Model>> {
    match shape {
        Shape::Mesh(mesh) => document.model(mesh).cloned(),
        Shape::Motorboat(boat) => Some(Arc::new(super::motorboat(boat.length))),
        Shape::Sailboat(boat) => Some(Arc::new(super::sailboat(boat.length))),
        _ => None,
    }
}

pub(super) fn place(part: &Part, point: DVec3) -> DVec3 {
    attitude(part.rotation) * point + DVec3::from(part.position)
}

impl Form {
    pub fn of(part: &Part) -> Self {
        let solid = match &part.shape {
            ConvexShape::Sphere(sphere) => {
                return Self::Ball(Ball { center: part.position.into(), radius: sphere.radius });
            }
            ConvexShape::Box(shape) => primitives::cuboid(shape.size.into()),
            ConvexShape::Cylinder(shape) => primitives::cylinder(shape.radius, shape.height, CYLINDER_SIDES),
            ConvexShape::Capsule(shape) => primitives::capsule(shape.radius, shape.height),
            ConvexShape::Hull(shape) => hull::convex_hull(shape),
        };
        Self::Faceted(solid.mapped(|corner| place(part, corner)))
    }

    /// A ball becomes a solid of the same volume, with so many rings from its equator to a pole.
    pub fn faceted(&self, rings: usize) -> Polyhedron {
        match self {
            Self::Faceted(solid) => solid.clone(),
            Self::Ball(ball) => {
                let solid = primitives::turned(&primitives::capsule_outline(1.0, 0.0, rings), 4 * rings);
                let radius = ball.radius * (4.0 / 3.0 * PI / solid.moments().volume).cbrt();
                solid.mapped(|corner| ball.center + corner * radius)
            }
        }
    }

    pub fn triangle_count(&self) -> usize {
        if let Self::Faceted(solid) = self { solid.triangles().count() } else { 0 }
    }

    pub fn moments(&self) -> Moments {
        match self {
            Self::Faceted(solid) => solid.moments(),
            Self::Ball(Ball { center, radius }) => {
                let volume = 4.0 / 3.0 * PI * radius.powi(3);
                let second = outer_product(*center) + DMat3::IDENTITY * (radius * radius / 5.0);
                Moments { volume, first: *center * volume, second: second * volume }
            }
        }
    }

    /// Balls, perhaps of no radius, one of which is the first of `part` to touch any plane.
    pub fn supports(&self, part: &Part) -> Vec<Ball> {
        match (self, &part.shape) {
            (Self::Ball(ball), _) => vec![*ball],
            (_, ConvexShape::Capsule(shape)) => {
                let end =
                    |side: f64| Ball { center: place(part, DVec3::Y * side * shape.height), radius: shape.radius };
                vec![end(-0.5), end(0.5)]
            }
            (Self::Faceted(solid), _) => {
                solid.distinct_corners().into_iter().map(|center| Ball { center, radius: 0.0 }).collect()
            }
        }
    }
}
