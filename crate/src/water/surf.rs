//! Trains of breakers: the sea's fields as the shore meets them.

use super::fade::{Fades, ease};
use super::records::Table;
use crate::constants::{REGULAR_HANDOVER, SET_PERIOD};
use crate::scene::{Water, Waves};
use crate::sea::Swell;
use crate::sea::dispersion::Medium;
use crate::sea::repeat::Repeat;
use crate::sorting::sort_by;
use glam::DVec2;
use std::f64::consts::TAU;

/// Each train costs a bake and a share of every surf pixel, so only the tallest fields get one.
const MAX_TRAINS: usize = 2;
/// Waves in a set, times the bandwidth: nine for a JONSWAP swell, and four for a fully developed sea.
const SET_WIDTHS: f64 = 2.8;

/// What a train's travel times depend on, besides the shore.
#[derive(Clone, Copy, PartialEq)]
pub struct Approach {
    pub frequency: f64,
    pub heading: DVec2,
    pub medium: Medium,
}

impl Approach {
    pub fn deep_wavelength(&self) -> f64 {
        self.medium.gravity / (TAU * self.frequency.powi(2))
    }

    /// Swash runs up a beach as if in water this deep.
    pub fn least_depth(&self) -> f64 {
        (0.0035 * self.deep_wavelength()).min(0.35)
    }
}

/// What sets a train's phase.
#[derive(Clone, Copy, PartialEq)]
struct Rhythm {
    /// Differs from the approach's where the scene sets `phaseSpeed`.
    frequency: f64,
    phase: f64,
    /// Sets in `SET_PERIOD` waves, and their turns per metre along a crest. Zero for a regular train.
    sets: [f64; 2],
    sway_length: f64,
    sway_frequency: f64,
    /// The number of waves after which the sets repeat. The shader's `set_height` works it out too.
    set_period: f64,
}

#[derive(Clone, Copy)]
pub struct Train {
    pub approach: Approach,
    rhythm: Rhythm,
    /// The still level that its rays are baked for.
    pub level: f64,
    /// Of all the body's trains together.
    pub height: f64,
    pub share: f64,
    sway_turns: f64,
    /// The depth from which it stands in for the open-water waves, where that is not left to the mask.
    takeover_depth: f64,
}

pub fn trains(water: &Water, swells: &[Swell], medium: Medium, repeat: Repeat) -> Vec<Train> {
    let surf = &water.surf;
    // Trains that are the very waves of the open sea can take over before those feel the bed, and so shoal truly.
    let are_the_same_waves = matches!(water.waves, Waves::Legacy(_))
        && swells.len() <= MAX_TRAINS
        && (surf.wavelength, surf.phase_speed, surf.scale, water.mask_depth) == (None, None, 1.0, None);
    let total = |swells: &[Swell]| swells.iter().map(|swell| swell.height.powi(2)).sum::<f64>().sqrt();
    let height = total(swells) * surf.strength * surf.scale;
    let mut tallest = swells.to_vec();
    sort_by(&mut tallest, |a, b| b.height.total_cmp(&a.height));
    tallest.truncate(MAX_TRAINS);
    tallest.retain(|swell| height > 0.0 && swell.height > 0.2 * total(swells));

    let train = |swell: &Swell| {
        let wavelength = surf.wavelength.unwrap_or(medium.wavelength(swell.frequency)) * surf.scale;
        let frequency = medium.frequency(TAU / wavelength);
        // The wander is measured where waves break, at a depth near their height.
        let breaking_wavelength = Medium { depth: (1.5 * height).max(0.05), ..medium }.wavelength(frequency);
        let natural_sway = if swell.irregularity.is_some() { 0.2 } else { 0.0 };
        let pace = repeat.wave_frequency(surf.phase_speed.map_or(frequency, |speed| speed / wavelength));
        let sway_length = surf.sway_length.unwrap_or(1.3 * wavelength);
        Train {
            approach: Approach { frequency, heading: swell.heading, medium },
            rhythm: Rhythm {
                frequency: pace,
                phase: swell.phase,
                sets: swell.irregularity.map_or([0.0; 2], |sea| {
                    [
                        (f64::from(SET_PERIOD) * sea.bandwidth / SET_WIDTHS).round().clamp(12.0, 64.0),
                        sea.spread / wavelength,
                    ]
                }),
                sway_length,
                sway_frequency: repeat.drift_frequency(surf.alongshore_speed / sway_length),
                set_period: repeat.0.map_or(f64::from(SET_PERIOD), |seconds| (pace * seconds).round().max(1.0)),
            },
            level: water.level,
            height,
            share: swell.height / total(&tallest),
            sway_turns: surf.sway_amplitude.map_or(natural_sway, |metres| metres / breaking_wavelength),
            takeover_depth: if are_the_same_waves { 0.6 * wavelength } else { 0.0 },
        }
    };
    tallest.iter().map(train).collect()
}

impl Train {
    pub fn has_sets(&self) -> bool {
        self.rhythm.sets[0] > 0.0
    }

    /// This train's part in the share of the mask's depth at which the open-water waves are gone. Two regular waves
    /// would cancel where one lagged the other, so a regular train takes over quickly.
    pub fn handover_end(&self) -> f64 {
        if self.has_sets() { 0.0 } else { f64::from(REGULAR_HANDOVER) * self.share.powi(2) }
    }

    /// This train's part in how much deeper than `mask_depth` the handover begins.
    pub fn handover_lead(&self, mask_depth: f64) -> f64 {
        (self.takeover_depth - mask_depth).max(0.0) * self.share.powi(2)
    }

    /// Appends the four entries that the shaders' `train_at` reads. Travel time counts from `zone_corner`.
    pub fn write(&self, table: &mut Table, gain: f64, epoch: f64, zone_corner: DVec2, layer: u32) {
        let (Approach { frequency, heading, medium }, rhythm) = (self.approach, self.rhythm);
        let wavelength = medium.wavelength(frequency);
        let turns = rhythm.phase + rhythm.frequency * epoch - heading.dot(zone_corner) / wavelength;
        let sway_frequency = rhythm.sway_frequency;
        // Cross-fading trains are often in step, so their heights must add up to one, not their variances.
        let share = self.share * gain * gain;
        table.push_floats([self.height, share, turns.rem_euclid(rhythm.set_period), rhythm.frequency]);
        table.push_floats([heading.x / wavelength, heading.y / wavelength, rhythm.sets[0], rhythm.sets[1]]);
        table.push_floats([
            1.0 / rhythm.sway_length,
            self.sway_turns,
            (sway_frequency * epoch).fract(),
            -sway_frequency,
        ]);
        table.push_floats([frequency, f64::from(layer), self.approach.deep_wavelength(), self.approach.least_depth()]);
    }
}

impl Fades for Train {
    fn is_same_wave(&self, other: &Self) -> bool {
        self.approach == other.approach && self.rhythm == other.rhythm
    }

    fn can_blend(&self, other: &Self) -> bool {
        self.is_same_wave(other) && self.level == other.level
    }

    fn ease_toward(&mut self, target: &Self, share: f64) {
        self.level = target.level;
        ease(&mut self.height, target.height, share);
        ease(&mut self.share, target.share, share);
        ease(&mut self.sway_turns, target.sway_turns, share);
        ease(&mut self.takeover_depth, target.takeover_depth, share);
    }

    fn energy(&self) -> f64 {
        self.share.powi(2)
    }
}
