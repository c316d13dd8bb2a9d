//! The `.spt` file of a Datawell Waverider: twelve lines of figures, then a row for each band with its frequency, its
//! density as a share of the highest, its direction and its spread.

use super::cells::{Words, number};
use super::series::{Series, too_many};
use super::spectrum::{Band, MAX_BANDS};
use super::{Spectrum, Time, Waves, dates};
use crate::File;

const FIGURES: usize = 12;
/// Where among them Hs is, in cm, and the highest density.
const HEIGHT: usize = 1;
const PEAK: usize = 3;

/// The numbers of each line, from the first that has only numbers.
fn rows(text: &str) -> impl Iterator<Item = Option<Vec<f64>>> {
    let mut words = Words::new(text, |_| true);
    let rows = std::iter::from_fn(move || words.line().map(|line| words.split(line).take(8).map(number).collect()));
    rows.skip_while(Option::is_none)
}

pub fn recognises(file: &File) -> bool {
    let widths: Vec<usize> = rows(&file.opening()).take(FIGURES + 2).map(|row| row.map_or(0, |x| x.len())).collect();
    widths.split_at_checked(FIGURES) == Some((&[1; FIGURES], &[6, 6]))
}

pub fn read(file: &File, series: &mut Series) -> Result<(), String> {
    let rows: Vec<Vec<f64>> = rows(&file.text()).map_while(|row| row).take(FIGURES + MAX_BANDS + 1).collect();
    let (figures, rows) = rows.split_at_checked(FIGURES).ok_or("has no bands.")?;
    if rows.len() > MAX_BANDS {
        return Err(too_many(MAX_BANDS, "bands"));
    }
    let figure = |at: usize| figures[at].first().copied().unwrap_or_default();
    let band = |row: &Vec<f64>| match row[..] {
        [frequency, share, direction, spread, ..] => {
            Some(Band { frequency, density: share * figure(PEAK), direction: Some(direction), spread: Some(spread) })
        }
        _ => None,
    };
    let spectrum = Spectrum::of(rows.iter().filter_map(band));
    let stated = figure(HEIGHT) / 100.0;
    if let Some(height) = spectrum.as_ref().map(|spectrum| spectrum.state().height)
        && (height - stated).abs() > 0.1 * stated + 0.02
    {
        return Err(format!("states Hs {stated:.2} m, but its bands give {height:.2} m. It may be cut short."));
    }

    // Only the name has the station and the time: `Station}2024-09-09T01h15Z.spt`.
    let name = file.name().rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = name.get(..name.to_ascii_lowercase().rfind(".spt").unwrap_or(name.len())).unwrap_or(name);
    let starts_year = |(at, _): &(usize, &str)| {
        stem.get(*at..at + 4).and_then(|x| x.parse().ok()).is_some_and(|year| (1970..2100).contains(&year))
    };
    let dated = |(at, _): (usize, &str)| Some((&stem[..at], Time::of(dates::any(&stem[at..])?)?));
    let (station, time) = stem.match_indices(['1', '2']).filter(starts_year).find_map(dated).unzip();
    let station = station.unwrap_or_default().trim_end_matches(['}', '_', ' ', '-', '$']);
    if station.is_empty() || series.is_at(station) {
        series.add(time, spectrum.map(Waves::Spectrum));
    }
    Ok(())
}
