//! Wave systems. Each turns its settings into a `Recipe`; `recipe` is where a new one is registered.

mod custom;
mod fft;
mod legacy;
mod spectral;

pub use custom::{GraphList, GraphWaves};

use super::{Character, TileSpectrum};
use crate::constants::SYSTEM_NONE;
use crate::scene::Waves;
use crate::sea::Swell;
use crate::sea::components::Component;
use crate::sea::dispersion::Medium;
use std::rc::Rc;

/// What a wave system makes of its settings.
#[derive(Default)]
pub struct Recipe {
    pub selector: u32,
    /// Gerstner waves for the table.
    pub components: Vec<Component>,
    /// Tiles of its own. Without them, a body's fine detail comes from the scene's shared ripples.
    pub tiles: Option<TileSpectrum>,
    pub graph: Option<Rc<GraphWaves>>,
    /// What the shore receives.
    pub swells: Vec<Swell>,
    pub character: Character,
}

pub fn recipe(waves: &Waves, medium: Medium, seed: u64) -> Recipe {
    match waves {
        Waves::Spectral(waves) => spectral::recipe(waves, medium, seed),
        Waves::Fft(waves) => fft::recipe(waves, medium, seed),
        Waves::Legacy(waves) => legacy::recipe(waves, medium),
        Waves::Custom(waves) => custom::recipe(waves, medium),
        Waves::None(still) => {
            let character = Character { finest_variance: still.roughness.powi(2), ..Character::default() };
            Recipe { selector: SYSTEM_NONE, character, ..Recipe::default() }
        }
    }
}
