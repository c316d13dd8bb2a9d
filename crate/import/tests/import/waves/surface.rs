//! Records of the surface. A sine of amplitude a has the variance a²/2, and Hs is four standard deviations.

use std::f64::consts::TAU;

use spindrift_import::{Code, Options};

use super::{assert_state, read};
use crate::{assert_says, import, unsupported};

/// Waves of 1 m and 10 s with others of 0.5 m and 4 s.
fn height(time: f64) -> f64 {
    (TAU * time / 10.0).sin() + 0.5 * (TAU * time / 4.0 + 1.0).sin()
}

fn table(titles: &str, count: usize, row: impl Fn(f64) -> String) -> String {
    (0..count).fold(format!("{titles}\n"), |text, index| text + &row(index as f64) + "\n")
}

#[test]
fn a_record_gives_its_spectrum_however_it_is_timed() {
    let clock = |t: f64| format!("{:02}:{:02}:{:04.1}", (t / 3600.0).floor(), (t / 60.0).floor() % 60.0, t % 60.0);
    for text in [
        table("t,eta", 1200, |n| format!("{},{}", n / 2.0, height(n / 2.0))),
        // On a rising tide, with marks for missing samples.
        table("time (s);water level (cm)", 4000, |n| {
            let level = if n % 500.0 == 7.0 { -9999.0 } else { 500.0 + n / 20.0 + 100.0 * height(n / 2.0) };
            format!("{};{level}", n / 2.0).replace('.', ",")
        }),
        table("Time (ms)\tWG1 (mm)", 20_000, |n| format!("{}\t{}", n * 10.0, 1000.0 * height(n / 100.0))),
        table("time heave", 3000, |n| format!("2024-03-01 {} {}", clock((n / 4.0).floor()), height(n / 4.0))),
        table("# year,month,day,hour,min,sec,msec, x (m), y(m), z(m)", 1500, |n| {
            format!("2024,3,1,{},0,0,{}", clock(n * 0.4).replace([':', '.'], ",") + "00", height(n * 0.4))
        }),
        // A model whose time step grows.
        table("time,surface elevation", 3000, |n| {
            let time = n / 10.0 + n * n / 5e4;
            format!("{time},{}", height(time))
        }),
    ] {
        println!("{text:.120}");
        let found = read("gauge.txt", &text, Options::default()).1;
        // A window of 160 s or more puts a band within 1/320 Hz of any wave.
        assert!((found.period.recip() - 0.1).abs() < 1.0 / 320.0, "{found:?}");
        assert!((found.height / (4.0 * 0.625f64.sqrt()) - 1.0).abs() < 0.02, "{found:?}");
    }
}

#[test]
fn a_long_dated_record_is_a_series_of_half_hours() {
    let text = table("epoch,heave", 5400, |n| format!("{},{}", 1.7e9 + n, height(n) * (1.0 + (n / 1800.0).floor())));
    let (json, found) = read("buoy.csv", text, Options::default());
    assert_state(found, 12.0 * 0.625f64.sqrt(), 10.0, None);
    assert_eq!(json["records"].as_array().unwrap().len(), 3);
}

#[test]
fn what_shows_no_waves_is_refused() {
    let tide = table("Date Time, Water Level", 24, |n| format!("2024-03-01 {n}:00,{}", (n / 2.0).sin()));
    assert_says(&unsupported(&[("tide.csv", tide)]), &["every 3600 s", "tide gauge"]);
    let climb = table("time,elevation", 80, |n| format!("{n},{}", n / 10.0));
    assert_says(&unsupported(&[("walk.csv", climb)]), &["no waves"]);
    let garbled = table("t,eta", 80, |n| format!("{n},{}", height(n)).replace('-', "~"));
    assert_says(&unsupported(&[("gauge.csv", garbled)]), &["cannot be read", "line"]);
    let endless = format!("t\teta\n{}", "1\t1\n".repeat(2_000_001));
    assert_eq!(import(&[("gauge.csv", endless)]).unwrap_err().code, Code::Limit);
}
