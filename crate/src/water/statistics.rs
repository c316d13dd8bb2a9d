//! The figures that sum up a body's waves, for its records and for drawing.

use super::fade::ease;
use super::ripples::RIPPLE_VARIANCE;
use crate::sea::bands::{self, BANDS};
use crate::sea::components::{Component, small_wave_damping};
use crate::sea::random::normal_exceeded;
use crate::sea::{SeaState, wind};
use glam::DVec2;
use std::f64::consts::TAU;

/// Ripples exist down to about this wavelength in metres, where viscosity ends them.
const FINEST_RIPPLE: f64 = 0.008;
/// Whitecaps that are still being made, as a share of all the foam that Monahan's figure counts in a gale.
const ACTIVE_SHARE: f64 = 0.35;
/// Beaufort 3, at which "crests begin to break", starts at this wind in m/s.
const BREAKING_WIND: f64 = 3.4;
/// Beaufort 7, at which foam "begins to be blown in streaks", starts at this wind in m/s.
const STREAK_WIND: f64 = 13.9;

/// How a band's cascade enters the picture. Each gain is on variance.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct BandDetail {
    /// Gain that always applies.
    pub own_gain: f64,
    /// Gain that stands in for the table's waves, where the cascades are too coarse to hold them.
    pub table_gain: f64,
    /// The same for their fold.
    pub jacobian_gain: f64,
    /// Slope variance of the whole band.
    pub variance: f64,
    pub jacobian_variance: f64,
}

/// All numbers, so that an edit can ease the whole of it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct WaveStatistics {
    /// Significant height.
    pub height: f64,
    pub peak_wavelength: f64,
    pub wind: [f64; 2],
    pub foam_threshold: [f64; 2],
    pub jacobian_wavelength: f64,
    pub lift: f64,
    pub scale: [f64; 3],
    pub offset: [f64; 3],
    /// Gain on a custom system's graph.
    pub graph_gain: f64,
    /// The farthest that the surface moves sideways, where that is more than `height`.
    pub sideways_reach: f64,
    /// The longest wave that no table holds. Bands up to it need their cascade however near the eye is.
    pub longest_own_wavelength: f64,
    pub bands: [BandDetail; BANDS],
    /// Slope variance of ripples shorter than any band.
    pub finest_variance: f64,
}

impl Default for WaveStatistics {
    fn default() -> Self {
        Self { peak_wavelength: 6.0, foam_threshold: [9.0, 10.0], scale: [1.0; 3], ..bytemuck::Zeroable::zeroed() }
    }
}

/// How much a wave counts toward whitecaps. The shaders have its twin.
pub fn jacobian_weight(wavelength: f64, jacobian_wavelength: f64) -> f64 {
    (2.0 - 2.0 * jacobian_wavelength / wavelength).clamp(0.0, 1.0)
}

impl WaveStatistics {
    pub fn of_sea(sea: &SeaState) -> Self {
        let (wind, heading) = sea.wind();
        let tallest = sea.fields.iter().max_by(|a, b| a.height.total_cmp(&b.height));
        let peak_wavelength = tallest.map_or(6.0, |field| sea.medium.wavelength(field.peak));
        Self {
            height: sea.height(),
            peak_wavelength,
            wind: (heading * wind).into(),
            // The waves that break lengthen with the wind, but stay well short of the peak.
            jacobian_wavelength: (0.25 * wind * wind / sea.medium.gravity).min(peak_wavelength / 12.0).max(0.1),
            ..Self::default()
        }
    }

    pub fn wind_speed(&self) -> f64 {
        DVec2::from(self.wind).length()
    }

    /// Sets the detail that the shared ripples add to a table of waves.
    pub fn describe_table(&mut self, components: &[Component], small_wave_threshold: f64) {
        let mut shortest = f64::MAX;
        for wave in components.iter().filter(|wave| wave.amplitude > 0.0) {
            let wavelength = TAU / wave.wavenumber();
            let band = &mut self.bands[(bands::position(wavelength) as usize).min(BANDS - 1)];
            let slopes = wave.slope_variance() * self.scale[1].powi(2);
            let folds = wave.jacobian_variance() * jacobian_weight(wavelength, self.jacobian_wavelength).powi(2);
            band.variance += slopes;
            band.table_gain += slopes / RIPPLE_VARIANCE;
            band.jacobian_gain += folds / RIPPLE_VARIANCE;
            band.jacobian_variance += folds;
            shortest = shortest.min(wavelength);
        }
        self.longest_own_wavelength = self.longest_ripple(shortest);
        let table_variance = self.bands.iter().map(|band| band.variance).sum();
        let (finest, ripples) =
            self.ripple_variances(table_variance, self.longest_own_wavelength, small_wave_threshold);
        self.finest_variance = finest;
        for (band, variance) in self.bands.iter_mut().zip(ripples) {
            band.own_gain = variance / RIPPLE_VARIANCE;
            band.variance += variance;
        }
    }

