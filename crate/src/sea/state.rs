//! A whole sea: its wave fields, and the figures that sum them up.

use super::dispersion::Medium;
use super::{Spectrum, heading};
use crate::scene::SeaField;
use glam::DVec2;

/// A train of waves as the shore meets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swell {
    /// Root-mean-square height, crest to trough.
    pub height: f64,
    pub frequency: f64,
    pub heading: DVec2,
    /// Turns by which a crest has passed the origin at time 0.
    pub phase: f64,
    /// `None` for waves that are all alike.
    pub irregularity: Option<Irregularity>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Irregularity {
    /// The spectrum's area over its peak's density and frequency. The narrower it is, the more waves a set has.
    pub bandwidth: f64,
    /// Of the directions, in radians. The less it is, the longer the crests.
    pub spread: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeaState {
    pub fields: Vec<Spectrum>,
    pub medium: Medium,
}

impl SeaState {
    pub fn new(sea: &[SeaField], medium: Medium) -> Self {
        Self { fields: sea.iter().map(|field| Spectrum::new(field, medium)).collect(), medium }
    }

    pub fn height(&self) -> f64 {
        self.fields.iter().map(|field| field.height.powi(2)).sum::<f64>().sqrt()
    }

    /// Speed and heading of the strongest wind among the fields. Short waves point the way it blows.
    pub fn wind(&self) -> (f64, DVec2) {
        let windiest = self.fields.iter().max_by(|a, b| a.wind.total_cmp(&b.wind));
        windiest.map_or((0.0, DVec2::X), |field| (field.wind, heading(field.direction(2.0 * field.peak).0)))
    }

    pub fn swells(&self) -> Vec<Swell> {
        let swell = |field: &Spectrum| Swell {
            height: field.height * std::f64::consts::FRAC_1_SQRT_2,
            frequency: field.peak,
            heading: heading(field.direction(field.peak).0),
            phase: 0.0,
            irregularity: Some(Irregularity {
                bandwidth: (field.height / 4.0).powi(2) / (field.density(field.peak) * field.peak).max(1e-30),
                spread: field.direction(field.peak).1.to_radians(),
            }),
        };
        self.fields.iter().map(swell).collect()
    }
}
