//! What the CPU knows of a graph's heights. It is read back from the GPU, and so may be late.

use super::Grid;
use super::rings::Rings;
use crate::constants::MAX_LAND_HEIGHT;
use crate::gpu::Reading;
use glam::{DVec2, UVec2};
use std::task::{Context, Poll, Waker};

/// Between its samples, land is taken to stray from them by at most this many cells.
const ROUGHNESS: f64 = 1.0;

/// The heights of one set of rings. Old ones stand in until new ones arrive.
#[derive(Default)]
pub struct Survey {
    grids: Vec<Grid>,
    /// What was last asked for; `None` if that was nothing, or of another land.
    pub asked: Option<Rings>,
    awaited: Option<(Rings, Reading<Vec<f32>>)>,
}

impl Survey {
    /// Takes in what has arrived, and heads for `wanted`. Returns whether it is there.
    pub fn keep_up(&mut self, wanted: Option<Rings>, read: &dyn Fn(&Rings) -> Reading<Vec<f32>>) -> bool {
        loop {
            if let Some((rings, reading)) = &mut self.awaited {
                let Poll::Ready(heights) = reading.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
                    return false;
                };
                self.grids = grids_of(rings, &heights.unwrap_or_default());
                self.awaited = None;
            }
            let Some(rings) = wanted else {
                *self = Self::default();
                return true;
            };
            if self.asked.replace(rings) == wanted {
                return true;
            }
            self.awaited = Some((rings, read(&rings)));
        }
    }
}

fn grids_of(rings: &Rings, heights: &[f32]) -> Vec<Grid> {
    let samples = UVec2::splat(rings.samples);
    let grid = |(index, heights): (u32, &[f32])| {
        let (origin, cell) = rings.ring(index);
        Grid::bottomless(origin, cell, samples, heights.to_vec())
    };
    (0..).zip(heights.chunks_exact(samples.element_product() as usize)).map(grid).collect()
}

fn finest_over(surveys: &[Survey], low: DVec2, high: DVec2) -> Option<&Grid> {
    let covers = |grid: &&Grid| low.cmpge(grid.origin).all() && high.cmple(grid.origin + grid.size()).all();
    surveys.iter().filter_map(|survey| survey.grids.iter().find(covers)).min_by(|a, b| a.cell.total_cmp(&b.cell))
}

pub fn height_at(surveys: &[Survey], point: DVec2) -> Option<f64> {
    finest_over(surveys, point, point).map(|grid| grid.height_at(point))
}

pub fn height_range(surveys: &[Survey], low: DVec2, high: DVec2) -> [f64; 2] {
    finest_over(surveys, low, high).map_or([-MAX_LAND_HEIGHT, MAX_LAND_HEIGHT].map(f64::from), |grid| {
        let [least, most] = grid.height_range(low, high);
        [least - ROUGHNESS * grid.cell, most + ROUGHNESS * grid.cell]
    })
}

/// The lowest and highest samples of all.
pub fn overall(surveys: &[Survey]) -> [f64; 2] {
    let ranges = surveys.iter().flat_map(|survey| &survey.grids).map(|grid| grid.bounds.overall());
    ranges.fold([0.0f32; 2], |a, b| [a[0].min(b[0]), a[1].max(b[1])]).map(f64::from)
}
