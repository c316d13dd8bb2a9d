//! Splits wavelengths into bands that do not overlap, each of which is one periodic cascade of Fourier modes.

use crate::constants::*;
use glam::DVec2;

pub const BANDS: usize = BAND_COUNT as usize;

pub const MODES_EACH: usize = (MODES * MODES) as usize;
const REPEATS: [u32; BANDS] = [REPEATS_0, REPEATS_1, REPEATS_2, REPEATS_3, REPEATS_4];

pub fn cascade_size(band: usize) -> f64 {
    f64::from(CELL) * f64::from(CASCADE_PERIOD) / f64::from(REPEATS[band])
}

pub fn shortest_wavelength(band: usize) -> f64 {
    f64::from(SHORTEST_WAVE) * f64::from(BAND_RATIO).powi(band as i32)
}

/// The band that holds a wavelength, with a fraction for where in it. The last band has no upper end.
pub fn position(wavelength: f64) -> f64 {
    (wavelength / f64::from(SHORTEST_WAVE)).ln() / f64::from(BAND_RATIO).ln()
}

/// The wave vector of each of a cascade's modes in turns per metre, row by row, or `None` for one outside the band.
pub fn modes(band: usize) -> impl Iterator<Item = Option<DVec2>> {
    let (size, half) = (cascade_size(band), (MODES / 2) as i32);
    let most = 1.0 / shortest_wavelength(band);
    let least = if band + 1 < BANDS { 1.0 / shortest_wavelength(band + 1) } else { 0.0 };
    (0..MODES_EACH as i32).map(move |index| {
        let wave_vector = DVec2::new(f64::from(index % (2 * half) - half), f64::from(index / (2 * half) - half)) / size;
        Some(wave_vector).filter(|k| k.length_squared() > least * least && k.length_squared() <= most * most)
    })
}
