//! A spectrum typed into a spreadsheet, a row for each band.
//!
//! `rows` parts the cells, `layout` finds the table and tells its columns by their `titles`, and `bands` reads them.

mod bands;
mod layout;
mod rows;
mod titles;

use serde_json::json;

pub use layout::{Layout, Unit};

use crate::buoy::Record;
use crate::{Content, File, Import, Options, Refusal};
use layout::Sheet;

/// As many as a scene's `sea` takes.
const MAX_BANDS: usize = 4096;
/// Room for a title and notes, and for the excess to be seen and refused.
const MAX_ROWS: usize = MAX_BANDS + 200;

pub(crate) fn recognises(file: &File) -> bool {
    let (name, opening) = (file.plain_name(), file.opening());
    if name.ends_with(".csv") || name.ends_with(".tsv") {
        return !opening.trim().is_empty() && !opening.trim_start().starts_with('<') && !opening.starts_with("PK");
    }
    let is_plain = |sheet: &Sheet| name.ends_with(".txt") && sheet.body.len() > 1 && sheet.guess().is_some();
    Sheet::find(&rows::read(&opening, 100).0).is_some_and(|sheet| sheet.is_titled() || is_plain(&sheet))
}

pub(crate) fn import(files: &[&File], options: Options) -> Result<Import, Refusal> {
    let name = files[0].name();
    let refuse = |cause: &str| Refusal::unsupported(format!("{name} {cause}"));
    let remedy = "A spectrum has a row for each band, under the titles frequency (or period) and density.";
    let (rows, separator) = rows::read(&files[0].text(), MAX_ROWS);
    let sheet = Sheet::find(&rows).ok_or_else(|| refuse(&format!("has no rows of numbers. {remedy}")))?;
    let layout = options.layout.or_else(|| sheet.guess()).ok_or_else(|| {
        refuse(&format!("does not say what the columns from line {} on are. {remedy}", sheet.body[0].line))
    })?;

    let mut notes = vec![describe(&sheet, layout)];
    let sea = bands::read(&sheet, layout, separator, &mut notes).map_err(|fault| refuse(&fault))?;
    let record = Record::of(&sea);
    let (count, height, period) = (sea.frequencies.len(), record.significant_height(), record.peak_period());
    notes.insert(0, format!("{name} has {count} bands: Hs {height:.2} m, Tp {period:.1} s."));
    notes.extend(files[1..].iter().map(|other| format!("Ignored {}: one spectrum opens at a time.", other.name())));

    let titles: Vec<String> = (0..sheet.width()).map(|column| label(&sheet, column)).collect();
    let details = json!({ "layout": layout.to_json(), "titles": titles });
    Ok(Import { content: Content::Spectrum(sea), notes, details })
}

fn label(sheet: &Sheet, column: usize) -> String {
    let title = sheet.titles.get(column).filter(|title| !title.is_empty());
    title.map_or_else(|| format!("Column {}", column + 1), |title| format!("{title:.40}"))
}

fn describe(sheet: &Sheet, layout: Layout) -> String {
    let axis = ["frequency in Hz", "period in seconds", "frequency in rad/s"][layout.axis_unit as usize];
    let per = ["Hz", "second of period", "rad/s"][layout.density_per as usize];
    let (first, second) = (label(sheet, layout.axis), label(sheet, layout.density));
    let mut note = format!("Read \"{first}\" as {axis}, \"{second}\" as density per {per}");
    if let Some(column) = layout.direction {
        let sense = if sheet.title(column).is_toward() { "go toward" } else { "come from" };
        note += &format!(", \"{}\" as the bearing that waves {sense}", label(sheet, column));
    }
    if let Some(column) = layout.spread {
        note += &format!(", \"{}\" as their spread", label(sheet, column));
    }
    note + "."
}
