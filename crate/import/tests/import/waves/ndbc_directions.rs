//! Directions and spreads, joined to a spectrum from the files that come with it.

use serde_json::json;

use crate::{HISTORICAL, REALTIME, assert_says, import, newest_sea, sea, unsupported};

const SWDIR: &str = "\
#YY  MM DD hh mm alpha1_1 (freq_1) alpha1_2 (freq_2) alpha1_3 (freq_3) ... >
2024 03 01 00 50 999.0 (0.050) 350.0 (0.100) 360.0 (0.150) 20.0 (0.200)
2024 02 29 23 50 100.0 (0.050) 110.0 (0.100) 120.0 (0.150) 130.0 (0.200)
";
const SWR1: &str = "\
#YY  MM DD hh mm r1_1 (freq_1) r1_2 (freq_2) r1_3 (freq_3) ... >
2024 03 01 00 50 0.00 (0.050) 0.98 (0.100) 0.50 (0.150) 999.00 (0.200)
";
const ARCHIVE_D: &str = "#YY MM DD hh mm .0500 .1000 .1500 .2000\n2024 03 01 00 50 999 350 360 20\n";
const ARCHIVE_J: &str = "#YY MM DD hh mm .0500 .1000 .1500 .2000\n2024 03 01 00 50 0 98 50 999\n";

const DIRECTIONS: [f64; 4] = [350.0, 350.0, 0.0, 20.0];
/// r1 of 0, 0.98 and 0.5 is a spread of sqrt(2), 0.2 and 1 radian.
const SPREADS: [f64; 4] = [81.0, 11.5, 57.3, 57.3];

#[test]
fn realtime_and_archive_files_give_the_same_directions_in_any_order() {
    for mut files in [
        [("41001.data_spec", REALTIME), ("41001.swdir", SWDIR), ("41001.swr1", SWR1)],
        [("a.txt", REALTIME), ("b.txt", SWDIR), ("c.txt", SWR1)],
        [("41001w2024.txt", HISTORICAL), ("41001D2024.TXT.GZ", ARCHIVE_D), ("41001j2024 (1).txt", ARCHIVE_J)],
        [("4100132024.txt", HISTORICAL), ("4100132024.swdir", ARCHIVE_D), ("4100132024.swr1", ARCHIVE_J)],
    ] {
        for _ in 0..files.len() {
            files.rotate_left(1);
            let (found, notes) = sea(&files);
            assert_eq!(found.densities, newest_sea().densities);
            assert_eq!(found.directions.unwrap(), DIRECTIONS);
            assert_eq!(found.spreads.unwrap(), SPREADS);
            assert_says(&notes, &["Directions from", "Spreads from", "1 of 4 bands filled"]);
        }
    }
}

#[test]
fn the_json_has_only_the_lists_that_were_measured() {
    let json = |files: &[(&str, &str)]| import(files).unwrap().to_json();
    let mut field = json!({ "frequencies": [0.05, 0.1, 0.15, 0.2], "densities": [0.5, 3.0, 1.0, 0.5] });
    let alone = json(&[("41001.data_spec", REALTIME), ("41001.swr1", SWR1)]);
    assert_eq!((&alone["kind"], &alone["sea"]), (&json!("spectrum"), &json!([field])));
    assert_says(&alone["notes"].to_string(), &["Ignored 41001.swr1", "No directions"]);

    field["directions"] = json!(DIRECTIONS);
    assert_eq!(json(&[("41001.data_spec", REALTIME), ("41001.swdir", SWDIR)])["sea"], json!([field]));
}

#[test]
fn an_impossible_r1_counts_as_missing_and_rescales_nothing() {
    let stray = SWR1.replace("999.00", "1.20");
    let (found, _) = sea(&[("41001.data_spec", REALTIME), ("41001.swdir", SWDIR), ("41001.swr1", &stray)]);
    assert_eq!(found.spreads.unwrap(), SPREADS);
}

#[test]
fn bands_are_matched_by_frequency_not_by_column() {
    let wider = "#YY MM DD hh mm .0200 .0505 .1000 .1500 .2000\n2024 03 01 00 50 1 2 3 4 5\n";
    let (found, notes) = sea(&[("41001.data_spec", REALTIME), ("41001d2024.txt", wider)]);
    assert_eq!(found.directions.unwrap(), [2.0, 3.0, 4.0, 5.0]);
    assert!(!notes.contains("filled"), "{notes}");
}

#[test]
fn directions_that_lag_by_a_record_are_used_and_dated() {
    let lagging = SWDIR.replace("2024 03 01 00 50", "#");
    let (found, notes) = sea(&[("41001.data_spec", REALTIME), ("41001.swdir", &lagging)]);
    assert_eq!(found.directions.unwrap(), [100.0, 110.0, 120.0, 130.0]);
    assert_says(&notes, &["41001.swdir at 2024-02-29 23:50"]);
}

#[test]
fn files_that_do_not_belong_are_ignored_with_the_reason() {
    for (name, text, reason) in [
        ("41001.swdir", SWDIR.replace("2024", "2020"), "within 2 hours"),
        ("41001.swdir", SWDIR.replace("(0.", "(1."), "for these frequencies"),
        ("46042.swdir", SWDIR.to_owned(), "station 46042"),
        ("41001.swdir2", SWDIR.replace("alpha1", "alpha2"), "second directional moments"),
        ("41001i2024.txt", ARCHIVE_D.to_owned(), "second directional moments"),
        ("4100132024.txt", ARCHIVE_D.to_owned(), "name does not say"),
    ] {
        let (found, notes) = sea(&[("41001.data_spec", REALTIME), (name, &text)]);
        assert_eq!(found, newest_sea(), "{name}");
        assert_says(&notes, &[&format!("Ignored {name}"), reason]);
    }
}

#[test]
fn directions_alone_are_refused() {
    for file in [("41001.swdir", SWDIR), ("41001.swr1", SWR1), ("41001d2024.txt", ARCHIVE_D)] {
        assert_says(&unsupported(&[file]), &[file.0, "no wave heights", ".data_spec"]);
    }
}
