//! A spectrum typed into a spreadsheet.

use std::f64::consts::TAU;

use serde_json::json;
use spindrift_import::waves::{Layout, Waves};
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
        PLAIN.replace("frequency,density", "# spectrum by frequency").replace(',', " "),
        PLAIN.replace("frequency,density", "Wave frequency (Hz) Spectral density (m2/Hz)").replace(',', " "),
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
    assert_eq!(import.content, Content::Waves(Waves::Spectrum(newest_sea())));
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

#[test]
fn directions_follow_their_title_or_a_remark() {
    for (remark, title, cell, bearing) in [
        ("", "sea_surface_wave_to_direction", "90", 270.0),
        ("", "direction (going to)", "90", 270.0),
        ("", "direction (oceanographic)", "0", 180.0),
        ("", "direction (degrees from north; towards)", "10", 190.0),
        ("", "direction relative to true north (0 to 360)", "10", 10.0),
        ("", "sea_surface_wave_from_direction", "10", 10.0),
        // Going north, by an angle from east.
        ("", "direction (cartesian)", "90", 180.0),
        ("", "theta (rad)", "3.14159265", 180.0),
        ("", "direction", "WSW", 247.5),
        ("# Wave directions are those that waves are going to\n", "dir", "90", 270.0),
        ("# Current directions are towards\n", "dir", "90", 90.0),
    ] {
        let text = format!("{remark}f,S,{title}\n0.1,1,{cell}\n0.2,1,{cell}");
        assert_eq!(sea(&[("sea.csv", &text)]).0.directions, Some(vec![bearing; 2]), "{text}");
    }
}

#[test]
fn other_tables_are_not_taken_for_spectra() {
    for text in [
        "1,120\n2,135\n3,160\n4,110\n5,90\n6,140",
        "Month,Rain\n1,0.1\n2,0.2\n3,0.5\n4,1.2\n5,2\n6,1.1\n7,0.3\n8,0.1",
        "1,0.1\n2,0.2\n3,0.5\n4,1.2\n5,2\n6,1.1\n7,0.3\n8,0.1",
        "t,s\n1,0.1\n2,0.4\n3,0.9\n4,1.6",
        "Period,Energy\n1,3.2\n2,3.0\n3,2.7\n4,2.2",
        "a,b,c,d,e,f\n1,1,1,1,0.5,0.1\n2,2,2,2,0.6,0.2",
        "radius,density\n1,0.1\n2,0.1",
        "dose,response\n0.1,0\n0.2,0.5\n0.3,1\n0.4,0.1",
        "0.1,0.2\n0.2,0.4\n0.3,0.6\n0.4,0.8",
        "name,height,date\nAnn,1.7,2020-01-01\nBo,1.8,2020-01-02",
        "time,lat,lon,elevation\n0,50,1,10\n1,50,1,11\n2,50,1,10",
    ] {
        assert_says(&unsupported(&[("table.csv", text)]), &["table.csv", "A spectrum has the titles"]);
    }
}

#[test]
fn a_sea_that_cannot_exist_is_refused_unless_a_layout_is_given() {
    let steep = "f,S\n0.4,1\n0.6,20\n0.8,1";
    assert_says(&unsupported(&[("sea.csv", steep)]), &["cannot exist", "steeper", "rad/s"]);
    assert_says(&unsupported(&[("sea.csv", "f,S\n0.05,900\n0.1,900")]), &["cannot exist", "Hs 37.9 m is higher"]);
    let layout = Layout::from_json(&json!({ "axis": 0, "axisUnit": "Hz", "density": 1, "densityPer": "Hz" }));
    let file = File::open("sea.dat", steep.replace("f,S", "a,b").into()).unwrap();
    let import = import_files(&[file], Options { layout, ..Default::default() }).unwrap();
    assert_says(&import.notes.join("\n"), &["Hs 8.39 m", "cannot exist"]);
}

#[test]
fn many_spectra_in_one_table_are_a_series() {
    let page = |time: &str, peak: f64| {
        format!(
            "File Name: sp10001{time}     Analyzed(UTC): 2024 03/01 0144 hrs\nStation Name: TEST POINT, CA\n\
             Hs(m):  2.00   Tp(s): 10.00   Dp(deg): 270   Ta(s):  8.10\n\n freq   Band   energy   Dmean   a1\n\
             Hz  width  m*m/Hz  deg\n0.05 0.05 0.5 270 .\n0.1 0.05 {peak} 270 0\n0.15 0.05 1 270 0\n0.2 0.05 0.5 . 0\n"
        )
    };
    let pages = format!("<pre>\n{}{}</pre>", page("202403010030", 3.0), page("202403010000", 1.0));
    let dated = |time: &str, text: &str| text.lines().skip(1).map(|row| format!("{time},{row}\n")).collect::<String>();
    let long = dated("2024-03-01 00:30", PLAIN) + &dated("2024-03-01 00:00", &PLAIN.replace(",3", ",1"));
    for text in [pages, format!("time,frequency,density\n{long}")] {
        let (found, notes) = sea(&[("sea.txt", &text)]);
        assert_eq!(found.densities, newest_sea().densities);
        assert_says(&notes, &["2024-03-01 00:30 UTC, the newest usable record of 2"]);
    }
}

#[test]
fn bands_are_limited() {
    let text: String = (1..=4097).map(|band| format!("{},0.01\n", f64::from(band) / 1000.0)).collect();
    assert_says(&unsupported(&[("sea.csv", format!("f,S\n{text}"))]), &["too many", "4096"]);
}
