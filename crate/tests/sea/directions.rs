//! Where the drawn waves travel.

use crate::reference::assert_near;
use crate::{DEEP, drawn, drawn_in, mean_by_energy};
use serde_json::json;
use spindrift::sea::components::Component;

/// Degrees clockwise from `bearing` to where the wave comes from. North is -z and east is +x.
fn turn_from(bearing: f64, wave: &Component) -> f64 {
    let source = -wave.wave_vector;
    (source.x.atan2(-source.y).to_degrees() - bearing + 180.0).rem_euclid(360.0) - 180.0
}

#[test]
fn with_no_spread_every_wave_comes_from_the_bearing() {
    for direction in [0.0, 90.0, 200.0, 270.0] {
        for wave in drawn(json!({ "sea": [{ "direction": direction, "spread": 0 }] })) {
            assert_near(turn_from(direction, &wave), 0.0, 1e-9, direction);
        }
    }
}

#[test]
fn spread_is_the_standard_deviation_about_the_bearing() {
    for (spread, seed) in [5.0, 30.0, 50.0].into_iter().flat_map(|spread| (1..=8).map(move |seed| (spread, seed))) {
        let waves = drawn_in(DEEP, seed, json!({ "sea": [{ "beaufort": 5, "direction": 40, "spread": spread }] }));
        let what = format!("spread {spread}, seed {seed}");
        assert_near(mean_by_energy(&waves, |wave| turn_from(40.0, wave)), 0.0, 0.2 * spread, &what);
        assert_near(mean_by_energy(&waves, |wave| turn_from(40.0, wave).powi(2)).sqrt(), spread, 0.2 * spread, &what);
    }
}

#[test]
fn measured_bands_have_their_own_bearings_and_spreads() {
    let field = json!({
        "frequencies": [0.1, 0.2], "densities": [4, 1], "directions": [350, 120], "spreads": [0, 20],
    });
    let waves = drawn(json!({ "sea": [field], "components": 512 }));
    let (swell, chop): (Vec<_>, Vec<_>) = waves.into_iter().partition(|wave| wave.frequency < 0.15);
    assert_near(mean_by_energy(&swell, |wave| turn_from(350.0, wave).abs()), 0.0, 1e-9, "swell");
    assert_near(mean_by_energy(&chop, |wave| turn_from(120.0, wave).powi(2)).sqrt(), 20.0, 2.0, "chop");
}
