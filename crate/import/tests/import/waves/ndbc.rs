//! Spectra in each layout, clean and as people save them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use spindrift_import::waves::ndbc::Table;
use spindrift_import::waves::{Time, Waves};
use spindrift_import::{Code, Content, File};

use crate::{HISTORICAL, REALTIME, assert_says, gzip, import, newest_sea, sea, unsupported};

#[test]
fn every_layout_gives_its_newest_record() {
    let hourly = |label: &str, earlier: &str, later: &str| {
        format!("{label} MM DD hh .050 .100 .150 .200\n{earlier} 12 31 23 .1 .2 .9 .3\n{later} 01 01 00 .5 3. 1. .5\n")
    };
    for (name, text, time) in [
        ("41001.data_spec", REALTIME.to_owned(), "2024-03-01 00:50"),
        ("41001w2024.txt", HISTORICAL.to_owned(), "2024-03-01 00:50"),
        ("renamed.txt", HISTORICAL.to_owned(), "2024-03-01 00:50"),
        ("41001w2005.txt", HISTORICAL.replace("#YY ", "YYYY"), "2024-03-01 00:50"),
        ("41001w2001.txt", hourly("YYYY", "2000", "2001"), "2001-01-01 00:00"),
        ("41001w1997.txt", hourly("YY", "96", "97"), "1997-01-01 00:00"),
        ("41001w1999.txt", hourly("YY", "99", "00"), "2000-01-01 00:00"),
    ] {
        for bytes in [text.clone().into_bytes(), gzip(text.as_bytes())] {
            let (found, notes) = sea(&[(name, bytes)]);
            assert_eq!(found, newest_sea(), "{name}");
            assert_says(&notes, &[name, time, "of 2", "Hs 2.00 m", "Tp 10.0 s"]);
        }
    }
}

#[test]
fn a_file_saved_another_way_gives_the_same_sea() {
    for clean in [REALTIME, HISTORICAL] {
        let cells = |separator: &str| {
            let row = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(separator) + "\n";
            clean.lines().map(row).collect::<String>()
        };
        for text in [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \n\n"),
            clean.replace(' ', "\u{a0}"),
            clean.replacen('\n', "\n#yr mo dy hr mn\n", 1),
            clean.replace('\n', ",\n"),
            clean.to_uppercase(),
            format!("\u{feff}{clean}"),
            format!("Station 41001, East Hatteras\n\n{clean}"),
            cells("\t"),
            cells(","),
            cells(";").replace('.', ","),
        ] {
            let (found, notes) = sea(&[("buoy.TXT", &text)]);
            assert_eq!(found, newest_sea(), "{text}");
            assert!(!notes.contains("could not be read"), "{notes}");
        }
    }
}

#[test]
fn missing_and_dead_records_are_passed_over() {
    let text = format!(
        "{HISTORICAL}2024 03 01 01 50 999.00 999.00 999.00 999.00\n2024 03 01 02 50 MM MM 1.00 MM\n\
         2024 03 01 03 50 0.00 0.00 0.00 0.00\n"
    );
    let (found, notes) = sea(&[("41001w2024.txt", text)]);
    assert_eq!(found, newest_sea());
    assert_says(&notes, &["00:50", "missing or all zero: 3"]);
}

#[test]
fn a_missing_band_is_left_out() {
    let (found, notes) = sea(&[("41001w2024.txt", HISTORICAL.replace("1.00", "999.00"))]);
    assert_eq!((found.frequencies, found.densities), (vec![0.05, 0.1, 0.2], vec![0.5, 3.0, 0.5]));
    assert_says(&notes, &["1 of 4 bands"]);
}

#[test]
fn a_broken_line_is_skipped_and_named() {
    for (line, fault) in [
        ("2024 03 01 01 50 0.50 3.", "2 values for 4 frequencies"),
        ("2024 03 01 01 50 0.50 3.00 NaN 0.50", "\"NaN\" is not a number"),
        ("2024 03 01 01 50 0.50 3.00 -1.0 0.50", "-1.0 is outside"),
        ("2024 13 01 01 50 0.50 3.00 1.00 0.50", "date and time"),
    ] {
        let (found, notes) = sea(&[("41001w2024.txt", format!("{HISTORICAL}{line}"))]);
        assert_eq!(found, newest_sea());
        assert_says(&notes, &["line 4", fault]);
    }
}

#[test]
fn joined_years_keep_their_own_bands() {
    let text = format!("YY MM DD hh .030 .040\n96 01 01 00 .06 .62\n{HISTORICAL}");
    let table = Table::read(&File::open("all.txt", text.into()).unwrap()).unwrap();
    let bands: Vec<_> = table.records.iter().map(|record| (record.time.to_iso(), record.frequencies.len())).collect();
    assert_eq!(
        bands,
        [("1996-01-01T00:00Z", 2), ("2024-02-29T23:50Z", 4), ("2024-03-01T00:50Z", 4)]
            .map(|(time, bands)| (time.to_owned(), bands))
    );
}

