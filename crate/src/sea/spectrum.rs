//! The energy of one wave field by frequency, in each form that a scene may give it.

use super::dispersion::Medium;
use super::wind;
use crate::scene::{IMPLIED_BEAUFORT, IMPLIED_HEIGHT, IMPLIED_WIND_SPEED, SeaField};
use std::f64::consts::TAU;

/// g F / U² past which more fetch raises no more sea (Hasselmann et al. 1973).
const FULL_DEVELOPMENT: f64 = 22_000.0;

#[derive(Clone, Debug, PartialEq)]
enum Form {
    /// JONSWAP. `tail` tilts it between the peak and three times the peak; `shallow` adds the TMA factor.
    Peaked { gamma: f64, tail: f64, shallow: Option<Medium> },
    /// Band `i` spans `edges[i]` to `edges[i + 1]`.
    Measured { edges: Vec<f64>, densities: Vec<f64>, directions: Option<Vec<f64>>, spreads: Option<Vec<f64>> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spectrum {
    form: Form,
    scale: f64,
    direction: f64,
    spread: f64,
    /// Frequency of the peak, Hz.
    pub peak: f64,
    /// Significant height: four standard deviations of the surface.
    pub height: f64,
    pub wind: f64,
}

impl Spectrum {
    pub fn new(field: &SeaField, medium: Medium) -> Self {
        let mut spectrum = if let (Some(frequencies), Some(densities)) = (&field.frequencies, &field.densities) {
            Self::measured(field, frequencies, densities, medium.gravity)
        } else if field.wind_speed.or(field.fetch).is_some() {
            Self::wind_driven(field, medium)
        } else if field.height.or(field.period).is_some() {
            let height = field.height.unwrap_or(IMPLIED_HEIGHT);
            let period = field.period.unwrap_or(usual_period(height));
            let form = Form::Peaked { gamma: field.gamma.unwrap_or(3.3), tail: 0.0, shallow: None };
            Self::new_scaled(field, form, 1.0 / period, height, wind_behind(height, period))
        } else {
            Self::beaufort(field, field.beaufort.unwrap_or(IMPLIED_BEAUFORT))
        };
        spectrum.wind = field.wind.unwrap_or(spectrum.wind);
        spectrum
    }

    fn unscaled(field: &SeaField, form: Form, peak: f64, wind: f64) -> Self {
        Self { form, scale: 1.0, direction: field.direction, spread: field.spread, peak, height: 0.0, wind }
    }

    fn new_scaled(field: &SeaField, form: Form, peak: f64, height: f64, wind: f64) -> Self {
        let unscaled = Self::unscaled(field, form, peak, wind);
        Self { scale: (height / 4.0).powi(2) / unscaled.variance().max(1e-300), height, ..unscaled }
    }

    /// Height and period alone would make every force equally steep. So the tail follows the wind: it falls
    /// faster than f⁻⁵ in light airs and nears the f⁻⁴ of Donelan, Hamilton and Hui (1985) in a gale.
    fn beaufort(field: &SeaField, force: f64) -> Self {
        let (height, wind) = (wind::beaufort_height(force), wind::beaufort_wind(force));
        let tail = 1.0 - 2.4 * (-wind / 4.0).exp();
        let form = Form::Peaked { gamma: field.gamma.unwrap_or(2.4), tail, shallow: None };
        Self::new_scaled(field, form, 1.0 / usual_period(height), height, wind)
    }

    /// Hasselmann et al. 1973 with a fetch, Pierson and Moskowitz 1964 without.
    fn wind_driven(field: &SeaField, medium: Medium) -> Self {
        let (gravity, wind) = (medium.gravity, field.wind_speed.unwrap_or(IMPLIED_WIND_SPEED));
        let speed = wind.max(0.05);
        let (alpha, peak_omega, gamma) = match field.fetch {
            Some(fetch) => {
                let reach = (gravity * fetch / (speed * speed)).min(FULL_DEVELOPMENT);
                (0.076 * reach.powf(-0.22), 22.0 * gravity / speed / reach.powf(1.0 / 3.0), 3.3)
            }
            None => (0.0081, (0.74f64 / 1.25).powf(0.25) * gravity / wind::wind_at(19.5, speed), 1.0),
        };
        let form = Form::Peaked { gamma: field.gamma.unwrap_or(gamma), tail: 0.0, shallow: Some(medium) };
        let mut spectrum = Self::unscaled(field, form, peak_omega / TAU, wind);
        spectrum.scale = if wind > 0.0 { alpha * gravity * gravity / TAU.powi(4) } else { 0.0 };
        spectrum.height = 4.0 * spectrum.variance().sqrt();
        spectrum
    }

    fn measured(field: &SeaField, frequencies: &[f64], densities: &[f64], gravity: f64) -> Self {
        let last = frequencies.len() - 1;
        let mut edges = vec![(1.5 * frequencies[0] - 0.5 * frequencies[1]).max(0.5 * frequencies[0])];
        edges.extend(frequencies.windows(2).map(|pair| 0.5 * (pair[0] + pair[1])));
        edges.push(1.5 * frequencies[last] - 0.5 * frequencies[last - 1]);
        let variance: f64 = edges.windows(2).zip(densities).map(|(band, density)| (band[1] - band[0]) * density).sum();
        let strongest = (0..=last).fold(0, |best, band| if densities[band] > densities[best] { band } else { best });
        let (peak, height) = (frequencies[strongest], 4.0 * variance.sqrt());

        // The wind sets the level of the f⁻⁴ range (Phillips 1985, with the constants of Thomson et al. 2013).
        let in_range = frequencies.iter().zip(densities).filter(|(f, _)| (0.25..=0.4).contains(*f) && **f > peak);
        let levels: Vec<f64> = in_range.map(|(f, density)| density * f.powi(4)).collect();
        let wind = match levels.len() {
            0 => wind_behind(height, 1.0 / peak),
            count => (28.0 * levels.iter().sum::<f64>() / count as f64 * TAU.powi(3) / (0.12 * gravity)).min(40.0),
        };
        let (densities, directions, spreads) = (densities.to_vec(), field.directions.clone(), field.spreads.clone());
        Self { height, ..Self::unscaled(field, Form::Measured { edges, densities, directions, spreads }, peak, wind) }
    }

    /// Energy density in m²/Hz.
    pub fn density(&self, f: f64) -> f64 {
        self.scale
            * match &self.form {
                Form::Peaked { gamma, tail, shallow } => {
                    let ratio = f / self.peak;
                    let sigma: f64 = if ratio <= 1.0 { 0.07 } else { 0.09 };
                    let peak = gamma.powf((-(ratio - 1.0).powi(2) / (2.0 * sigma * sigma)).exp());
                    // Bouws et al. 1985: tanh²(kh) / (1 + 2kh / sinh 2kh).
                    let depth_factor = shallow.map_or(1.0, |medium| {
                        let k = medium.wavenumber(f);
                        (k * medium.depth).tanh().powi(2) * TAU * f / (2.0 * k * medium.group_speed(k))
                    });
                    let tilt = ratio.clamp(1.0, 3.0).powf(*tail);
                    f.powi(-5) * (-1.25 * ratio.powi(-4)).exp() * peak * tilt * depth_factor
                }
                // A buoy cannot feel short waves, so its last band is carried on as f⁻⁵.
                Form::Measured { edges, densities, .. } if f >= edges[0] => {
                    densities[band_of(edges, f)] * (edges[edges.len() - 1] / f).min(1.0).powi(5)
                }
                Form::Measured { .. } => 0.0,
            }
    }

    /// Mean bearing and its standard deviation at one frequency, in degrees.
    pub fn direction(&self, f: f64) -> (f64, f64) {
        // Short waves spread wider than the peak (Mitsuyasu et al. 1975); they hold too little energy to move the total.
        // It widens in steps, so that a change of wind turns only the few waves that cross one.
        let spread = self.spread * (1.0 + 0.35 * (f / self.peak).log2().floor().clamp(0.0, 2.0));
        let Form::Measured { edges, directions, spreads, .. } = &self.form else { return (self.direction, spread) };
        let of_band = |values: &Option<Vec<f64>>| values.as_ref().map(|values| values[band_of(edges, f)]);
        (of_band(directions).unwrap_or(self.direction), of_band(spreads).unwrap_or(spread))
    }

    /// The lowest frequency worth a wave, and the ratio of the highest to it.
    pub fn span(&self) -> (f64, f64) {
        let Form::Measured { edges, densities, .. } = &self.form else { return (0.62 * self.peak, 16.0) };
        let lowest = edges[densities.iter().position(|&density| density > 0.0).unwrap_or(0)];
        let highest = edges[densities.iter().rposition(|&density| density > 0.0).unwrap_or(0) + 1];
        (lowest, if densities[densities.len() - 1] > 0.0 { 2.5 * highest } else { highest } / lowest)
    }

    /// The zeroth moment, by the midpoint rule in log frequency.
    fn variance(&self) -> f64 {
        const STEP: f64 = 0.01;
        let frequencies = (-100..400).map(|i| self.peak * ((f64::from(i) + 0.5) * STEP).exp());
        frequencies.map(|f| self.density(f) * f * STEP).sum()
    }
}

fn band_of(edges: &[f64], f: f64) -> usize {
    edges.partition_point(|&edge| edge <= f).clamp(1, edges.len() - 1) - 1
}

fn usual_period(height: f64) -> f64 {
    (5.0 * height.sqrt()).max(0.2)
}

/// The wind of the Beaufort sea of this height, less for a swell that is too long to be that wind's own.
fn wind_behind(height: f64, period: f64) -> f64 {
    wind::beaufort_wind(wind::beaufort_force(height)) * (usual_period(height) / period).powi(2).min(1.3)
}
