//! Steps the water that solitary waves set moving. Its state follows from the number of the tick, however often it is
//! asked for.

use super::grid::Grid;
use super::long_wave_plan::Basin;
use super::record::{FlowGrid, Solitaries};
use super::solitary::{self, Wave};
use crate::constants::{FIELD_TEXELS, HAS_EDGES, HAS_RIVERS, HAS_TERRAIN};
use crate::gpu::shaders::water::shore_flow::{long_wave_bed, long_wave_layers, long_wave_solver, long_wave_state};
use crate::gpu::{Entry, Gpu, Recorder, Texture, TextureSetup};
use crate::sorting::sort_by;
use crate::water::Surface;
use wgpu::{TextureFormat, TextureUsages};

/// After a jump in time, waves that came longer ago than this many ticks are left out. A wave crosses the largest grid
/// in about 800.
const MAX_REPLAY: i64 = 2400;
/// After a wave has passed, the water runs free for so many ticks, is damped for so many more, and then sleeps.
const FREE_TICKS: i64 = 12_000;
const DAMPED_TICKS: i64 = 4000;
/// It takes a wave's height down by e⁻⁸ over the damped ticks.
const DAMPING: f64 = 16.0 / DAMPED_TICKS as f64;
/// The thinnest water that shows, over the most that any rises.
const LEAST_DEPTH: f64 = 0.002;
/// Arithmetic operations for a cell in a tick, and to find its bed for each obstacle.
const CELL_WORK: f64 = 1500.0;

records! {
    in "water/shore_flow/long_wave_solver";
    LongWaveJob {
        grid: FlowGrid,
        solitaries: Solitaries,
        body: u32,
        level: f32,
        gravity: f32,
        seconds: f32,
        deepest: f32,
        most_rise: f32,
        least_depth: f32,
        damping: f32,
    }
}

/// A wave, with the ticks at which it reaches the grid and has left it.
#[derive(Clone, Copy, PartialEq)]
pub struct Visit {
    wave: Wave,
    ticks: [i64; 2],
}

impl Basin {
    pub fn tick_at(&self, time: f64) -> i64 {
        (time / self.tick_seconds - 1e-6).ceil() as i64
    }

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
    pub basin: Basin,
    /// The latest state, and room for the next.
    cells: [Texture; 2],
    shapes: Texture,
    layers: Texture,
    /// The tick that the cells are at; `None` before they are filled.
    tick: Option<i64>,
    /// Those that have been added or left out.
    met: Vec<Visit>,
    /// The tick from which the water sleeps.
    rest: i64,
    is_shown: bool,
}

impl LongWaves {
    pub fn new(gpu: &Gpu, basin: Basin) -> Self {
        let exact = |layers: u32| {
            let setup = TextureSetup::computed(basin.grid.cells.x, basin.grid.cells.y);
            gpu.texture(
                "long waves",
                TextureSetup { layers: Some(layers), format: TextureFormat::Rgba32Float, ..setup },
            )
        };
        let (cells, shapes) = ([2, 2].map(exact), exact(3));
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
        let setup = TextureSetup { layers: Some(2), usage, ..TextureSetup::computed(FIELD_TEXELS, FIELD_TEXELS) };
        let layers = gpu.texture("long waves", setup);
        Self { basin, cells, shapes, layers, tick: None, met: Vec::new(), rest: i64::MIN, is_shown: false }
    }

    /// Its grid and the seconds by which it is ahead of `time`, once a wave has come.
    pub fn shown(&self, time: f64) -> Option<(Grid, f64)> {
        let (tick, seconds) = (self.tick.filter(|_| !self.met.is_empty())?, self.basin.tick_seconds);
        let lead = if tick > self.rest { 0.0 } else { (tick as f64 * seconds - time).clamp(0.0, 2.0 * seconds) };
        Some((self.basin.grid, lead))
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
        (self.tick, self.is_shown) = (Some(tick), false);
        recorder.make_room(self.work() * (1 + surface.waters.obstacles.rocks.len()) as f64);
        let surface = surface.again(recorder);
        // Only what the scene places may shape the bed.
        recorder.variant.features &= HAS_TERRAIN | HAS_EDGES | HAS_RIVERS;
        let bindings = (self.bindings(recorder, self.job()), surface);
        recorder.compute("long waves").run(&long_wave_bed::FILL_BASIN, &bindings, self.basin.grid.threads());
        self.cells.swap(0, 1);
    }

