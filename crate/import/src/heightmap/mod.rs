//! Heightmaps: PNG, map tiles, raw 16-bit, ESRI and GeoClaw grids, GeoTIFF, NetCDF and soundings.
//!
//! `read` turns any of them into a [`Raster`] in metres. Its voids are filled, and it is resampled to [`Heights`].

mod crs;
mod earth;
mod fill;
mod options;
mod place;
mod raster;
mod read;
mod resample;
mod scatter;
mod survey;
mod title;
mod upright;
mod voids;

use serde_json::json;
use spindrift_model::Heights;

pub use options::{Encoding, Options};
pub use raster::{MAX_SIDE, Raster};
pub use read::read;
pub(crate) use read::recognises;

use crate::words::{counted, rounded};
use crate::{Content, File, Import, ImportError, progress};
use survey::Survey;

/// The engine cuts off what lies farther from zero, in metres.
const MAX_HEIGHT: f64 = 20_000.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Heightmap {
    /// As the file gives them. The engine applies the options' cell, scale and offset.
    pub heights: Heights,
    /// The least and the greatest corner of the land, with the options applied.
    pub bounds: [[f64; 3]; 2],
    /// A level of water that suits the land, likewise.
    pub water_level: f64,
    /// Metres in the unit that the file's heights were taken to be in. Levels of grey have none.
    pub height_unit: Option<f64>,
}

pub fn build(file: &File, options: Options) -> Result<(Heightmap, Vec<String>), ImportError> {
    let mut raster = read(file, options)?;
    progress::report(0.4);
    let no_heights = || ImportError::unsupported(format!("{} has no heights: every cell is no-data.", file.name()));
    let mut survey = Survey::of(&raster.values).ok_or_else(no_heights)?;
    let (columns, rows) = (raster.columns, raster.rows());
    fill::fill_voids(&mut raster.values, columns);
    progress::report(0.7);
    let may_be_depths = !raster.is_sense_known
        && survey.lowest >= 0.0
        && (title::names_depths(file.name()) || survey::is_domed(&raster.values, columns));
    let heights = resample::to_square_cells(raster.values, columns, raster.cell);

    let stretch = heights.cell_for(options.cell) / heights.cell;
    let cell = raster.cell.map(|metres| metres * stretch);
    let (width, length) = (cell[0] * (columns - 1) as f64, cell[1] * (rows - 1) as f64);
    let scale = options.height_scale.unwrap_or(1.0);
    if scale < 0.0 {
        survey.flip();
    }
    let placed = |height: f64| height * scale.abs() + options.height_offset.unwrap_or(0.0);
    let (lowest, highest) = (placed(survey.lowest), placed(survey.highest));
    let (water_level, reason) = survey.water_level();
    let steps_per_metre = if highest - lowest > 200.0 { 1.0 } else { 10.0 };
    // Adding zero turns -0 into 0.
    let water_level =
        (placed(water_level).clamp(-MAX_HEIGHT, MAX_HEIGHT) * steps_per_metre).round() / steps_per_metre + 0.0;

    let [width_text, length_text, across, down] = [width, length, cell[0], cell[1]].map(distance);
    let mut notes = vec![format!(
        "It has {columns} by {rows} samples, {across} by {down} apart, and covers {width_text} by {length_text}. \
         Its heights run from {lowest:.1} to {highest:.1} m."
    )];
    notes.append(&mut raster.notes);
    // What the reader did holds whatever the scale, which multiplies the result.
    let is_advice = |note: &String| options.height_scale.is_some() && note.contains("heightScale");
    notes.extend(raster.height_notes.into_iter().filter(|note| !is_advice(note)));
    if may_be_depths && options.height_scale.is_none() {
        notes.push("Its values are all positive, and may be depths. If so, flip them with a heightScale of -1.".into());
    }
    notes.extend(raster.cell_note.filter(|_| options.cell.is_none()));
    if survey.voids > 0 {
        notes.push(format!("Filled {} from the heights around.", counted(survey.voids, "no-data cell")));
    }
    if (heights.columns as usize, heights.rows() as usize) != (columns, rows) {
        let (columns, rows, cell) = (heights.columns, heights.rows(), distance(heights.cell * stretch));
        notes.push(format!("Resampled to {columns} by {rows} on square cells of {cell}."));
    }
    if lowest.abs().max(highest.abs()) > MAX_HEIGHT {
        notes.push("Heights beyond 20 km are cut off. If they are not in metres, set heightScale.".into());
    }
    notes.push(format!("Suggested water level: {water_level} m, {reason}."));
    let bounds = [[-width / 2.0, lowest, -length / 2.0], [width / 2.0, highest, length / 2.0]];
    Ok((Heightmap { heights, bounds, water_level, height_unit: raster.height_unit }, notes))
}

pub(crate) fn import(files: &[File], main: usize, options: Options) -> Result<Import, ImportError> {
    let (heightmap, mut notes) = build(&files[main], options)?;
    for (_, file) in files.iter().enumerate().filter(|(index, _)| *index != main) {
        notes.push(format!("Ignored {}: a heightmap is one file.", file.name()));
    }
    let cell = options.cell.unwrap_or(heightmap.heights.file_cell);
    let details = json!({ "cell": cell, "heightUnit": heightmap.height_unit });
    Ok(Import { content: Content::Heightmap { heightmap, file: main }, notes, details })
}

fn distance(metres: f64) -> String {
    if metres < 10_000.0 { format!("{} m", rounded(metres)) } else { format!("{} km", rounded(metres / 1000.0)) }
}
