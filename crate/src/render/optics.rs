//! Absorption and scattering of natural waters.

use crate::scene::Water;
use glam::DVec3;

/// Scattering by the water itself, half of which goes backward (Morel 1974).
const PURE_SCATTERING: DVec3 = DVec3::new(0.0012, 0.002, 0.0042);
/// The backward share of scattering by particles (Petzold 1972).
const PARTICLE_BACKSCATTER: f64 = 0.019;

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
        let scattering = DVec3::from(water.scattering());
        let molecular = scattering.min(PURE_SCATTERING);
        let backscatter = 0.5 * molecular + PARTICLE_BACKSCATTER * (scattering - molecular);
        Self { attenuation: DVec3::from(water.absorption()) + backscatter + 1e-5, scattering, backscatter }
    }
}

/// Irradiance under a level surface for a beam of irradiance 1 whose elevation has this sine, by Schlick's Fresnel
/// term. Waves tilt toward a low sun, and let in a little more of it than a mirror would.
pub fn entering_share(rise: f32) -> f32 {
    rise.max(0.0) * 0.98 * (1.0 - (0.9 - rise).clamp(0.0, 1.0).powi(5))
}
