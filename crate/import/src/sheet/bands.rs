//! A sheet's rows as the bands of a spectrum. A fault is the end of a sentence that starts with the file's name.

use std::f64::consts::TAU;

use super::layout::Sheet;
use super::rows::Row;
use super::{Layout, MAX_BANDS, Unit};
use crate::buoy::Sea;
use crate::words::counted;

/// The ranges of a scene's `frequencies` and `densities`.
const FREQUENCIES: std::ops::RangeInclusive<f64> = 0.001..=20.0;
const MAX_DENSITY: f64 = 1e5;
const MISSING: [&str; 9] = ["", "-", "na", "n/a", "#n/a", "nan", "null", "none", "mm"];

struct Band {
    line: usize,
    frequency: f64,
    density: f64,
    direction: Option<f64>,
    spread: Option<f64>,
}

pub fn read(sheet: &Sheet, layout: Layout, separator: u8, notes: &mut Vec<String>) -> Result<Sea, String> {
    let has_digits = |row: &Row| row.cell(layout.axis).contains(|letter: char| letter.is_ascii_digit());
    let last = sheet.body.iter().rposition(|row| has_digits(row) && (row.numbers() > 0 || row.cells.len() > 1));
    let (body, footer) = sheet.body.split_at(last.map_or(sheet.body.len(), |last| last + 1));
    if let Some(row) = footer.first() {
        notes.push(format!("Ignored the text under the table, from line {}.", row.line));
    }

    let columns = if sheet.titles.is_empty() { sheet.width() } else { sheet.titles.len() };
    let (mut bands, mut left_out) = (Vec::new(), Vec::new());
    for row in body.iter().filter(|row| !row.is_comment()) {
        let at_line = |fault| format!("cannot be read at line {}: {fault}.", row.line);
        if separator == b',' && (columns..row.cells.len()).any(|column| row.number(column).is_some()) {
            let cells = row.cells.len();
            return Err(at_line(format!(
                "it has {cells} cells for {columns} columns. With decimal commas, part the cells by semicolons"
            )));
        }
        match band(sheet, layout, row).map_err(at_line)? {
            Some(band) => bands.push(band),
            None => left_out.push(row.line),
        }
    }
    if let Some(first) = left_out.first() {
        let rows = counted(left_out.len(), "row");
        notes.push(format!("Left out {rows} with no density or a frequency of 0, from line {first}."));
    }

    bands.sort_by(|a, b| a.frequency.total_cmp(&b.frequency));
    if let Some(pair) = bands.windows(2).find(|pair| pair[0].frequency == pair[1].frequency) {
        let (first, second) = (pair[0].line, pair[1].line);
        return Err(format!("has one frequency on both line {first} and line {second}. Give each band one row."));
    }
    if !(2..=MAX_BANDS).contains(&bands.len()) {
        let count = if bands.len() < 2 { "too few" } else { "too many" };
        return Err(format!("has {count} rows: a spectrum has 2 to {MAX_BANDS} bands."));
    }
    if bands.iter().all(|band| band.density == 0.0) {
        return Err("has no waves: every density is 0.".into());
    }
    Ok(Sea {
        frequencies: bands.iter().map(|band| band.frequency).collect(),
        densities: bands.iter().map(|band| band.density).collect(),
        directions: filled(&bands, |band| band.direction),
        spreads: filled(&bands, |band| band.spread),
    })
}

/// `None` for a row that holds no waves.
fn band(sheet: &Sheet, layout: Layout, row: &Row) -> Result<Option<Band>, String> {
    let value = |column: usize, name: &str| match (row.number(column), row.cell(column)) {
        (None, cell) if !MISSING.contains(&cell.to_lowercase().as_str()) => {
            Err(format!("the {name} \"{cell:.20}\" is not a number"))
        }
        (number, _) => Ok(number),
    };
    let name = if layout.axis_unit == Unit::Seconds { "period" } else { "frequency" };
    let place = value(layout.axis, name)?.ok_or_else(|| format!("it has no {name}"))?;
    let Some(given) = value(layout.density, "density")?.filter(|_| place != 0.0) else { return Ok(None) };
    let frequency = match layout.axis_unit {
        Unit::Hertz => place,
        Unit::Seconds => place.recip(),
        Unit::Radians => place / TAU,
    };
    if !FREQUENCIES.contains(&frequency) {
        return Err(format!("{place} {} is not within 0.001 to 20 Hz", layout.axis_unit.name()));
    }
    // A band holds the same variance on any axis: S(f) df = S(T) dT = S(ω) dω.
    let per_hertz = match layout.density_per {
        Unit::Hertz => 1.0,
        Unit::Seconds => frequency.powi(-2),
        Unit::Radians => TAU,
    };
    let density = given * per_hertz * sheet.title(layout.density).area();
    if !(0.0..=MAX_DENSITY).contains(&density) {
        return Err(format!("the density {given} is not within 0 to {MAX_DENSITY} m²/Hz"));
    }

    let angle = |column: Option<usize>, name: &str, least: f64, most: f64| {
        let Some(column) = column else { return Ok(None) };
        match value(column, name)?.filter(|&angle| angle != 999.0).map(|angle| angle * sheet.title(column).degrees()) {
            Some(angle) if angle < least || angle > most => {
                Err(format!("the {name} {angle} is not within {least} to {most} degrees"))
            }
            angle => Ok(angle),
        }
    };
    let turn = if layout.direction.is_some_and(|column| sheet.title(column).is_toward()) { 180.0 } else { 0.0 };
    let direction = angle(layout.direction, "direction", -360.0, 360.0)?;
    Ok(Some(Band {
        line: row.line,
        frequency: short(frequency),
        density: short(density),
        direction: direction.map(|bearing| short((bearing + turn).rem_euclid(360.0))),
        spread: angle(layout.spread, "spread", 0.0, 180.0)?.map(short),
    }))
}

/// Six digits. More would only lengthen links.
fn short(number: f64) -> f64 {
    format!("{number:.5e}").parse().unwrap_or(number)
}

/// A band with no angle takes the nearest one's, as in a buoy's file.
fn filled(bands: &[Band], angle: fn(&Band) -> Option<f64>) -> Option<Vec<f64>> {
    let nearest = |to: &Band| {
        let apart = |band: &&Band| (band.frequency - to.frequency).abs();
        angle(bands.iter().filter(|band| angle(band).is_some()).min_by(|a, b| apart(a).total_cmp(&apart(b)))?)
    };
    bands.iter().map(|band| angle(band).or_else(|| nearest(band))).collect()
}
