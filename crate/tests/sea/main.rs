//! The sea room against wave theory and the reference tables. Needs no GPU.

#[path = "../common/reference.rs"]
mod reference;

mod components;
mod directions;
mod dispersion;
mod periodic;
mod spectra;
mod wind;

use serde_json::{Value, json};
use spindrift::scene::{Scene, SpectralWaves, Waves};
use spindrift::sea::SeaState;
use spindrift::sea::components::{Component, draw};
use spindrift::sea::dispersion::Medium;

const DEEP: Medium = Medium { gravity: 9.81, depth: 4000.0 };

fn settings(waves: Value) -> SpectralWaves {
    let mut scene = Scene::read(&json!({ "water": [{ "waves": waves }] })).unwrap_or_else(|cause| panic!("{cause}"));
    let Waves::Spectral(waves) = scene.water.remove(0).waves else { panic!("not spectral") };
    waves
}

fn drawn_in(medium: Medium, seed: u64, waves: Value) -> Vec<Component> {
    let waves = settings(waves);
    draw(&SeaState::new(&waves.sea, medium), &waves, seed)
}

fn drawn(waves: Value) -> Vec<Component> {
    drawn_in(DEEP, 1, waves)
}

fn significant_height(waves: &[Component]) -> f64 {
    4.0 * waves.iter().map(|wave| 0.5 * wave.amplitude.powi(2)).sum::<f64>().sqrt()
}

/// The mean of a quantity over the waves, weighted by their energy.
fn mean_by_energy(waves: &[Component], quantity: impl Fn(&Component) -> f64) -> f64 {
    let weighted: f64 = waves.iter().map(|wave| wave.amplitude.powi(2) * quantity(wave)).sum();
    weighted / waves.iter().map(|wave| wave.amplitude.powi(2)).sum::<f64>()
}
