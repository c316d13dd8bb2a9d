//! Steps the swash where it meets a wall, a rock or a crest. The breakers drive it, and after a jump in time it warms up.

use super::basin::{Basin, BasinWater, LongWaveJob};
use super::grid::Grid;
use crate::constants::{HAS_SCATTERING, HAS_SHORE_FLOW, HAS_TERRAIN, STEP};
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
}

impl Swash {
    pub fn new(gpu: &Gpu, basin: Basin) -> Self {
        Self { water: BasinWater::new(gpu, basin), tick: None }
    }

    pub fn reset(&mut self) {
        self.tick = None;
    }

    /// Its grid and the seconds by which it is ahead of `time`. Other times have the closed form.
    pub fn shown(&self, time: f64) -> Option<(Grid, f64)> {
        let seconds = self.water.basin.tick_seconds();
        let lead = self.tick? as f64 * seconds - time;
        (-0.5 * STEP..seconds + 1.5 * STEP).contains(&lead).then_some((self.water.basin.grid, lead.max(0.0)))
    }

    pub fn advance(&mut self, waters: &mut Waters, land: &Land, recorder: &mut Recorder, time: f64) {
        let basin = self.water.basin;
        let (goal, seconds) = (basin.tick_at(time), basin.tick_seconds());
        let warm_up = (WARM_UP * (basin.surf_height / basin.gravity).sqrt() / seconds).ceil();
        let earliest = goal - warm_up as i64;
        let known = self.tick.filter(|tick| (earliest..=goal).contains(tick));
        if known.is_none() {
            waters.upload(land, recorder, time);
            let surface = waters.surface(land, recorder, time);
            self.water.fill(recorder, surface);
        }
        let draining = if waters.repeat.0.is_some() { LOOP_DRAINING / warm_up } else { 0.0 };
        let soaking = Vec2::new((SOAKING * seconds) as f32, draining as f32);
        let foaming = waters.bodies[basin.body].water.surf.foam as f32;
        for tick in known.unwrap_or(earliest)..goal {
            self.water.tick(recorder, LongWaveJob { soaking, foaming, ..basin.job() });
            let then = (tick + 1) as f64 * seconds;
            waters.upload(land, recorder, then);
            let surface = waters.surface(land, recorder, then);
            self.water.change_by(recorder, &swash::DRIVE_SWASH, surface, HAS_TERRAIN | HAS_SCATTERING | HAS_SHORE_FLOW);
        }
        self.tick = Some(goal);
    }
}
