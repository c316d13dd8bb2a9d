//! Places and sizes the long waves' grid from the scene alone.

use super::basin::{Basin, least_cell};
use super::grid::Grid;
use super::solitary::Wave;
use crate::scene::{Disturbance, SolitaryWave};
use crate::sorting::sort_by;
use crate::terrain::Land;
use crate::water::area::{Area, grown, joined, longest_side};
use crate::water::{WaterBody, Waters};
use glam::DVec2;

/// No wave runs higher up the land than this many of its own heights.
const MAX_RUN_UP: f64 = 6.0;
/// Cells in a depth. With four, the narrow peak where two fronts meet runs a tenth higher than with ten.
const CELLS_A_DEPTH: f64 = 6.0;
/// Depths of open water about whatever scatters the wave.
const MARGIN_DEPTHS: f64 = 6.0;
/// Water over this many times as deep as the wave's own counts as no deeper.
const MAX_DEEPENING: f64 = 2.0;
const SOUNDINGS: f64 = 96.0;
const LEAST_DEPTH: f64 = 0.01;
const LEAST_HEIGHT: f64 = 1e-5;

#[derive(Default)]
pub struct Plan {
    pub body: usize,
    /// In order of time.
    pub waves: Vec<Wave>,
    /// `None` with nothing in their way.
    pub basin: Option<Basin>,
}

impl Plan {
    pub fn most_rise(&self) -> f64 {
        let tallest = self.waves.iter().map(|wave| wave.height).fold(0.0, f64::max);
        MAX_RUN_UP * tallest
    }
}

impl Waters {
    pub(super) fn solitary_waves(&self) -> impl Iterator<Item = &SolitaryWave> {
        self.disturbances.iter().filter_map(|disturbance| match disturbance {
            Disturbance::Solitary(wave) if wave.height > LEAST_HEIGHT => Some(wave),
            _ => None,
        })
    }

    /// For the body that the last of the solitary waves lies in.
    pub(super) fn plan_long_waves(&self, land: &Land) -> Option<Plan> {
        let owner_of = |wave: &SolitaryWave| {
            let holds = |(_, body): &(usize, &WaterBody)| !body.water.is_river() && body.contains(wave.position.into());
            let owner = self.bodies.iter().enumerate().filter(holds).max_by_key(|(_, body)| !body.water.is_ocean());
            owner.filter(|(_, body)| body.water.live.enabled).map(|(index, _)| index)
        };
        let body = self.solitary_waves().filter_map(owner_of).last()?;
        let own: Vec<_> = self.solitary_waves().filter(|wave| owner_of(wave) == Some(body)).collect();
        let setting = &self.shore_flow.setting;
        let level = setting.level_at(body, own.iter().map(|wave| wave.time).fold(f64::MAX, f64::min));
        let depth_at = |point| land.zone_height_at(point).map_or(self.bodies[body].water.depth(), |bed| level - bed);
        let afloat = |wave: &&SolitaryWave| {
            let depth = depth_at(wave.position.into());
            (depth > LEAST_DEPTH).then(|| Wave::new(wave, depth, setting.gravity))
        };
        let mut plan = Plan { body, waves: own.iter().filter_map(afloat).collect(), basin: None };
        sort_by(&mut plan.waves, |a, b| a.time.total_cmp(&b.time));
        let (depth, most_rise) = (plan.waves.iter().map(|wave| wave.depth).reduce(f64::max)?, plan.most_rise());

        let live = &self.bodies[body].water.live;
        let area = live.corners().or_else(|| self.scattering_area(land, body, depth, most_rise, &depth_at));
        plan.basin = area.map(|area| {
            let inside = Grid::over(area, longest_side(area) / SOUNDINGS);
            let found = (0..inside.count()).map(|index| depth_at(inside.middle_of(index))).fold(depth, f64::max);
            let deepest = found.min(MAX_DEEPENING * depth);
            // A wall doubles the wave, and the water's own speed adds as much again to a signal's.
            let signal = (setting.gravity * (deepest + 4.0 * most_rise / MAX_RUN_UP)).sqrt();
            let cell = live.cell.unwrap_or((depth / CELLS_A_DEPTH).min(longest_side(area) / SOUNDINGS));
            let grid = Grid::over(area, cell.max(least_cell(signal))).in_whole_groups();
            Basin {
                grid,
                body,
                level,
                tide_range: 0.0,
                gravity: setting.gravity,
                signal,
                deepest,
                most_rise,
                surf_height: 0.0,
                bed_revisions: self.bed_revisions(land),
            }
        });
        Some(plan)
    }

    /// About all that a wave can feel: a lake's edge, or else fixed objects and a bed that is not as deep as its own.
    fn scattering_area(
        &self,
        land: &Land,
        body: usize,
        depth: f64,
        most_rise: f64,
        depth_at: &dyn Fn(DVec2) -> f64,
    ) -> Option<Area> {
        if let Some(lake) = self.bodies[body].bounds() {
            return Some(grown(lake, 0.06 * longest_side(lake)));
        }
        let all = self.land_area(land, &self.bodies[body]);
        let soundings = Grid::over(all, longest_side(all) / SOUNDINGS);
        let is_felt = |point: &DVec2| {
            let here = depth_at(*point);
            (-most_rise..MAX_DEEPENING * depth).contains(&here) && (here - depth).abs() > 0.02 * depth
        };
        let points = || (0..soundings.count()).map(|index| soundings.middle_of(index));
        let shoals = points().filter(is_felt).map(|point| [point - soundings.cell, point + soundings.cell]);
        // A cliff can fall between the soundings.
        let cliffs = || points().any(|point| depth_at(point) < 0.0).then_some(all);
        let rocks = self.obstacles.rocks.iter().map(|rock| rock.bounds);
        let felt = shoals.reduce(joined).or_else(cliffs).into_iter().chain(rocks).reduce(joined)?;
        let side = longest_side(felt);
        Some(grown(felt, (MARGIN_DEPTHS * depth).min(0.5 * side + 10.0 * most_rise).max(0.03 * side)))
    }
}
