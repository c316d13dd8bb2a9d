//! The cells that the solver works on: those that are wet or may soon be, and the inlets and outlets about them.

use super::backwater::{Backwater, Outlet, SECTION_REACH, Stream};
use super::grid::{Grid, SIDES};
use super::reach::{Reach, nearest_reach};
use super::site::Site;
use super::solver::{FlowCell, FlowLinks};
use crate::constants::{SIDE_INLET, SIDE_LEVEL, SIDE_NORMAL, SIDE_WALL};
use crate::sorting::sort_by;
use glam::{IVec2, UVec4, Vec2, Vec4};

/// Cells that water may spread over between two looks at it.
const MAX_SPREAD: u32 = 24;
/// Lakes and oceans are solved only within this many half widths of the river: past its mouth, and before.
const JET_REACH: f64 = 1.5;
const SHALLOWS_REACH: f64 = 3.0;
/// Deep water would shorten every time step, so the solver sees at most this many of the river's depths of it.
const DEEPEST: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Solved,
    Wall,
    Upstream,
    Downstream,
}

pub struct Basin {
    pub site: Site,
    pub reaches: Vec<Reach>,
    backwaters: Vec<Backwater>,
    /// The solver's heights are over this, to keep their precision.
    pub datum: f64,
    /// Where in the grid each of `cells` lies, and the reverse.
    pub indices: Vec<usize>,
    pub slots: Vec<Option<u32>>,
    pub cells: Vec<FlowCell>,
    pub links: Vec<FlowLinks>,
    /// The `opening` of each cell that water enters by.
    inlets: Vec<(usize, Vec4)>,
}

impl Basin {
    /// There is at least one reach.
    pub fn new(site: Site, reaches: Vec<Reach>, stream: Stream) -> Self {
        let backwaters: Vec<_> = reaches.iter().map(|reach| Backwater::new(&site, reach, stream)).collect();
        let mut basin = Self {
            datum: backwaters[0].at(0.5 * (reaches[0].start + reaches[0].end))[0],
            slots: vec![None; site.grid.count()],
            indices: Vec::new(),
            cells: Vec::new(),
            links: Vec::new(),
            inlets: Vec::new(),
            site,
            reaches,
            backwaters,
        };
        basin.fill();
        (0..basin.reaches.len()).for_each(|reach| basin.open_inlet(reach, stream));
        basin.grow();
        basin
    }

    fn along(&self, index: usize) -> f64 {
        self.site.spots[index].along.into()
    }

    fn reach_of(&self, index: usize) -> usize {
        nearest_reach(&self.reaches, self.along(index))
    }

    fn half_widths_aside(&self, index: usize) -> f64 {
        (f64::from(self.site.spots[index].aside) - self.site.grid.step()) / self.site.key_of(index).half_width
    }

    fn role(&self, index: usize) -> Role {
        let (along, reach) = (self.along(index), &self.reaches[self.reach_of(index)]);
        let is_open_beyond =
            |limit| self.site.bed_samples[index].is_open_water() && self.half_widths_aside(index) > limit;
        if along < reach.start {
            Role::Upstream
        } else if along > reach.end || (along > reach.mouth && reach.receiver.is_some() && is_open_beyond(JET_REACH)) {
            Role::Downstream
        } else if self.site.grid.is_in_ring(index) || is_open_beyond(SHALLOWS_REACH) {
            Role::Wall
        } else {
            Role::Solved
        }
    }

    /// Over the datum.
    fn bed(&self, index: usize) -> f32 {
        let (sample, mut bed) = (self.site.bed_samples[index], f64::from(self.site.beds[index]));
        if sample.is_open_water() && self.along(index) > self.reaches[self.reach_of(index)].mouth {
            bed = bed.max(f64::from(sample.still_level) - DEEPEST * self.site.key_of(index).depth);
        }
        (bed - self.datum) as f32
    }

    /// As the backwater has it.
    fn first_water(&self, index: usize) -> FlowCell {
        let ([level, speed], bed) = (self.backwaters[self.reach_of(index)].at(self.along(index)), self.bed(index));
        let depth = (level - self.datum - f64::from(bed)).max(0.0);
        let speed = (speed * depth.powf(2.0 / 3.0)).min(20.0);
        FlowCell { velocity: (speed * self.site.key_of(index).heading).as_vec2(), depth: depth as f32, bed }
    }

    fn add(&mut self, index: usize, cell: FlowCell) {
        self.slots[index] = Some(self.cells.len() as u32);
        self.indices.push(index);
        self.cells.push(cell);
    }

