//! A finished bake as the sampler reads it. `shaders/water/flow.wesl` explains the texels.

use super::basin::Basin;
use super::foam::{add_foam, ramp};
use super::grid::Grid;
use super::reach::nearest_reach;
use crate::constants::{FLOW_BLOCK, SIDE_WALL};
use glam::{DVec2, IVec2, Vec2, Vec4, Vec4Swizzles};

/// Less than this, or than this share of the spline's depth, is a wet bank and not water.
const LEAST_DEPTH: f32 = 0.02;
const NO_LEVELS: Vec4 = Vec4::new(1e9, -1e9, 0.0, 0.0);

#[derive(Clone, Copy, Default)]
pub struct Water {
    pub level: f32,
    pub depth: f32,
    pub velocity: Vec2,
    pub foam: f32,
}

pub struct Field {
    pub(super) grid: Grid,
    /// Two for each cell, and then the pyramid of levels.
    pub(super) texels: Vec<Vec4>,
    /// Water that lies under this cannot have touched the flow.
    pub(super) lowest_bed: f64,
}

/// By differences among the wet cells.
pub fn gradient(grid: &Grid, waters: &[Option<Water>], index: usize, value: impl Fn(&Water) -> f32) -> Vec2 {
    let own = waters[index].as_ref().map_or(0.0, &value);
    let change = |way: IVec2| {
        let [before, after] = [-way, way].map(|way| waters[grid.beside(index, way)].as_ref().map(&value));
        (after.unwrap_or(own) - before.unwrap_or(own)) / if before.is_some() && after.is_some() { 2.0 } else { 1.0 }
    };
    Vec2::new(change(IVec2::X), change(IVec2::Y)) / grid.cell.as_vec2()
}

/// The water that is joined to an inlet or an outlet. Puddles are only what the start left behind.
fn waters_of(basin: &Basin, means: &[Vec4]) -> Vec<Option<Water>> {
    let water_at = |index: usize| {
        let slot = basin.slots[index]? as usize;
        let (depth, least) = (means[slot].z, LEAST_DEPTH * (basin.site.key_of(index).depth as f32).min(1.0));
        let level = (basin.datum + f64::from(basin.cells[slot].bed + depth)) as f32;
        (depth > least).then(|| Water { level, depth, velocity: means[slot].xy() / depth, foam: 0.0 })
    };
    let mut waters = vec![None; basin.site.grid.count()];
    let open = basin.indices.iter().zip(&basin.links).filter(|(_, links)| links.sides.max_element() > SIDE_WALL);
    let seeds: Vec<usize> = open.map(|(index, _)| *index).collect();
    seeds.iter().for_each(|&index| waters[index] = water_at(index));
    basin.site.grid.flood(&seeds, |_, to, _| {
        waters[to] = water_at(to);
        waters[to].is_some()
    });
    waters
}

/// The bake's share against the spline's, which takes over toward each end of a reach.
fn share_at(basin: &Basin, index: usize) -> f32 {
    let (site, along) = (&basin.site, f64::from(basin.site.spots[index].along));
    let (reach, cell) = (&basin.reaches[nearest_reach(&basin.reaches, along)], site.grid.step());
    let within = |end: f64, distance: f64, is_path_end: bool| {
        let widths = if is_path_end { 0.3 } else { 1.0 };
        let length = (widths * 2.0 * site.key_at(end).half_width).min(0.1 * (reach.end - reach.start)).max(cell);
        ramp(0.0, length as f32, (distance - 0.5 * cell) as f32)
    };
    let is_tail = reach.end > site.length() - cell;
    // There the river's water simply ends in that of the lake, at the same level.
    let ending = if is_tail && reach.receiver.is_some() { 1.0 } else { within(reach.end, reach.end - along, is_tail) };
    ending * within(reach.start, along - reach.start, reach.start < cell)
}

