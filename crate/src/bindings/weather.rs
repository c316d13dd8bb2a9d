//! The Beaufort scale, and the numbers that a wave field implies, for controls that show any sea as a wind.

use super::convert::typed;
use crate::scene::{IMPLIED_BEAUFORT, IMPLIED_HEIGHT, IMPLIED_WIND_SPEED};
use crate::sea::wind;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What a wave field takes for the number that its form leaves unset.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ImpliedSea {
    beaufort: f64,
    height: f64,
    wind_speed: f64,
}

#[wasm_bindgen(js_name = impliedSea)]
pub fn implied_sea() -> Ts<ImpliedSea> {
    typed(ImpliedSea { beaufort: IMPLIED_BEAUFORT, height: IMPLIED_HEIGHT, wind_speed: IMPLIED_WIND_SPEED })
}

#[wasm_bindgen(js_name = windAtForce)]
pub fn wind_at_force(force: f64) -> f64 {
    wind::beaufort_wind(force)
}

#[wasm_bindgen(js_name = heightAtForce)]
pub fn height_at_force(force: f64) -> f64 {
    wind::beaufort_height(force)
}

#[wasm_bindgen(js_name = forceOfWind)]
pub fn force_of_wind(speed: f64) -> f64 {
    wind::beaufort_force_of_wind(speed)
}

#[wasm_bindgen(js_name = forceOfHeight)]
pub fn force_of_height(height: f64) -> f64 {
    wind::beaufort_force(height)
}
