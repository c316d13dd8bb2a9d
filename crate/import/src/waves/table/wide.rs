//! A table with a row for each spectrum, as a Sofar Spotter and a Datawell Waverider 4 give it.

use std::collections::BTreeMap;

use super::clock::Clock;
use super::makers::{self, WAVERIDER_BANDS};
use super::rows::{Row, Rows};
use super::sheet::Sheet;
use super::stations::{Stations, time_of};
use crate::File;
use crate::waves::cells::number;
use crate::waves::parameters::Parameters;
use crate::waves::series::Series;
use crate::waves::spectrum::Band;
use crate::waves::titles::Convention;
use crate::waves::{Spectrum, Time, Waves};

const FEWEST_BANDS: usize = 8;
/// The files beside `Szz.csv` on a Spotter's card, which look just like it.
const NOT_HEIGHTS: &str = "a1 b1 a2 b2 sxx syy snn cxy cxz cyz czn qxy qxz qyz qzn";

pub enum Columns {
    /// The titles are the frequencies.
    Titled(Vec<(usize, f64)>),
    /// Each list has a column for each band: `f_0`, `f_1` and so on.
    Numbered { frequencies: Vec<usize>, densities: Vec<usize>, directions: Vec<usize>, spreads: Vec<usize> },
}

/// Whether a row ends in rising frequencies of waves, after the titles of a time.
pub fn lists_bands(row: &Row) -> bool {
    let bands: Vec<f64> = (0..row.cells.len()).rev().map_while(|at| row.number(at)).collect();
    are_bands(&bands) && row.values().count() == bands.len() && bands.len() < row.cells.len()
}

fn are_bands(falling: &[f64]) -> bool {
    let (Some(highest), Some(lowest)) = (falling.first(), falling.last()) else { return false };
    let spans_waves = (0.0..=0.1).contains(lowest) && (0.2..=5.0).contains(highest);
    falling.len() >= FEWEST_BANDS && falling.is_sorted_by(|a, b| a > b) && spans_waves
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).rsplit(['_', '-', ' ']).next().unwrap_or_default()
}

pub fn check_name(name: &str) -> Result<(), String> {
    if NOT_HEIGHTS.split(' ').any(|other| name == format!("{other}.csv")) || is_of_directions(name) {
        return Err("holds no wave heights. Drop it together with the Spotter's Szz.csv, or the Waverider's 0x320 \
                    file."
            .into());
    }
    Ok(())
}

fn is_of_directions(name: &str) -> bool {
    name.contains("0x321") || name.contains("0xf21")
}

impl Columns {
    pub fn find(sheet: &Sheet) -> Option<Self> {
        let numbered = |names: &str| {
            let is_one = |&at: &usize| match &sheet.titles[at].words[..] {
                [name @ .., index] => index.parse::<u32>().is_ok() && names.split(' ').any(|x| x == name.concat()),
                [] => false,
            };
            (0..sheet.titles.len()).filter(is_one).collect::<Vec<usize>>()
        };
        let (frequencies, densities) = (numbered("f freq frequency"), numbered("variancedensity density energy"));
        if frequencies.len() >= 2 && frequencies.len() == densities.len() {
            let (directions, spreads) = (numbered("direction dir"), numbered("directionalspread spread"));
            return Some(Self::Numbered { frequencies, densities, directions, spreads });
        }
        let band = |at: usize| Some((at, number(&sheet.titles[at].text)?));
        let bands: Vec<(usize, f64)> = (0..sheet.titles.len()).rev().map_while(band).collect();
        let frequencies: Vec<f64> = bands.iter().map(|band| band.1).collect();
        (are_bands(&frequencies) && Clock::is_in(sheet)).then(|| Self::Titled(bands.into_iter().rev().collect()))
    }

    fn bands(&self, row: &Row) -> Vec<Band> {
        let value = |at: usize| row.number(at).filter(|&value| value != 999.0).unwrap_or(f64::NAN);
        match self {
            Self::Titled(bands) => bands.iter().map(|&(at, frequency)| Band::new(frequency, value(at))).collect(),
            Self::Numbered { frequencies, densities, directions, spreads } => {
                let band = |index: usize| Band {
                    direction: directions.get(index).and_then(|&at| Convention::default().measured(value(at))),
                    spread: spreads.get(index).map(|&at| value(at)),
                    ..Band::new(value(frequencies[index]), value(densities[index]))
                };
                (0..frequencies.len()).map(band).collect()
            }
        }
    }
}

