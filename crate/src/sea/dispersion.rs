//! Linear gravity waves (Airy; Dean and Dalrymple, Water Wave Mechanics, chapters 3 and 4).

use std::f64::consts::TAU;

/// Still water of one depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medium {
    pub gravity: f64,
    pub depth: f64,
}

impl Medium {
    /// Frequency in Hz of wavenumber `k` in rad/m: ω² = g k tanh(k h).
    pub fn frequency(&self, k: f64) -> f64 {
        (self.gravity * k * (k * self.depth).tanh()).sqrt() / TAU
    }

    /// The inverse of `frequency`, by Newton's method from Eckart's estimate.
    pub fn wavenumber(&self, frequency: f64) -> f64 {
        let deep = ((TAU * frequency).powi(2) * self.depth / self.gravity).max(1e-30);
        let mut kh = deep / deep.tanh().sqrt();
        for _ in 0..4 {
            let tanh = kh.tanh();
            kh -= (kh * tanh - deep) / (tanh + kh * (1.0 - tanh * tanh));
        }
        kh / self.depth
    }

    pub fn wavelength(&self, frequency: f64) -> f64 {
        TAU / self.wavenumber(frequency)
    }

    /// Written with tanh, since sinh(2 k h) overflows in deep water.
    pub fn group_speed(&self, k: f64) -> f64 {
        let (kh, tanh) = (k * self.depth, (k * self.depth).tanh());
        0.5 * TAU * self.frequency(k) / k * (1.0 + kh * (1.0 - tanh * tanh) / tanh)
    }
}
