//! A heightmap, ready to be land.

/// Heights in metres on a grid of square cells that fits any device. Rows run from north to south, and none is a void.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heights {
    /// At least 2, as are the rows.
    pub columns: u32,
    /// Metres between samples.
    pub cell: f64,
    /// Metres between the columns of the file, which differs from `cell` once it has been resampled.
    pub file_cell: f64,
    pub values: Vec<f32>,
}

impl Heights {
    pub fn rows(&self) -> u32 {
        self.values.len() as u32 / self.columns.max(1)
    }

    /// Metres between samples, if the file's columns are to lie `file_cell` apart.
    pub fn cell_for(&self, file_cell: Option<f64>) -> f64 {
        file_cell.map_or(self.cell, |wanted| wanted * (self.cell / self.file_cell))
    }
}
