//! The spectral point output of WAVEWATCH III, as `ww3_outp` writes it in text.

use super::cells::{CUT_SHORT, Words, lines, number};
use super::series::{Series, too_many};
use super::spectrum::{MAX_BANDS, MAX_DIRECTIONS, Sectors};
use super::titles::Convention;
use super::{Spectrum, Time, Waves, dates};
use crate::File;

const DIRECTIONS: Convention = Convention { is_toward: true, is_cartesian: false, is_radians: true };

fn is_first(line: &str) -> bool {
    line.contains("'WAVEWATCH") && line.contains("SPECTRA'")
}

pub fn recognises(file: &File) -> bool {
    lines(&file.opening()).take(20).any(is_first)
}

pub fn read(file: &File, series: &mut Series) -> Result<(), String> {
    let text = file.text();
    let mut words = Words::new(&text, is_first);
    let sizes = words.line().and_then(|line| line.split_once("SPECTRA'")).unwrap_or_default().1;
    let sizes: Vec<usize> = words.split(sizes).map_while(number).map(|size| size as usize).take(3).collect();
    let [bands @ 1..=usize::MAX, directions @ 1..=usize::MAX, points] = sizes[..] else {
        return Err(words.fault("it does not count its frequencies, directions and points. Write it as text"));
    };
    if bands > MAX_BANDS || directions > MAX_DIRECTIONS {
        return Err(too_many(MAX_BANDS, &format!("frequencies or the {MAX_DIRECTIONS} directions")));
    }
    let frequencies = words.numbers(bands)?;
    let bearings: Vec<f64> = words.numbers(directions)?.iter().map(|&angle| DIRECTIONS.bearing(angle)).collect();
    let sectors = Sectors::new(&bearings, 1f64.to_degrees());

    while let Some(line) = words.line() {
        let date = dates::any(&words.split(line).take(2).collect::<Vec<_>>().join(" ")).and_then(Time::of);
        let time = date.ok_or_else(|| words.fault("it is not a date like 20240301 120000"))?;
        for _ in 0..points {
            let point = words.line().unwrap_or_default();
            let densities = match words.numbers(bands * directions) {
                Err(fault) if fault == CUT_SHORT && series.chosen.is_some() => {
                    series.note(format!("The file {CUT_SHORT}"));
                    return Ok(());
                }
                densities => densities?,
            };
            let name = point.split('\'').nth(1).ok_or_else(|| words.fault("its spectrum has no point's name"))?;
            if series.is_at(&words.split(name).collect::<Vec<_>>().join(" ")) {
                // The frequency varies fastest.
                let band = |(at, &frequency)| sectors.band(frequency, densities[at..].iter().step_by(bands).copied());
                series.add(Some(time), Spectrum::of(frequencies.iter().enumerate().map(band)).map(Waves::Spectrum));
            }
        }
    }
    Ok(())
}
