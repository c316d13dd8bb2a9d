//! Wave theory with no GPU in it: spectra, dispersion and wave components. `docs/waves.md` has the formulas.

pub mod bands;
pub mod components;
pub mod dispersion;
pub mod periodic;
pub mod random;
pub mod repeat;
mod spectrum;
mod state;
pub mod wind;

pub use spectrum::Spectrum;
pub use state::{SeaState, Swell};

use glam::DVec2;

/// The way a wave travels over the ground `[x, z]`, given the compass bearing that it comes from.
pub fn heading(bearing_degrees: f64) -> DVec2 {
    let (sin, cos) = bearing_degrees.to_radians().sin_cos();
    DVec2::new(-sin, cos)
}
