//! A heightmap as its file holds it, in metres.

use super::voids;
use crate::{File, ImportError, Reading};

pub const MAX_SIDE: usize = 8193;

/// A file of levels says nothing of size, so it becomes a hill this high on about this much ground, in metres.
const FULL_LEVEL_HEIGHT: f64 = 100.0;
const GUESSED_SIDE: f64 = 1024.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Raster {
    pub columns: usize,
    /// Row after row from the north, with NaN for no-data.
    pub values: Vec<f32>,
    /// Metres from column to column, and from row to row.
    pub cell: [f64; 2],
    /// Metres in the unit that its heights were taken to be in. Levels have none.
    pub height_unit: Option<f64>,
    /// Whether the file tells heights from depths.
    pub is_sense_known: bool,
    /// How the heights, and the cell, were arrived at, where that took a guess or a conversion.
    pub height_notes: Vec<String>,
    pub cell_note: Option<String>,
    /// What else the reader has to say.
    pub notes: Vec<String>,
}

/// Comes before any memory is taken for the samples.
pub fn check_sides(file: &File, columns: u64, rows: u64) -> Result<(), ImportError> {
    let size = format!("{} is {columns} by {rows} samples", file.name());
    if columns.max(rows) > MAX_SIDE as u64 {
        return Err(ImportError::limit(format!(
            "{size}; the limit is {MAX_SIDE} by {MAX_SIDE}. Crop it or reduce it."
        )));
    }
    if columns.min(rows) < 2 {
        return Err(ImportError::unsupported(format!("{size}; a heightmap needs at least 2 by 2.")));
    }
    Ok(())
}

impl Raster {
    /// With a guessed cell, until it is given one.
    pub(super) fn new(columns: usize, values: Vec<f32>) -> Self {
        let cell = GUESSED_SIDE / (columns.max(values.len() / columns) - 1).next_power_of_two() as f64;
        let cell_note = Some("The file gives no cell size, so that is a guess: set cell to change it.".into());
        let (height_notes, notes) = (Vec::new(), Vec::new());
        Self {
            columns,
            values,
            cell: [cell; 2],
            height_unit: None,
            is_sense_known: true,
            height_notes,
            cell_note,
            notes,
        }
    }

    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    /// Passes over a size that no map has, which leaves the guess.
    pub(super) fn set_cell(&mut self, cell: [f64; 2], note: Option<String>) {
        if cell.iter().all(|side| (1e-4..=1e7).contains(side)) {
            (self.cell, self.cell_note) = (cell, note);
        }
    }

    pub(super) fn mark_voids(&mut self, declared: Option<f64>, reading: Reading) {
        voids::mark(&mut self.values, self.columns, declared.map(|value| value as f32), reading);
    }

    pub(super) fn rescale(&mut self, scale: f64, offset: f64) {
        for value in &mut self.values {
            let scaled = f64::from(*value) * scale + offset;
            *value = if scaled.abs() <= 1e9 { scaled as f32 } else { f32::NAN };
        }
    }

    /// For values with no unit, which run from 0 to `full`.
    pub(super) fn take_as_levels(&mut self, full: f64, what: &str) {
        self.rescale(FULL_LEVEL_HEIGHT / full, 0.0);
        self.height_notes.push(format!(
            "Read as {what}, which have no unit: 0 to {full} became 0 to {FULL_LEVEL_HEIGHT} m. \
             Set heightScale to change that."
        ));
    }

    /// Puts right a file that runs from the east, or from the south.
    pub(super) fn flip(&mut self, east_to_west: bool, south_to_north: bool) {
        if south_to_north {
            self.values.reverse();
        }
        if east_to_west != south_to_north {
            self.values.chunks_mut(self.columns).for_each(<[f32]>::reverse);
        }
    }
}
