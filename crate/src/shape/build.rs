//! All that physics needs of a shape, whatever it is made of and wherever its weight lies.

use super::hold::{Hold, find_holds};
use super::polyhedron::{Face, Moments, Polyhedron, bounds_of};
use super::{Ball, Collider, Form, primitives};
use crate::scene::Shape;
use glam::{DVec3, Vec3};
use spindrift_model::{Model, Point};

#[derive(Default)]
pub struct Build {
    /// What displaces water, part by part, with each part's id.
    pub parts: Vec<(String, Form)>,
    /// What has weight. In a sealed, hollow model that is the walls alone.
    pub material: Moments,
    pub holds: Vec<Hold>,
    pub colliders: Vec<Collider>,
    /// What meets the ground.
    pub supports: Vec<Ball>,
}

fn point(point: Point) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

impl Build {
    /// `model` is the shape's mesh, if it is one.
    pub fn of(shape: &Shape, model: Option<&Model>) -> Self {
        let mut build = model.map_or_else(|| Self::of_parts(shape), Self::of_model);
        build.colliders.retain(|collider| !collider.corners.is_empty());
        let displaced = build.forms().map(Form::moments).fold(Moments::NONE, Moments::plus);
        build.material = model.and_then(|model| model.walls.as_ref()).map_or(displaced, Moments::of_matrix);
        if model.is_some() || shape.may_hold_air() {
            let triangles: Vec<[DVec3; 3]> = build.forms().flat_map(triangles_of).collect();
            build.holds = find_holds(&triangles, displaced.volume);
        }
        build
    }

    fn of_parts(shape: &Shape) -> Self {
        let mut parts = shape.parts();
        // A mesh whose model was never supplied.
        parts.extend(parts.is_empty().then(Default::default));
        let mut build = Self::default();
        for part in parts {
            let form = Form::of(&part);
            build.colliders.push(Collider::of_part(&part, &form));
            build.supports.extend(form.supports(&part));
            build.parts.push((part.id, form));
        }
        build
    }

    fn of_model(model: &Model) -> Self {
        let faces = model.solid.iter().map(|corners| Face::outer(corners.map(point).to_vec())).collect();
        let hulls = || model.colliders.iter().map(|hull| hull.iter().copied().map(point));
        Self {
            parts: vec![(String::new(), Form::Faceted(Polyhedron { faces }))],
            colliders: hulls().map(|points| Collider::around(points.collect())).collect(),
            supports: hulls().flatten().map(|center| Ball { center, radius: 0.0 }).collect(),
            ..Self::default()
        }
    }

    pub fn forms(&self) -> impl Iterator<Item = &Form> {
        self.parts.iter().map(|(_, form)| form)
    }

    pub fn bounds(&self) -> [DVec3; 2] {
        bounds_of(self.supports.iter().flat_map(|ball| [ball.center - ball.radius, ball.center + ball.radius]))
    }
}

fn triangles_of(form: &Form) -> Vec<[DVec3; 3]> {
    match form {
        Form::Faceted(solid) => solid.triangles().collect(),
        Form::Ball(ball) => primitives::capsule(ball.radius, 0.0).mapped(|at| at + ball.center).triangles().collect(),
    }
}
