//! A table with a row for each band. It may hold many spectra, each under its own titles or beside its own time.

use std::f64::consts::TAU;

use serde_json::json;

use super::clock::Clock;
use super::rows::{OPENING_ROWS, Row};
use super::sheet::Sheet;
use super::states::compass;
use super::{Layout, Unit, makers};
use crate::waves::series::{Series, Tally};
use crate::waves::spectrum::{Band, FREQUENCIES, MAX_BANDS, MAX_DENSITY};
use crate::waves::titles::{Convention, Title};
use crate::waves::{Spectrum, Time, Waves};
use crate::words::counted;

pub fn read(sheet: &Sheet, layout: Layout, series: &mut Series) -> Result<(), String> {
    let title = |column: Option<usize>| column.and_then(|at| sheet.titles.get(at));
    let reader = Reader {
        layout,
        area: title(Some(layout.density)).map_or(1.0, Title::area),
        convention: layout.direction.map(|column| sheet.convention(column)).unwrap_or_default(),
        spread_unit: title(layout.spread).map_or(1.0, Title::degrees),
    };
    let labels: Vec<String> = (0..sheet.width()).map(|column| label(sheet, column)).collect();
    series.details = json!({ "layout": layout.to_json(), "titles": labels });
    series.note(reader.describe(sheet));
    if makers::station(&sheet.remarks).is_some_and(|station| !series.is_at(&station)) {
        return Ok(());
    }

    let clock = Clock::find(sheet).filter(|clock| clock.is_dated);
    let mut time = makers::time(&sheet.remarks);
    let (mut bands, mut left_out, mut remarks) = (Vec::new(), Tally::default(), Vec::<Row>::new());
    let mut is_under_titles = false;
    for row in sheet.body() {
        let has_digits = row.cell(layout.axis).contains(|letter: char| letter.is_ascii_digit());
        if row.cells == sheet.header {
            // Titles come again on each page of a report, and only a new time makes a new spectrum.
            if let Some(next) = makers::time(&remarks) {
                add(time.replace(next), &mut bands, series)?;
            }
            remarks.clear();
            is_under_titles = true;
        } else if !has_digits || row.numbers() == 0 && row.cells.len() == 1 || row.is_comment() {
            if remarks.len() < OPENING_ROWS && !is_under_titles {
                remarks.push(row);
            }
        } else {
            let at_line = |row: &Row, fault| format!("cannot be read at line {}: {fault}.", row.line);
            for stray in remarks.drain(..).filter(|row| !row.is_comment()) {
                reader.band(&stray).map_err(|fault| at_line(&stray, fault))?;
            }
            is_under_titles = false;
            sheet.check_width(&row)?;
            if let Some(own) = clock.as_ref().and_then(|clock| Time::of(clock.seconds(&row)?))
                && time != Some(own)
            {
                add(time.replace(own), &mut bands, series)?;
            }
            match reader.band(&row).map_err(|fault| at_line(&row, fault))? {
                Some(_) if bands.len() == MAX_BANDS => return Err(wrong_count("too many")),
                Some(band) => bands.push((row.line, band)),
                None => left_out.add(|| row.line.to_string()),
            }
        }
    }
    if series.count() == 0 && bands.len() < 2 {
        return Err(wrong_count("too few"));
    }
    if series.count() == 0 && bands.iter().all(|(_, band)| band.density == 0.0) {
        return Err("has no waves: every density is 0.".into());
    }
    if let Some(row) = remarks.iter().find(|row| !row.is_comment()) {
        series.note(format!("Ignored the text under the table, from line {}.", row.line));
    }
    if left_out.count > 0 {
        let (rows, first) = (counted(left_out.count, "row"), left_out.first);
        series.note(format!("Left out {rows} with no density or a frequency of 0, from line {first}."));
    }
    add(time, &mut bands, series)
}

fn wrong_count(count: &str) -> String {
    format!("has {count} rows: a spectrum has 2 to {MAX_BANDS} bands.")
}

