//! Draws Gerstner waves from a sea state.
//!
//! Each wave owns a slot on a fixed ladder of log frequency and takes its phase and direction from the slot's number.
//! A change of wind moves the window of slots in use and their amplitudes, but no wave's phase.

use super::dispersion::Medium;
use super::random::{normal_exceeded, uniform};
use super::{SeaState, Spectrum, heading};
use crate::scene::SpectralWaves;
use crate::sorting::sort_by;
use glam::DVec2;
use std::f64::consts::TAU;

/// Height is `amplitude * cos(2π (wave_vector · x - frequency t + phase))`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Component {
    /// Turns per metre.
    pub wave_vector: DVec2,
    pub frequency: f64,
    pub phase: f64,
    pub amplitude: f64,
    /// Amplitude of the motion along the wave vector.
    pub sideways: f64,
}

impl Component {
    /// Radians per metre.
    pub fn wavenumber(&self) -> f64 {
        TAU * self.wave_vector.length()
    }

    pub fn slope_variance(&self) -> f64 {
        0.5 * (self.wavenumber() * self.amplitude).powi(2)
    }

    /// Variance of the share by which it squeezes the surface.
    pub fn jacobian_variance(&self) -> f64 {
        0.5 * (self.wavenumber() * self.sideways).powi(2)
    }
}

pub fn draw(sea: &SeaState, waves: &SpectralWaves, seed: u64) -> Vec<Component> {
    let mut fields: Vec<_> = sea.fields.iter().enumerate().filter(|(_, field)| field.height > 0.0).collect();
    let (total, sharers) = (waves.components as usize, fields.len());
    if total < sharers {
        // Some fields get no wave, and their height must not be put on a ripple.
        sort_by(&mut fields, |(_, a), (_, b)| b.height.total_cmp(&a.height));
    }
    let mut components = Vec::with_capacity(total);
    for (rank, (index, spectrum)) in fields.into_iter().enumerate() {
        let count = total / sharers + usize::from(rank < total % sharers);
        components.extend(draw_field(spectrum, sea.medium, waves, count, seed ^ (index as u64) << 56));
    }
    fit_heights(&mut components, sea.height(), waves);
    for wave in &mut components {
        wave.sideways = waves.choppiness * wave.amplitude * orbit_width(wave.wavenumber(), sea.medium);
    }
    let ease = jacobian_limiter(components.iter().map(Component::jacobian_variance).sum());
    components.iter_mut().for_each(|wave| wave.sideways *= ease);
    components
}

/// Width over height of a surface particle's orbit, held to what a wave can do without breaking.
pub fn orbit_width(k: f64, medium: Medium) -> f64 {
    1.0 / (k * medium.depth).tanh().max(0.2)
}

/// Scales sideways motion of this fold variance so that the surface seldom loops through itself.
pub fn jacobian_limiter(jacobian_variance: f64) -> f64 {
    let ratio = (jacobian_variance.sqrt() / 0.36).max(1e-9);
    ratio.tanh() / ratio
}

/// Tessendorf's damping of the energy in waves shorter than `threshold`.
pub fn small_wave_damping(wavelength: f64, threshold: f64) -> f64 {
    (-(threshold / wavelength).powi(2)).exp()
}

fn draw_field(spectrum: &Spectrum, medium: Medium, waves: &SpectralWaves, count: usize, key: u64) -> Vec<Component> {
    let (low, high) = frequency_bounds(spectrum, medium, waves);
    let energy = Energy::tabulate(spectrum, medium, waves, low, high);
    // Rounded, so that the ladder is the same to the last bit at every wind.
    let slots_per_octave = (count as f64 / (high / low).log2() * 4096.0).round().max(1.0) / 4096.0;
    // Slots wider than a spectral peak cannot stand on the ladder: their waves must go where the energy is.
    let on_ladder = slots_per_octave >= 6.0;
    let first = low.log2() * slots_per_octave;
    let first = if on_ladder { first.round() } else { first };

    let component = |index: usize| {
        let slot = first + index as f64;
        let number = if on_ladder { slot as i64 } else { index as i64 };
        let frequency_at = |within: f64| ((slot + within) / slots_per_octave).exp2().clamp(low, high);
        let (below, above) = (energy.below(frequency_at(0.0)), energy.below(frequency_at(1.0)));
        let frequency = if on_ladder {
            frequency_at(uniform(&[key, number as u64, 0]))
        } else {
            energy.frequency_under(0.5 * (below + above))
        };
        // Steps of the golden ratio keep neighbouring waves apart in direction, and any few of them balanced.
        let quantile = (uniform(&[key]) + number as f64 * 0.618_033_988_749_895).rem_euclid(1.0);
        let (bearing, spread) = spectrum.direction(frequency);
        let deviation = if count > 2 { normal_exceeded(quantile).clamp(-2.7, 2.7) } else { 0.0 };
        Component {
            wave_vector: heading(bearing + spread * deviation) / medium.wavelength(frequency),
            frequency,
            phase: uniform(&[key, number as u64, 1]),
            amplitude: spectrum.height / 4.0 * (2.0 * (above - below).max(0.0)).sqrt(),
            sideways: 0.0,
        }
    };
    (0..count).map(component).collect()
}

