//! A water body's waves on one tile, from which the page makes maps that tile and loop.

use super::convert::typed;
use super::viewer::Viewer;
use crate::scene::Waves;
use crate::sea::Spectrum;
use crate::sea::components::{Component, orbit_width};
use crate::sea::dispersion::Medium;
use crate::sea::periodic::{Lattice, Mode};
use crate::water::{jacobian_weight, wave_set};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Compression is the share by which the surface is squeezed: one less the Jacobian of its sideways motion.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Crests {
    /// Significant height of the body's waves.
    height: f64,
    compression_deviation: f64,
    /// The compression at which foam starts, and at which it is complete.
    foam_threshold: [f64; 2],
}

/// Gives its modes a few at a time, so that the page stays alive and the wasm's heap small.
#[wasm_bindgen]
pub struct TiledSea {
    lattice: Lattice,
    fields: Vec<Spectrum>,
    /// Those that are set by hand, until they have been given.
    snapped: Vec<Mode>,
    rings_left: std::ops::Range<u32>,
    choppiness: f64,
    seed: u64,
    /// Shorter waves do not count toward the compression.
    breaking_wavelength: f64,
    /// Significant height of the waves that fit.
    own_height: f64,
    crests: Crests,
}

#[wasm_bindgen]
impl Viewer {
    /// Undefined if there is no such body.
    #[wasm_bindgen(js_name = describeCrests)]
    pub fn describe_crests(&self, index: usize) -> Option<Ts<Crests>> {
        self.tiled_sea(index, 1.0, 0, 1.0).map(|sea| sea.crests())
    }

    /// `size` is in metres, and `period` in seconds.
    #[wasm_bindgen(js_name = tiledSea)]
    pub fn tiled_sea(&self, index: usize, size: f64, texels: u32, period: f64) -> Option<TiledSea> {
        let scene = self.engine.document().scene();
        let (water, seed) = (scene.water.get(index)?, scene.seed.into());
        let medium = Medium { gravity: scene.gravity, depth: water.depth() };
        let (lattice, made) = (Lattice { size, texels, period, medium }, wave_set(&water.waves, medium, seed));
        let statistics = made.statistics;

        let total = |term: &dyn Fn(&Component) -> f64| made.components.iter().map(term).sum::<f64>();
        let round = total(&|wave| wave.slope_variance() * orbit_width(wave.wavenumber(), medium).powi(2));
        let of_table = (total(&Component::jacobian_variance) / round.max(1e-30)).sqrt();
        let [sideways, upward, _] = statistics.scale;
        let scaled = |wave: &Component| Component {
            amplitude: wave.amplitude * upward,
            sideways: wave.sideways * sideways,
            ..*wave
        };
        let set_by_hand = made.components.iter().filter(|_| matches!(water.waves, Waves::Legacy(_)));
        let snapped = lattice.snap(&set_by_hand.map(scaled).collect::<Vec<_>>());

        let fields: Vec<_> = water.waves.sea().iter().map(|field| Spectrum::new(field, medium)).collect();
        let mut variance: f64 = snapped.iter().map(|mode| 0.5 * mode.amplitude.powi(2)).sum();
        for field in &fields {
            variance += lattice.rings().map(|ring| lattice.variance(field, ring)).sum::<f64>();
        }
        Some(TiledSea {
            lattice,
            rings_left: if fields.is_empty() { 0..0 } else { lattice.rings() },
            fields,
            snapped,
            choppiness: made.cascades.map_or(of_table, |cascades| cascades.choppiness),
            seed,
            breaking_wavelength: statistics.jacobian_wavelength,
            own_height: 4.0 * variance.sqrt(),
            crests: Crests {
                height: statistics.height,
                compression_deviation: statistics.jacobian_deviation(),
                foam_threshold: statistics.foam_threshold,
            },
        })
    }
}

#[wasm_bindgen]
impl TiledSea {
    pub fn crests(&self) -> Ts<Crests> {
        typed(self.crests)
    }

    /// The share of the sea's energy that is in the waves that fit.
    #[wasm_bindgen(js_name = energyShare)]
    pub fn energy_share(&self) -> f64 {
        let of_fields: f64 = self.fields.iter().map(|field| field.height.powi(2)).sum();
        self.own_height.powi(2) / if of_fields > 0.0 { of_fields } else { self.crests.height.powi(2) }
    }

    /// Some more modes, raised to the sea's height; undefined after the last. Each is seven numbers: its turns across and
    /// down the tile, its cycles in the loop, its phase in turns, and its amplitudes upward, sideways and in compression.
    #[wasm_bindgen(js_name = nextModes)]
    pub fn next_modes(&mut self) -> Option<Vec<f64>> {
        let modes = match self.snapped.is_empty() {
            true => self.lattice.draw(&self.fields, self.choppiness, self.seed, self.rings_left.next()?),
            false => std::mem::take(&mut self.snapped),
        };
        let gain = self.crests.height / self.own_height;
        let mut numbers = Vec::new();
        for Mode { across, down, cycles, amplitude, sideways, phase } in modes {
            let turns = f64::from(across).hypot(down.into());
            let weight = jacobian_weight(self.lattice.size / turns, self.breaking_wavelength);
            let compression = sideways * self.lattice.wavenumber(turns) * weight;
            numbers.extend_from_slice(&[across.into(), down.into(), cycles, phase]);
            numbers.extend_from_slice(&[gain * amplitude, gain * sideways, gain * compression]);
        }
        Some(numbers)
    }
}
