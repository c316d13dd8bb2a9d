//! Shallow water that is stepped on a grid, whether solitary waves or breakers drive it.

use super::grid::Grid;
use super::record::{FlowGrid, Solitaries};
use crate::constants::{FIELD_TEXELS, HAS_EDGES, HAS_RIVERS, HAS_SHORE_FLOW, HAS_TERRAIN, STEP};
use crate::gpu::shaders::water::shore_flow::{long_wave_bed, long_wave_layers, long_wave_solver, long_wave_state};
use crate::gpu::{Entry, Gpu, Recorder, Texture, TextureSetup};
use crate::water::Surface;
use glam::Vec2;
use wgpu::{TextureFormat, TextureUsages};

/// Of the sum of both axes' signal speeds, for which the scheme is stable up to 1.
const COURANT: f64 = 0.85;
const MAX_TICKS_A_STEP: f64 = 4.0;
/// The thinnest water that shows, over the most that any rises.
const LEAST_DEPTH: f64 = 0.002;
/// Arithmetic operations for a cell in a tick, and to find its bed for each obstacle.
const CELL_WORK: f64 = 2000.0;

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
        surf_height: f32,
        foaming: f32,
        soaking: Vec2,
        tide: f32,
        tide_rise: f32,
        tide_range: f32,
        spare: f32,
    }
}

/// All that the stepped water depends on, besides what drives it.
#[derive(Clone, Copy, PartialEq)]
pub struct Basin {
    pub grid: Grid,
    pub body: usize,
    /// Under a tide that the water follows, that of low water.
    pub level: f64,
    pub tide_range: f64,
    pub gravity: f64,
    /// The speed of the fastest wave, with that of the water under it.
    pub signal: f64,
    pub deepest: f64,
    pub most_rise: f64,
    /// Of the breakers that drive it, or 0.
    pub surf_height: f64,
    /// Of the land, the fixed objects and the outlines.
    pub bed_revisions: [u64; 3],
}

/// Finer cells would take too many ticks.
pub fn least_cell(signal: f64) -> f64 {
    2.0 * signal * STEP / (COURANT * MAX_TICKS_A_STEP)
}

impl Basin {
    pub fn tick_seconds(&self) -> f64 {
        COURANT / (self.signal * self.grid.cell.recip().element_sum())
    }

    pub fn tick_at(&self, time: f64) -> i64 {
        (time / self.tick_seconds() - 1e-6).ceil() as i64
    }

    pub fn job(&self) -> LongWaveJob {
        LongWaveJob {
            grid: self.grid.record(),
            body: self.body as u32,
            level: self.level as f32,
            gravity: self.gravity as f32,
            seconds: self.tick_seconds() as f32,
            deepest: self.deepest as f32,
            most_rise: self.most_rise as f32,
            least_depth: (LEAST_DEPTH * self.most_rise) as f32,
            surf_height: self.surf_height as f32,
            foaming: 1.0,
            tide_range: self.tide_range as f32,
            ..LongWaveJob::default()
        }
    }

    fn work(&self) -> f64 {
        CELL_WORK * self.grid.count() as f64
    }
}

pub struct BasinWater {
    pub basin: Basin,
    /// The latest state, and room for the next.
    cells: [Texture; 2],
    shapes: Texture,
    floors: Texture,
    open_shares: Texture,
    layers: Texture,
    is_shown: bool,
}

impl BasinWater {
    pub fn new(gpu: &Gpu, basin: Basin) -> Self {
        let exact = |format, layers| {
            let setup = TextureSetup::computed(basin.grid.cells.x, basin.grid.cells.y);
            gpu.texture("long waves", TextureSetup { layers, format, ..setup })
        };
        let [latest, next, shapes] = [2, 2, 4].map(|layers| exact(TextureFormat::Rgba32Float, Some(layers)));
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
        let setup = TextureSetup { layers: Some(2), usage, ..TextureSetup::computed(FIELD_TEXELS, FIELD_TEXELS) };
        let (open_shares, layers) = (exact(TextureFormat::R32Float, None), gpu.texture("long waves", setup));
        let floors = exact(TextureFormat::Rgba32Float, None);
        Self { basin, cells: [latest, next], shapes, floors, open_shares, layers, is_shown: false }
    }

    /// With still water. If it follows a tide, hollows get the water that the tide has left them.
    pub fn fill(&mut self, recorder: &mut Recorder, surface: Surface, job: LongWaveJob) {
        recorder.make_room(self.basin.work() * surface.waters.obstacles.rocks.len() as f64);
        let features = HAS_TERRAIN | HAS_EDGES | HAS_RIVERS | (u32::from(self.basin.tide_range > 0.0) * HAS_SHORE_FLOW);
        self.change_by(recorder, (&long_wave_bed::FILL_BASIN, job), surface, features);
    }

    /// By a kernel that reads the surface. Only what the scene places may be among its `features`.
    pub fn change_by(
        &mut self,
        recorder: &mut Recorder,
        (kernel, job): (&'static Entry, LongWaveJob),
        surface: Surface,
        features: u32,
    ) {
        recorder.make_room(self.basin.work());
        let surface = surface.again(recorder);
        recorder.variant.features &= features;
        let bindings = (self.bindings(recorder, job), surface);
        recorder.compute("long waves").run(kernel, &bindings, self.basin.grid.threads());
        self.take_next();
    }

    pub fn add_solitary(&mut self, recorder: &mut Recorder, solitaries: Solitaries) {
        self.run(recorder, &[&long_wave_solver::ADD_SOLITARY], LongWaveJob { solitaries, ..self.basin.job() });
        self.take_next();
    }

    pub fn tick(&mut self, recorder: &mut Recorder, job: LongWaveJob) {
        self.run(recorder, &[&long_wave_solver::PREDICT_LONG_WAVES, &long_wave_solver::ADVANCE_LONG_WAVES], job);
        self.take_next();
    }

    /// Brings two layers of `fields` up to date.
    pub fn show(&mut self, recorder: &mut Recorder, fields: &Texture, first_layer: u32) {
        if !self.is_shown {
            self.run(recorder, &[&long_wave_layers::SHOW_LONG_WAVES], self.basin.job());
            recorder.copy_texture(&self.layers, fields, first_layer);
            self.is_shown = true;
        }
    }

    fn take_next(&mut self) {
        self.cells.swap(0, 1);
        self.is_shown = false;
    }

    fn run(&self, recorder: &mut Recorder, kernels: &[&'static Entry], job: LongWaveJob) {
        recorder.make_room(self.basin.work());
        let bindings = self.bindings(recorder, job);
        for kernel in kernels {
            recorder.compute("long waves").run(kernel, &bindings, self.basin.grid.threads());
        }
    }

    fn bindings(&self, recorder: &mut Recorder, job: LongWaveJob) -> long_wave_state::Bindings<'_> {
        let Self { cells: [cells, cells_out], shapes, floors, open_shares, layers, .. } = self;
        long_wave_state::Bindings {
            job: recorder.push(job),
            cells,
            cells_out,
            shapes,
            shapes_out: shapes,
            floors,
            floors_out: floors,
            layers_out: layers,
            open_shares,
            open_shares_out: open_shares,
        }
    }
}
