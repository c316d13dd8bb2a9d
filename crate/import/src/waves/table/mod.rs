//! Tables of waves in text.
//!
//! `rows` parts the cells and `sheet` finds the table. Its titles, or failing them its values, give its [`Kind`].

mod bands;
mod clock;
mod layout;
mod makers;
mod rows;
mod sheet;
mod states;
mod stations;
mod surface;
mod wide;

pub use layout::{Layout, Unit};

use super::json;
use super::parameters::Parameters;
use super::series::Series;
use crate::{File, unknown};
use rows::Rows;
use sheet::Sheet;

const REMEDY: &str = "A spectrum has the titles frequency (or period) and density; a series of sea states has time, \
                      Hs, Tp and direction; a record of the surface has time and elevation; soundings have x, y and z.";

enum Kind {
    /// A row for each spectrum.
    Wide(wide::Columns),
    /// A row for each band.
    Bands(Layout),
    /// A row for each sea state.
    States,
    /// A row for each height of the surface, which is in this column.
    Surface(usize),
}

impl Kind {
    fn titled(sheet: &Sheet) -> Option<Self> {
        let states = || Parameters::find(&sheet.titles, Default::default()).map(|_| Self::States);
        let bands = || Layout::titled(sheet).map(Self::Bands);
        let surface = || surface::column(sheet).map(Self::Surface);
        // A table of sea states may have a peak frequency and an energy too.
        let is_dated = clock::Clock::is_in(sheet);
        let rows = || if is_dated { states().or_else(bands) } else { bands().or_else(states) };
        wide::Columns::find(sheet).map(Self::Wide).or_else(rows).or_else(surface)
    }

    fn of(sheet: &Sheet) -> Option<Self> {
        Self::titled(sheet).or_else(|| Layout::evident(sheet).map(Self::Bands))
    }
}

/// What is meant as a table is taken even if it holds no waves, so that its refusal can say what is missing.
pub fn recognises(file: &File, has_layout: bool) -> bool {
    let (name, opening) = (file.plain_name(), file.opening());
    let start = opening.trim_start();
    // CDIP's service sends its tables inside a page.
    let is_markup = start.starts_with('<') && !start.to_ascii_lowercase().contains("<pre>") || json::is_json(file);
    if start.is_empty() || start.contains('\0') || is_markup || unknown::is_marked(file) {
        return false;
    }
    let is_meant = |sheet: &Sheet| has_layout || sheet.column(|title| title.opens_with("yy yyyy")) == Some(0);
    name.ends_with(".csv")
        || name.ends_with(".tsv")
        || Sheet::find(&Rows::new(&opening), &name).is_some_and(|sheet| is_meant(&sheet) || Kind::of(&sheet).is_some())
}

/// `others` may hold its directions.
pub fn read(file: &File, others: &[&File], series: &mut Series) -> Result<(), String> {
    let name = file.plain_name();
    wide::check_name(&name)?;
    read_rows(&Rows::new(&file.text()), &name, others, series)
}

/// Of cells parted by tabs.
pub fn read_text(text: &str, series: &mut Series) -> Result<(), String> {
    read_rows(&Rows::parted(text, b'\t'), "", &[], series)
}

/// Whether cells parted by tabs are of spectra. `None` if their titles are not of waves.
pub fn has_bands(text: &str) -> Option<bool> {
    let kind = Kind::titled(&Sheet::find(&Rows::parted(text, b'\t'), "")?)?;
    Some(matches!(kind, Kind::Wide(_) | Kind::Bands(_)))
}

fn read_rows(rows: &Rows, name: &str, others: &[&File], series: &mut Series) -> Result<(), String> {
    let sheet = Sheet::find(rows, name).ok_or_else(|| format!("has no rows of numbers. {REMEDY}"))?;
    match series.options.layout.map(Kind::Bands).or_else(|| Kind::of(&sheet)) {
        Some(Kind::Wide(columns)) => wide::read(&sheet, &columns, others, series),
        Some(Kind::Bands(layout)) => bands::read(&sheet, layout, series),
        Some(Kind::States) => states::read(sheet, series),
        Some(Kind::Surface(column)) => surface::read(&sheet, column, series),
        None if sheet.titles.is_empty() => {
            Err(format!("does not say what the columns from line {} on are. {REMEDY}", sheet.first.line))
        }
        None => {
            let titles: Vec<String> = sheet.titles.iter().take(8).map(|x| format!("\"{:.30}\"", x.text)).collect();
            let (titles, line) = (titles.join(", "), sheet.first.line);
            Err(format!("is a table of {titles} from line {line} on, with no waves that Spindrift knows. {REMEDY}"))
        }
    }
}
