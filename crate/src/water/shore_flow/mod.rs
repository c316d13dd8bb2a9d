//! Water that flows at the shore: solitary waves and their run-up, the swash and the currents of the surf, and tides.
//!
//! Each has a grid that the scene places, and layers of the water fields that the surface function reads. Only the long
//! waves and the swash are stepped. `docs/shore-flow.md` has the methods.

mod basin;
mod current_tiles;
mod currents;
mod grid;
mod long_wave_plan;
mod long_waves;
mod record;
mod setting;
mod solitary;
mod swash;
mod swash_plan;
mod tide;
mod tide_bed;
mod tide_flow;

pub use record::ShoreFlowRecord;

use super::area::{grown, longest_side};
use super::fields::FIRST_SHORE_FLOW_LAYER;
use super::{WaterBody, Waters};
use crate::constants::*;
use crate::gpu::Recorder;
use crate::scene::{Curve, Scene};
use crate::terrain::Land;
use current_tiles::Tiles;
use currents::{Currents, nearest_rung};
use grid::Grid;
use long_wave_plan::Plan;
use long_waves::{LongWaves, Visit};
use setting::Setting;
use swash::Swash;
use swash_plan::Surf;
use tide::{Tide, TidePlan};

/// The swash is planned for the nearest height on a ladder with this ratio, so that most edits of the sea keep its water.
const SWASH_HEIGHT_RATIO: f64 = 1.4;

#[derive(Default)]
pub struct ShoreFlow {
    setting: Setting,
    /// The revisions of the scene, the disturbances and the land that the rest was planned for.
    planned_for: Option<[u64; 3]>,
    plan: Plan,
    visits: Vec<Visit>,
    long_waves: Option<LongWaves>,
    /// What the swash was planned for, even if that needs none.
    swash_for: Option<Surf>,
    swash: Option<Swash>,
    currents: Option<(Currents, Grid)>,
    tide: Option<Tide>,
}

impl ShoreFlow {
    pub(super) fn aim_at(&mut self, scene: &Scene) {
        self.setting.update(scene);
    }

    pub fn has_swash(&self) -> bool {
        self.swash.is_some()
    }

    pub fn reset_swash(&mut self) {
        self.swash.iter_mut().for_each(Swash::reset);
    }

    /// The most that it raises or lowers a body's surface, besides the set-up, which the surf's own bound covers.
    fn rise_of(&self, body: usize) -> f64 {
        let tide = self.tide.as_ref().filter(|tide| tide.plan.body == body).map_or(0.0, Tide::range);
        tide + if self.plan.body == body { self.plan.most_rise() } else { 0.0 }
    }
}

impl Waters {
    pub(super) fn shore_flow_features(&self, land: &Land) -> u32 {
        let may_flow = |body: &WaterBody| body.water.live.enabled && (body.water.is_ocean() || body.water.has_surf());
        let is_stepped = self.solitary_waves().next().is_some() || self.shore_flow.has_swash();
        (u32::from(land.exists() && self.bodies.iter().any(may_flow)) * HAS_SHORE_FLOW)
            | (u32::from(is_stepped) * HAS_LONG_WAVES)
    }

    /// Brings all of it to `time`, for the surface function to read.
    pub fn update_shore_flow(&mut self, land: &mut Land, recorder: &mut Recorder, time: f64) {
        if !IS_WHOLE {
            return;
        }
        self.step_long_waves(land, recorder, time);
        self.show_tide(recorder, time);
        self.solve_currents(land, recorder, time);
        self.plan_swash_anew(land, recorder);
        self.step_swash(land, recorder, time);
        let ShoreFlow { long_waves, swash, .. } = &mut self.shore_flow;
        if let Some(waves) = long_waves {
            waves.water.show(recorder, &self.fields.texture, FIRST_SHORE_FLOW_LAYER + LONG_WAVE_LAYER);
        }
        if let Some(swash) = swash {
            swash.water.show(recorder, &self.fields.texture, FIRST_SHORE_FLOW_LAYER + SWASH_LAYER);
        }
        for (index, body) in self.bodies.iter_mut().enumerate() {
            body.flow_rise = self.shore_flow.rise_of(index);
        }
    }

    /// Each step must do this much, since stepped water can catch up only so far.
    pub fn step_shore_flow(&mut self, land: &mut Land, recorder: &mut Recorder, time: f64) {
        if !IS_WHOLE {
            return;
        }
        self.step_long_waves(land, recorder, time);
        self.plan_swash_anew(land, recorder);
        if self.shore_flow.has_swash() {
            // They drive it too.
            self.show_tide(recorder, time);
            self.solve_currents(land, recorder, time);
            self.step_swash(land, recorder, time);
        }
    }

    fn show_tide(&mut self, recorder: &mut Recorder, time: f64) {
        if let Some(tide) = &mut self.shore_flow.tide {
            tide.show(recorder, time, &self.fields.texture, FIRST_SHORE_FLOW_LAYER + TIDE_LAYER);
        }
    }

    fn solve_currents(&mut self, land: &Land, recorder: &mut Recorder, time: f64) {
        let Some((currents, trains)) = self.wanted_currents(land) else {
            self.shore_flow.currents = None;
            return;
        };
        if self.shore_flow.currents.as_ref().is_some_and(|(solved, _)| *solved == currents) {
            return;
        }
        let (tiles, layer) = (Tiles::new(&currents, land), FIRST_SHORE_FLOW_LAYER + CURRENT_LAYER);
        self.fields.make_room(recorder, layer + tiles.layers());
        self.upload(land, recorder, time);
        let surface = self.surface(land, recorder, time);
        currents.solve(recorder, surface, &tiles, trains, layer);
        self.shore_flow.currents = Some((currents, tiles.grid));
    }

