//! Selector 2: Gerstner waves set by hand.

use super::WaveSet;
use crate::constants::SYSTEM_LEGACY;
use crate::scene::{LegacyWave, LegacyWaves};
use crate::sea::components::Component;
use crate::sea::dispersion::Medium;
use crate::sea::{Swell, heading};
use crate::water::WaveStatistics;
use std::f64::consts::TAU;

/// Hand-set waves name no wind, so their ripples are those of this light breeze, in m/s.
const RIPPLE_WIND: f64 = 3.0;

pub fn wave_set(waves: &LegacyWaves, medium: Medium) -> WaveSet {
    let component = |wave: &LegacyWave| {
        let k = TAU / wave.wavelength;
        Component {
            wave_vector: heading(wave.direction) / wave.wavelength,
            frequency: medium.frequency(k),
            phase: wave.phase / 360.0,
            amplitude: wave.amplitude,
            // Finch, GPU Gems 1, chapter 1: shared among the waves so that crests never loop.
            sideways: (wave.steepness / (k * waves.waves.len() as f64)).min(5.0 * wave.amplitude),
        }
    };
    let components: Vec<Component> = waves.waves.iter().map(component).collect();
    let swell = |wave: &Component| Swell {
        height: 2.0 * wave.amplitude * waves.displacement[1].abs(),
        frequency: wave.frequency,
        heading: wave.wave_vector.normalize(),
        phase: -wave.phase,
        irregularity: None,
    };
    let swells: Vec<Swell> = components.iter().map(swell).collect();

    let tallest = swells.iter().max_by(|a, b| a.height.total_cmp(&b.height)).filter(|swell| swell.height > 0.0);
    let mut statistics = WaveStatistics {
        height: (2.0 * swells.iter().map(|swell| swell.height.powi(2)).sum::<f64>()).sqrt(),
        peak_wavelength: tallest.map_or(6.0, |swell| medium.wavelength(swell.frequency)),
        wind: tallest.map_or([0.0; 2], |swell| (swell.heading * RIPPLE_WIND).into()),
        foam_threshold: [0.75, 1.0],
        scale: waves.displacement,
        offset: waves.offset,
        ..WaveStatistics::default()
    };
    statistics.describe_table(&components, 0.0);
    statistics.sideways_reach = components.iter().map(|wave| wave.sideways).sum();
    WaveSet { selector: SYSTEM_LEGACY, components, cascades: None, graph: None, swells, statistics }
}
