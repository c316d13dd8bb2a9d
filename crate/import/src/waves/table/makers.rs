//! What the tables of particular makers say outside a row of titles.

use super::rows::Row;
use crate::waves::titles::Title;
use crate::waves::{Time, dates};

/// The spectrum of a Datawell Waverider 4 has these bands, after its time and two other columns.
pub const WAVERIDER_BANDS: usize = 100;

/// For a table that has none. `name` is the file's, in lower case.
pub fn titles(name: &str, remarks: &[Row], first: &Row) -> Option<Vec<String>> {
    let width = first.cells.len();
    let is_named = |parts: &str| parts.split(' ').any(|part| name.contains(part));
    let listed = |titles: &str| Some(titles.split(',').map(str::to_owned).chain(blanks()).take(width).collect());
    if is_named(".onlns") && width >= 17 {
        listed("time,station,,,,,,,,Hm0,,Tp,,,,mean direction,spread")
    } else if is_named(".his") && width >= 6 {
        listed("time,Tp,Dirp,Sprp,Tz,Hm0 (cm)")
    } else if is_named("0x324 0xf24 0x325 0xf25") && width >= 13 {
        listed("time,,,Hs,,Te,,Tz,,,,Tp,,Dirp (rad),Sprp (rad)")
    } else if is_named("disp") && width == 5 && is_epoch(first) {
        listed("time,,heave")
    } else if width == 3 + WAVERIDER_BANDS && is_epoch(first) {
        let millihertz = (25..=250).step_by(5).chain((260..=580).step_by(10)).chain((600..=1000).step_by(20));
        let bands = millihertz.map(|frequency| (f64::from(frequency) / 1000.0).to_string());
        Some(["time".to_owned()].into_iter().chain(blanks().take(2)).chain(bands).collect())
    } else {
        // TRIAXYS has a line for each: `COLUMN 2 = SPECTRAL DENSITY (M^2/Hz)`.
        let legend = remarks.iter().map(Row::text).filter(|remark| Title::new(remark).opens_with("column col"));
        let titles: Vec<String> = legend.filter_map(|x| Some(x.split_once(['=', ':'])?.1.trim().to_owned())).collect();
        Some(titles).filter(|titles| titles.len() == width)
    }
}

pub fn is_epoch(row: &Row) -> bool {
    row.number(0).is_some_and(|seconds| (1e9..5e9).contains(&seconds))
}

fn blanks() -> impl Iterator<Item = String> {
    std::iter::repeat(String::new())
}

/// What follows one of `labels` and a colon or an equals sign, at the start of a remark.
fn labelled(remarks: &[Row], labels: &[&str]) -> Option<String> {
    remarks.iter().rev().map(Row::text).find_map(|remark| {
        let (label, value) = remark.split_once([':', '='])?;
        labels.contains(&&*Title::new(label).words.join(" ")).then(|| value.trim().to_owned())
    })
}

pub fn station(remarks: &[Row]) -> Option<String> {
    let position = || Some(format!("{}, {}", under(remarks, "latitude")?, under(remarks, "longitude")?));
    let named = labelled(remarks, &["station", "station name", "station id", "site", "buoy"]);
    named.filter(|name| !name.is_empty()).or_else(position)
}

/// Of a single spectrum. CDIP has it in a name: `sp`, five digits of station and stream, and the time.
pub fn time(remarks: &[Row]) -> Option<Time> {
    let of_cdip = || dates::any(labelled(remarks, &["file name"])?.strip_prefix("sp")?.get(5..17)?);
    let stated = || dates::any(&labelled(remarks, &["date", "time", "date time", "timestamp"])?);
    Time::of(of_cdip().or_else(stated)?)
}

/// How far the times are ahead of UTC, as Open-Meteo gives it.
pub fn offset(remarks: &[Row]) -> Option<f64> {
    under(remarks, "utc_offset_seconds")
}

/// From a small table above the main one.
fn under(remarks: &[Row], title: &str) -> Option<f64> {
    remarks.windows(2).find_map(|pair| pair[1].number(pair[0].cells.iter().position(|cell| cell == title)?))
}
