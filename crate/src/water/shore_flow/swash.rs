//! Steps the swash where it meets a wall, a rock or a crest. The breakers drive it, and after a jump in time it warms up.

use super::basin::{Basin, BasinWater, LongWaveJob};
use super::record::ShoreFlowRecord;
use crate::constants::{HAS_FINE_BED, HAS_RIVERS, HAS_SCATTERING, HAS_SHORE_FLOW, HAS_TERRAIN, STEP};
use crate::gpu::shaders::water::shore_flow::swash;
use crate::gpu::{Gpu, Recorder};
use crate::terrain::Land;
use crate::water::Waters;
use glam::Vec2;

/// The warm-up, in the time that a bore takes to run its own height. It is about two waves long.
const WARM_UP: f64 = 50.0;
/// Metres a second at which water sinks into the land, as into medium sand.
const SOAKING: f64 = 3e-4;
/// In a loop, pools must drain within a warm-up. It takes them down by e to this power.
const LOOP_DRAINING: f64 = 4.0;

pub struct Swash {
    pub water: BasinWater,
    /// The tick that the water is at; `None` before it is filled.
    tick: Option<i64>,
    /// The still level then, over the basin's. An edit of the keys may since have changed what they say of it.
    tide: f32,
}

impl Swash {
    pub fn new(gpu: &Gpu, basin: Basin) -> Self {
        Self { water: BasinWater::new(gpu, basin), tick: None, tide: 0.0 }
    }

    pub fn reset(&mut self) {
        self.tick = None;
    }

    /// Times that are not near its last tick have the closed form.
    pub fn describe(&self, record: &mut ShoreFlowRecord, waters: &Waters, time: f64) {
        let basin = &self.water.basin;
        let (Some(body), seconds) = (waters.bodies.get(basin.body), basin.tick_seconds()) else { return };
        let Some(then) = self.tick.map(|tick| tick as f64 * seconds) else { return };
        if (-0.5 * STEP..seconds + 1.5 * STEP).contains(&(then - time)) {
            (record.swash_body, record.swash_grid) = (basin.body as u32, basin.grid.record());
            record.swash_lead = (then - time).max(0.0) as f32;
            let has_tide = basin.tide_range > 0.0;
            record.swash_level = if has_tide { self.tide + (basin.level - body.water.level) as f32 } else { 0.0 };
        }
    }

    pub fn advance(&mut self, waters: &mut Waters, land: &Land, recorder: &mut Recorder, time: f64) {
        let basin = self.water.basin;
        let (goal, seconds) = (basin.tick_at(time), basin.tick_seconds());
        let warm_up = (WARM_UP * (basin.surf_height / basin.gravity).sqrt() / seconds).ceil();
        let earliest = goal - warm_up as i64;
        let known = self.tick.filter(|tick| (earliest..=goal).contains(tick));
        let draining = if waters.repeat.0.is_some() { LOOP_DRAINING / warm_up } else { 0.0 };
        let soaking = Vec2::new((SOAKING * seconds) as f32, draining as f32);
        let foaming = waters.bodies[basin.body].water.surf.foam as f32;
        let keys = waters.shore_flow.setting.tide_of(basin.body).cloned();
        let tide_at = |tick: i64| keys.as_ref().map_or(0.0, |keys| keys.value_at(tick as f64 * seconds) - basin.level);
        let job = LongWaveJob { soaking, foaming, ..basin.job() };
        if known.is_none() {
            let then = earliest as f64 * seconds;
            waters.upload(land, recorder, then);
            let surface = waters.surface(land, recorder, then);
            self.tide = tide_at(earliest) as f32;
            self.water.fill(recorder, surface, LongWaveJob { tide: self.tide, ..job });
        }
        for tick in known.unwrap_or(earliest)..goal {
            self.water.tick(recorder, LongWaveJob { tide: self.tide, ..job });
            let (then, tide) = ((tick + 1) as f64 * seconds, tide_at(tick + 1) as f32);
            let job = LongWaveJob { tide, tide_rise: tide - std::mem::replace(&mut self.tide, tide), ..job };
            waters.upload(land, recorder, then);
            let surface = waters.surface(land, recorder, then);
            let features = HAS_TERRAIN | HAS_FINE_BED | HAS_RIVERS | HAS_SCATTERING | HAS_SHORE_FLOW;
            self.water.change_by(recorder, (&swash::DRIVE_SWASH, job), surface, features);
        }
        self.tick = Some(goal);
    }
}
