//! Wave systems. Each turns its settings into a `WaveSet`; `recipe` is where a new one is registered.

mod custom;
mod fft;
mod legacy;
mod spectral;

pub use custom::{GraphList, GraphWaves};

use super::{CascadeSpectrum, WaveStatistics};
use crate::constants::{IS_WHOLE, SYSTEM_NONE};
use crate::scene::Waves;
use crate::sea::Swell;
use crate::sea::components::Component;
use crate::sea::dispersion::Medium;
use std::rc::Rc;

/// What a wave system makes of its settings.
#[derive(Default)]
pub struct WaveSet {
    pub selector: u32,
    /// Gerstner waves for the table.
    pub components: Vec<Component>,
    /// Cascades of its own. Without them, a body's fine detail comes from the scene's shared ripples.
    pub cascades: Option<CascadeSpectrum>,
    pub graph: Option<Rc<GraphWaves>>,
    /// What the shore receives.
    pub swells: Vec<Swell>,
    pub statistics: WaveStatistics,
}

pub fn wave_set(waves: &Waves, medium: Medium, seed: u64) -> WaveSet {
    match waves {
        Waves::Spectral(waves) => spectral::wave_set(waves, medium, seed),
        Waves::Fft(waves) => fft::wave_set(waves, medium, seed),
        Waves::Legacy(waves) => legacy::wave_set(waves, medium),
        Waves::Custom(waves) if IS_WHOLE => custom::wave_set(waves, medium),
        Waves::Custom(_) => WaveSet::default(),
        Waves::None(still) => {
            let statistics = WaveStatistics { finest_variance: still.roughness.powi(2), ..WaveStatistics::default() };
            WaveSet { selector: SYSTEM_NONE, statistics, ..WaveSet::default() }
        }
    }
}