/// Appends the lowest and highest level in each block of cells, and then in blocks twice as wide, down to one.
fn add_pyramid(texels: &mut Vec<Vec4>, grid: &Grid) {
    let joined = |a: Vec4, b: Vec4| Vec4::new(a.x.min(b.x), a.y.max(b.y), 0.0, 0.0);
    let reach = -2.0 * grid.cell.max_element() as f32;
    let of_cell = |cell: &[Vec4]| if cell[0].y > reach && cell[0].z > 0.0 { cell[0].xxxx() } else { NO_LEVELS };
    let mut finer: Vec<Vec4> = texels.chunks(2).map(of_cell).collect();
    let (mut size, mut factor) = (grid.size, FLOW_BLOCK as i32);
    while size != IVec2::ONE {
        let coarse = (size + factor - 1) / factor;
        let mut blocks = vec![NO_LEVELS; coarse.element_product() as usize];
        for (index, levels) in (0..).zip(finer).filter(|(_, levels)| *levels != NO_LEVELS) {
            let block = &mut blocks[(index / size.x / factor * coarse.x + index % size.x / factor) as usize];
            *block = joined(*block, levels);
        }
        texels.extend(&blocks);
        (finer, size, factor) = (blocks, coarse, 2);
    }
}

impl Field {
    pub(super) fn new(basin: &Basin, means: &[Vec4], gravity: f64) -> Self {
        let (site, grid) = (&basin.site, basin.site.grid);
        let mut waters = waters_of(basin, means);
        add_foam(basin, &mut waters, gravity as f32);

        // The surface goes on under the banks, and through the fixed objects, which the land and they then hide.
        let (nearest_wet, step) = (grid.nearest(|index| waters[index].is_some()), grid.step() as f32);
        let is_object = |index: usize| {
            let (ground, wet) = (site.bed_samples[index].bed, waters[nearest_wet[index].1]);
            site.beds[index] > ground && wet.is_some_and(|water| water.level > ground)
        };
        let nearest_dry = grid.nearest(|index| waters[index].is_none() && !is_object(index));
        let mut texels = Vec::with_capacity(2 * grid.count() + grid.count() / 8);
        for (index, &(way, source)) in nearest_wet.iter().enumerate() {
            let (way, share) = (way.as_vec2(), share_at(basin, index));
            let Some(water) = waters[source] else {
                texels.extend([Vec4::new(site.key_of(index).level as f32, -1e4, share, 0.0), Vec4::ZERO]);
                continue;
            };
            let is_near = way.length() < 3.0 * step;
            let slope = if is_near { gradient(&grid, &waters, source, |water| water.level) } else { Vec2::ZERO };
            let (mut level, mut velocity) = (water.level - slope.dot(way.clamp_length_max(step)), water.velocity);
            let mut inside = nearest_dry[index].0.length() as f32;
            if inside == 0.0 {
                inside = (step - way.length()).min(0.0);
                level = if basin.slots[index].is_some() { level.min(site.beds[index] - 0.005) } else { level };
            } else if source != index {
                velocity = Vec2::ZERO;
            }
            texels.extend([Vec4::new(level, inside, share, water.foam), (velocity, slope).into()]);
        }
        add_pyramid(&mut texels, &grid);
        let lowest_bed = basin.indices.iter().map(|&index| site.beds[index]).fold(f32::MAX, f32::min);
        Self { grid, texels, lowest_bed: f64::from(lowest_bed) - 1.0 }
    }

    pub fn area(&self) -> [DVec2; 2] {
        self.grid.area
    }

    /// The level of the nearest cell and whether it is wet, unless the spline holds there.
    pub fn water_near(&self, point: DVec2) -> Option<(f64, bool)> {
        let cell = self.texels[2 * self.grid.index_near(point)];
        (self.grid.holds(point) && cell.z > 0.5).then_some((cell.x.into(), cell.y >= 0.0))
    }

    /// The lowest and highest level of its water. With none, the first is the greater.
    pub fn level_range(&self) -> [f64; 2] {
        self.texels[self.texels.len() - 1].xy().as_dvec2().into()
    }
}