/// Takes the bands, each with its line.
fn add(time: Option<Time>, bands: &mut Vec<(usize, Band)>, series: &mut Series) -> Result<(), String> {
    bands.sort_by(|a, b| a.1.frequency.total_cmp(&b.1.frequency));
    if let Some(pair) = bands.windows(2).find(|pair| pair[0].1.frequency == pair[1].1.frequency) {
        let (first, second) = (pair[0].0, pair[1].0);
        return Err(format!("has one frequency on both line {first} and line {second}. Give each band one row."));
    }
    if !bands.is_empty() {
        series.add(time, Spectrum::of(bands.drain(..).map(|(_, band)| band)).map(Waves::Spectrum));
    }
    Ok(())
}

fn label(sheet: &Sheet, column: usize) -> String {
    let title = sheet.titles.get(column).filter(|title| !title.text.is_empty());
    title.map_or_else(|| format!("Column {}", column + 1), |title| format!("{:.40}", title.text))
}

struct Reader {
    layout: Layout,
    /// The m² in the density's unit.
    area: f64,
    convention: Convention,
    /// The degrees in the spread's unit.
    spread_unit: f64,
}

impl Reader {
    /// `None` for a row that holds no waves.
    fn band(&self, row: &Row) -> Result<Option<Band>, String> {
        let layout = self.layout;
        let name = if layout.axis_unit == Unit::Seconds { "period" } else { "frequency" };
        let place = row.value(layout.axis, name)?.ok_or_else(|| format!("it has no {name}"))?;
        let given = row.value(layout.density, "density")?.filter(|given| ![-999.0, -9999.0, -99.0].contains(given));
        let Some(given) = given.filter(|_| place != 0.0) else { return Ok(None) };
        let frequency = layout.axis_unit.hertz(place);
        if !FREQUENCIES.contains(&frequency) {
            return Err(format!("{place} {} is not within 0.001 to 20 Hz", layout.axis_unit.name()));
        }
        // A band holds the same variance on any axis: S(f) df = S(T) dT = S(ω) dω.
        let per_hertz = match layout.density_per {
            Unit::Hertz => 1.0,
            Unit::Seconds => frequency.powi(-2),
            Unit::Radians => TAU,
        };
        let density = given * per_hertz * self.area;
        if !(0.0..=MAX_DENSITY).contains(&density) {
            return Err(format!("the density {given} is not within 0 to {MAX_DENSITY} m²/Hz"));
        }

        let angle = |column: Option<usize>, name: &str, least: f64, most: f64| {
            let Some(column) = column else { return Ok(None) };
            let value = compass(row.cell(column)).map_or_else(|| row.value(column, name), |point| Ok(Some(point)))?;
            match value.filter(|angle| ![999.0, 9999.0].contains(&angle.abs())) {
                Some(angle) if angle < least || angle > most => {
                    Err(format!("the {name} {angle} is not within {least} to {most} degrees"))
                }
                angle => Ok(angle),
            }
        };
        let direction = angle(layout.direction, "direction", -360.0, 360.0)?.map(|x| self.convention.bearing(x));
        let spread = angle(layout.spread, "spread", 0.0, 180.0)?.map(|spread| spread * self.spread_unit);
        Ok(Some(Band { frequency, density, direction, spread }))
    }

    fn describe(&self, sheet: &Sheet) -> String {
        let layout = self.layout;
        let axis = ["frequency in Hz", "period in seconds", "frequency in rad/s"][layout.axis_unit as usize];
        let per = ["Hz", "second of period", "rad/s"][layout.density_per as usize];
        let (first, second) = (label(sheet, layout.axis), label(sheet, layout.density));
        let mut note = format!("Read \"{first}\" as {axis}, \"{second}\" as density per {per}");
        if let Some(column) = layout.direction {
            note += &format!(", \"{}\" as {}", label(sheet, column), self.convention.describe());
        }
        if let Some(column) = layout.spread {
            note += &format!(", \"{}\" as their spread", label(sheet, column));
        }
        note + "."
    }
}
