//! All that physics needs of a shape, whatever it is made of and wherever its weight lies.

use super::hold::{Hold, holds_among};
use super::hollows::find_hollows;
use super::polyhedron::{Face, Moments, Polyhedron, bounds_of};
use super::union::{is_inside, trim_overlaps};
use super::{Ball, Collider, Form};
use crate::scene::{CAPSULE_RINGS, Shape};
use glam::{DVec3, Vec3};
use spindrift_model::{Model, Point};

#[derive(Default)]
pub struct Build {
    /// What displaces water, part by part, with each part's id. No two overlap.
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
        let is_compound = model.is_none() && build.parts.len() > 1;
        let mut hollows = Vec::new();
        if shape.may_hold_air() {
            let forms: Vec<&Form> = build.forms().collect();
            let triangles = forms.iter().flat_map(|form| form.faceted(CAPSULE_RINGS).triangles().collect::<Vec<_>>());
            // A model's solid is its outer skin, so whatever that seals in is part of it.
            let is_air = |point: DVec3| !is_inside(&forms, point);
            hollows = find_hollows(&triangles.collect::<Vec<_>>(), is_compound.then_some(&is_air));
        }
        if is_compound {
            trim_overlaps(&mut build.parts.iter_mut().map(|(_, form)| form).collect::<Vec<_>>());
        }
        let displaced = build.forms().map(Form::moments).fold(Moments::NONE, Moments::plus);
        build.material = model.and_then(|model| model.walls.as_ref()).map_or(displaced, Moments::of_matrix);
        build.holds = holds_among(hollows, displaced.volume);
        build.mark_linings();
        build
    }

    fn mark_linings(&mut self) {
        for (_, form) in &mut self.parts {
            let (Form::Faceted(solid), false) = (form, self.holds.is_empty()) else { continue };
            let [low, high] = solid.bounds();
            for face in &mut solid.faces {
                let beside = face.middle() + face.vector_area().normalize_or_zero() * 0.03 * (high - low).min_element();
                face.is_outer &= !self.holds.iter().any(|hold| hold.contains(beside));
            }
        }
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
