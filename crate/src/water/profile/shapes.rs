//! The named profiles. A new one is a `Shape` here, an arm of `named`, and its name in `ProfileKind`.

use super::{Curve, Shape};
use crate::scene::ProfileKind;

/// `auto` has a shape for each range of the Iribarren number. The others have the same in all three.
pub fn named(kind: ProfileKind) -> [Shape; 3] {
    match kind {
        ProfileKind::Auto => [SPILLING, PLUNGING, SURGING],
        ProfileKind::Spilling => [SPILLING; 3],
        ProfileKind::Plunging => [PLUNGING; 3],
        ProfileKind::Surging => [SURGING; 3],
    }
}

pub const PLUNGING: Shape = Shape {
    face: [HOLLOW, BORE],
    lip: [PITCHING, LANDING],
    is_lip_in_wavelengths: false,
    pitching: 1.0,
    white_water: 1.0,
};
const SPILLING: Shape = Shape { face: [PEAKED, BORE], pitching: 0.0, ..PLUNGING };
const SURGING: Shape = Shape { face: [LEANING, LEANING], pitching: 0.0, white_water: 0.35, ..PLUNGING };

#[rustfmt::skip]
const PEAKED: Curve = [
    [-0.63, -0.27], [-0.54, -0.25], [-0.455, -0.22], [-0.37, -0.17], [-0.29, -0.1], [-0.22, 0.0],
    [-0.155, 0.14], [-0.1, 0.33], [-0.056, 0.54], [-0.024, 0.7], [0.0, 0.75], [0.022, 0.55],
    [0.052, 0.2], [0.105, -0.1], [0.19, -0.24], [0.28, -0.28],
];
#[rustfmt::skip]
const HOLLOW: Curve = [
    [-0.65, -0.25], [-0.555, -0.23], [-0.46, -0.2], [-0.37, -0.16], [-0.285, -0.1], [-0.205, -0.02],
    [-0.14, 0.11], [-0.085, 0.3], [-0.043, 0.53], [-0.015, 0.71], [0.0, 0.76], [0.008, 0.47],
    [0.02, 0.08], [0.066, -0.18], [0.16, -0.27], [0.255, -0.27],
];
#[rustfmt::skip]
const LEANING: Curve = [
    [-0.63, -0.38], [-0.555, -0.36], [-0.48, -0.31], [-0.405, -0.23], [-0.335, -0.12], [-0.265, 0.01],
    [-0.2, 0.16], [-0.14, 0.32], [-0.087, 0.46], [-0.04, 0.57], [0.0, 0.6], [0.037, 0.48],
    [0.08, 0.2], [0.135, -0.1], [0.21, -0.29], [0.29, -0.37],
];
#[rustfmt::skip]
const BORE: Curve = [
    [-0.66, -0.33], [-0.575, -0.27], [-0.49, -0.2], [-0.41, -0.13], [-0.33, -0.05], [-0.255, 0.04],
    [-0.185, 0.14], [-0.12, 0.27], [-0.066, 0.42], [-0.025, 0.56], [0.0, 0.62], [0.016, 0.36],
    [0.036, -0.08], [0.08, -0.35], [0.16, -0.4], [0.25, -0.38],
];
#[rustfmt::skip]
const PITCHING: Curve = [
    [0.0, 0.0], [0.0, 0.0], [0.0, 0.0], [0.16, 0.04], [0.34, 0.03], [0.5, -0.01],
    [0.64, -0.08], [0.75, -0.18], [0.84, -0.33], [0.72, -0.25], [0.58, -0.19], [0.44, -0.17],
    [0.3, -0.19], [0.18, -0.25], [0.09, -0.36], [0.05, -0.55],
];
#[rustfmt::skip]
const LANDING: Curve = [
    [0.0, 0.0], [0.0, 0.0], [0.0, 0.0], [0.3, 0.03], [0.62, -0.05], [0.92, -0.21],
    [1.17, -0.44], [1.37, -0.72], [1.55, -1.12], [1.36, -0.92], [1.12, -0.58], [0.85, -0.36],
    [0.56, -0.26], [0.3, -0.3], [0.14, -0.46], [0.1, -0.7],
];
