//! What the last frames cost.

use super::convert::typed;
use super::viewer::Viewer;
use crate::render::TileCounts;
use crate::terrain::ChunkCounts;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GpuStats {
    passes: Vec<PassTime>,
    gpu_bytes: f64,
    tiles: TileStats,
    triangles: u32,
    chunks: ChunkStats,
}

#[derive(Serialize, Tsify)]
pub struct PassTime {
    name: &'static str,
    ms: f64,
}

/// Of water, in the last finished frame.
#[derive(Serialize, Tsify)]
pub struct TileStats {
    drawn: u32,
    culled: u32,
    /// These found no room even at the least detail.
    dropped: u32,
    triangles: u32,
}

/// Of land: in the last frame, newly filled for it, and in the pool.
#[derive(Serialize, Tsify)]
pub struct ChunkStats {
    used: u32,
    filled: u32,
    capacity: u32,
}

#[wasm_bindgen]
impl Viewer {
    pub fn stats(&mut self) -> Ts<GpuStats> {
        let stats = self.engine.stats();
        let TileCounts { drawn, culled, dropped, triangles } = stats.tiles;
        let ChunkCounts { used, filled, capacity } = stats.chunks;
        typed(GpuStats {
            passes: stats.passes.iter().map(|&(name, ms)| PassTime { name, ms }).collect(),
            gpu_bytes: stats.gpu_bytes as f64,
            tiles: TileStats { drawn, culled, dropped, triangles },
            triangles,
            chunks: ChunkStats { used, filled, capacity },
        })
    }
}
