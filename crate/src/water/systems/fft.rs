//! Selector 3: Tessendorf's method, on the same sea state as the spectral system.

use super::WaveSet;
use crate::constants::SYSTEM_FFT;
use crate::scene::FftWaves;
use crate::sea::bands::{self, BANDS};
use crate::sea::components::{jacobian_limiter, orbit_width};
use crate::sea::dispersion::Medium;
use crate::sea::{SeaState, Spectrum, heading};
use crate::water::ripples::wind_spread;
use crate::water::statistics::{BandDetail, jacobian_weight};
use crate::water::{CascadeSpectrum, WaveStatistics};
use glam::DVec2;
use std::f64::consts::TAU;

/// A band moves the surface if it has this share of its standard deviation, or this many metres of it.
const MOVING_SHARE: f64 = 0.03;
const MOVING_METRES: f64 = 0.03;
/// The lattice has no waves to give a spread narrower than this, in degrees.
const LEAST_SPREAD: f64 = 1.5;

/// The modes of a band that are about equally long. Energy is shared out ring by ring, so that the total is exact
/// however few modes lie under the peak.
#[derive(Clone, Default)]
struct Ring {
    /// Shortest and longest wavelength.
    wavelengths: [f64; 2],
    /// Index and wave vector.
    modes: Vec<(usize, DVec2)>,
}

impl Ring {
    fn wavelength(&self) -> f64 {
        2.0 / (1.0 / self.wavelengths[0] + 1.0 / self.wavelengths[1])
    }

    /// Adds `variance` of height to the modes, in proportion to `weight` of their wave vectors.
    fn share_out(&self, variances: &mut [f64], variance: f64, weight: &dyn Fn(DVec2) -> f64) {
        if variance > 0.0 {
            let weights: Vec<f64> = self.modes.iter().map(|&(_, k)| weight(k) + 1e-200).collect();
            let total: f64 = weights.iter().sum();
            self.modes
                .iter()
                .zip(weights)
                .for_each(|(&(index, _), weight)| variances[index] += variance * weight / total);
        }
    }
}

fn rings(band: usize) -> Vec<Ring> {
    let size = bands::cascade_size(band);
    let mut rings = vec![Ring::default(); bands::MODES_EACH.isqrt()];
    for (index, k) in bands::modes(band).enumerate().filter_map(|(index, k)| Some((index, k?))) {
        let radius = (k.length() * size).round();
        let ring = &mut rings[radius as usize];
        ring.wavelengths = [size / (radius + 0.5), size / (radius - 0.5)];
        ring.modes.push((band * bands::MODES_EACH + index, k));
    }
    rings.retain(|ring| !ring.modes.is_empty());
    // The outer rings run to the band's very edges, so that no wavelength falls between two bands.
    let last = rings.len() - 1;
    rings[last].wavelengths[0] = bands::shortest_wavelength(band);
    rings[0].wavelengths[1] = if band + 1 < BANDS { bands::shortest_wavelength(band + 1) } else { 1e6 };
    rings
}

fn add_field(variances: &mut [f64], rings: &[Vec<Ring>], field: &Spectrum, medium: Medium) {
    const SAMPLES: u32 = 6;
    let (lowest, ratio) = field.span();
    let energy = |ring: &Ring| {
        let [high, low] =
            ring.wavelengths.map(|wavelength| medium.frequency(TAU / wavelength).clamp(lowest, lowest * ratio));
        let width = (high - low) / f64::from(SAMPLES);
        (0..SAMPLES)
            .filter(|_| width > 0.0)
            .map(|sample| field.density(low + width * (f64::from(sample) + 0.5)) * width)
            .sum()
    };
    let energies: Vec<f64> = rings.iter().flatten().map(energy).collect();
    let scale = (field.height / 4.0).powi(2) / energies.iter().sum::<f64>().max(1e-300);
    for (ring, energy) in rings.iter().flatten().zip(energies) {
        let (bearing, spread) = field.direction(medium.frequency(TAU / ring.wavelength()));
        let (mean, spread) = (heading(bearing), spread.max(LEAST_SPREAD).to_radians());
        // Near the origin a ring is wide against the peak, and its modes differ in more than direction.
        let is_wide = ring.modes.len() < 100;
        ring.share_out(variances, energy * scale, &|k| {
            let along_ring = if is_wide { field.density(medium.frequency(TAU * k.length())) } else { 1.0 };
            along_ring * (-0.5 * (mean.angle_to(k) / spread).powi(2)).exp()
        });
    }
}

