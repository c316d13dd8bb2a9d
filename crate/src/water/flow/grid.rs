//! The cells of a flow's area, with one ring more about them.

use crate::scene::{Flow, RiverPoint};
use glam::{DVec2, IVec2};

/// Toward each side of a cell, in the solver's order.
pub const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];

#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    pub area: [DVec2; 2],
    pub cell: DVec2,
    /// The ring included.
    pub size: IVec2,
}

impl Grid {
    pub fn new(flow: &Flow, path: &[RiverPoint]) -> Self {
        let (area, cells) = (flow.area(path), flow.cells(path));
        Self { area, cell: (area[1] - area[0]) / cells, size: cells.as_ivec2() + 2 }
    }

    pub fn count(&self) -> usize {
        self.size.element_product() as usize
    }

    /// The shorter side of a cell.
    pub fn step(&self) -> f64 {
        self.cell.min_element()
    }

    pub fn coordinates(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    /// Of the nearest cell that there is.
    pub fn index(&self, at: IVec2) -> usize {
        (at.y.clamp(0, self.size.y - 1) * self.size.x + at.x.clamp(0, self.size.x - 1)) as usize
    }

    pub fn beside(&self, index: usize, way: IVec2) -> usize {
        self.index(self.coordinates(index) + way)
    }

    pub fn middle(&self, index: usize) -> DVec2 {
        self.area[0] + (self.coordinates(index).as_dvec2() - 0.5) * self.cell
    }

    pub fn index_near(&self, point: DVec2) -> usize {
        self.index(((point - self.area[0]) / self.cell + 1.0).floor().as_ivec2())
    }

    pub fn distance_beyond(&self, point: DVec2) -> f64 {
        point.distance(point.clamp(self.area[0], self.area[1]))
    }

    pub fn holds(&self, point: DVec2) -> bool {
        self.distance_beyond(point) <= 1e-6
    }

    pub fn is_in_ring(&self, index: usize) -> bool {
        let at = self.coordinates(index);
        at.x == 0 || at.y == 0 || at.x == self.size.x - 1 || at.y == self.size.y - 1
    }

    /// Visits cells outward from `seeds`. `enters` is given a cell, a neighbour that has not been entered, and how many
    /// steps that lies from the seeds.
    pub fn flood(&self, seeds: &[usize], mut enters: impl FnMut(usize, usize, u32) -> bool) {
        let mut is_entered = vec![false; self.count()];
        let mut queue: std::collections::VecDeque<_> = seeds.iter().map(|&seed| (seed, 1)).collect();
        seeds.iter().for_each(|&seed| is_entered[seed] = true);
        while let Some((from, steps)) = queue.pop_front() {
            for to in SIDES.map(|way| self.beside(from, way)) {
                if !is_entered[to] && enters(from, to, steps) {
                    is_entered[to] = true;
                    queue.push_back((to, steps + 1));
                }
            }
        }
    }

    /// For each cell, the way to about the nearest of the chosen ones, in metres, and which one that is.
    pub fn nearest(&self, is_chosen: impl Fn(usize) -> bool) -> Vec<(DVec2, usize)> {
        let mut nearest: Vec<_> = (0..self.count()).map(|index| (DVec2::ZERO, index)).collect();
        let seeds: Vec<usize> = (0..self.count()).filter(|&index| is_chosen(index)).collect();
        self.flood(&seeds, |from, to, _| {
            let source = nearest[from].1;
            nearest[to] = ((self.coordinates(source) - self.coordinates(to)).as_dvec2() * self.cell, source);
            true
        });
        nearest
    }
}
