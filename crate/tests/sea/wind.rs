//! The Beaufort scale, whitecaps and slopes.

use crate::reference::{assert_near, cases};
use crate::{DEEP, settings};
use serde_json::json;
use spindrift::sea::{Spectrum, wind};

#[test]
fn each_force_has_its_wind_height_and_period() {
    for case in cases("beaufort", "force") {
        let (force, height) = (case.input("force"), case.expected("probable_wave_height"));
        let spectrum = Spectrum::new(&settings(json!({ "sea": [{ "beaufort": force }] })).sea[0], DEEP);
        case.check("wind_typical", spectrum.wind);
        case.check("probable_wave_height", spectrum.height);
        assert_near(wind::beaufort_force(height), force, 1e-9, "force of its height");
        if height > 0.0 {
            assert_near(1.0 / spectrum.peak, 5.0 * height.sqrt(), 1e-9, "peak period");
        }
    }
}

#[test]
fn a_given_wind_replaces_the_inferred_one_and_leaves_the_height() {
    let spectrum = Spectrum::new(&settings(json!({ "sea": [{ "height": 3, "wind": 1.5 }] })).sea[0], DEEP);
    assert_eq!((spectrum.wind, spectrum.height), (1.5, 3.0));
}

#[test]
fn whitecaps_follow_monahan() {
    for case in cases("spectra", "whitecap") {
        case.check("coverage", wind::whitecap_cover(case.input("wind_10m")));
    }
}

#[test]
fn slopes_follow_cox_and_munk() {
    for case in cases("spectra", "cox_munk") {
        case.check("total_variance", wind::slope_variance(case.input("wind_12_5m") / wind::wind_at(12.5, 1.0)));
    }
}
