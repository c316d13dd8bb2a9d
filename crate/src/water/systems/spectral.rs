//! Selector 1: a Gerstner sum drawn from a sea state.

use super::Recipe;
use crate::constants::SYSTEM_SPECTRAL;
use crate::scene::SpectralWaves;
use crate::sea::dispersion::Medium;
use crate::sea::{SeaState, components};
use crate::water::Character;

pub fn recipe(waves: &SpectralWaves, medium: Medium, seed: u64) -> Recipe {
    let sea = SeaState::new(&waves.sea, medium);
    let components = components::draw(&sea, waves, seed);
    let mut character = Character::of_sea(&sea);
    character.describe_table(&components, waves.small_wave_threshold);
    character.set_foam_threshold(waves.foam_threshold);
    character.lift = components.iter().map(|wave| 0.5 * wave.wavenumber() * wave.amplitude * wave.sideways).sum();

    // Bounds on the waves may have left less sea than was asked for, and the shore gets only what there is.
    let drawn = 4.0 * components.iter().map(|wave| 0.5 * wave.amplitude.powi(2)).sum::<f64>().sqrt();
    let mut swells = sea.swells();
    swells.iter_mut().for_each(|swell| swell.height *= drawn / sea.height().max(1e-9));
    character.height = drawn;
    Recipe { selector: SYSTEM_SPECTRAL, components, tiles: None, graph: None, swells, character }
}
