//! The resistance of making waves.
//!
//! A slender hull has Michell's (1898) integral, with the sources on the hull itself and not on its centre plane (Hogner
//! 1932), so that two such hulls interfere. For a beamy one that is two or three times too much, and a regression stands in.

use crate::{Sections, Triangle, bounds_of, delft, vector_area};
use num_complex::Complex64;
use std::f64::consts::PI;

/// It is worked out at so many Froude numbers, each this many times the last.
pub const SPEEDS: usize = 24;
pub const LEAST_FROUDE: f64 = 0.1;
pub const FROUDE_RATIO: f64 = 1.11;
const ANGLES: u32 = 32;
/// Length over beam: the most that the regression knows, and that from which a hull is thin.
const SLENDER: [f64; 2] = [5.9, 8.0];

/// How far the flow has left a face that falls away from it at this sine: from 30°, and wholly at 65°.
/// `shaders/bodies/drag.wesl` has its twin.
fn separation(sine: f64) -> f64 {
    let share = ((sine - 0.5) / 0.4).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The mean over a triangle of the exponential of what has these values at its corners.
fn mean_exponential(values: [Complex64; 3]) -> Complex64 {
    // Nudged apart, since the divided difference has no value where two are equal.
    let [a, b, c] = [values[0], values[1] + 1.1e-4, values[2] - 1.3e-4];
    2.0 * (a.exp() * (b - c) + b.exp() * (c - a) + c.exp() * (a - b)) / ((a - b) * (a - c) * (b - c))
}

/// Over the dynamic pressure, ahead and astern.
pub fn wave_resistance(wetted: &[Triangle], sections: &Sections, speed: usize) -> [f64; 2] {
    let froude = LEAST_FROUDE * FROUDE_RATIO.powi(speed as i32);
    let slender = ((sections.length / sections.beam() - SLENDER[0]) / (SLENDER[1] - SLENDER[0])).clamp(0.0, 1.0);
    let thin = if slender > 0.0 { michell(wetted, froude) } else { [0.0; 2] };
    let weight = 2.0 * sections.volume() / (froude * froude * sections.length);
    [0, 1].map(|way| slender * thin[way] + (1.0 - slender) * weight * delft::residuary(sections, way == 1, froude))
}

fn michell(wetted: &[Triangle], froude: f64) -> [f64; 2] {
    let [low, high] = bounds_of(wetted);
    let wavenumber = 1.0 / ((high.z - low.z) * froude * froude);
    // The water does not close behind a transom, so that is no sink.
    let strengths = |&triangle: &Triangle| {
        let area = vector_area(triangle);
        let sine = area.z / area.length().max(1e-30);
        (triangle, [sine, -sine].map(|falling| area.z * (1.0 - separation(falling))))
    };
    let sources: Vec<_> = wetted.iter().map(strengths).filter(|(_, [a, b])| a.abs() + b.abs() > 0.0).collect();
    // Evenly in the tangent of the waves' angle, up to where they are too short to matter. The two sides take turns.
    let widest = 2.0 + (12.0 / (wavenumber * (high.x - low.x))).powf(0.5);
    let width = widest / f64::from(ANGLES);
    let mut sums = [0.0; 2];
    for angle in 0..ANGLES {
        let tangent = width * (f64::from(angle) + 0.5) * if angle % 2 == 0 { 1.0 } else { -1.0 };
        let secant = tangent.hypot(1.0);
        let mut amplitudes = [Complex64::ZERO; 2];
        for (triangle, strengths) in &sources {
            let values =
                triangle.map(|at| Complex64::new(at.y * secant, at.z + at.x * tangent) * (wavenumber * secant));
            if values.iter().any(|value| value.re > -9.0) {
                let mean = mean_exponential(values);
                amplitudes = [0, 1].map(|way| amplitudes[way] + mean * strengths[way]);
            }
        }
        sums = [0, 1].map(|way| sums[way] + amplitudes[way].norm_sqr() * secant * width);
    }
    sums.map(|sum| 2.0 / PI * wavenumber * wavenumber * sum)
}
