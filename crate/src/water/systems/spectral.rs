//! Selector 1: a Gerstner sum drawn from a sea state.

use super::WaveSet;
use crate::constants::SYSTEM_SPECTRAL;
use crate::scene::SpectralWaves;
use crate::sea::dispersion::Medium;
use crate::sea::{SeaState, components};
use crate::water::WaveStatistics;

pub fn wave_set(waves: &SpectralWaves, medium: Medium, seed: u64) -> WaveSet {
    let sea = SeaState::new(&waves.sea, medium);
    let components = components::draw(&sea, waves, seed);
    let mut statistics = WaveStatistics::of_sea(&sea);
    statistics.describe_table(&components, waves.small_wave_threshold);
    statistics.set_foam_threshold(waves.foam_threshold);
    statistics.lift = components.iter().map(|wave| 0.5 * wave.wavenumber() * wave.amplitude * wave.sideways).sum();

    // Bounds on the waves may have left less sea than was asked for, and the shore gets only what there is.
    let drawn = 4.0 * components.iter().map(|wave| 0.5 * wave.amplitude.powi(2)).sum::<f64>().sqrt();
    let mut swells = sea.swells();
    swells.iter_mut().for_each(|swell| swell.height *= drawn / sea.height().max(1e-9));
    statistics.height = drawn;
    WaveSet { selector: SYSTEM_SPECTRAL, components, cascades: None, graph: None, swells, statistics }
}