fn frequency_bounds(spectrum: &Spectrum, medium: Medium, waves: &SpectralWaves) -> (f64, f64) {
    let (lowest, ratio) = spectrum.span();
    let of_wavelength = |wavelength: f64| medium.frequency(TAU / wavelength);
    match (waves.max_wavelength.map(of_wavelength), waves.min_wavelength.map(of_wavelength)) {
        (Some(low), Some(high)) => (low, high.max(low * 1.0001)),
        (Some(low), None) => (low, (lowest * ratio).max(low * 2.0)),
        (None, Some(high)) => (lowest.min(high / 1.5), high),
        (None, None) => (lowest, lowest * ratio),
    }
}

/// Scales the amplitudes until, within the bounds on single waves, they add up to the significant `height`.
fn fit_heights(components: &mut [Component], height: f64, waves: &SpectralWaves) {
    let (least, most) = (waves.min_height.unwrap_or(0.0) / 2.0, waves.max_height.unwrap_or(f64::MAX) / 2.0);
    let bounded = |wave: &Component, scale: f64| (wave.amplitude * scale).clamp(least, most);
    let (mut under, mut over) = (0.0, 64.0);
    for _ in 0..40 {
        let scale = 0.5 * (under + over);
        let variance: f64 = components.iter().map(|wave| 0.5 * bounded(wave, scale).powi(2)).sum();
        *(if 4.0 * variance.sqrt() < height { &mut under } else { &mut over }) = scale;
    }
    components.iter_mut().for_each(|wave| wave.amplitude = bounded(wave, under));
}

/// The share of a field's energy below each frequency, in bins of equal log width.
struct Energy {
    low: f64,
    bin_width: f64,
    shares: Vec<f64>,
}

impl Energy {
    fn tabulate(spectrum: &Spectrum, medium: Medium, waves: &SpectralWaves, low: f64, high: f64) -> Self {
        let bin_width = (high / low).ln() / f64::from(waves.resolution);
        let mut shares = vec![0.0];
        let mut total = 0.0;
        for bin in 0..waves.resolution {
            let f = low * ((f64::from(bin) + 0.5) * bin_width).exp();
            let tilt = (f / spectrum.peak).powf(-2.0 * waves.energy_distribution);
            let damping = small_wave_damping(medium.wavelength(f), waves.small_wave_threshold);
            total += spectrum.density(f) * f * tilt * damping;
            shares.push(total);
        }
        shares.iter_mut().for_each(|share| *share /= total.max(1e-300));
        Self { low, bin_width, shares }
    }

    fn below(&self, frequency: f64) -> f64 {
        let at = (frequency / self.low).ln() / self.bin_width;
        let bin = (at as usize).min(self.shares.len() - 2);
        self.shares[bin] + (self.shares[bin + 1] - self.shares[bin]) * (at - bin as f64)
    }

    fn frequency_under(&self, share: f64) -> f64 {
        let bin = self.shares.partition_point(|&below| below < share).clamp(1, self.shares.len() - 1) - 1;
        let within = (share - self.shares[bin]) / (self.shares[bin + 1] - self.shares[bin]).max(1e-300);
        self.low * ((bin as f64 + within.clamp(0.0, 1.0)) * self.bin_width).exp()
    }
}
