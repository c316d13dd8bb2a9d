//! A spectrum typed into a spreadsheet.

use std::f64::consts::TAU;

use serde_json::json;
use spindrift_import::sheet::Layout;
use spindrift_import::{Content, File, Options, import_files};

use crate::{assert_says, newest_sea, sea, unsupported};

const PLAIN: &str = "frequency,density\n0.05,0.5\n0.1,3\n0.15,1\n0.2,0.5\n";

/// The spectrum of `PLAIN` under other titles, with each frequency and density turned into a row.
fn retyped(titles: &str, row: impl Fn(f64, f64) -> [f64; 2]) -> String {
    let given = newest_sea();
    let rows = given.frequencies.iter().zip(&given.densities).map(|(&f, &density)| row(f, density));
    rows.fold(format!("{titles}\n"), |text, [first, second]| text + &format!("{first},{second}\n"))
}

#[test]
fn any_way_of_saving_it_gives_the_same_sea() {
    let european = PLAIN.replace(',', ";").replace('.', ",");
    let texts = [
        PLAIN.to_owned(),
        PLAIN.replace(',', "\t"),
        PLAIN.replace(',', ", "),
        PLAIN.replace(',', "   "),
        PLAIN.replace('\n', "\r"),
        european.replace(';', "\t"),
        format!("\u{feff}sep=;\r\n{}", european.replace('\n', "\r\n;\r\n")),
        format!("\"{}\"", european.trim().replace(';', "\",\"").replace('\n', "\"\n\"")),
        format!("Frequency spectrum, buoy 3\nHs,2,Tp,10\n\n{PLAIN}\nSource: buoy 3\n"),
        PLAIN.replace("frequency,density", "f,S\nHz,m^2/Hz"),
        PLAIN.replace("frequency,density\n", ""),
        PLAIN.replace("density\n", "density\n# 0.01,9\n0,0\n0.02,\n"),
        "n,S(f),Freq\n1,.5,2e-1\n2,1,.15\n3,3,.1\n4,.5,.05".to_owned(),
    ];
    for text in &texts {
        assert_eq!(sea(&[("sea.csv", text)]).0, newest_sea(), "{text}");
    }
    let wide: Vec<u8> = format!("\u{feff}{european}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (found, notes) = sea(&[("sea.txt", wide)]);
    assert_eq!(found, newest_sea());
    assert_says(&notes, &["4 bands: Hs 2.00 m, Tp 10.0 s"]);
}

#[test]
fn periods_and_radians_keep_each_band_s_variance() {
    let cases = [
        (retyped("Period (s),Density", |f, s| [1.0 / f, s]), "period in seconds, \"Density\" as density per Hz"),
        (retyped("T,S (m²/s)", |f, s| [1.0 / f, s * f * f]), "per second of period"),
        (retyped("frequency (rad/s),S", |f, s| [TAU * f, s / TAU]), "per rad/s"),
        (retyped("omega,S [m2/Hz]", |f, s| [TAU * f, s]), "frequency in rad/s"),
        (retyped("f,energy (cm2/Hz)", |f, s| [f, s * 1e4]), "per Hz"),
    ];
    for (text, note) in cases {
        let (found, notes) = sea(&[("sea.csv", &text)]);
        assert_eq!(found, newest_sea(), "{text}");
        assert_says(&notes, &[note]);
    }
}

#[test]
fn directions_are_where_waves_come_from() {
    let text = "f;S;Direction (°);Spread\n0,05;1;-90;20\n0,06;1;;25\n0,2;1;360;30";
    let found = sea(&[("sea.csv", text)]).0;
    assert_eq!((found.directions, found.spreads), (Some(vec![270.0, 270.0, 0.0]), Some(vec![20.0, 25.0, 30.0])));
    let toward = sea(&[("sea.csv", text.replace("(°)", "toward"))]).0;
    assert_eq!(toward.directions, Some(vec![90.0, 90.0, 180.0]));
}

#[test]
fn a_given_layout_overrules_the_titles() {
    let file = File::open("sea.csv", retyped("f,S", |f, s| [s, 1.0 / f]).into()).unwrap();
    let layout = Layout::from_json(&json!({ "axis": 1, "axisUnit": "s", "density": 0, "densityPer": "Hz" }));
    let import = import_files(&[file], Options { layout, ..Default::default() }).unwrap();
    assert_eq!(import.content, Content::Spectrum(newest_sea()));
    assert_eq!(import.details["titles"], json!(["f", "S"]));
}

#[test]
fn refusals_name_the_line() {
    let cases = [
        (PLAIN.replace("\n0.1,3", "\r\n\r\n\r\n0.1,three"), &["line 5", "\"three\""][..]),
        (PLAIN.replace("0.05,", "O.05,"), &["line 2", "\"O.05\""]),
        (PLAIN.replace("0.2,", "O.2,"), &["line 5", "\"O.2\""]),
        (PLAIN.replace("0.15", "#DIV/0!"), &["line 4", "#DIV/0!"]),
        (PLAIN.replace(",3", ",-3"), &["line 3", "-3"]),
        (PLAIN.replace("0.15", "150"), &["line 4", "150 Hz"]),
        (PLAIN.replace("0.15", "0.05"), &["line 2 and line 4"]),
        (PLAIN.replace('.', ","), &["line 2", "semicolons"]),
        ("a,b,c,d\n1,2,3,4\n2,3,4,5".into(), &["line 2", "titles frequency"]),
        ("f,S\n0.1,1".into(), &["too few"]),
        ("f,S\n0.1,0\n0.2,0".into(), &["every density is 0"]),
        ("milk,eggs".into(), &["no rows of numbers"]),
    ];
    for (text, parts) in cases {
        assert_says(&unsupported(&[("sea.csv", text)]), parts);
    }
}
