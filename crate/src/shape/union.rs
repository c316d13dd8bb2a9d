//! Trims the convex parts of a compound, so that what they share belongs to the smallest of them alone.
//!
//! The surface between two owners is always a face of the earlier one. So each part's faces are cut by the other parts:
//! what lies in an earlier one is dropped, and what lies in a later one becomes a wall of both.

use super::polyhedron::{Face, Polyhedron};
use super::{Form, height_over};
use crate::sorting::sort_by;
use glam::{DVec3, DVec4};

const BALL_RINGS: usize = 5;

struct Convex {
    solid: Polyhedron,
    planes: Vec<DVec4>,
    bounds: [DVec3; 2],
}

impl Convex {
    fn of(form: &Form) -> Self {
        let solid = form.faceted(BALL_RINGS);
        let plane = |face: &Face| {
            let normal = face.vector_area().try_normalize()?;
            Some(normal.extend(normal.dot(face.middle())))
        };
        Self { planes: solid.faces.iter().filter_map(plane).collect(), bounds: solid.bounds(), solid }
    }
}

/// The corners of a polygon that are under a plane and those that are over it, given each one's height.
fn parted(corners: &[DVec3], heights: &[f64]) -> [Vec<DVec3>; 2] {
    let mut parts = [Vec::new(), Vec::new()];
    for (from, to) in (0..corners.len()).map(|from| (from, (from + 1) % corners.len())) {
        let crossing = (heights[from] * heights[to] < 0.0)
            .then(|| corners[from].lerp(corners[to], heights[from] / (heights[from] - heights[to])));
        for (part, side) in parts.iter_mut().zip([-1.0, 1.0]) {
            part.extend((side * heights[from] >= 0.0).then_some(corners[from]).into_iter().chain(crossing));
        }
    }
    parts
}

/// Moves what lies outside `other` to `outside`, and returns the rest. A face that lies flush with the surface of `other`
/// and looks the same way is inside if `other` `is_earlier`.
fn cut(face: Face, other: &Convex, is_earlier: bool, tolerance: f64, outside: &mut Vec<Face>) -> Option<Face> {
    let (mut inside, kept, normal) = (face.corners.clone(), outside.len(), face.vector_area());
    for &plane in &other.planes {
        let height = |&corner: &DVec3| Some(height_over(plane, corner)).filter(|height| height.abs() > tolerance);
        let heights: Vec<f64> = inside.iter().map(|corner| height(corner).unwrap_or(0.0)).collect();
        let [is_under, is_over] = [-1.0, 1.0].map(|side| heights.iter().any(|height| side * height > 0.0));
        if !is_under && (is_over || (!is_earlier && normal.dot(plane.truncate()) > 0.0)) {
            outside.truncate(kept);
            outside.push(face);
            return None;
        }
        if is_over {
            let [under, over] = parted(&inside, &heights);
            outside.push(Face::outer(over));
            inside = under;
        }
    }
    Some(Face { corners: inside, is_outer: false })
}

/// A ball stays a ball unless it meets another part.
pub fn trim_overlaps(forms: &mut [&mut Form]) {
    let volumes: Vec<f64> = forms.iter().map(|form| form.moments().volume).collect();
    let mut order: Vec<usize> = (0..forms.len()).collect();
    sort_by(&mut order, |&a, &b| volumes[a].total_cmp(&volumes[b]));
    let parts: Vec<Convex> = order.iter().map(|&index| Convex::of(forms[index])).collect();
    let tolerance = 1e-8 * parts.iter().flat_map(|part| part.bounds).map(DVec3::length).fold(0.0, f64::max);
    let (mut trimmed, mut has_met) = (vec![Polyhedron::default(); parts.len()], vec![false; parts.len()]);
    for (rank, part) in parts.iter().enumerate() {
        let mut skin = part.solid.faces.clone();
        for (other_rank, other) in parts.iter().enumerate().filter(|(other_rank, _)| *other_rank != rank) {
            let gaps = part.bounds[0].max(other.bounds[0]) - part.bounds[1].min(other.bounds[1]);
            if gaps.max_element() > tolerance {
                continue;
            }
            for face in std::mem::take(&mut skin) {
                let Some(inside) = cut(face, other, other_rank < rank, tolerance, &mut skin) else { continue };
                (has_met[rank], has_met[other_rank]) = (true, true);
                if other_rank > rank {
                    let corners = inside.corners.iter().rev().copied().collect();
                    trimmed[other_rank].faces.push(Face { corners, is_outer: false });
                    trimmed[rank].faces.push(inside);
                }
            }
        }
        trimmed[rank].faces.append(&mut skin);
    }
    for ((index, solid), _) in order.into_iter().zip(trimmed).zip(has_met).filter(|(_, has_met)| *has_met) {
        *forms[index] = Form::Faceted(solid);
    }
}

/// Whether a point is in one of some convex forms.
pub fn is_inside(forms: &[&Form], point: DVec3) -> bool {
    forms.iter().any(|form| match form {
        Form::Ball(ball) => ball.center.distance(point) < ball.radius,
        Form::Faceted(solid) => solid.faces.iter().all(|face| face.vector_area().dot(point - face.corners[0]) <= 0.0),
    })
}
