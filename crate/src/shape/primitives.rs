//! Faces for boxes and for solids turned about the y axis.

use super::polyhedron::{Face, Polyhedron};
use crate::scene::{CAPSULE_RINGS, CAPSULE_SIDES};
use glam::{DVec2, DVec3};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

pub fn cuboid(size: DVec3) -> Polyhedron {
    let face = |index: usize| {
        let side = if index < 3 { 1.0 } else { -1.0 };
        let [normal, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(index + turn) % 3] * size / 2.0);
        Face::outer(
            [-u - v * side, u - v * side, u + v * side, -u + v * side].map(|corner| normal * side + corner).to_vec(),
        )
    };
    Polyhedron { faces: (0..6).map(face).collect() }
}

/// Turns `[radius, y]` points, given from bottom to top, about the y axis. An end off the axis is closed flat.
pub fn turned(outline: &[DVec2], sides: usize) -> Polyhedron {
    let at = |point: DVec2, side: usize| {
        let (sin, cos) = (TAU * (side % sides) as f64 / sides as f64).sin_cos();
        DVec3::new(point.x * cos, point.y, point.x * sin)
    };
    let mut faces = Vec::new();
    for (pair, side) in outline.windows(2).flat_map(|pair| (0..sides).map(move |side| (pair, side))) {
        let mut corners = vec![at(pair[0], side), at(pair[1], side), at(pair[1], side + 1), at(pair[0], side + 1)];
        corners.dedup();
        corners.truncate(if pair[0].x == 0.0 { 3 } else { 4 });
        faces.push(Face::outer(corners));
    }
    let (bottom, top) = (outline[0], outline[outline.len() - 1]);
    faces.extend((bottom.x > 0.0).then(|| Face::outer((0..sides).map(|side| at(bottom, side)).collect())));
    faces.extend((top.x > 0.0).then(|| Face::outer((0..sides).rev().map(|side| at(top, side)).collect())));
    Polyhedron { faces }
}

/// From pole to pole, with `rings` steps in each half ball.
pub fn capsule_outline(radius: f64, height: f64, rings: usize) -> Vec<DVec2> {
    let lower = |ring: usize| {
        let (sin, cos) = (FRAC_PI_2 * ring as f64 / rings as f64).sin_cos();
        DVec2::new(radius * sin, -radius * cos - height / 2.0)
    };
    let mut outline: Vec<DVec2> =
        (0..=rings).map(lower).chain((0..=rings).rev().map(|ring| lower(ring) * DVec2::new(1.0, -1.0))).collect();
    outline.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-12));
    outline
}

/// Flat faces cut inside a curve, so the solid is widened until it has the curved one's volume.
fn widened_to(solid: Polyhedron, volume: f64) -> Polyhedron {
    let gain = (volume / solid.moments().volume).sqrt();
    solid.mapped(|corner| corner * DVec3::new(gain, 1.0, gain))
}

pub fn cylinder(radius: f64, height: f64, sides: usize) -> Polyhedron {
    let outline = [DVec2::new(radius, -height / 2.0), DVec2::new(radius, height / 2.0)];
    widened_to(turned(&outline, sides), PI * radius * radius * height)
}

pub fn capsule(radius: f64, height: f64) -> Polyhedron {
    let solid = turned(&capsule_outline(radius, height, CAPSULE_RINGS), CAPSULE_SIDES);
    widened_to(solid, PI * radius * radius * (height + 4.0 / 3.0 * radius))
}
