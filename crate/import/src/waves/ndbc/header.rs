//! The line that names a buoy file's columns, and so gives its layout.

use std::rc::Rc;

use super::Quantity;
use crate::waves::cells::{lines, number};

/// A title or a note may come first.
const MAX_LINES_BEFORE_HEADER: usize = 50;
/// NDBC uses 38 to 64 bands. The cap keeps a runaway line from taking memory.
pub const MAX_BANDS: usize = 512;

#[derive(Debug, Clone)]
pub enum Layout {
    /// Each value is followed by its frequency in brackets. `skipped` columns come before the first pair.
    Realtime { quantity: Quantity, skipped: usize },
    /// The header lists the frequencies, and only the file's name tells the quantity.
    Historical { frequencies: Rc<[f64]> },
    /// Some other table, such as the weather.
    Other,
}

#[derive(Debug, Clone)]
pub struct Header {
    pub layout: Layout,
    /// 4, or 5 with minutes.
    pub time_columns: usize,
    /// Whether commas part the cells, as after a trip through a spreadsheet. Otherwise they are decimal commas.
    comma_separated: bool,
}

impl Header {
    pub fn find(text: &str) -> Option<Self> {
        lines(text).take(MAX_LINES_BEFORE_HEADER).find_map(Self::read)
    }

    pub fn read(line: &str) -> Option<Self> {
        let line = line.trim_start_matches(['#', '"', ' ', '\t', ',', ';', '\u{feff}']);
        if !line.starts_with(['Y', 'y']) {
            return None;
        }
        let line = line.to_ascii_lowercase();
        let comma_separated = line.trim_start_matches(['y', '"', ' ']).starts_with(',');
        let cells = split(&line, comma_separated);
        let ["yy" | "yyyy", "mm", "dd", "hh", rest @ ..] = &cells[..] else { return None };
        let columns = rest.strip_prefix(&["mm"]).unwrap_or(rest);
        Some(Self { layout: layout(columns), time_columns: cells.len() - columns.len(), comma_separated })
    }

    pub fn cells<'a>(&self, line: &'a str) -> Vec<&'a str> {
        split(line, self.comma_separated)
    }
}

fn layout(columns: &[&str]) -> Layout {
    let has = |name: &str| columns.contains(&name);
    let realtime = |quantity| Layout::Realtime { quantity, skipped: usize::from(has("sep_freq")) };
    if has("spec_1") {
        realtime(Quantity::Density)
    } else if has("alpha1_1") {
        realtime(Quantity::Direction)
    } else if has("r1_1") {
        realtime(Quantity::Concentration)
    } else if has("alpha2_1") || has("r2_1") {
        realtime(Quantity::SecondMoment)
    } else {
        let frequencies = columns.iter().map(|cell| number(cell)).collect::<Option<_>>();
        frequencies.map_or(Layout::Other, |frequencies| Layout::Historical { frequencies })
    }
}

fn split(line: &str, comma_separated: bool) -> Vec<&str> {
    let separator = |c: char| c.is_whitespace() || matches!(c, ';' | '|' | '"' | '<') || (comma_separated && c == ',');
    // Room for the time and a few more pairs than are allowed, so that the excess is seen and refused.
    line.trim_end_matches(',').split(separator).filter(|cell| !cell.is_empty()).take(2 * MAX_BANDS + 16).collect()
}
