//! Soundings: a row for each point, as in an XYZ file, a CSV table or GeoClaw's topotype 1.

mod cells;
mod evidence;
mod layout;

use crate::heightmap::Raster;
use crate::heightmap::place::Placement;
use crate::heightmap::scatter::{MAX_POINTS, Points};
use crate::words::counted;
use crate::{File, ImportError, mesh};
use layout::Layout;

/// What people write for a height that they do not have, in lower case.
const BLANKS: [&str; 12] = ["", "-", "--", "*", "?", "nan", "-nan", "na", "n/a", "null", "none", "nodata"];
/// The labels of rows that are no points.
const SUMMARIES: [&str; 5] = ["total", "totals", "sum", "mean", "average"];

pub fn recognises(file: &File) -> bool {
    let opening = file.opening();
    let opening = whole_lines(&opening);
    // Meshes, JSON and XML may have rows of three numbers too.
    !opening.trim_start().starts_with(['{', '[', '<'])
        && Layout::find(opening).is_some_and(|layout| evidence::are_soundings(file, opening, &layout))
        && !mesh::recognises(file)
}

/// An opening may stop in the middle of a number. A short one is the whole file.
fn whole_lines(opening: &str) -> &str {
    opening.rfind(['\n', '\r']).filter(|end| *end > 1 << 14).map_or(opening, |end| &opening[..end])
}

pub fn read(file: &File) -> Result<Raster, ImportError> {
    let (name, opening, text) = (file.name(), file.opening(), file.text());
    let layout = Layout::find(whole_lines(&opening))
        .ok_or_else(|| ImportError::unsupported(format!("{name} has no rows of x, y and z.")))?;
    let (mut points, mut row, mut left_out) = (Points::default(), Vec::new(), Vec::new());
    for (index, line) in cells::lines(&text).enumerate().skip(layout.skipped) {
        let numbers = layout.read(line, &mut row);
        let cell = |at: usize| row.get(layout.columns[at]).copied().unwrap_or_default();
        // A spreadsheet's errors start with a hash, as comments do.
        let is_blank =
            |at| cell(at).starts_with('#') || BLANKS.iter().any(|blank| cell(at).eq_ignore_ascii_case(blank));
        match numbers {
            _ if line.starts_with('#') && numbers[1].is_none() || line.starts_with("# ") => {}
            _ if row.first().is_some_and(|first| SUMMARIES.iter().any(|word| first.eq_ignore_ascii_case(word))) => {}
            [Some(east), Some(north), Some(height)] => points.push([east, north], height),
            [Some(east), Some(north), None] if is_blank(2) && row.len() > layout.columns[2] => {
                points.push([east, north], f64::NAN);
            }
            // Blank lines, rules, units and titles.
            [None, None, None] if !line.contains(char::is_numeric) => {}
            _ => match (0..3).find(|&at| numbers[at].is_none() && !is_blank(at)) {
                // A word stands for no number, but a slip of the keys has lost one.
                Some(at) if numbers.iter().flatten().count() == 2 && cell(at).contains(char::is_numeric) => {
                    let (line, cell) = (index + 1, cell(at));
                    return Err(ImportError::unsupported(format!(
                        "Line {line} of {name} has \"{cell:.24}\" where a sounding has a number. Correct it or delete it."
                    )));
                }
                _ => left_out.push(index as u32 + 1),
            },
        }
        if points.places.len() > MAX_POINTS {
            return Err(ImportError::limit(format!(
                "{name} has more than {MAX_POINTS} points. Thin them or grid them."
            )));
        }
    }

    let ([west, south], [width, length]) = points.extent();
    let is_latitude = |least: f64, span: f64| least >= -90.0 && least + span <= 90.0;
    let (placement, size) = points.placement();
    let is_latitude_first = layout.titles.is_none() && is_latitude(west, width) && !is_latitude(south, length) && {
        let swapped = Placement { corner: [south, west], ..placement };
        swapped.is_in_degrees([size[1], size[0]], &points.heights)
    };
    if is_latitude_first {
        points.places.iter_mut().for_each(|place| place.reverse());
    }
    let mut raster = points.into_raster(file, layout.crs())?;
    let [east, north, height] = layout.columns.map(|column| column + 1);
    let [east, north] = if is_latitude_first { [north, east] } else { [east, north] };
    raster
        .notes
        .insert(0, format!("Read column {east} as east, {north} as north and {height} as the height or depth."));
    if let Some(first) = left_out.first() {
        raster
            .notes
            .push(format!("Left out {} with no whole point, from line {first}.", counted(left_out.len(), "row")));
    }
    Ok(raster)
}
