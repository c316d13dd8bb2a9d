//! Files of Spotter and Datawell buoys, and others that have no titles.

use serde_json::json;
use spindrift_import::Options;

use super::{assert_state, read};
use crate::{assert_says, cases, import, sea, unsupported};

/// Ten bands 0.025 Hz apart, with m0 = 0.25 m².
const DENSITIES: [f64; 10] = [0.0, 1.0, 4.0, 2.0, 1.0, 1.0, 0.5, 0.5, 0.0, 0.0];

fn frequencies() -> Vec<f64> {
    (2..12).map(|band| f64::from(band) / 40.0).collect()
}

fn joined(values: impl IntoIterator<Item = f64>, separator: &str) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(separator)
}

#[test]
fn a_spotter_s_json_gives_its_spectrum_before_its_summary() {
    let spectrum = json!({ "frequency": frequencies(), "varianceDensity": DENSITIES, "direction": ([288; 10]),
                           "directionalSpread": ([25; 10]), "timestamp": "2021-03-14T15:00:19.000Z" });
    let summary = json!({ "significantWaveHeight": 1, "peakPeriod": 5, "timestamp": "2021-03-14T16:00:19.000Z" });
    let text =
        json!({ "data": { "spotterId": "SPOT-0001", "waves": [summary, summary], "frequencyData": [spectrum] } });
    let (json, found) = read("spotter.json", text.to_string(), Options::default());
    assert_state(found, 2.0, 10.0, Some(288.0));
    assert_eq!((&json["station"], &json["sea"][0]["spreads"][2]), (&json!("SPOT-0001"), &json!(25.0)));
}

#[test]
fn a_spotter_s_card_takes_directions_from_its_moments() {
    let file = |values: [f64; 10]| {
        let (bands, values) = (joined(frequencies(), ","), joined(values, " , "));
        format!(
            "# year,month,day,hour,min,sec,milisec,dof,0.0,{bands}\n2021 , 3 , 14 , 15 , 0 , 1 , 0 , 30 , nan , {values}"
        )
    };
    // Going east and a little south, with r1 = 0.5: a spread of one radian.
    let files = [("a1.csv", file([0.4; 10])), ("Szz.csv", file(DENSITIES)), ("b1.csv", file([-0.3; 10]))];
    let (found, notes) = sea(&files);
    assert_state(found.state(), 2.0, 10.0, Some(270.0 + 0.75f64.atan().to_degrees()));
    assert_eq!((found.spreads.unwrap()[2], notes.contains("Ignored")), (57.3, false));
    assert_says(&unsupported(&[("Sxx.csv", file(DENSITIES))]), &["no wave heights", "Szz.csv"]);
}

#[test]
fn titles_that_stand_over_other_columns_are_not_trusted() {
    let spaced = String::from_utf8(cases::bytes("wide-buoy-export.csv")).unwrap().replace(',', " ");
    assert_says(&unsupported(&[("spotter.csv", spaced)]), &["does not say what the columns"]);
}

#[test]
fn a_waverider_s_files_are_timed_by_their_names() {
    let spt = cases::bytes("waverider.spt");
    let files = [("Pier 20}2024-09-09T01h44Z.spt", &spt), ("Pier 20}2024-09-09T01h15Z.spt", &spt)];
    let json = import(&files).unwrap().to_json();
    assert_eq!((&json["station"], &json["record"]), (&json!("Pier 20"), &json!("2024-09-09T01:44Z")));
    assert_eq!(json["records"].as_array().unwrap().len(), 2);
    assert_says(&unsupported(&[("a.spt", &spt[..200])]), &["states Hs 2.00 m", "cut short"]);
}

#[test]
fn a_waverider_4_s_messages_join() {
    let row = |values: String| format!("1615734000\t123\t17\t{values}\n");
    // The 16th band is 0.1 Hz, and 0.005 Hz wide.
    let heave = row(joined((0..100).map(|band| if band == 15 { 50.0 } else { 0.0 }), "\t"));
    let angles = row(joined([[std::f64::consts::PI; 100], [0.5; 100]].concat(), "\t"));
    let (found, _) = sea(&[("a{0x320}2021-03-14.csv", heave), ("a{0x321}2021-03-14.csv", angles)]);
    assert_state(found.state(), 2.0, 10.0, Some(180.0));
    assert_eq!(found.frequencies.last(), Some(&1.0));
}

#[test]
fn tables_with_no_titles_are_known_by_their_names() {
    for (name, text) in [
        ("buoy}2021-03.his", "2021-03-14T15:00:00.000,10.0,270.0,30.0,6.1,200.0,8.8,7.0,4.0"),
        ("ST63218.onlns", "20210314150000 63218 36.2 -75.6 8 90 0.3 1.2 0.5 2.00 9.8 10.0 9 8 7 270 30 1.1"),
        ("a{0x325}2021-03-14.csv", "1615734000\t1\t17\t2\t9\t8\t7\t6\t5\t4\t0.5\t10\t4\t4.712\t0.5"),
    ] {
        let (json, found) = read(name, text, Options::default());
        assert_state(found, 2.0, 10.0, Some(270.0));
        assert_eq!(json["record"], "2021-03-14T15:00Z");
    }
}
