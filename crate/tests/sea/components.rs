//! Each spectral parameter does to the drawn waves what its help says.

use crate::reference::{assert_near, cases};
use crate::{DEEP, drawn, drawn_in, mean_by_energy, significant_height};
use serde_json::{Value, json};
use spindrift::sea::components::Component;
use spindrift::sea::dispersion::Medium;

/// A sea 2 m high with a peak at 8 s, which is 100 m long.
fn with(mut settings: Value) -> Vec<Component> {
    settings["sea"] = json!([{ "height": 2, "period": 8 }]);
    drawn(settings)
}

fn wavelength(wave: &Component) -> f64 {
    1.0 / wave.wave_vector.length()
}

#[test]
fn any_number_of_components_has_the_whole_height() {
    let one = json!([{ "beaufort": 7 }]);
    let three = json!([{ "height": 0.5 }, { "height": 0 }, { "height": 15.75f64.sqrt(), "period": 14 }]);
    let measured = json!([{ "frequencies": [0.05, 0.1, 0.15], "densities": [0, 20, 0] }]);
    for sea in [one, three, measured] {
        for count in [1, 2, 3, 7, 16, 23, 24, 25, 64, 128, 511, 512] {
            let waves = drawn(json!({ "sea": sea, "components": count }));
            assert_eq!(waves.len(), count);
            assert_near(significant_height(&waves), 4.0, 1e-6, format!("{count} of {sea}"));
        }
    }
}

#[test]
fn too_few_components_go_to_the_tallest_fields() {
    let sea = json!([{ "height": 0.1, "period": 1.5 }, { "height": 4, "period": 14 }]);
    assert_near(1.0 / drawn(json!({ "sea": sea, "components": 1 }))[0].frequency, 14.0, 3.0, "period");
}

#[test]
fn the_waves_have_the_spectrums_mean_period() {
    for case in cases("spectra", "jonswap_hs_tp") {
        let field = json!({ "height": case.input("hs"), "period": case.input("tp"), "gamma": case.input("gamma") });
        let period = mean_by_energy(&drawn(json!({ "sea": [field] })), |wave| wave.frequency.powi(2)).powf(-0.5);
        // The table runs over all frequencies, and the waves stop at ten times the peak.
        assert_near(period, case.expected("tz"), 0.02 * case.expected("tz"), &case.0["id"]);
    }
}

#[test]
fn wavelengths_stay_within_their_bounds() {
    let bounds = [(Some(20.0), Some(60.0)), (Some(30.0), None), (None, Some(40.0)), (Some(200.0), None)];
    for (shortest, longest) in bounds.into_iter().chain([(Some(50.0), Some(50.0)), (None, Some(0.5))]) {
        let mut settings = json!({ "minWavelength": shortest, "maxWavelength": longest });
        settings.as_object_mut().unwrap().retain(|_, bound| !bound.is_null());
        let waves = with(settings);
        let allowed = 0.999 * shortest.unwrap_or(0.0)..=1.001 * longest.unwrap_or(1e9);
        assert!(waves.iter().all(|wave| allowed.contains(&wavelength(wave))), "{allowed:?}");
        assert_near(significant_height(&waves), 2.0, 1e-6, format!("{allowed:?}"));
    }
}

#[test]
fn single_heights_stay_within_their_bounds() {
    let is_within = |wave: &Component| (0.02..=0.25).contains(&(2.0 * wave.amplitude));
    assert!(!with(json!({})).iter().all(is_within));
    let waves = with(json!({ "minHeight": 0.02, "maxHeight": 0.25 }));
    assert!(waves.iter().all(is_within));
    assert_near(significant_height(&waves), 2.0, 1e-6, "height");
}

#[test]
fn a_bound_on_single_heights_wins_over_the_seas_height() {
    let waves = with(json!({ "maxHeight": 0.01 }));
    assert!(waves.iter().all(|wave| wave.amplitude <= 0.005));
    assert!(significant_height(&waves) > 0.9 * 4.0 * f64::sqrt(128.0 * 0.5) * 0.005);
}

#[test]
fn ripples_under_the_threshold_are_damped() {
    let (plain, damped) = (with(json!({})), with(json!({ "smallWaveThreshold": 5 })));
    assert_near(significant_height(&damped), 2.0, 1e-6, "height");
    let kept = |range: std::ops::Range<f64>| {
        let share = |waves| mean_by_energy(waves, |wave| f64::from(u8::from(range.contains(&wavelength(wave)))));
        share(&damped) / share(&plain)
    };
    assert!(kept(0.0..2.5) < 0.02);
    assert_near(kept(50.0..500.0), 1.0, 0.05, "long waves");
}

#[test]
fn energy_tilts_toward_long_waves_at_the_same_height() {
    let lengths = [-2.0, -1.0, 0.0, 1.0, 2.0].map(|tilt| {
        let waves = with(json!({ "energyDistribution": tilt }));
        assert_near(significant_height(&waves), 2.0, 1e-6, tilt);
        mean_by_energy(&waves, wavelength)
    });
    assert!(lengths.is_sorted_by(|a, b| 1.05 * a < *b), "{lengths:?}");
}

#[test]
fn more_bins_converge_on_the_spectrum() {
    let finest = with(json!({ "resolution": 4096 }));
    let errors = [2, 8, 32, 512].map(|bins| {
        let waves = with(json!({ "resolution": bins }));
        assert_near(significant_height(&waves), 2.0, 1e-6, bins);
        waves.iter().zip(&finest).map(|(a, b)| (a.amplitude - b.amplitude).abs()).sum::<f64>()
    });
    assert!(errors.is_sorted_by(|a, b| a > b) && errors[3] < 0.01, "{errors:?}");
}

#[test]
fn choppiness_scales_the_orbits_of_linear_theory() {
    let swell = json!([{ "height": 0.3, "period": 8 }]);
    for (depth, choppiness) in [(4000.0, 0.0), (4000.0, 0.5), (4000.0, 1.0), (8.0, 1.0)] {
        for wave in drawn_in(Medium { depth, ..DEEP }, 1, json!({ "sea": swell, "choppiness": choppiness })) {
            let orbit = choppiness * wave.amplitude / (wave.wavenumber() * depth).tanh();
            assert_near(wave.sideways, orbit, 0.01 * orbit, format!("choppiness {choppiness} in {depth} m"));
        }
    }
}

#[test]
fn the_seed_picks_the_sea() {
    let [first, again, other] = [1, 1, 2].map(|seed| drawn_in(DEEP, seed, json!({})));
    assert_eq!(first, again);
    assert!(first.iter().zip(&other).all(|(a, b)| a.phase != b.phase));
}
