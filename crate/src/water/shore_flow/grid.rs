//! The cells over which a part of the shore's flow is worked out.

use super::record::FlowGrid;
use crate::constants::FIELD_TEXELS;
use crate::gpu::Place;
use crate::terrain::Land;
use crate::water::area::{Area, longest_side};
use crate::water::{WaterBody, Waters};
use glam::{DVec2, UVec2};

/// Fewer would all lie in the border over which a grid fades out.
const LEAST_CELLS: f64 = 16.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    pub corner: DVec2,
    pub cell: DVec2,
    pub cells: UVec2,
}

impl Grid {
    /// Its cells are `cell` wide, or along an axis as much wider as they must be to fit a layer.
    pub fn over([low, high]: Area, cell: f64) -> Self {
        Self::of_any_size([low, high], ((high - low) / f64::from(FIELD_TEXELS)).max(DVec2::splat(cell)))
    }

    pub fn of_any_size([low, high]: Area, cell: DVec2) -> Self {
        let cells = ((high - low) / cell - 1e-6).ceil().max(DVec2::splat(LEAST_CELLS));
        Self { corner: 0.5 * (low + high - cells * cell), cell, cells: cells.as_uvec2() }
    }

    pub fn of_squares(area: Area, cell: f64) -> Self {
        Self::over(area, cell.max(longest_side(area) / f64::from(FIELD_TEXELS)))
    }

    /// Grown about its middle to fill its last workgroups, so that a rounding error seldom changes its cells.
    pub fn in_whole_groups(self) -> Self {
        let cells = self.cells.map(|count| count.next_multiple_of(8));
        Self { corner: self.corner - 0.5 * (cells - self.cells).as_dvec2() * self.cell, cells, ..self }
    }

    pub fn count(&self) -> usize {
        self.cells.element_product() as usize
    }

    pub fn middle_of(&self, index: usize) -> DVec2 {
        let cell = UVec2::new(index as u32 % self.cells.x, index as u32 / self.cells.x);
        self.corner + (cell.as_dvec2() + 0.5) * self.cell
    }

    pub fn area(&self) -> Area {
        [self.corner, self.corner + self.cells.as_dvec2() * self.cell]
    }

    pub fn threads(&self) -> [u32; 3] {
        [self.cells.x, self.cells.y, 1]
    }

    pub fn record(&self) -> FlowGrid {
        FlowGrid { corner: Place::of(self.corner), cell: self.cell.as_vec2(), cells: self.cells }
    }
}

impl Waters {
    pub(super) fn zone_area(&self, body: &WaterBody) -> Area {
        let zone = &self.zones()[body.zone];
        [zone.origin.as_dvec2(), (zone.origin + zone.size).as_dvec2()]
    }

    /// A terrain's grid, or for endless land the body's zone.
    pub(super) fn land_area(&self, land: &Land, body: &WaterBody) -> Area {
        land.grid.as_ref().map_or(self.zone_area(body), |grid| [grid.origin, grid.origin + grid.size()])
    }
}
