//! Which set of cascades each body uses.

use super::{CascadeSpectrum, WaterBody, Waters, ripples};
use crate::scene::{MAX_FFT_SEAS, Scene};
use glam::DVec2;
use std::ops::Range;

impl Waters {
    /// Gives bodies with the same cascades one sea. A body keeps the one that it had where it can, so that it eases from
    /// its own waves and not from a neighbour's.
    pub(super) fn share_seas(&mut self) {
        let mut seas: Vec<Option<CascadeSpectrum>> = vec![None; 2 * MAX_FFT_SEAS];
        let (keepers, newcomers): (Vec<_>, Vec<_>) =
            self.bodies.iter_mut().partition(|body| body.cascade_set.is_some());
        for body in keepers.into_iter().chain(newcomers) {
            let Some(cascades) = &body.wave_set.cascades else { continue };
            let is_free = |sea: &usize| seas[*sea].is_none();
            let shared = seas.iter().position(|sea| sea.as_ref() == Some(cascades));
            let silent = (0..seas.len()).filter(is_free).find(|&sea| self.cascades.is_silent(sea));
            let sea =
                shared.or(body.cascade_set.filter(is_free)).or(silent).or((0..seas.len()).find(is_free)).unwrap_or(0);
            seas[sea] = Some(cascades.clone());
            body.cascade_set = Some(sea);
        }
        self.cascades.aim_at(seas);
    }

    /// The ripples follow the first wind among the bodies that use them.
    pub(super) fn share_ripples(&mut self, scene: &Scene) {
        let rippled = || self.bodies.iter().filter(|body| body.wave_set.cascades.is_none());
        let wind = rippled().find_map(|body| DVec2::from(body.wave_set.statistics.wind).try_normalize());
        // Rounded, so that a change of the wind's speed alone does not make them again.
        let heading = (wind.unwrap_or(DVec2::X) * 1e6).round() / 1e6;
        let wanted = rippled().next().map(|_| (heading, scene.gravity, scene.seed));
        if std::mem::replace(&mut self.ripples_for, wanted) != wanted {
            self.cascades
                .aim_ripples_at(wanted.map(|(heading, gravity, seed)| ripples::spectrum(heading, gravity, seed)));
        }
    }

    /// The set of cascades that gives a body its fine detail.
    pub fn detail_sea(&self, body: &WaterBody) -> usize {
        body.cascade_set.filter(|_| body.wave_set.cascades.is_some()).unwrap_or(self.cascades.ripple_sea())
    }

    pub(super) fn moving_bands(&self, body: &WaterBody) -> Range<u32> {
        body.cascade_set.map_or(0..0, |sea| self.cascades.moving_bands(sea))
    }
}
