//! A sea given by its bands.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::SeaState;

/// What a scene's `sea` takes.
pub const MAX_BANDS: usize = 4096;
pub const FREQUENCIES: RangeInclusive<f64> = 0.001..=20.0;
pub const MAX_DENSITY: f64 = 1e5;
/// Models use 24 to 360.
pub const MAX_DIRECTIONS: usize = 1024;

/// All lists are as long as `frequencies`.
#[derive(Debug, Clone, PartialEq)]
pub struct Spectrum {
    /// Band centres in Hz, rising.
    pub frequencies: Vec<f64>,
    /// In m²/Hz.
    pub densities: Vec<f64>,
    /// The bearing that each band comes from, in degrees.
    pub directions: Option<Vec<f64>>,
    /// Each band's standard deviation of direction, in degrees.
    pub spreads: Option<Vec<f64>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Band {
    pub frequency: f64,
    /// NaN if it is missing.
    pub density: f64,
    pub direction: Option<f64>,
    pub spread: Option<f64>,
}

impl Band {
    pub fn new(frequency: f64, density: f64) -> Self {
        Self { frequency, density, direction: None, spread: None }
    }

    /// Takes the first Fourier moments of the bearing that it comes from.
    pub fn with_moments(self, north: f64, east: f64) -> Self {
        let r1 = north.hypot(east);
        let direction = (r1 > 0.0).then(|| east.atan2(north).to_degrees());
        Self { direction, spread: direction.map(|_| spread_of(r1)), ..self }
    }
}

/// The circular standard deviation sqrt(2 (1 - r1)) of Kuik, van Vledder and Holthuijsen (1988), in degrees.
pub fn spread_of(r1: f64) -> f64 {
    let degrees = (2.0 * (1.0 - r1).max(0.0)).sqrt().to_degrees();
    // More than a tenth of a degree would only lengthen links.
    (degrees * 10.0).round() / 10.0
}

/// The directions of a spectrum in two dimensions, which need not go all round.
pub struct Sectors {
    /// The sine and cosine of the bearing that each comes from.
    bearings: Vec<(f64, f64)>,
    /// In the unit of angle that densities are per.
    width: f64,
}

impl Sectors {
    /// `degrees` are those in that unit.
    pub fn new(bearings: &[f64], degrees: f64) -> Self {
        let mut sorted: Vec<f64> = bearings.iter().map(|bearing| bearing.rem_euclid(360.0)).collect();
        sorted.sort_by(f64::total_cmp);
        let mut steps: Vec<f64> = sorted.windows(2).map(|pair| pair[1] - pair[0]).collect();
        steps.sort_by(f64::total_cmp);
        // Files round their directions, so the median step only tells whether they go all round.
        let (step, even) = (steps.get(steps.len() / 2).copied().unwrap_or(360.0), 360.0 / bearings.len() as f64);
        let width = if step > 0.9 * even { even } else { step };
        Self { bearings: bearings.iter().map(|x| x.to_radians().sin_cos()).collect(), width: width / degrees }
    }

    /// Sums the densities of one frequency. What is missing counts as 0.
    pub fn band(&self, frequency: f64, densities: impl Iterator<Item = f64>) -> Band {
        let (mut sum, mut east, mut north) = (0.0, 0.0, 0.0);
        for (density, (sine, cosine)) in densities.zip(&self.bearings).filter(|(density, _)| *density > 0.0) {
            (sum, east, north) = (sum + density, east + density * sine, north + density * cosine);
        }
        Band::new(frequency, sum * self.width).with_moments(north / sum, east / sum)
    }
}

impl Spectrum {
    /// `None` if more than a quarter of the bands are missing, or all are zero. A few gaps are bridged by their
    /// neighbours; a record of zeros is a sensor that has stopped, since open water is never that still.
    pub(super) fn of(bands: impl IntoIterator<Item = Band>) -> Option<Self> {
        let mut bands: Vec<Band> = bands.into_iter().filter(|band| FREQUENCIES.contains(&band.frequency)).collect();
        let given = bands.len();
        bands.retain(|band| (0.0..=MAX_DENSITY).contains(&band.density));
        let is_whole = 4 * bands.len() >= 3 * given;
        bands.sort_by(|a, b| a.frequency.total_cmp(&b.frequency));
        bands.dedup_by(|a, b| a.frequency < b.frequency * (1.0 + 2e-5));
        let is_usable = is_whole && (2..=MAX_BANDS).contains(&bands.len()) && bands.iter().any(|x| x.density > 0.0);
        is_usable.then(|| Self {
            frequencies: bands.iter().map(|band| band.frequency).collect(),
            densities: bands.iter().map(|band| band.density).collect(),
            directions: filled(&bands, |band| Some(band.direction.filter(|x| x.is_finite())?.rem_euclid(360.0))),
            spreads: filled(&bands, |band| band.spread.filter(|spread| (0.0..=180.0).contains(spread))),
        })
    }