    /// Ripples fill in under the `shortest` wave of the sea itself, as far as the wind has strength to raise them.
    pub fn longest_ripple(&self, shortest: f64) -> f64 {
        shortest.min(0.25 * self.wind_speed().powi(2).max(1.0)).min(6.0)
    }

    pub fn jacobian_deviation(&self) -> f64 {
        self.bands.iter().map(|band| band.jacobian_variance).sum::<f64>().sqrt()
    }

    /// Whether crests fold past the threshold often enough to be worth keeping a history of.
    pub fn has_whitecaps(&self) -> bool {
        self.foam_threshold[0] < 4.0 * self.jacobian_deviation()
    }

    /// Gain on the pattern of streaks that a gale draws old foam into.
    pub fn streak_cover(&self) -> f64 {
        ((self.wind_speed() - STREAK_WIND) / 22.0).clamp(0.0, 0.75)
    }

    /// Spreads the slope variance that Cox and Munk's figure has beyond `accounted` evenly over the octaves shorter
    /// than `longest`: first what falls below every band, then each band's part.
    pub fn ripple_variances(&self, accounted: f64, longest: f64, small_wave_threshold: f64) -> (f64, [f64; BANDS]) {
        let wind = self.wind_speed();
        let total = wind::slope_variance(wind);
        // Their fit has a floor that is swell, not ripples: a sea with no wind is glassy.
        let missing = (total - accounted).max(0.12 * total) * (wind / 2.0).min(1.0);
        let (bottom, top) = (bands::position(FINEST_RIPPLE), bands::position(longest).max(0.0));
        let part = |from: f64, to: f64| {
            let damping = small_wave_damping(bands::shortest_wavelength(to as usize) / 2.0, small_wave_threshold);
            missing * (to.min(top) - from).max(0.0) / (top - bottom) * damping
        };
        (part(bottom, 0.0), std::array::from_fn(|band| part(band as f64, band as f64 + 1.0)))
    }

    /// Unless it is given, the threshold is the fold that the wind's share of whitecaps exceeds.
    pub fn set_foam_threshold(&mut self, given: Option<[f64; 2]>) {
        // The rarer whitecaps are, the less their trails overlap, and the fewer it takes to cover as much.
        let share = ACTIVE_SHARE * (self.wind_speed() / STREAK_WIND).min(1.0);
        let deviations = normal_exceeded(share * wind::whitecap_cover(self.wind_speed()));
        let deviation = self.jacobian_deviation().max(1e-3);
        // In lighter winds it climbs out of reach of the ripples, which are steep however small they are.
        let calm = (BREAKING_WIND - self.wind_speed()).max(0.0);
        self.foam_threshold = given.unwrap_or([-0.3, 0.5].map(|margin| (deviations + margin) * deviation + calm));
    }

    /// How far the surface may stray from its rest: up or down, and sideways.
    pub fn reach(&self) -> [f64; 2] {
        let [x, y, z] = self.offset.map(f64::abs);
        let stretch = self.scale[0].abs().max(self.scale[2].abs());
        [1.3 * self.height + y, (1.3 * self.height).max(self.sideways_reach * stretch) + x.max(z)]
    }

    pub fn ease_toward(&mut self, target: &Self, share: f64) {
        // A sea that is fading away keeps its size until it is gone, or its mask would shrink and let it into the shallows.
        let size = if target.height > 0.0 { target } else { &*self };
        let target = &Self { height: size.height, peak_wavelength: size.peak_wavelength, ..*target };
        let values: &mut [f64] = bytemuck::cast_slice_mut(std::slice::from_mut(self));
        for (value, target) in values.iter_mut().zip(bytemuck::cast_slice(std::slice::from_ref(target))) {
            ease(value, *target, share);
        }
    }
}
