//! Absorption and scattering of natural waters.

use crate::scene::{NamedWater, Water};
use glam::DVec3;

/// Scattering by the water itself, half of which goes backward (Morel 1974).
const PURE_SCATTERING: DVec3 = DVec3::new(0.0012, 0.002, 0.0042);
/// The backward share of scattering by particles (Petzold 1972).
const PARTICLE_BACKSCATTER: f64 = 0.019;

/// Per metre, for red, green and blue. Pure water absorbs about 0.3, 0.057 and 0.012 (Pope and Fry 1997);
/// plankton and dissolved matter add mostly in the blue.
fn absorption_and_scattering(water: NamedWater) -> [[f64; 3]; 2] {
    match water {
        NamedWater::Ocean => [[0.31, 0.064, 0.032], [0.1, 0.11, 0.12]],
        NamedWater::Tropical => [[0.3, 0.058, 0.028], [0.09, 0.11, 0.13]],
        NamedWater::Coastal => [[0.35, 0.11, 0.13], [0.42, 0.48, 0.52]],
        NamedWater::Lake => [[0.42, 0.24, 0.42], [0.5, 0.55, 0.6]],
        NamedWater::Muddy => [[0.7, 0.95, 2.2], [17.0, 17.0, 17.0]],
    }
}

/// Per metre.
pub struct Optics {
    /// Light scattered forward carries on, so it is not counted as lost.
    pub attenuation: DVec3,
    pub scattering: DVec3,
    pub backscatter: DVec3,
}

impl Optics {
    /// What bottomless water sends back of the light that enters it (Gordon et al. 1988), less the loss on leaving.
    pub fn deep_reflectance(&self) -> DVec3 {
        0.26 * self.backscatter / self.attenuation
    }

    /// The tint of white bubbles a metre or two down.
    pub fn bubble_color(&self) -> DVec3 {
        (-3.5 * self.attenuation).exp()
    }

    pub fn of(water: &Water) -> Self {
        let named = water.look.water.unwrap_or(if water.is_ocean() { NamedWater::Ocean } else { NamedWater::Lake });
        let [absorption, scattering] = absorption_and_scattering(named);
        let scattering = DVec3::from(water.look.scattering.unwrap_or(scattering));
        let molecular = scattering.min(PURE_SCATTERING);
        let backscatter = 0.5 * molecular + PARTICLE_BACKSCATTER * (scattering - molecular);
        Self {
            attenuation: DVec3::from(water.look.absorption.unwrap_or(absorption)) + backscatter + 1e-5,
            scattering,
            backscatter,
        }
    }
}

/// Irradiance under a level surface for a beam of irradiance 1 whose elevation has this sine, by Schlick's Fresnel
/// term. Waves tilt toward a low sun, and let in a little more of it than a mirror would.
pub fn entering_share(rise: f32) -> f32 {
    rise.max(0.0) * 0.98 * (1.0 - (0.9 - rise).clamp(0.0, 1.0).powi(5))
}