    fn fill(&mut self) {
        let grid = self.site.grid;
        let is_wet = |index: usize| self.role(index) == Role::Solved && self.first_water(index).depth > 0.0;
        let is_seed = |index: &usize| self.half_widths_aside(*index) < 0.5 && is_wet(*index);
        let mut wet: Vec<usize> = (0..grid.count()).filter(is_seed).collect();
        grid.flood(&wet.clone(), |_, to, _| {
            let enters = self.half_widths_aside(to) < SECTION_REACH && is_wet(to);
            wet.extend(enters.then_some(to));
            enters
        });
        // Neighbours then lie near each other in memory.
        sort_by(&mut wet, Ord::cmp);
        wet.into_iter().for_each(|index| self.add(index, self.first_water(index)));
    }

    /// Shares the discharge among the wet cells at a reach's start, as each would carry it in an even flow.
    fn open_inlet(&mut self, reach: usize, stream: Stream) {
        let (grid, mut total, mut entries) = (self.site.grid, 0.0, Vec::new());
        for (&index, cell) in self.indices.iter().zip(&self.cells).filter(|(index, _)| self.reach_of(**index) == reach)
        {
            let heading = self.site.key_of(index).heading;
            let inlets = SIDES.iter().filter(|way| self.role(grid.beside(index, **way)) == Role::Upstream);
            let width: f64 = inlets.map(|way| (-way.as_dvec2().dot(heading)).max(0.0) * side_length(&grid, *way)).sum();
            if width > 0.0 {
                let share = f64::from(cell.depth).powf(5.0 / 3.0);
                total += share * width;
                entries.push((index, heading, share, cell.depth));
            }
        }
        for (index, heading, share, depth) in entries {
            let per_width = stream.discharge * share / total;
            let least_depth = depth.min((per_width.powi(2) / stream.gravity).cbrt() as f32).max(1e-4);
            self.inlets.push((index, (per_width * heading).as_vec2().extend(least_depth).extend(0.0)));
        }
    }

    /// Takes in the cells that the water might reach next, and a dry rim about them.
    pub fn grow(&mut self) {
        let (grid, count) = (self.site.grid, self.cells.len());
        let (mut seeds, mut heads, mut new) = (Vec::new(), vec![f32::MIN; grid.count()], Vec::new());
        for (&index, cell) in self.indices.iter().zip(&self.cells).filter(|(_, cell)| cell.depth > 1e-3) {
            heads[index] = cell.bed + 1.1 * cell.depth;
            seeds.push(index);
        }
        let mut is_new = vec![false; grid.count()];
        grid.flood(&seeds, |from, to, steps| {
            if self.slots[to].is_none() && self.role(to) != Role::Solved {
                return false;
            }
            if self.slots[to].is_none() && !std::mem::replace(&mut is_new[to], true) {
                new.push(to);
            }
            heads[to] = heads[from];
            // Under a sloping river's level there is always more bank downstream, which its water never reaches.
            let fall = (self.site.key_of(from).level - self.site.key_of(to).level).max(0.0);
            heads[to] -= fall as f32;
            steps < MAX_SPREAD && self.bed(to) < heads[to]
        });
        for index in new {
            self.add(index, FlowCell { bed: self.bed(index), ..FlowCell::default() });
        }
        if self.cells.len() > count || self.links.is_empty() {
            self.links = self.indices.iter().map(|&index| self.links_of(index)).collect();
        }
    }

    fn links_of(&self, index: usize) -> FlowLinks {
        let inlet = self.inlets.iter().find(|(cell, _)| *cell == index).map(|(_, inlet)| *inlet);
        let mut opening = inlet.unwrap_or_default();
        let sides = SIDES.map(|way| {
            let beyond = self.site.grid.beside(index, way);
            if let Some(slot) = self.slots[beyond] {
                return slot;
            }
            match (self.role(beyond), inlet, self.backwaters[self.reach_of(index)].outlet) {
                (Role::Upstream, Some(at), _) if Vec2::new(at.x, at.y).dot(way.as_vec2()) < 0.0 => SIDE_INLET,
                (Role::Downstream, None, Outlet::Normal(speed)) => {
                    opening = (speed * self.site.key_of(index).heading).as_vec2().extend(0.0).extend(0.0);
                    SIDE_NORMAL
                }
                (Role::Downstream, None, Outlet::Level(level)) => {
                    opening = Vec4::Z * (level - self.datum) as f32;
                    SIDE_LEVEL
                }
                _ => SIDE_WALL,
            }
        });
        FlowLinks { sides: UVec4::from(sides), opening }
    }
}

fn side_length(grid: &Grid, way: IVec2) -> f64 {
    if way.x == 0 { grid.cell.x } else { grid.cell.y }
}