    fn step_swash(&mut self, land: &Land, recorder: &mut Recorder, time: f64) {
        if let Some(mut swash) = self.shore_flow.swash.take() {
            swash.advance(self, land, recorder, time);
            self.shore_flow.swash = Some(swash);
        }
    }

    fn plan_swash_anew(&mut self, land: &mut Land, recorder: &mut Recorder) {
        let flow = &self.shore_flow;
        let surf = self.tallest_surf().map(|(body, train)| {
            let [low, high] = flow.setting.tide_of(body).map_or([train.level; 2], Curve::range);
            Surf {
                body,
                level: low,
                tide_range: high - low,
                height: nearest_rung(train.height, SWASH_HEIGHT_RATIO),
                gravity: flow.setting.gravity,
                zone: self.zone_area(&self.bodies[body]),
                land_area: self.land_area(land, &self.bodies[body]),
                area: self.bodies[body].water.live.corners(),
                cell: self.bodies[body].water.live.cell,
                bed_revisions: self.bed_revisions(land),
            }
        });
        if surf == flow.swash_for || (surf.is_some() && !land.survey_zones(&self.gpu)) {
            return;
        }
        let wanted = surf.and_then(|surf| self.plan_swash(land, surf));
        let flow = &mut self.shore_flow;
        if flow.swash.as_ref().map(|swash| swash.water.basin) != wanted {
            recorder.flush();
            flow.swash = wanted.map(|basin| Swash::new(&self.gpu, basin));
        }
        flow.swash_for = surf;
    }

    fn bed_revisions(&self, land: &Land) -> [u64; 3] {
        [land.relief_revision(), self.obstacles.revision, self.shore_flow.setting.outlines_revision]
    }

    fn step_long_waves(&mut self, land: &mut Land, recorder: &mut Recorder, time: f64) {
        self.plan_shore_flow(land, recorder);
        let Some(mut waves) = self.shore_flow.long_waves.take() else { return };
        let goal = waves.water.basin.tick_at(time);
        if !waves.leads_to(&self.shore_flow.visits, goal) {
            self.upload(land, recorder, time);
            let surface = self.surface(land, recorder, time);
            waves.start_over(recorder, surface, &self.shore_flow.visits, goal);
        }
        waves.advance(recorder, &self.shore_flow.visits, goal);
        self.shore_flow.long_waves = Some(waves);
    }

    fn plan_shore_flow(&mut self, land: &mut Land, recorder: &mut Recorder) {
        let setting = &self.shore_flow.setting;
        let revisions = [setting.revision, self.disturbances.added_count, land.relief_revision()];
        if self.shore_flow.planned_for == Some(revisions) {
            return;
        }
        let tide = self.wanted_tide(land);
        // Graph land's heights may still be on their way from the GPU.
        if (tide.is_some() || self.solitary_waves().next().is_some()) && !land.survey_zones(&self.gpu) {
            return;
        }
        let plan = self.plan_long_waves(land).unwrap_or_default();
        let flow = &mut self.shore_flow;
        if flow.tide.as_ref().map(|tide| &tide.plan) != tide.as_ref() {
            flow.tide = tide.map(|plan| Tide::new(plan, land, &self.obstacles.rocks));
        }
        if flow.long_waves.as_ref().map(|waves| waves.water.basin) != plan.basin {
            // What has been recorded may use the textures that are about to go.
            recorder.flush();
            flow.long_waves = plan.basin.map(|basin| LongWaves::new(&self.gpu, basin));
        }
        flow.visits = plan.basin.map_or(Vec::new(), |basin| basin.visits(&plan.waves));
        (flow.plan, flow.planned_for) = (plan, Some(revisions));
    }

    fn wanted_tide(&self, land: &Land) -> Option<TidePlan> {
        let (index, body) = self.bodies.iter().enumerate().rfind(|(_, body)| body.water.is_ocean())?;
        let live = &body.water.live;
        let curve = self.shore_flow.setting.tide_of(index).filter(|_| live.enabled && land.exists())?.clone();
        let all = live.corners().unwrap_or(self.land_area(land, body));
        let finest = land.grid.as_ref().map_or(0.0, |grid| grid.cell.min(longest_side(all) / 96.0));
        let cell = live.cell.unwrap_or(finest.max(longest_side(all) / tide::CELLS));
        // A terrain's outermost samples are then the middles of cells.
        let grid = Grid::of_squares(grown(all, 1.5 * cell), cell);
        Some(TidePlan { body: index, grid, curve, revisions: [land.relief_revision(), self.obstacles.revision] })
    }

    pub(super) fn shore_flow_record(&self, time: f64) -> ShoreFlowRecord {
        if !IS_WHOLE {
            return ShoreFlowRecord::asleep();
        }
        let (flow, mut record) = (&self.shore_flow, ShoreFlowRecord::asleep());
        if !flow.plan.waves.is_empty() {
            record.long_wave_body = flow.plan.body as u32;
            record.solitaries = solitary::records(flow.plan.waves.iter().filter(|wave| wave.time <= time), time);
        }
        if let Some((grid, lead)) = flow.long_waves.as_ref().and_then(|waves| waves.shown(time)) {
            (record.long_wave_grid, record.long_wave_lead) = (grid.record(), lead as f32);
        }
        flow.swash.iter().for_each(|swash| swash.describe(&mut record, self, time));
        if let Some((currents, grid)) = &flow.currents {
            let height = self.bodies.get(currents.body).map_or(0.0, WaterBody::mean_surf_height);
            (record.current_body, record.current_grid) = (currents.body as u32, grid.record());
            record.surf_gain = (height / currents.height) as f32;
        }
        flow.tide.iter().for_each(|tide| tide.describe(&mut record, time));
        record
    }
}
