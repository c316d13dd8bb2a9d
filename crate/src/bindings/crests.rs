//! What maps of a body's waves need besides its spectrum: how its crests sharpen and break.

use super::viewer::{Viewer, object};
use crate::scene::Waves;
use crate::sea::components::{Component, orbit_width};
use crate::sea::dispersion::Medium;
use crate::water::recipe;
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Viewer {
    /// JSON, as `Crests` in `web/playground/export/maps/modes.ts` describes it; `None` if there is no such body.
    #[wasm_bindgen(js_name = describeCrests)]
    pub fn describe_crests(&self, id: &str) -> Option<String> {
        let scene = self.engine.document().scene();
        let water = scene.water.iter().find(|water| water.id == id)?;
        let medium = Medium { gravity: scene.gravity, depth: water.depth() };
        let recipe = recipe(&water.waves, medium, scene.seed.into());
        let (character, list) = (recipe.character, |values: &[f64]| Value::from(values));
        let total = |term: &dyn Fn(&Component) -> f64| recipe.components.iter().map(term).sum::<f64>();
        let round = total(&|wave| wave.slope_variance() * orbit_width(wave.wavenumber(), medium).powi(2));
        let of_table = (total(&Component::fold_variance) / round.max(1e-30)).sqrt();
        let wave = |wave: &Component| {
            let [x, z] = wave.wave_vector.to_array();
            list(&[x, z, wave.amplitude * character.scale[1], wave.sideways * character.scale[0], wave.phase])
        };
        let set_by_hand = recipe.components.iter().filter(|_| matches!(water.waves, Waves::Legacy(_)));
        let crests = object([
            ("height", character.height.into()),
            ("choppiness", recipe.tiles.map_or(of_table, |tiles| tiles.choppiness).into()),
            ("foldWavelength", character.fold_wavelength.into()),
            ("foldDeviation", character.fold_deviation().into()),
            ("foamThreshold", list(&character.foam_threshold)),
            ("waves", set_by_hand.map(wave).collect()),
        ]);
        Some(crests.to_string())
    }
}
