//! A body's sea as the scattering sees it: a few long-crested modes.

use crate::constants::MAX_MODES;
use crate::scene::{Live, Water};
use crate::sea::Swell;
use crate::sea::dispersion::Medium;
use crate::sea::random::{normal_exceeded, uniform};
use crate::sea::repeat::Repeat;
use crate::sorting::sort_by;
use crate::water::fade::Fades;
use crate::water::systems::WaveSet;
use glam::DVec2;

/// One grid carries waves from this share of the tallest's length to this many times it.
const LENGTHS: std::ops::Range<f64> = 0.55..3.0;
/// Lower waves than this, in metres, are not worth a bake.
const LEAST_HEIGHT: f64 = 1e-3;
/// The modes of a field, from the lowest frequency up, take its directions in this order.
const DIRECTION_ORDER: [&[u32]; 2] = [&[2, 0, 3, 1], &[4, 1, 6, 3, 0, 7, 2, 5]];

#[derive(Clone, Copy, PartialEq)]
pub struct Mode {
    pub frequency: f64,
    /// That at which it runs, which a loop rounds.
    pub pace: f64,
    pub heading: DVec2,
    pub amplitude: f64,
    /// Turns at the origin at time 0.
    pub phase: f64,
    /// The field that it is a part of.
    pub swell: Swell,
}

#[derive(Clone, PartialEq)]
pub struct IncidentSea {
    /// The tallest field's come first.
    pub modes: Vec<Mode>,
    pub medium: Medium,
    pub level: f64,
    pub wind: DVec2,
    pub live: Live,
    /// A lake's waves are raised on the lake, so its own shores do not shelter it.
    pub meets_land: bool,
    pub feels_bed: bool,
    /// As `WaterBody::handover` gives it.
    pub handover: [f64; 4],
}

impl IncidentSea {
    /// `None` for water that nothing is to shelter.
    pub fn new(water: &Water, waves: &WaveSet, medium: Medium, repeat: Repeat, handover: [f64; 4]) -> Option<Self> {
        let mut swells = waves.swells.clone();
        sort_by(&mut swells, |a, b| b.height.total_cmp(&a.height));
        let main =
            *swells.first().filter(|main| main.height > LEAST_HEIGHT && water.live.enabled && !water.is_river())?;
        let is_alike =
            |swell: &Swell| LENGTHS.contains(&(medium.wavelength(swell.frequency) / medium.wavelength(main.frequency)));
        let is_regular = main.irregularity.is_none();
        swells.retain(|swell| is_alike(swell) && swell.height > if is_regular { 0.0 } else { 0.3 * main.height });
        swells.truncate(if is_regular { MAX_MODES as usize } else { 2 });
        let each = if is_regular { 1 } else { MAX_MODES / swells.len() as u32 };
        let modes = swells.iter().flat_map(|swell| (0..each).map(|number| mode_of(*swell, number, each, repeat)));
        Some(Self {
            modes: modes.collect(),
            medium,
            level: water.level,
            wind: DVec2::from(waves.statistics.wind).normalize_or(main.heading),
            live: water.live.clone(),
            meets_land: water.is_ocean(),
            feels_bed: water.is_ocean() && water.mask_depth != Some(0.0),
            handover,
        })
    }

    pub fn main(&self) -> &Swell {
        &self.modes[0].swell
    }

    pub fn wavelength(&self) -> f64 {
        self.medium.wavelength(self.main().frequency)
    }
}

/// Each of a field's `count` modes has a like share of its variance, from its own band of frequencies and of directions.
fn mode_of(swell: Swell, number: u32, count: u32, repeat: Repeat) -> Mode {
    let (mut frequency, mut heading, mut phase) = (swell.frequency, swell.heading, -swell.phase);
    if let Some(sea) = swell.irregularity {
        let deviate = |rank: u32| -normal_exceeded((f64::from(rank) + 0.5) / f64::from(count));
        // A spectrum leans toward its high frequencies.
        frequency *= ((0.4 * sea.bandwidth).clamp(0.03, 0.14) * (deviate(number) + 0.4)).exp();
        let rank = DIRECTION_ORDER[usize::from(count > 4)][number as usize];
        heading = DVec2::from_angle(sea.spread.min(0.7) * deviate(rank)).rotate(heading);
        phase = uniform(&[number.into(), count.into()]);
    }
    let amplitude = 0.5 * swell.height / f64::from(count).sqrt();
    Mode { frequency, pace: repeat.wave_frequency(frequency), heading, amplitude, phase, swell }
}

impl Fades for IncidentSea {
    fn is_same_wave(&self, other: &Self) -> bool {
        self == other
    }

    fn ease_toward(&mut self, _: &Self, _: f64) {}

    fn energy(&self) -> f64 {
        1.0
    }
}
