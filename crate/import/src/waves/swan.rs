//! SWAN's spectral files, in one dimension or two, as appendix D of its user manual defines them.

use super::cells::{CUT_SHORT, Words, lines};
use super::series::{Series, too_many};
use super::spectrum::{Band, MAX_BANDS, MAX_DIRECTIONS, Sectors};
use super::titles::{Convention, Title};
use super::{Spectrum, Time, Waves, dates};
use crate::File;

const MAX_LOCATIONS: usize = 1_000_000;
const CARTESIAN: Convention = Convention { is_toward: true, is_cartesian: true, is_radians: false };

fn is_first(line: &str) -> bool {
    matches!(&Title::new(line).words[..], [name, version, ..] if name == "swan" && version == "1")
}

pub fn recognises(file: &File) -> bool {
    lines(&file.opening()).take(20).any(is_first)
}

#[derive(Default)]
struct Header {
    is_dated: bool,
    locations: Vec<String>,
    frequencies: Vec<f64>,
    /// In two dimensions.
    sectors: Option<(usize, Sectors)>,
    /// The name of each column, and the number that marks it missing.
    quantities: Vec<(String, f64)>,
    /// The m² in the first's unit.
    area: f64,
}

pub fn read(file: &File, series: &mut Series) -> Result<(), String> {
    let text = file.text();
    let mut words = Words::new(&text, is_first);
    let header = Header::read(&mut words)?;
    let outcome = header.read_records(&mut words, series);
    // A run that is still going ends in part of a record.
    match outcome {
        Err(fault) if fault == CUT_SHORT && !series.records.is_empty() => series.note(format!("The file {CUT_SHORT}")),
        outcome => outcome?,
    }
    Ok(())
}

fn count(words: &mut Words, most: usize, things: &str) -> Result<usize, String> {
    match words.numbers(1)?[0] as usize {
        0 => Err(words.fault(&format!("it has no {things}"))),
        count if count > most => Err(too_many(most, things)),
        count => Ok(count),
    }
}

impl Header {
    fn read(words: &mut Words) -> Result<Self, String> {
        let mut header = Self::default();
        words.line();
        loop {
            match &*words.word().ok_or(CUT_SHORT)?.to_uppercase() {
                "TIME" => header.is_dated = words.line().is_some(),
                "LOCATIONS" | "LONLAT" => {
                    let place = |words: &mut Words, number: usize| {
                        words.numbers(2).map(|place| format!("{number} ({}, {})", place[0], place[1]))
                    };
                    let numbers = 1..=count(words, MAX_LOCATIONS, "locations")?;
                    header.locations = numbers.map(|number| place(words, number)).collect::<Result<_, _>>()?;
                }
                "AFREQ" | "RFREQ" => {
                    let count = count(words, MAX_BANDS, "frequencies")?;
                    header.frequencies = words.numbers(count)?;
                }
                keyword @ ("NDIR" | "CDIR") => {
                    let count = count(words, MAX_DIRECTIONS, "directions")?;
                    let convention = if keyword == "CDIR" { CARTESIAN } else { Convention::default() };
                    let bearings: Vec<f64> = words.numbers(count)?.iter().map(|&x| convention.bearing(x)).collect();
                    header.sectors = Some((count, Sectors::new(&bearings, 1.0)));
                }
                "QUANT" if !header.frequencies.is_empty() => break,
                other => return Err(words.fault(&format!("\"{other:.20}\" is not expected in a SWAN spectrum"))),
            }
        }
        for _ in 0..count(words, 64, "quantities")? {
            let name = words.word().ok_or(CUT_SHORT)?.to_lowercase();
            words.line();
            header.quantities.push((name, words.numbers(1)?[0]));
        }
        header.area = match &*header.quantities[0].0 {
            "vadens" => 1.0,
            "endens" => Title::new("J/m2").area(),
            other => return Err(format!("holds \"{other:.20}\", not VaDens or EnDens. Write it with SWAN's SPECOUT.")),
        };
        if header.locations.is_empty() {
            header.locations.push("1".into());
        }
        Ok(header)
    }

    fn read_records(&self, words: &mut Words, series: &mut Series) -> Result<(), String> {
        loop {
            let mut time = None;
            if self.is_dated {
                let Some(line) = words.line() else { return Ok(()) };
                let date = words.split(line).take_while(|word| word.contains(char::is_numeric)).take(2);
                let date = dates::any(&date.collect::<Vec<_>>().join(" ")).and_then(Time::of);
                time = Some(date.ok_or_else(|| words.fault("it is not a date like 20240301.120000"))?);
            }
            for location in &self.locations {
                // A location on land is never listed, so that the first one is at sea.
                match Spectrum::of(self.read_bands(words)?) {
                    Some(spectrum) if series.is_at(location) => drop(series.add(time, Some(Waves::Spectrum(spectrum)))),
                    None if series.station.as_ref().is_none_or(|x| x == location) => drop(series.add(time, None)),
                    _ => {}
                }
            }
            if !self.is_dated {
                return Ok(());
            }
        }
    }

    fn read_bands(&self, words: &mut Words) -> Result<Vec<Band>, String> {
        let keyword = words.word().ok_or(CUT_SHORT)?.to_uppercase();
        match (&*keyword, &self.sectors) {
            ("NODATA" | "ZERO", _) => Ok(Vec::new()),
            ("FACTOR", Some((count, sectors))) => {
                let factor = words.numbers(1)?[0] * self.area;
                let band = |&at: &f64| Ok(sectors.band(at, words.numbers(*count)?.iter().map(|x| x * factor)));
                self.frequencies.iter().map(band).collect()
            }
            ("LOCATION", None) => {
                self.frequencies.iter().map(|&at| Ok(self.band(at, &words.numbers(self.quantities.len())?))).collect()
            }
            _ => Err(words.fault(&format!("\"{keyword:.20}\" does not start a spectrum"))),
        }
    }

    /// SWAN marks a band with no energy as missing.
    fn band(&self, frequency: f64, row: &[f64]) -> Band {
        let value = |wanted: &str| {
            let found = self.quantities.iter().zip(row).find(|((name, _), _)| name == wanted);
            found.filter(|((_, missing), value)| *value != missing).map(|(_, &value)| value)
        };
        Band {
            frequency,
            density: row[0].max(0.0) * self.area,
            direction: value("ndir").or(value("cdir").map(|angle| CARTESIAN.bearing(angle))),
            spread: value("dsprdegr").or(value("dspr")),
        }
    }
}
