//! Real NDBC files against `tests/reference/files.json`.

use serde_json::Value;
use spindrift_import::File;
use spindrift_import::waves::ndbc::{Record, Table};

use crate::reference::{Case, cases};
use crate::{assert_says, import, sea, unsupported};

impl Case {
    fn table(&self) -> Table {
        let table = Table::read(&File::open(&self.name, self.bytes.clone()).unwrap()).unwrap();
        assert!(table.damage.count == 0, "{}: {:?}", self.name, table.damage);
        assert_eq!(self.expected["records"], table.records.len(), "{}", self.name);
        assert!(table.records.iter().all(|record| self.expected["bands"] == record.frequencies.len()));
        table
    }

    fn is_close(&self, got: f64, expected: &Value) -> bool {
        let [expected, absolute, relative] =
            [expected, &self.tolerance["abs"], &self.tolerance["rel"]].map(|number| number.as_f64().unwrap());
        (got - expected).abs() <= absolute + relative * expected.abs()
    }

    #[track_caller]
    fn assert_close(&self, got: f64, expected: &Value) {
        assert!(self.is_close(got, expected), "{}: got {got}, expected {expected}", self.name);
    }

    fn assert_sea_state(&self, record: &Record, expected: &Value) {
        assert_eq!(record.time.to_string(), time(expected), "{}", self.name);
        let spectrum = record.spectrum().unwrap();
        self.assert_close(spectrum.state().height, &expected["hs"]);
        self.assert_close((spectrum.moment(0) / spectrum.moment(2)).sqrt(), &expected["tz"]);
        let periods = expected["tp_ties"].as_array().cloned().unwrap_or_else(|| vec![expected["tp"].clone()]);
        assert!(periods.iter().any(|period| self.is_close(spectrum.state().period, period)), "{}", self.name);
    }
}

/// The table's "2020-06-08T03:50Z" as notes write it.
fn time(record: &Value) -> String {
    record["time"].as_str().unwrap().replace('T', " ").replace('Z', " UTC")
}

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn spectra_match_the_table() {
    for case in cases("ndbc_spectrum") {
        let (table, expected) = (case.table(), &case.expected);
        let usable: Vec<&Record> = table.records.iter().filter(|record| record.spectrum().is_some()).collect();
        assert_eq!(expected["missing_records"], table.records.len() - usable.len(), "{}", case.name);
        case.assert_close(usable[0].frequencies[0], &expected["frequency_range"][0]);
        case.assert_close(*usable[0].frequencies.last().unwrap(), &expected["frequency_range"][1]);
        let height = |record: &Record| record.spectrum().unwrap().state().height;
        let highest = usable.iter().max_by(|a, b| height(a).total_cmp(&height(b)));
        case.assert_sea_state(usable[0], &expected["first"]);
        case.assert_sea_state(usable.last().unwrap(), &expected["last"]);
        case.assert_sea_state(highest.unwrap(), &expected["highest"]);
    }
}

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn an_import_takes_the_newest_record() {
    for case in cases("ndbc_spectrum") {
        let newest = std::cmp::max_by_key(&case.expected["first"], &case.expected["last"], |record| time(record));
        let (found, notes) = sea(&[(&case.name, &case.bytes)]);
        let trapezoids = found.frequencies.windows(2).zip(found.densities.windows(2));
        let variance: f64 = trapezoids.map(|(f, s)| (f[1] - f[0]) * (s[0] + s[1]) / 2.0).sum();
        case.assert_close(4.0 * variance.sqrt(), &newest["hs"]);
        assert_says(&notes, &[&time(newest)]);
    }
}

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn directional_files_match_the_table() {
    for case in cases("ndbc_direction").into_iter().chain(cases("ndbc_r1")) {
        let table = case.table();
        for (record, end) in [(&table.records[0], "first"), (table.records.last().unwrap(), "last")] {
            let expected = &case.expected[end];
            assert_eq!(record.time.to_string(), time(expected));
            assert_eq!(expected["missing_bands"], record.missing_bands());
            let peak = record.measured().find(|(frequency, _)| expected["peak_frequency"] == *frequency).unwrap();
            case.assert_close(peak.1, &expected["value_at_peak"]);
        }
        assert_says(&unsupported(&[(&case.name, &case.bytes)]), &["no wave heights"]);
    }
}

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn a_station_s_files_join_into_one_sea() {
    let mut all: Vec<Case> = ["ndbc_direction", "ndbc_r1", "ndbc_summary"].into_iter().flat_map(cases).collect();
    all.extend(cases("ndbc_spectrum").into_iter().filter(|case| case.name == "41010.data_spec"));
    let [direction, r1, _, _] = &all[..] else { return };
    let (found, _) = sea(&all.iter().map(|case| (case.name.as_str(), &case.bytes)).collect::<Vec<_>>());

    let expected = &direction.expected["first"];
    let peak = found.frequencies.iter().position(|frequency| expected["peak_frequency"] == *frequency).unwrap();
    direction.assert_close(found.directions.unwrap()[peak], &expected["value_at_peak"]);
    let spread = (2.0 * (1.0 - r1.expected["first"]["value_at_peak"].as_f64().unwrap())).sqrt().to_degrees();
    assert!((found.spreads.unwrap()[peak] - spread).abs() <= 0.05);
}

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn a_summary_is_a_series_of_sea_states_and_no_spectrum() {
    for case in cases("ndbc_summary") {
        let json = import(&[(&case.name, &case.bytes)]).unwrap().to_json();
        let records = json["records"].as_array().unwrap();
        assert_eq!(case.expected["records"], records.len());
        for (record, end) in [(records.last().unwrap(), "first"), (&records[0], "last")] {
            assert_eq!(record["time"], case.expected[end]["time"]);
            case.assert_close(record["height"].as_f64().unwrap(), &case.expected[end]["hs"]);
        }
        assert_eq!((&json["sea"][0]["height"], json["sea"][0].get("densities")), (&case.expected["first"]["hs"], None));
    }
}
