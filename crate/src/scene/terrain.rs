//! Land, and the zones in which it shapes the water.

use super::Graph;
use crate::parameter::{PLACE, Rule, range};

pub const MAX_GRID_SIDE: u32 = 8193;

variants! {
    /// Where the heights of the land come from.
    Terrain, tag: "type", keep_others: false {
        Grid(GridTerrain) = "grid",
        Heightmap(super::Heightmap) = "heightmap",
        Graph(GraphTerrain) = "graph",
    }
}

parameters! {
    /// Heights on a square grid. Beyond its edge the bed slopes down to the ocean's depth.
    GridTerrain {
        /// Ground point of the first sample.
        origin: [f64; 2] = [0.0; 2], PLACE;
        /// Distance between samples.
        cell: f64 = 1.0, range("m", 0.01, 10_000.0).slider(0.5, 20.0);
        /// Samples in a row.
        columns: u32 = 2, Rule { is_limit: true, ..range("", 0.0, MAX_GRID_SIDE as f64) };
        /// Row after row: x runs along a row, z from row to row. Empty is no land.
        heights: Vec<f64> = Vec::new(), range("m", -20_000.0, 20_000.0);
    }

    /// Heights that a node graph works out, as far as the eye can see.
    GraphTerrain {
        /// Its output is the `height` at a position.
        graph: Graph = Graph::level();
        /// Wraps the land round a sphere of this radius, centred that far below the origin. Unset, it is flat.
        planet_radius: Option<f64> = None, range("m", 1000.0, 1e7).slider(10_000.0, 6_371_000.0);
    }

    /// An area with a height field of its own, from which shore distance, breakers and the map of wet tiles are baked.
    Zone {
        /// Name by which a water body picks this zone.
        id: String = String::new();
        /// Extent, as `[x0, z0, x1, z1]`. Unset, it fits the terrain.
        area: Option<[f64; 4]> = None, PLACE;
        /// The ground is held to these heights for the waves' sake: for their fading, shore distance and breakers. The drawn land stays as it is.
        height_range: [f64; 2] = [-20_000.0, 20_000.0], range("m", -20_000.0, 20_000.0);
        /// Floor under the zone: nothing sinks below it.
        ground_minimum: f64 = -20_000.0, range("m", -20_000.0, 20_000.0).slider(-100.0, 0.0);
        /// Draws the zone's water inside its extent only, and not out to the horizon. Queries and floating things still find it outside.
        local_only: bool = false;
    }
}

impl GridTerrain {
    pub fn rows(&self) -> u32 {
        self.heights.len() as u32 / self.columns.max(1)
    }
}
