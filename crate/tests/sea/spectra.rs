//! Each form of spectrum against its published formula.

use crate::reference::{Case, assert_near, cases};
use crate::{DEEP, settings};
use serde_json::{Value, json};
use spindrift::sea::dispersion::Medium;
use spindrift::sea::{Spectrum, wind};

fn spectrum(field: Value, medium: Medium) -> Spectrum {
    Spectrum::new(&settings(json!({ "sea": [field] })).sea[0], medium)
}

#[track_caller]
fn check(case: &Case, spectrum: Spectrum) {
    for (index, frequency) in case.0["input"]["frequencies"].as_array().unwrap().iter().enumerate() {
        case.check(&format!("density/{index}"), spectrum.density(frequency.as_f64().unwrap()));
    }
    case.check("hs", spectrum.height);
    case.check("tp", 1.0 / spectrum.peak);
}

#[test]
fn a_wind_alone_gives_pierson_moskowitz() {
    for case in cases("spectra", "pierson_moskowitz") {
        let at_ten_metres = case.input("wind_19_5m") / wind::wind_at(19.5, 1.0);
        check(&case, spectrum(json!({ "windSpeed": at_ten_metres }), DEEP));
    }
}

#[test]
fn height_and_period_give_jonswap() {
    for case in cases("spectra", "jonswap_hs_tp") {
        let field = json!({ "height": case.input("hs"), "period": case.input("tp"), "gamma": case.input("gamma") });
        check(&case, spectrum(field, DEEP));
    }
}

#[test]
fn wind_and_fetch_give_jonswap() {
    for case in cases("spectra", "jonswap_wind_fetch") {
        check(&case, spectrum(json!({ "windSpeed": case.input("wind_10m"), "fetch": case.input("fetch") }), DEEP));
    }
}

#[test]
fn shallow_water_gives_tma() {
    for case in cases("spectra", "tma") {
        let field = json!({ "windSpeed": case.input("wind_10m"), "fetch": case.input("fetch") });
        check(&case, spectrum(field, Medium { depth: case.input("depth"), ..DEEP }));
    }
}

#[test]
fn an_endless_fetch_raises_no_endless_sea() {
    let height = |fetch: f64| spectrum(json!({ "windSpeed": 10, "fetch": fetch }), DEEP).height;
    assert!(height(1e5) < height(1e6));
    assert_eq!(height(1e6), height(2e7));
}

#[test]
fn measured_bands_reach_halfway_to_their_neighbours() {
    let measured = spectrum(json!({ "frequencies": [0.05, 0.06, 0.1, 0.2], "densities": [0, 8, 2, 0] }), DEEP);
    assert_near(measured.height, 4.0 * f64::sqrt(8.0 * 0.025 + 2.0 * 0.07), 1e-9, "height");
    assert_eq!(measured.peak, 0.06);
    assert_eq!([0.01, 0.054, 0.079, 0.081, 0.16].map(|f| measured.density(f)), [0.0, 0.0, 8.0, 2.0, 0.0]);
}
