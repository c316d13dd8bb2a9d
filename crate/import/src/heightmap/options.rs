//! What a user can say of a heightmap: the fields of the scene's terrain.

use serde_json::Value;

use crate::Reading;

/// How a file that does not say so stores a height.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Grey,
    Terrarium,
    TerrainRgb,
    Raw { is_signed: bool, is_big_endian: bool },
}

impl Encoding {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "grey" => Self::Grey,
            "terrarium" => Self::Terrarium,
            "terrain-rgb" => Self::TerrainRgb,
            raw @ ("uint16-le" | "uint16-be" | "int16-le" | "int16-be") => {
                Self::Raw { is_signed: raw.starts_with('i'), is_big_endian: raw.ends_with("be") }
            }
            _ => return None,
        })
    }
}

/// What is `None` comes from the file, or is guessed.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Options {
    pub encoding: Option<Encoding>,
    pub columns: Option<usize>,
    pub cell: Option<f64>,
    pub height_scale: Option<f64>,
    pub height_offset: Option<f64>,
    pub reading: Reading,
}

impl Options {
    /// It is the engine that refuses a wrong field, so here one counts as absent.
    pub fn of_terrain(terrain: &Value) -> Self {
        Self {
            encoding: terrain["encoding"].as_str().and_then(Encoding::named),
            columns: terrain["columns"].as_f64().map(|columns| columns as usize),
            cell: terrain["cell"].as_f64().filter(|cell| *cell > 0.0),
            height_scale: terrain["heightScale"].as_f64(),
            height_offset: terrain["heightOffset"].as_f64(),
            reading: Reading::of(terrain),
        }
    }
}
