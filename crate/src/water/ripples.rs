//! The cascades of fine detail that all Gerstner bodies share. They are picture only.

use super::CascadeSpectrum;
use crate::sea::bands::{self, BANDS};
use crate::sea::dispersion::Medium;
use glam::DVec2;

pub const RIPPLE_VARIANCE: f64 = crate::constants::RIPPLE_VARIANCE as f64;

/// The weight of a wave's direction, given the cosine of its angle to the wind.
/// It makes upwind slopes half as large again in variance as crosswind ones, about as Cox and Munk found.
pub fn wind_spread(cos_angle: f64) -> f64 {
    0.04 + (2.8 * (cos_angle - 1.0)).exp()
}

/// Phillips's saturated k⁻⁴ spectrum, which has the same slope variance in every octave.
pub fn spectrum(wind_heading: DVec2, gravity: f64, seed: u32) -> CascadeSpectrum {
    let mut amplitudes = Vec::new();
    for band in 0..BANDS {
        let least = 1.0 / bands::shortest_wavelength(band + 1);
        let energy = |k: DVec2| wind_spread(k.normalize().dot(wind_heading)) / k.length_squared().powi(2);
        let modes = || bands::modes(band).map(|k| k.filter(|k| k.length() > least));
        let energies: Vec<f64> = modes().map(|k| k.map_or(0.0, energy)).collect();
        let slopes = |(k, energy): (Option<DVec2>, &f64)| k.map_or(0.0, |k| k.length_squared() * energy);
        let variance = 0.5 * std::f64::consts::TAU.powi(2) * modes().zip(&energies).map(slopes).sum::<f64>();
        amplitudes.extend(energies.iter().map(|energy| (energy * RIPPLE_VARIANCE / variance).sqrt() as f32));
    }
    let medium = Medium { gravity, depth: 4000.0 };
    CascadeSpectrum { amplitudes, seed, medium, choppiness: 1.0, jacobian_wavelength: 0.0, moving_bands: 0..0 }
}
