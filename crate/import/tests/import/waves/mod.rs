//! Files of waves.

mod bands;
mod makers;
mod models;
mod ndbc;
mod ndbc_directions;
mod ndbc_reference;
mod states;
mod surface;

use serde_json::Value;
use spindrift_import::waves::{SeaState, Waves};
use spindrift_import::{Content, File, Options, import_files};

use crate::{assert_says, cases, import, unsupported};

/// The result as JSON, and its Hs, Tp and direction.
fn read(name: &str, bytes: impl AsRef<[u8]>, options: Options) -> (Value, SeaState) {
    let import = import_files(&[File::open(name, bytes.as_ref().to_vec()).unwrap()], options).unwrap();
    let Content::Waves(waves) = &import.content else { panic!("{name} is not waves") };
    let state = match waves {
        Waves::State(state) => *state,
        Waves::Spectrum(sea) => {
            let trapezoids = sea.frequencies.windows(2).zip(sea.densities.windows(2));
            let variance: f64 = trapezoids.map(|(f, s)| (f[1] - f[0]) * (s[0] + s[1]) / 2.0).sum();
            SeaState { height: 4.0 * variance.sqrt(), ..sea.state() }
        }
    };
    (import.to_json(), state)
}

fn at_station(station: &str) -> Options {
    Options { station: Some(station.into()), ..Default::default() }
}

/// Within 2%, and a degree.
#[track_caller]
fn assert_state(found: SeaState, height: f64, period: f64, direction: Option<f64>) {
    let is_near = |got: f64, expected: f64| (got / expected - 1.0).abs() < 0.02;
    let turn = found.direction.zip(direction).map_or(0.0, |(a, b)| (a - b + 180.0).rem_euclid(360.0) - 180.0);
    let is_aimed = found.direction.is_some() == direction.is_some() && turn.abs() < 1.0;
    let is_right = is_near(found.height, height) && is_near(found.period, period) && is_aimed;
    assert!(is_right, "{found:?} for {height} m, {period} s, {direction:?}");
}

#[test]
fn each_case_gives_its_right_sea() {
    let names = "hindcast-series.csv water-level-series.csv cf-to-direction.csv wide-buoy-export.csv \
                 marine-forecast.json spectrum.nc elevation-series.csv two-column.spec1d band-table.txt waverider.spt \
                 model-1d.sp1 buoy-summary.txt";
    for name in names.split(' ') {
        let (right, found) = (cases::right(name), read(name, cases::bytes(name), Options::default()).1);
        let right = right.get("last").unwrap_or(&right);
        let either = |first: &str, second: &str| right[first].as_f64().or(right[second].as_f64());
        let period = either("tp", "period").unwrap_or(found.period);
        assert_state(found, right["hs"].as_f64().unwrap(), period, either("direction", "directionFrom"));
    }
}

#[test]
fn the_cases_that_are_no_sea_are_refused_by_what_they_are() {
    for (name, cause) in [("sales.csv", "\"Month\", \"Sales\""), ("hs-te-table.csv", "not their times")] {
        assert_eq!(cases::right(name)["orElse"], "a refusal");
        assert_says(&unsupported(&[(name, cases::bytes(name))]), &[name, cause]);
    }
}

#[test]
fn a_case_that_is_cut_anywhere_gives_a_result_or_a_refusal_that_names_it() {
    for name in ["marine-forecast.json", "waverider.spt", "model-1d.sp1", "buoy-summary.txt", "band-table.txt"] {
        let bytes = cases::bytes(name);
        for length in 0..bytes.len() {
            let refusal = import(&[(name, &bytes[..length])]).err();
            assert!(refusal.as_ref().is_none_or(|refusal| refusal.message.starts_with(name)), "{refusal:?}");
        }
    }
}
