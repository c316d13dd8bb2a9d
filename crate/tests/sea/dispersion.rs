//! Wavelengths and speeds of linear waves.

use crate::reference::{assert_near, cases};
use crate::{DEEP, drawn_in};
use serde_json::json;
use spindrift::sea::dispersion::Medium;
use std::f64::consts::TAU;

#[test]
fn lengths_and_speeds_match_the_table() {
    for case in cases("dispersion", "wave") {
        let (medium, frequency) = (Medium { depth: case.input("depth"), ..DEEP }, 1.0 / case.input("period"));
        case.check("wavenumber", medium.wavenumber(frequency));
        case.check("wavelength", medium.wavelength(frequency));
        let k = case.expected("wavenumber");
        case.check("phase_speed", TAU * medium.frequency(k) / k);
        case.check("group_speed", medium.group_speed(k));
    }
}

#[test]
fn drawn_waves_feel_depth_and_gravity() {
    for (gravity, depth) in [(9.81, 0.01), (9.81, 6.0), (9.81, 10_000.0), (1.35, 40.0)] {
        for wave in drawn_in(Medium { gravity, depth }, 1, json!({})) {
            let k = TAU * wave.wave_vector.length();
            assert_near((TAU * wave.frequency).powi(2) / (gravity * k * (k * depth).tanh()), 1.0, 1e-9, depth);
        }
    }
}
