//! Spectra of wave models, and NetCDF.
//!
//! The fixtures hold JONSWAP seas with a spread of 30°, made by wavespectra. It wrote `swan.sp2`, `wavespectra.nc` and
//! `ww3.nc.gz`, and netCDF4 wrote the rest in their sources' layouts. Each ends on Hs 2 m and Tp 10 s from 240°, after
//! 1 m from 200°. A second station ends on 3 m from 60°.

use spindrift_import::{Code, Options};

use super::{assert_state, at_station, read};
use crate::{assert_says, cases, import, unsupported};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/fixtures/waves/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

#[test]
fn each_opens_on_its_newest_record() {
    let names = "swan.sp2 ww3.spec ww3.nc.gz wavespectra.nc cdip.nc ndbc.nc era5.nc era5-spectra.nc copernicus.nc.gz";
    for name in names.split(' ') {
        println!("{name}");
        let (json, found) = read(name, fixture(name), Options::default());
        assert_state(found, 2.0, 10.0, Some(240.0));
        assert_eq!(json["record"], "2021-03-01T03:00Z");
        if let Some(spreads) = json["sea"][0]["spreads"].as_array() {
            assert!((spreads[11].as_f64().unwrap() - 30.0).abs() < 0.5, "{spreads:?}");
        }
    }
}

#[test]
fn another_station_or_time_can_be_taken() {
    for name in ["swan.sp2", "ww3.nc.gz", "wavespectra.nc"] {
        let json = read(name, fixture(name), Options::default()).0;
        let second = at_station(json["stations"][1].as_str().unwrap());
        assert_state(read(name, fixture(name), second).1, 3.0, 10.0, Some(60.0));
        let first = Options { record: Some(0), ..Default::default() };
        assert_state(read(name, fixture(name), first).1, 1.0, 10.0, Some(200.0));
    }
    // A map opens on its middle, and lists all but its corner of land.
    let json = read("era5.nc", fixture("era5.nc"), Options::default()).0;
    assert_eq!((json["station"].as_str(), json["stations"].as_array().unwrap().len()), (Some("45, -5"), 8));
    assert_state(read("era5.nc", fixture("era5.nc"), at_station("44.5, -4.5")).1, 2.5, 12.5, Some(300.0));
    assert_eq!(read("cdip.nc", fixture("cdip.nc"), Options::default()).0["station"], "TEST POINT, CA");
}

#[test]
fn swan_s_other_forms_are_converted() {
    let (flat, round) = (text(cases::bytes("model-1d.sp1")), text(fixture("swan.sp2")));
    let state = |text: String| read("run.out", text, Options::default()).1;
    // From the west is toward an angle of 0, so an angle of 270 is from the north.
    assert_state(state(flat.replace("NDIR", "CDIR").replace("AFREQ", "RFREQ")), 1.98, 10.0, Some(0.0));
    assert_state(state(round.replace("NDIR", "CDIR")), 2.0, 10.0, Some(30.0));
    assert_state(state(round.replace("VaDens", "EnDens")), 2.0 / (1025.0f64 * 9.81).sqrt(), 10.0, Some(240.0));
    let on_land = flat.replace("1\n0.0 0.0", "2\n1 1\n0.0 0.0").replace("LOCATION 1", "NODATA\nLOCATION 2");
    assert_state(state(on_land.replace("8.2446E-07 270.0 30.0", "-0.9900E+02 -999.0 -9.0")), 1.98, 10.0, Some(270.0));
    assert_state(state(round[..round.len() - 1500].to_owned()), 1.0, 10.0, Some(200.0));

    let calm = format!("{}ZERO\n", &flat[..flat.find("LOCATION 1").unwrap()]);
    assert_says(&unsupported(&[("run.sp1", calm)]), &["no usable record"]);
    assert_says(&unsupported(&[("run.sp1", &flat[..flat.len() - 40])]), &["middle of a record"]);
    assert_says(&unsupported(&[("run.hot", round.replace("VaDens", "AcDens"))]), &["SPECOUT"]);
}

#[test]
fn sizes_are_limited() {
    let swan = text(cases::bytes("model-1d.sp1")).replace("AFREQ\n11", "AFREQ\n4097");
    let wavewatch = text(fixture("ww3.spec")).replacen(" 12 ", " 1025 ", 1);
    let bands: String = (1..=4097).map(|band| format!("{},1,0,0,0,0\n", f64::from(band) / 1e4)).collect();
    for text in [swan, wavewatch, "1\n".repeat(12) + &bands] {
        assert_eq!(import(&[("sea", text)]).unwrap_err().code, Code::Limit);
    }
}