    /// Of each band, whose edges are midway between centres.
    fn variances(&self) -> impl Iterator<Item = f64> {
        self.densities.iter().enumerate().map(|(index, density)| {
            let (below, above) = (index.saturating_sub(1), (index + 1).min(self.densities.len() - 1));
            density * (self.frequencies[above] - self.frequencies[below]) / (above - below) as f64
        })
    }

    /// The spectral moment m_n, the sum of S(f) f^n df.
    pub fn moment(&self, order: i32) -> f64 {
        self.variances().zip(&self.frequencies).map(|(variance, frequency)| variance * frequency.powi(order)).sum()
    }

    /// Hs = 4 sqrt(m0), the period of the highest band, and the mean direction.
    pub fn state(&self) -> SeaState {
        let peak = self.densities.iter().zip(&self.frequencies).max_by(|a, b| a.0.total_cmp(b.0));
        let mean = |directions: &Vec<f64>| {
            let (mut east, mut north) = (0.0, 0.0);
            for (index, variance) in self.variances().enumerate() {
                let spread = self.spreads.as_ref().map_or(0.0, |spreads| spreads[index].to_radians());
                let weight = variance * (1.0 - spread * spread / 2.0).max(1e-3);
                let (sine, cosine) = directions[index].to_radians().sin_cos();
                (east, north) = (east + weight * sine, north + weight * cosine);
            }
            f64::atan2(east, north).to_degrees().rem_euclid(360.0)
        };
        SeaState {
            height: 4.0 * self.moment(0).sqrt(),
            period: peak.map_or(0.0, |(_, frequency)| frequency.recip()),
            direction: self.directions.as_ref().map(mean),
            spread: None,
        }
    }

    /// To six digits. More would only lengthen links.
    pub(super) fn shortened(mut self) -> Self {
        let lists = [&mut self.frequencies, &mut self.densities].into_iter();
        for number in lists.chain(&mut self.directions).chain(&mut self.spreads).flatten() {
            *number = format!("{number:.5e}").parse().unwrap_or(*number);
        }
        self
    }

    pub(super) fn to_json(&self) -> Value {
        let mut field = json!({ "frequencies": self.frequencies, "densities": self.densities });
        for (name, list) in [("directions", &self.directions), ("spreads", &self.spreads)] {
            if let Some(list) = list {
                field[name] = json!(list);
            }
        }
        field
    }
}

fn filled(bands: &[Band], angle: fn(&Band) -> Option<f64>) -> Option<Vec<f64>> {
    let known: Vec<(f64, f64)> = bands.iter().filter_map(|band| Some((band.frequency, angle(band)?))).collect();
    bands.iter().map(|band| Some(nearest(&known, band.frequency)?.1)).collect()
}

/// Of rising frequencies with their values. Gaps take the nearest value: interpolating between a swell and a wind sea
/// would invent a direction that neither has.
pub fn nearest(known: &[(f64, f64)], frequency: f64) -> Option<(f64, f64)> {
    let around = known[known.partition_point(|band| band.0 < frequency).saturating_sub(1)..].iter().take(2);
    around.min_by(|a, b| (a.0 - frequency).abs().total_cmp(&(b.0 - frequency).abs())).copied()
}
