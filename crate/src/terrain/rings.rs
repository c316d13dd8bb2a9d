//! Where a graph is sampled: square grids about one middle, each twice as wide as the one before.

use super::lattice::Lattice;
use crate::constants::CELL;
use crate::scene::Scene;
use glam::{DVec2, UVec2};

/// The zone of a scene that names none, as `[x0, z0, x1, z1]`.
const DEFAULT_AREA: [f64; 4] = [-320.0, -320.0, 320.0, 320.0];
const WANTED_CELL: f64 = 2.0;
const LEAST_CELLS: f64 = 200.0;
const MAX_CELLS_IN_A_ZONE: f64 = 512.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Rings {
    pub middle: DVec2,
    /// Of the innermost.
    pub side: f64,
    /// Along each.
    pub samples: u32,
    pub count: u32,
}

impl Rings {
    /// Those that water and bodies read, the innermost of which covers every zone.
    pub fn about_zones(scene: &Scene) -> Self {
        let areas = scene.zones.iter().map(|zone| zone.area.unwrap_or(DEFAULT_AREA));
        let [x0, z0, x1, z1] = areas
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
            .unwrap_or(DEFAULT_AREA);
        let (side, most) = ((x1 - x0).max(z1 - z0), MAX_CELLS_IN_A_ZONE * scene.zones.len().clamp(1, 2) as f64);
        let cells = (side / WANTED_CELL).ceil().max(LEAST_CELLS).min(most);
        Self { middle: DVec2::new(x0, z0) + side / 2.0, side, samples: cells as u32 + 1, count: 7 }
    }

    /// Corner, side and texels of the field of a zone that names no area.
    pub fn default_zone(&self) -> (DVec2, f64, u32) {
        let [x0, z0, x1, _] = DEFAULT_AREA;
        (DVec2::new(x0, z0), x1 - x0, self.samples.min(MAX_CELLS_IN_A_ZONE as u32 + 1))
    }

    /// Small ones for a camera that has left these behind.
    pub fn about_eye(&self, eye: DVec2) -> Option<Self> {
        let stride = f64::from(CELL);
        let is_away = (eye - self.middle).abs().max_element() > self.side / 2.0;
        is_away.then(|| Self { middle: (eye / stride).round() * stride, side: 2.0 * stride, samples: 49, count: 9 })
    }

    /// A ring's first sample and its cell.
    pub fn ring(&self, index: u32) -> (DVec2, f64) {
        let side = self.side * f64::from(1 << index);
        (self.middle - side / 2.0, side / f64::from(self.samples - 1))
    }

    /// In a texture, they lie one under another.
    pub fn lattices(&self) -> Vec<Lattice> {
        let lattice = |index: u32| {
            let (corner, cell) = self.ring(index);
            Lattice::flat(corner, cell, UVec2::Y * index * self.samples)
        };
        (0..self.count).map(lattice).collect()
    }
}
