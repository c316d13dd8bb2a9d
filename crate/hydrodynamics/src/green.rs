//! The wave term of the Green function for deep water (Wehausen and Laitone 1960), from a table.
//!
//! With X the distance along the surface and Y the sum of two depths, both times the wavenumber, it is F + iπ J0(X) e^-Y.
//! F = -(π / 2) e^-Y (H0(X) + Y0(X)) - the integral from 0 to Y of e^(t - Y) / √(X² + t²) (Newman 1985).

use glam::DVec4;
use num_complex::Complex64;
use std::f64::consts::PI;
use std::sync::LazyLock;

/// The last X and Y, and the steps to them, which are even in their square roots.
const REACH: [f64; 2] = [64.0, 20.0];
const STEPS: [usize; 2] = [400, 64];

/// -F less its logarithm, and the derivative of that along X; then π e^-Y J0, and its derivative.
static TABLE: LazyLock<Vec<DVec4>> = LazyLock::new(|| (0..=STEPS[0]).flat_map(column).collect());

fn coordinate(axis: usize, step: usize) -> f64 {
    REACH[axis] * (step as f64 / STEPS[axis] as f64).powi(2)
}

/// (π / 2) (H0 + Y0) - ln X and its derivative. H0 - Y0 is 2 / π of the integral of exp(-X sinh u) (DLMF 11.5.2).
fn at_surface(x: f64) -> [f64; 2] {
    const INTERVALS: u32 = 96;
    if x < 0.02 {
        // The series, since two large terms cancel here.
        return [0.577_215_664_901_532_9 - std::f64::consts::LN_2 + x, 1.0];
    }
    let width = (24.0 / x).asinh() / f64::from(INTERVALS);
    let mut sums = [PI * libm::y0(x) - x.ln(), -PI * libm::y1(x) - x.recip()];
    for interval in 0..=INTERVALS {
        let simpson = if interval % INTERVALS == 0 { 1.0 } else { f64::from(2 + 2 * (interval % 2)) };
        let sinh = (width * f64::from(interval)).sinh();
        let term = (-x * sinh).exp() * simpson * width / 3.0;
        sums = [sums[0] + term, sums[1] - sinh * term];
    }
    sums
}

fn column(step: usize) -> impl Iterator<Item = DVec4> {
    let x = coordinate(0, step);
    let ([mut value, mut slope], bessels) = (at_surface(x), [PI * libm::j0(x), -PI * libm::j1(x)]);
    (0..=STEPS[1]).map(move |row| {
        let [from, y] = [row.saturating_sub(1), row].map(|row| coordinate(1, row));
        // Gauss's two points.
        for t in [0.211_324_865, 0.788_675_135].map(|share| from + share * (y - from)).into_iter().filter(|_| row > 0) {
            let term = 0.5 * (y - from) * t.exp_m1() / x.hypot(t);
            (value, slope) = (value + term, slope - term * x / (x * x + t * t));
        }
        DVec4::new(value, slope, bessels[0], bessels[1]) * (-y).exp()
    })
}

/// The term, and its derivative along X.
pub fn wave_term(x: f64, y: f64) -> [Complex64; 2] {
    let distance = (x * x + y * y).sqrt();
    if y >= REACH[1] || x >= REACH[0] {
        return [(-1.0 / distance - y / distance.powi(3)).into(), (x / distance.powi(3)).into()];
    }
    let [along, down] = [(0, x), (1, y)].map(|(axis, at)| (at / REACH[axis]).sqrt() * STEPS[axis] as f64);
    let (table, first) = (&TABLE[..], along as usize * (STEPS[1] + 1) + down as usize);
    let [near, far] = [first, first + STEPS[1] + 1].map(|index| table[index].lerp(table[index + 1], down.fract()));
    let (found, decay) = (near.lerp(far, along.fract()), (-y).exp());
    [
        Complex64::new(-found.x - decay * (y + distance).ln(), found.z),
        Complex64::new(-found.y - decay * x / (distance * (y + distance)), found.w),
    ]
}