    pub fn advance(&mut self, recorder: &mut Recorder, visits: &[Visit], goal: i64) {
        let Some(mut tick) = self.tick else { return };
        loop {
            let time = tick as f64 * self.basin.tick_seconds;
            let next = visits.get(self.met.len());
            if let Some(visit) = next.filter(|visit| visit.ticks[0] <= tick) {
                let solitaries = solitary::records([&visit.wave].into_iter(), time);
                self.change(recorder, &[&long_wave_solver::ADD_SOLITARY], LongWaveJob { solitaries, ..self.job() });
                self.rest = self.rest.max(visit.rest());
                self.met.push(*visit);
            } else if tick >= goal {
                break;
            } else if tick < self.rest {
                let waves = self.met.iter().map(|visit| &visit.wave);
                let solitaries = solitary::records(waves, time + 0.5 * self.basin.tick_seconds);
                let damping = if tick < self.rest - DAMPED_TICKS { 0.0 } else { DAMPING as f32 };
                let kernels = [&long_wave_solver::PREDICT_LONG_WAVES, &long_wave_solver::ADVANCE_LONG_WAVES];
                self.change(recorder, &kernels, LongWaveJob { solitaries, damping, ..self.job() });
                tick += 1;
            } else {
                tick = next.map_or(goal, |visit| visit.ticks[0].min(goal));
            }
        }
        self.tick = Some(tick);
    }

    /// Brings two layers of `fields` up to date.
    pub fn show(&mut self, recorder: &mut Recorder, fields: &Texture, first_layer: u32) {
        if !self.is_shown {
            self.run(recorder, &[&long_wave_layers::SHOW_LONG_WAVES], self.job());
            recorder.copy_texture(&self.layers, fields, first_layer);
            self.is_shown = true;
        }
    }

    fn work(&self) -> f64 {
        CELL_WORK * self.basin.grid.count() as f64
    }

    /// The last of the kernels writes the next state.
    fn change(&mut self, recorder: &mut Recorder, kernels: &[&'static Entry], job: LongWaveJob) {
        self.run(recorder, kernels, job);
        self.cells.swap(0, 1);
        self.is_shown = false;
    }

    fn run(&self, recorder: &mut Recorder, kernels: &[&'static Entry], job: LongWaveJob) {
        recorder.make_room(self.work());
        let bindings = self.bindings(recorder, job);
        for kernel in kernels {
            recorder.compute("long waves").run(kernel, &bindings, self.basin.grid.threads());
        }
    }

    fn job(&self) -> LongWaveJob {
        let Basin { grid, body, level, gravity, tick_seconds, deepest, most_rise } = self.basin;
        LongWaveJob {
            grid: grid.record(),
            body: body as u32,
            level: level as f32,
            gravity: gravity as f32,
            seconds: tick_seconds as f32,
            deepest: deepest as f32,
            most_rise: most_rise as f32,
            least_depth: (LEAST_DEPTH * most_rise) as f32,
            ..LongWaveJob::default()
        }
    }

    fn bindings(&self, recorder: &mut Recorder, job: LongWaveJob) -> long_wave_state::Bindings<'_> {
        let Self { cells: [cells, cells_out], shapes, layers, .. } = self;
        long_wave_state::Bindings {
            job: recorder.push(job),
            cells,
            cells_out,
            shapes,
            shapes_out: shapes,
            layers_out: layers,
        }
    }
}

impl Visit {
    fn rest(&self) -> i64 {
        self.ticks[1].saturating_add(FREE_TICKS + DAMPED_TICKS)
    }
}
