//! Terrain from a file: its settings, and the heights that an importer has read for them.

use super::root::VERSIONS;
use super::terrain::MAX_GRID_SIDE;
use crate::parameter::{Field, MAX_DISTANCE, Node, OceanError, Path, Put, Reflect, Rule, range};
use spindrift_model::Heights;
use std::sync::Arc;

const MAX_HEIGHT: f64 = 20_000.0;

parameters! {
    /// Heights from a file, centred on the origin with north toward -Z. Beyond its edge the bed slopes down to the ocean's depth.
    HeightmapTerrain {
        /// Its name in the scene's assets: a GeoTIFF, a NetCDF or text grid, soundings, a PNG or a raw 16-bit file.
        asset: String = String::new();
        /// Distance between the file's columns; its rows keep in proportion. Unset, it is the file's own, or a guess.
        cell: Option<f64> = None, range("m", 0.01, 10_000.0).slider(0.5, 100.0);
        /// Multiplies the heights; -1 makes depths a bed. At 1, a file with no unit runs from 0 m at black to 100 m at white.
        height_scale: f64 = 1.0, range("", -1000.0, 1000.0).slider(-4.0, 4.0);
        /// Added to the heights, once they are scaled.
        height_offset: f64 = 0.0, range("m", -MAX_HEIGHT, MAX_HEIGHT).slider(-100.0, 100.0);
        /// How a PNG or a raw file stores a height. Unset, it is guessed.
        encoding: Option<HeightEncoding> = None;
        /// Samples in a row of a raw file. Unset, its name gives them, or it is square.
        columns: Option<u32> = None, Rule { is_limit: true, ..range("", 2.0, MAX_GRID_SIDE as f64) };
        /// The version of the format whose rules read the file, so that stored land keeps its size. Unset: the scene's.
        reading: Option<u32> = None, VERSIONS;
    }
}

choices! {
    /// How a file stores a height.
    HeightEncoding {
        Grey = "grey", Terrarium = "terrarium", TerrainRgb = "terrain-rgb",
        UnsignedLittle = "uint16-le", UnsignedBig = "uint16-be", SignedLittle = "int16-le", SignedBig = "int16-be",
    }
}

/// The heights are part of the checked scene, so that a change of file is a change of terrain like any other.
#[derive(Clone, Debug, Default)]
pub struct Heightmap {
    pub settings: HeightmapTerrain,
    /// `None` until they have been supplied.
    pub heights: Option<Arc<Heights>>,
}

impl Heightmap {
    pub(super) const FIELDS: &[&str] = HeightmapTerrain::FIELDS;

    /// Samples in a row, the distance between them, and their heights in the world.
    pub fn placed(&self) -> Option<(u32, f64, Vec<f32>)> {
        let (heights, HeightmapTerrain { cell, height_scale, height_offset, .. }) =
            (self.heights.as_ref()?, &self.settings);
        let place =
            |&height: &f32| (f64::from(height) * height_scale + height_offset).clamp(-MAX_HEIGHT, MAX_HEIGHT) as f32;
        Some((heights.columns, heights.cell_for(*cell), heights.values.iter().map(place).collect()))
    }

    /// Whether the importer would read one file alike for both.
    pub(super) fn reads_like(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|Self { settings, .. }| (settings.encoding, settings.columns, settings.reading));
        ours == theirs
    }

    pub(super) fn adopt(&mut self, heights: Arc<Heights>) -> Result<(), OceanError> {
        let side = heights.cell_for(self.settings.cell) * f64::from(heights.columns.max(heights.rows()) - 1);
        if side > 2.0 * MAX_DISTANCE {
            let cause = "takes the heightmap more than 10,000 km from the origin; crop the file, or set a smaller cell";
            return Err(Path::Root.key("terrain").key("cell").over_limit(cause));
        }
        self.heights = Some(heights);
        Ok(())
    }
}

impl PartialEq for Heightmap {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings
            && self.heights.as_ref().map(Arc::as_ptr) == other.heights.as_ref().map(Arc::as_ptr)
    }
}

impl Field for Heightmap {
    fn read(value: &serde_json::Value, rule: &Rule, path: &Path) -> Result<Self, OceanError> {
        Ok(Self { settings: Field::read(value, rule, path)?, heights: None })
    }

    fn put(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put {
        self.settings.put(keys, rule, value)
    }
}

impl Reflect for Heightmap {
    fn node(&self) -> Node<'_> {
        self.settings.node()
    }
}

#[cfg(feature = "schema")]
impl crate::parameter::describe::Describe for Heightmap {
    fn describe(rule: &Rule, defs: &mut crate::parameter::describe::Defs) -> serde_json::Value {
        HeightmapTerrain::describe(rule, defs)
    }
}