#[test]
fn of_two_spectra_the_newer_wins() {
    let (found, notes) = sea(&[("41001.data_spec", REALTIME), ("old.txt", &HISTORICAL.replace("2024", "2020"))]);
    assert_eq!(found, newest_sea());
    assert_says(&notes, &["2024-03-01", "of 4", "2 files are joined"]);
}

#[test]
fn what_holds_no_spectrum_is_refused_with_cause_and_remedy() {
    let summary = "#YY  MM DD hh mm WVHT  SwH  SwP\n#yr  mo dy hr mn    m    m  sec\n2024 03 01 00 40  2.0  1.8  9.9\n";
    for (name, text, says) in [
        ("41001.txt", "#YY MM DD hh mm WDIR WSPD\n2024 03 01 00 50 270 8.0", ["\"WDIR\"", "no waves"]),
        ("41001w1996.txt", "YY MM DD hh .03 .04\n", ["no records", "another date"]),
        ("41001w1996.txt", "YY MM DD hh .03 .04\n96 01 01 00 999.00 999.00", ["missing", "another date"]),
        ("41001w1996.txt", "YY MM DD hh .04 .03\n96 01 01 00 1.5 2.5", ["line 2", "must rise"]),
        ("41001w1996.txt", "YY MM DD hh .04\n96 01 01 00 1.5", ["line 2", "needs 2 to"]),
        ("march.txt", "YY MM DD hh .03 .04\n96 01 01 00 270 265", ["whole numbers", ".swdir"]),
    ] {
        let message = unsupported(&[(name, text)]);
        assert!(message.starts_with(name), "{message}");
        assert_says(&message, &says);
    }
    let (found, notes) = sea(&[("41001.spec", summary), ("41001.data_spec", REALTIME)]);
    assert_eq!(found, newest_sea());
    assert_says(&notes, &["Ignored 41001.spec", "no spectrum"]);
}

#[test]
fn too_many_values_are_a_limit() {
    let header: String = (1..=500).map(|band| format!(" {}", f64::from(band) / 1000.0)).collect();
    let record = format!("96 01 01 00{}\n", " 1".repeat(500));
    let text = format!("YY MM DD hh{header}\n{}", record.repeat(20_001));
    assert_eq!(import(&[("41001w1996.txt", text)]).unwrap_err().code, Code::Limit);
}

#[test]
fn times_follow_the_calendar() {
    // From `date -ud @SECONDS`.
    for (seconds, date) in [
        (0, "1970-01-01T00:00Z"),
        (-60, "1969-12-31T23:59Z"),
        (946_684_800, "2000-01-01T00:00Z"),
        (1_709_250_900, "2024-02-29T23:55Z"),
        (1_735_689_540, "2024-12-31T23:59Z"),
        (4_107_542_400, "2100-03-01T00:00Z"),
    ] {
        assert_eq!(Time(seconds / 60).to_iso(), date);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_file_gives_a_sound_sea_or_a_refusal(
        clean in select(vec![REALTIME, HISTORICAL]),
        edits in vec((any::<Index>(), select(&b"0159.-e( )\n#M,\xff"[..])), 1..6),
        cut in 0..60_usize,
    ) {
        let mut bytes = clean.as_bytes()[..clean.len() - cut].to_vec();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        match import(&[("buoy.txt", bytes)]).map(|import| import.content) {
            Ok(Content::Waves(Waves::Spectrum(sea))) => {
                prop_assert!(sea.frequencies.len() >= 2 && sea.frequencies.len() == sea.densities.len());
                prop_assert!(sea.frequencies[0] > 0.0 && sea.frequencies.is_sorted_by(|a, b| a < b));
                prop_assert!(sea.densities.iter().all(|density| density.is_finite() && *density >= 0.0));
            }
            Ok(other) => prop_assert!(false, "read as {other:?}"),
            Err(refusal) => prop_assert!(refusal.message.starts_with("buoy.txt")),
        }
    }
}

#[test]
fn every_usable_record_is_listed_and_the_nearest_to_a_time_is_taken() {
    let files = [spindrift_import::File::open("41010.data_spec", REALTIME.into()).unwrap()];
    // `date -ud '2024-02-29 23:55' +%s` gives 1709250900.
    let options = spindrift_import::Options { record: Some(1_709_250_900 / 60), ..Default::default() };
    let json = spindrift_import::import_files(&files, options).unwrap().to_json();
    assert_eq!(json["sea"][0]["densities"], serde_json::json!([0.1, 0.2, 0.9, 0.3]));
    assert_eq!(json["record"], "2024-02-29T23:50Z");
    assert_eq!(json["records"][0]["time"], json["record"]);
    assert_eq!(json["records"][1], serde_json::json!({ "time": "2024-03-01T00:50Z", "height": 2.0, "period": 10.0 }));
}
