//! The spectral sea as `sample_water` measures it.

use crate::reference::{assert_near, cases};
use crate::support::{World, largest, mean, ocean, significant_height, strewn};
use serde_json::{Value, json};

#[track_caller]
fn assert_height(world: &World, sea: Value, expected: f64) {
    world.set("/water/0/waves/sea", sea.clone());
    let measured = significant_height(&world.heights(&strewn(4096, 40_000.0)));
    assert_near(measured, expected, 0.05 * expected, sea);
}

#[test]
fn beaufort_seas_have_the_probable_height() {
    let world = World::load(ocean(json!({})));
    for case in &cases("beaufort", "force")[2..=11] {
        assert_height(&world, json!([{ "beaufort": case.input("force") }]), case.expected("probable_wave_height"));
    }
}

#[test]
fn height_and_period_give_that_height() {
    let world = World::load(ocean(json!({})));
    for case in cases("spectra", "jonswap_hs_tp") {
        let sea = json!([{ "height": case.input("hs"), "period": case.input("tp"), "gamma": case.input("gamma") }]);
        assert_height(&world, sea, case.expected("hs"));
    }
}

#[test]
fn wind_and_fetch_raise_the_jonswap_height_and_less_in_shallows() {
    let world = World::load(ocean(json!({})));
    for case in cases("spectra", "jonswap_wind_fetch").into_iter().chain(cases("spectra", "tma")) {
        world.set("/water/0/depth", case.0["input"]["depth"].as_f64().unwrap_or(4000.0));
        let sea = json!([{ "windSpeed": case.input("wind_10m"), "fetch": case.input("fetch") }]);
        assert_height(&world, sea, case.expected("hs"));
    }
}

#[test]
fn a_measured_spectrum_has_the_height_of_its_integral() {
    let frequencies: Vec<f64> = (1..=10).map(|band| 0.03 * f64::from(band + 1)).collect();
    let densities = [0.0, 6.0, 1.0, 0.5, 2.5, 1.2, 0.5, 0.2, 0.1, 0.05];
    let sea = json!([{ "frequencies": frequencies, "densities": densities }]);
    assert_height(&World::load(ocean(json!({}))), sea, 4.0 * (0.03 * densities.iter().sum::<f64>()).sqrt());
}

#[test]
fn two_fields_add_their_variances() {
    let sea = json!([{ "height": 1.5, "period": 5 }, { "height": 2, "period": 13, "direction": 180, "spread": 8 }]);
    assert_height(&World::load(ocean(json!({}))), sea, 2.5);
}

#[test]
fn the_mean_surface_is_the_level() {
    let world = World::load(json!({ "water": [{ "level": 12.5 }] }));
    for (force, height, choppiness) in [(3, 0.6, 1.0), (8, 5.5, 0.0), (8, 5.5, 1.0), (8, 5.5, 2.0)] {
        world.set("/water/0/waves", json!({ "sea": [{ "beaufort": force }], "choppiness": choppiness }));
        // Three standard errors of the mean of this many points.
        let tolerance = 3.0 * height / 4.0 / 128.0;
        assert_near(mean(&world.heights(&strewn(128 * 128, 40_000.0))), 12.5, tolerance, choppiness);
    }
}

#[test]
fn extremes_give_finite_numbers() {
    let world = World::load(ocean(json!({})));
    let waves = [
        json!({ "sea": [] }),
        json!({ "sea": [{ "beaufort": 0 }] }),
        json!({ "sea": [{ "windSpeed": 0 }] }),
        json!({ "sea": [{ "windSpeed": 0, "fetch": 1 }] }),
        json!({ "sea": [{ "windSpeed": 70, "fetch": 2e7, "spread": 180 }] }),
        json!({ "sea": [{ "beaufort": 12, "spread": 0 }], "choppiness": 4, "components": 512 }),
        json!({ "sea": [{ "height": 50, "period": 0.2, "gamma": 30 }], "components": 1, "resolution": 2 }),
        json!({ "sea": [{ "height": 0.001, "period": 1000, "wind": 70 }] }),
        json!({ "sea": [{ "frequencies": [0.001, 20], "densities": [0, 0] }] }),
        json!({ "sea": [{ "frequencies": [0.001, 20], "densities": [1e5, 1e5] }] }),
        json!({ "minWavelength": 1e6, "maxWavelength": 1e6 }),
        json!({ "minWavelength": 0.01, "maxWavelength": 0.01, "smallWaveThreshold": 1000 }),
        json!({ "minHeight": 50, "energyDistribution": -2, "foamThreshold": [0, 0] }),
        json!({ "maxHeight": 0, "energyDistribution": 2 }),
        json!({ "system": "legacy", "waves": [] }),
        json!({ "system": "legacy", "waves": [{ "wavelength": 0.01, "amplitude": 100, "steepness": 1 }] }),
        json!({ "system": "legacy", "waves": [{ "wavelength": 1e6, "amplitude": 0, "steepness": 1 }] }),
        json!({ "system": "legacy", "waves": [{ "steepness": 1 }], "displacement": [100, -100, 0] }),
    ];
    for (depth, gravity) in [(0.01, 9.81), (10_000.0, 9.81), (0.001, 0.1), (20_000.0, 100.0)] {
        for waves in &waves {
            world.reload(json!({ "gravity": gravity, "water": [{ "depth": depth, "waves": waves }] }));
            for sample in world.water(&strewn(32, 500.0)) {
                let is_finite = sample.height.is_finite() && sample.velocity.is_finite();
                let is_sound = is_finite && sample.normal.is_normalized() && (0.0..=1.0).contains(&sample.foam);
                assert!(is_sound, "{waves} in {depth} m: {sample:?}");
            }
        }
    }
}

#[test]
fn no_wind_leaves_a_mirror() {
    let world = World::load(ocean(json!({})));
    for field in [json!({ "beaufort": 0 }), json!({ "windSpeed": 0 }), json!({ "height": 0 })] {
        world.set("/water/0/waves/sea/0", field);
        let samples = world.water(&strewn(64, 500.0));
        assert_eq!(largest(samples.iter().flat_map(|at| [at.height, at.velocity.length(), at.foam])), 0.0);
    }
}
