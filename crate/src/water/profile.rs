//! Control points of a breaker's cross-section, in the four shapes that `shaders/water/profile.wesl` blends.

use super::records::Table;
use crate::constants::PROFILE_POINTS;
use crate::scene::{Profile, ProfileKind};
use std::array::from_fn;
use std::f64::consts::TAU;

const POINTS: usize = PROFILE_POINTS as usize;
/// The control point at the crest.
const CREST: usize = 7;

/// `[x, y]` from the wave's back to its front.
type Shape = [[f64; 2]; POINTS];

#[rustfmt::skip]
const SPILLING: Shape = [
    [-0.01, -0.27], [0.10, -0.25], [0.21, -0.20], [0.32, -0.12], [0.42, 0.02], [0.50, 0.25],
    [0.555, 0.55], [0.585, 0.76], [0.615, 0.45], [0.665, 0.0], [0.76, -0.22], [0.875, -0.28],
];
#[rustfmt::skip]
const PLUNGING: Shape = [
    [-0.02, -0.26], [0.10, -0.22], [0.22, -0.17], [0.34, -0.10], [0.45, 0.04], [0.53, 0.30],
    [0.58, 0.62], [0.612, 0.80], [0.626, 0.50], [0.642, 0.0], [0.71, -0.28], [0.84, -0.30],
];
#[rustfmt::skip]
const BORE: Shape = [
    [-0.02, -0.36], [0.09, -0.26], [0.20, -0.15], [0.31, -0.03], [0.41, 0.12], [0.50, 0.30],
    [0.56, 0.50], [0.595, 0.62], [0.62, 0.35], [0.65, -0.20], [0.73, -0.42], [0.85, -0.42],
];

/// A trochoid with the sideways reach of a shallow-water wave about to break.
fn swell() -> Shape {
    from_fn(|index| {
        let (sin, cos) = (TAU * (index as f64 - CREST as f64) / POINTS as f64).sin_cos();
        [index as f64 / POINTS as f64 - 0.05 * sin, 0.5 * cos]
    })
}

/// Resamples a user's points along their polygon, so that the highest becomes the crest.
fn resampled(points: &[[f64; 2]]) -> Shape {
    let last = points.len() - 1;
    let top = (0..=last).fold(0, |top, index| if points[index][1] > points[top][1] { index } else { top });
    from_fn(|index| {
        let along = match index.checked_sub(CREST) {
            Some(past) => top as f64 + (last - top) as f64 * past as f64 / (POINTS - CREST) as f64,
            None => top as f64 * index as f64 / CREST as f64,
        };
        let before = (along as usize).min(last - 1);
        from_fn(|axis| {
            points[before][axis] + (points[before + 1][axis] - points[before][axis]) * (along - before as f64)
        })
    })
}

/// Turns points into shifts from even spacing, and scales them to a wave of height 1 that moves no water on balance.
fn normalised(shape: Shape) -> Shape {
    let shift = |index: usize| shape[index % POINTS][0] - (index % POINTS) as f64 / POINTS as f64;
    let height = |index: usize| shape[index % POINTS][1];
    let indices = || POINTS..2 * POINTS;
    let mean_shift = indices().map(shift).sum::<f64>() / POINTS as f64;
    let width = |index: usize| 1.0 / POINTS as f64 + 0.5 * (shift(index + 1) - shift(index - 1));
    let mean_height: f64 = indices().map(|index| height(index) * width(index)).sum();
    let on_spline = || indices().map(|index| (height(index - 1) + 6.0 * height(index) + height(index + 1)) / 8.0);
    let span = on_spline().fold(f64::MIN, f64::max) - on_spline().fold(f64::MAX, f64::min);
    from_fn(|index| [shift(index) - mean_shift, (height(index) - mean_height) / span.max(0.01)])
}

/// Appends each control point as its four shifts, then its four heights.
pub fn write(table: &mut Table, profile: &Profile) {
    let plunging = match profile {
        Profile::Points(drawn) => resampled(&drawn.points),
        Profile::Kind(_) => PLUNGING,
    };
    let shapes = [swell(), SPILLING, plunging, BORE].map(normalised);
    for index in 0..POINTS {
        table.push_floats(shapes.map(|shape| shape[index][0]));
        table.push_floats(shapes.map(|shape| shape[index][1]));
    }
}

/// An Iribarren number that gives the chosen profile, or 0 to leave it to the bed.
pub fn iribarren(profile: &Profile) -> f32 {
    match profile {
        Profile::Kind(ProfileKind::Auto) => 0.0,
        Profile::Kind(ProfileKind::Spilling) => 0.2,
        Profile::Kind(ProfileKind::Plunging) | Profile::Points(_) => 1.5,
        Profile::Kind(ProfileKind::Surging) => 5.0,
    }
}