pub fn wave_set(waves: &FftWaves, medium: Medium, seed: u64) -> WaveSet {
    let sea = SeaState::new(&waves.sea, medium);
    let mut statistics = WaveStatistics::of_sea(&sea);
    let rings: Vec<Vec<Ring>> = (0..BANDS).map(rings).collect();
    let mut variances = vec![0.0; BANDS * bands::MODES_EACH];
    let fields = || sea.fields.iter().filter(|field| field.height > 0.0);
    fields().for_each(|field| add_field(&mut variances, &rings, field, medium));

    // Sums height variance times `weight` of the wavenumber over a band.
    let moment = |variances: &[f64], band: usize, weight: &dyn Fn(f64) -> f64| -> f64 {
        let of_ring = |ring: &Ring| {
            weight(TAU / ring.wavelength()) * ring.modes.iter().map(|&(index, _)| variances[index]).sum::<f64>()
        };
        rings[band].iter().map(of_ring).sum()
    };
    let total = |variances: &[f64], weight: &dyn Fn(f64) -> f64| {
        (0..BANDS).map(|band| moment(variances, band, weight)).sum::<f64>()
    };
    let squeeze = |k: f64| k * orbit_width(k, medium);
    let choppiness =
        waves.choppiness * jacobian_limiter(total(&variances, &|k| (waves.choppiness * squeeze(k)).powi(2)));
    let moves = |band: &usize| {
        moment(&variances, *band, &|_| 1.0).sqrt() > (MOVING_SHARE * sea.height() / 4.0).min(MOVING_METRES)
    };
    let moving_bands =
        (0..BANDS).find(moves).zip((0..BANDS).rfind(moves)).map_or(0..0, |(first, last)| first as u32..last as u32 + 1);
    statistics.lift = choppiness * total(&variances, &squeeze);

    let shortest = fields().map(|field| medium.wavelength(field.span().0 * field.span().1)).fold(f64::MAX, f64::min);
    let longest_ripple = statistics.longest_ripple(shortest);
    let (finest, ripples) = statistics.ripple_variances(total(&variances, &|k| k * k), longest_ripple, 0.0);
    statistics.finest_variance = finest;
    let wind = DVec2::from(statistics.wind).normalize_or(DVec2::X);
    for (band, slope_variance) in rings.iter().zip(ripples) {
        let octaves = |ring: &Ring| (ring.wavelengths[1].min(longest_ripple) / ring.wavelengths[0]).log2().max(0.0);
        let per_octave = slope_variance / band.iter().map(octaves).sum::<f64>().max(1e-9);
        for ring in band {
            let variance = per_octave * octaves(ring) * (ring.wavelength() / TAU).powi(2);
            ring.share_out(&mut variances, variance, &|k| wind_spread(k.normalize().dot(wind)));
        }
    }

    let jacobian_wavelength = statistics.jacobian_wavelength;
    for band in 0..BANDS {
        let variance = moment(&variances, band, &|k| k * k);
        let squeeze_variance = moment(&variances, band, &|k| (choppiness * squeeze(k)).powi(2));
        let jacobian_variance = moment(&variances, band, &|k| {
            (choppiness * squeeze(k) * jacobian_weight(TAU / k, jacobian_wavelength)).powi(2)
        });
        let jacobian_gain = jacobian_variance / squeeze_variance.max(1e-12);
        statistics.bands[band] =
            BandDetail { own_gain: 1.0, table_gain: 0.0, jacobian_gain, variance, jacobian_variance };
        if variance > 1e-6 {
            statistics.longest_own_wavelength = 2.0 * bands::shortest_wavelength(band);
        }
    }
    statistics.set_foam_threshold(waves.foam_threshold);
    let amplitudes = variances.iter().map(|variance| (2.0 * variance).sqrt() as f32).collect();
    let cascades =
        CascadeSpectrum { amplitudes, seed: seed as u32, medium, choppiness, jacobian_wavelength, moving_bands };
    WaveSet {
        selector: SYSTEM_FFT,
        components: Vec::new(),
        cascades: Some(cascades),
        graph: None,
        swells: sea.swells(),
        statistics,
    }
}
