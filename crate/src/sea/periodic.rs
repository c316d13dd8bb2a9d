//! A sea on one square of the plane. Each wave fits the square a whole number of times, and the loop too, so that maps
//! of it tile and loop exactly (Tessendorf, Simulating Ocean Water, 2001).

use super::Spectrum;
use super::components::{Component, orbit_width};
use super::dispersion::Medium;
use super::random::uniform;
use std::f64::consts::TAU;

const SAMPLES_A_RING: u32 = 8;
/// The lattice has no waves to give a narrower spread, in degrees.
const MIN_SPREAD: f64 = 1.5;

/// Height is `amplitude * cos(2π ((across x + down z) / size - cycles t / period + phase))`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mode {
    pub across: i32,
    pub down: i32,
    pub cycles: f64,
    pub amplitude: f64,
    pub sideways: f64,
    pub phase: f64,
}

/// The waves that a square can hold. Ring `r`, from 1, has those that fit it about `r` times.
#[derive(Clone, Copy)]
pub struct Lattice {
    /// In metres.
    pub size: f64,
    pub texels: u32,
    /// Of the loop, in seconds.
    pub period: f64,
    pub medium: Medium,
}

impl Lattice {
    pub fn rings(&self) -> std::ops::Range<u32> {
        1..self.texels / 2
    }

    /// In radians a metre, of a wave that fits so many times.
    pub fn wavenumber(&self, turns: f64) -> f64 {
        TAU * turns / self.size
    }

    /// Of the surface, from a field's waves in one ring.
    pub fn variance(&self, field: &Spectrum, ring: u32) -> f64 {
        self.samples(ring).map(|(frequency, width)| field.density(frequency) * width).sum()
    }

    /// Energy is shared out ring by ring, so that the total is right however few modes lie under the peak. A mode keeps
    /// its phase at any number of texels.
    pub fn draw(&self, fields: &[Spectrum], choppiness: f64, seed: u64, ring: u32) -> Vec<Mode> {
        let points = ring_points(ring as i32);
        let bearings: Vec<f64> = points.iter().map(|&(x, z)| f64::from(-x).atan2(z.into()).to_degrees()).collect();
        let mut variances = vec![0.0; points.len()];
        for field in fields {
            for (frequency, width) in self.samples(ring) {
                let (mean, spread) = field.direction(frequency);
                let weight = |bearing: &f64| {
                    let offset = (bearing - mean + 180.0).rem_euclid(360.0) - 180.0;
                    (-0.5 * (offset / spread.max(MIN_SPREAD)).powi(2)).exp() + 1e-200
                };
                let weights: Vec<f64> = bearings.iter().map(weight).collect();
                let share = field.density(frequency) * width / weights.iter().sum::<f64>();
                variances.iter_mut().zip(weights).for_each(|(variance, weight)| *variance += share * weight);
            }
        }
        let mode = |((across, down), variance): ((i32, i32), f64)| {
            let amplitude = (2.0 * variance).sqrt();
            let width = orbit_width(self.wavenumber(f64::from(across).hypot(down.into())), self.medium);
            let phase = uniform(&[seed, across as u64, down as u64]);
            self.mode(across, down, amplitude, choppiness * width * amplitude, phase)
        };
        points.into_iter().zip(variances).filter(|(_, variance)| *variance > 1e-30).map(mode).collect()
    }

    /// Each wave goes to the nearest mode. Two in one mode would beat no longer, so they join by their energy.
    pub fn snap(&self, waves: &[Component]) -> Vec<Mode> {
        let mut modes: Vec<Mode> = Vec::new();
        for wave in waves {
            let turns = (wave.wave_vector * self.size).round();
            if !self.rings().contains(&(turns.abs().max_element() as u32)) {
                continue;
            }
            let mode = self.mode(turns.x as i32, turns.y as i32, wave.amplitude, wave.sideways, wave.phase);
            match modes.iter_mut().find(|other| (other.across, other.down) == (mode.across, mode.down)) {
                Some(other) => {
                    let (amplitude, sideways) =
                        (mode.amplitude.hypot(other.amplitude), mode.sideways.hypot(other.sideways));
                    *other = Mode { amplitude, sideways, ..mode };
                }
                None => modes.push(mode),
            }
        }
        modes
    }

    fn mode(&self, across: i32, down: i32, amplitude: f64, sideways: f64, phase: f64) -> Mode {
        let frequency = self.medium.frequency(self.wavenumber(f64::from(across).hypot(down.into())));
        Mode { across, down, cycles: (self.period * frequency).round().max(1.0), amplitude, sideways, phase }
    }

    /// Frequencies evenly across a ring, each with the width of its band.
    fn samples(&self, ring: u32) -> impl Iterator<Item = (f64, f64)> {
        let [low, high] = [-0.5, 0.5].map(|edge| self.medium.frequency(self.wavenumber(f64::from(ring) + edge)));
        let width = (high - low) / f64::from(SAMPLES_A_RING);
        (0..SAMPLES_A_RING).map(move |sample| (low + width * (f64::from(sample) + 0.5), width))
    }
}

/// The whole points whose distance from the origin rounds to `ring`.
fn ring_points(ring: i32) -> Vec<(i32, i32)> {
    let mut points = Vec::new();
    for z in -ring..=ring {
        let reach = |limit: i32| if limit < z * z { -1 } else { f64::from(limit - z * z).sqrt() as i32 };
        for x in reach(ring * ring - ring) + 1..=reach(ring * ring + ring) {
            points.push((x, z));
            points.extend((x > 0).then_some((-x, z)));
        }
    }
    points
}
