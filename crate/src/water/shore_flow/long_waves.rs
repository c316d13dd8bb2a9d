//! Steps the water that solitary waves set moving. Its state follows from the number of the tick, however often it is
//! asked for.

use super::basin::{Basin, BasinWater, LongWaveJob};
use super::grid::Grid;
use super::solitary::{self, Wave};
use crate::gpu::{Gpu, Recorder};
use crate::sorting::sort_by;
use crate::water::Surface;

/// After a jump in time, waves that came longer ago than this many ticks are left out. A wave crosses the largest grid
/// in about 800.
const MAX_REPLAY: i64 = 2400;
/// After a wave has passed, the water runs free for so many ticks, is damped for so many more, and then sleeps.
const FREE_TICKS: i64 = 12_000;
const DAMPED_TICKS: i64 = 4000;
/// It takes a wave's height down by e⁻⁸ over the damped ticks.
const DAMPING: f64 = 16.0 / DAMPED_TICKS as f64;

/// A wave, with the ticks at which it reaches the grid and has left it.
#[derive(Clone, Copy, PartialEq)]
pub struct Visit {
    wave: Wave,
    ticks: [i64; 2],
}

impl Basin {
    /// In order of arrival.
    pub fn visits(&self, waves: &[Wave]) -> Vec<Visit> {
        let visit =
            |&wave: &Wave| Some(Visit { wave, ticks: wave.passage(self.grid.area())?.map(|time| self.tick_at(time)) });
        let mut visits: Vec<Visit> = waves.iter().filter_map(visit).collect();
        sort_by(&mut visits, |a, b| a.ticks[0].cmp(&b.ticks[0]));
        visits
    }
}

pub struct LongWaves {
    pub water: BasinWater,
    /// The tick that the cells are at; `None` before they are filled.
    tick: Option<i64>,
    /// Those that have been added or left out.
    met: Vec<Visit>,
    /// The tick from which the water sleeps.
    rest: i64,
}

impl LongWaves {
    pub fn new(gpu: &Gpu, basin: Basin) -> Self {
        Self { water: BasinWater::new(gpu, basin), tick: None, met: Vec::new(), rest: i64::MIN }
    }

    /// Its grid and the seconds by which it is ahead of `time`, once a wave has come.
    pub fn shown(&self, time: f64) -> Option<(Grid, f64)> {
        let (tick, seconds) = (self.tick.filter(|_| !self.met.is_empty())?, self.water.basin.tick_seconds());
        let lead = if tick > self.rest { 0.0 } else { (tick as f64 * seconds - time).clamp(0.0, 2.0 * seconds) };
        Some((self.water.basin.grid, lead))
    }

    /// Whether it can go on from where it is to `goal`.
    pub fn leads_to(&self, visits: &[Visit], goal: i64) -> bool {
        let Some(tick) = self.tick.filter(|tick| *tick <= goal && visits.starts_with(&self.met)) else { return false };
        let next = visits.get(self.met.len()).map_or(i64::MAX, |visit| visit.ticks[0]);
        next >= tick && (if tick < self.rest { tick } else { next }) >= goal - MAX_REPLAY
    }

    /// Starts from still water, as far before `goal` as a replay may.
    pub fn start_over(&mut self, recorder: &mut Recorder, surface: Surface, visits: &[Visit], goal: i64) {
        let tick = goal - MAX_REPLAY;
        self.met = visits.iter().copied().take_while(|visit| visit.ticks[0] < tick).collect();
        // A wave that is still on its way through is let in at the edges.
        let passing = self.met.iter().filter(|visit| visit.ticks[1] > tick);
        self.rest = passing.map(Visit::rest).fold(i64::MIN, i64::max);
        self.tick = Some(tick);
        self.water.fill(recorder, surface, self.water.basin.job());
    }

    pub fn advance(&mut self, recorder: &mut Recorder, visits: &[Visit], goal: i64) {
        let Some(mut tick) = self.tick else { return };
        loop {
            let time = tick as f64 * self.water.basin.tick_seconds();
            let next = visits.get(self.met.len());
            if let Some(visit) = next.filter(|visit| visit.ticks[0] <= tick) {
                self.water.add_solitary(recorder, solitary::records([&visit.wave].into_iter(), time));
                self.rest = self.rest.max(visit.rest());
                self.met.push(*visit);
            } else if tick >= goal {
                break;
            } else if tick < self.rest {
                let waves = self.met.iter().map(|visit| &visit.wave);
                let solitaries = solitary::records(waves, time + 0.5 * self.water.basin.tick_seconds());
                let damping = if tick < self.rest - DAMPED_TICKS { 0.0 } else { DAMPING as f32 };
                self.water.tick(recorder, LongWaveJob { solitaries, damping, ..self.water.basin.job() });
                tick += 1;
            } else {
                tick = next.map_or(goal, |visit| visit.ticks[0].min(goal));
            }
        }
        self.tick = Some(tick);
    }
}

impl Visit {
    fn rest(&self) -> i64 {
        self.ticks[1].saturating_add(FREE_TICKS + DAMPED_TICKS)
    }
}