pub fn read(sheet: &Sheet, columns: &Columns, others: &[&File], series: &mut Series) -> Result<(), String> {
    let clock = Clock::find(sheet);
    let stations = Stations::find(sheet, None);
    let parameters = Parameters::find(&sheet.titles, Convention::default());
    let directions = matches!(columns, Columns::Titled(_)).then(|| Directions::find(others, series));
    for row in sheet.body().filter(|row| !row.is_comment() && row.cells != sheet.header) {
        let time = clock.as_ref().map(|clock| time_of(&row, clock, series));
        if time == Some(None) {
            continue;
        }
        sheet.check_width(&row)?;
        let mut bands = columns.bands(&row);
        if let (Some(directions), Some(Some(time))) = (&directions, time) {
            directions.give(time, &mut bands);
        }
        // A Spotter may send only its summary.
        let summary = || parameters.as_ref()?.state(|column| row.number(column)).map(Waves::State);
        let waves = Spectrum::of(bands).map(Waves::Spectrum).or_else(summary);
        if stations.is_wanted(&row, waves.is_some(), series) {
            series.add(time.flatten(), waves);
        }
    }
    Ok(())
}

/// The numbers of each row of a file, by its time.
type ByTime = BTreeMap<Time, Vec<f32>>;

/// From the files that came with the spectra.
struct Directions {
    a1: ByTime,
    b1: ByTime,
    /// Each band's direction and then each band's spread, in radians.
    waverider: ByTime,
}

impl Directions {
    fn find(files: &[&File], series: &mut Series) -> Self {
        // A Waverider's files differ only in the number of their message.
        let own = crate::file::plain_name(series.name).replace("0x320", "0x321").replace("0xf20", "0xf21");
        let mut read = |is_it: &dyn Fn(&str) -> bool| {
            let file = files.iter().find(|file| file.name() != series.name && is_it(&file.plain_name()))?;
            let rows = Rows::new(&file.text());
            let sheet = Sheet::find(&rows, "")?;
            let clock = Clock::find(&sheet);
            let record = |row: Row| {
                let stamp = || row.number(0).filter(|_| makers::is_epoch(&row));
                let time = Time::of(clock.as_ref().map_or_else(stamp, |clock| clock.seconds(&row))?)?;
                Some((time, (0..row.cells.len()).map(|at| row.number(at).unwrap_or(f64::NAN) as f32).collect()))
            };
            series.note(format!("Directions from {}.", file.name()));
            series.companions.push(file.name().to_owned());
            Some(sheet.body().filter_map(record).collect::<ByTime>())
        };
        let mut table = |is_it: &dyn Fn(&str) -> bool| read(is_it).unwrap_or_default();
        Self {
            a1: table(&|name| stem(name) == "a1"),
            b1: table(&|name| stem(name) == "b1"),
            waverider: table(&|name| name == own),
        }
    }

    fn give(&self, time: Time, bands: &mut [Band]) {
        let last = |table: &ByTime, count: usize| {
            let row = table.get(&time)?;
            Some(row.get(row.len().checked_sub(count)?..)?.iter().copied().map(f64::from).collect::<Vec<_>>())
        };
        if let (Some(a1), Some(b1)) = (last(&self.a1, bands.len()), last(&self.b1, bands.len())) {
            // A Spotter's moments are of the way that waves go, a1 to the east and b1 to the north.
            bands.iter_mut().enumerate().for_each(|(at, band)| *band = band.with_moments(-b1[at], -a1[at]));
        } else if let Some(angles) = last(&self.waverider, 2 * WAVERIDER_BANDS) {
            for (band, (direction, spread)) in bands.iter_mut().zip(angles.iter().zip(&angles[WAVERIDER_BANDS..])) {
                (band.direction, band.spread) = (Some(direction.to_degrees()), Some(spread.to_degrees()));
            }
        }
    }
}
