//! A convex solid as contacts see it: corners, edges and planes, perhaps rounded.

use super::form::place;
use super::hull::{plane_of, rough_hull};
use super::{Form, primitives};
use crate::scene::{ConvexShape, Part};
use glam::{DVec3, DVec4};

/// Two colliders try each other's edges in pairs, so they are coarser than what floats.
const MAX_CORNERS: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Collider {
    pub corners: Vec<DVec3>,
    /// A ball has one, of no length.
    pub edges: Vec<[DVec3; 2]>,
    pub planes: Vec<DVec4>,
    /// The solid reaches this far beyond them.
    pub rounding: f64,
}

impl Collider {
    pub fn of_part(part: &Part, form: &Form) -> Self {
        match &part.shape {
            ConvexShape::Sphere(_) | ConvexShape::Capsule(_) => {
                let ends = form.supports(part);
                let corners: Vec<DVec3> = ends.iter().map(|ball| ball.center).collect();
                let edges = vec![[corners[0], corners[corners.len() - 1]]];
                Self { corners, edges, planes: Vec::new(), rounding: ends[0].radius }
            }
            ConvexShape::Cylinder(shape) => {
                let prism = primitives::cylinder(shape.radius, shape.height, MAX_CORNERS / 2);
                Self::around(prism.distinct_corners().into_iter().map(|corner| place(part, corner)).collect())
            }
            _ => Self::around(form.supports(part).iter().map(|ball| ball.center).collect()),
        }
    }

    /// Has no corners if the points enclose nothing.
    pub fn around(points: Vec<DVec3>) -> Self {
        let hull = rough_hull(&points, MAX_CORNERS);
        let mut collider = Self { corners: hull.distinct_corners(), ..Self::default() };
        let mut sides = Vec::new();
        for [a, b, c] in hull.triangles() {
            let plane = plane_of([a, b, c]);
            let known = collider.planes.iter().position(|known| known.truncate().dot(plane.truncate()) > 1.0 - 1e-7);
            let face = known.unwrap_or(collider.planes.len());
            collider.planes.extend(known.is_none().then_some(plane));
            for [from, to] in [[a, b], [b, c], [c, a]] {
                // An edge is met twice, and is only a diagonal if both times on the same face.
                match sides.iter().find(|(edge, _)| *edge == [to, from]) {
                    Some(&(edge, other_face)) => collider.edges.extend((other_face != face).then_some(edge)),
                    None => sides.push(([from, to], face)),
                }
            }
        }
        collider
    }
}
