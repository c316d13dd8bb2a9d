//! Scene to world to frame: the whole engine behind one type, with no browser in it.

mod bakes;
mod kernels;
mod objects;
mod offscreen;
mod pick;
mod samples;
mod timeline;

pub use pick::{Picked, Selection};
pub use samples::{TerrainSample, WaterSample};

use crate::bodies::{Bodies, Touch};
use crate::effects::Effects;
use crate::gpu::{Gpu, Kernel, Reading, Timer};
use crate::render::{Quality, Renderer, Shot, Thing, TileCounts};
use crate::scene::{Camera, Document, Refusal};
use crate::terrain::{ChunkCounts, Viewpoint};
use crate::water::{Queries, Waters};
use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use serde_json::Value;
use timeline::{STEP, Timeline};

pub struct Stats {
    /// GPU milliseconds by pass; empty without timestamp queries.
    pub passes: Vec<(&'static str, f64)>,
    pub gpu_bytes: u64,
    pub tiles: TileCounts,
    pub chunks: ChunkCounts,
    /// Built on this device so far.
    pub pipelines: u32,
}

pub struct Engine {
    gpu: Gpu,
    document: Document,
    /// Starts as the scene's, and then moves without changing the scene.
    pub camera: Camera,
    timeline: Timeline,
    waters: Waters,
    bodies: Bodies,
    /// Batches on their way back from the GPU.
    touches: Vec<Reading<Vec<Touch>>>,
    effects: Effects,
    queries: Queries,
    /// The last graph that was run, with its code.
    graph_kernel: Option<(String, Kernel)>,
    /// The camera, time and size of the last frame, until the scene changes.
    drawn: Option<(Camera, f64, UVec2)>,
    renderer: Renderer,
    /// With where that thing now is in its list.
    selected: Option<(Selection, Thing)>,
    /// Whether frames show it.
    pub shows_selection: bool,
    /// Made when stats are first asked for.
    timer: Option<Timer>,
}

impl Engine {
    /// `format` is that of the views that `draw` will be given; it must not be an sRGB one.
    pub fn new(gpu: &Gpu, document: Document, format: wgpu::TextureFormat) -> Self {
        let (gpu, scene) = (gpu.with_own_total(), document.scene());
        let mut engine = Self {
            camera: scene.camera.clone(),
            timeline: Timeline::starting_at(scene.time),
            waters: Waters::new(&gpu, scene),
            bodies: Bodies::new(&gpu, &document),
            touches: Vec::new(),
            queries: Queries::default(),
            graph_kernel: None,
            renderer: Renderer::new(&gpu, format),
            effects: Effects::new(&gpu),
            drawn: None,
            selected: None,
            shows_selection: true,
            timer: None,
            document,
            gpu,
        };
        engine.plan_bakes(true);
        engine
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn time(&self) -> f64 {
        self.timeline.now()
    }

    /// The time that the next frame shows, which may lie between two steps.
    pub fn drawn_time(&self) -> f64 {
        self.timeline.drawn_time()
    }

    /// Starts over at the scene's time.
    pub fn load(&mut self, document: Document) {
        self.collect_touches();
        let scene = document.scene();
        self.waters.restart(self.document.scene(), scene);
        self.bodies.restart(&document);
        self.effects.forget();
        self.camera = scene.camera.clone();
        self.timeline = Timeline::starting_at(scene.time);
        self.document = document;
        self.plan_bakes(true);
        self.selected = None;
        self.drawn = None;
    }

    /// Takes on a changed scene and restarts nothing. If `smooth`, the waves get there over the next steps.
    pub fn edit(&mut self, document: Document, smooth: bool) {
        self.collect_touches();
        let (before, scene) = (self.document.scene(), document.scene());
        if (&before.water, &before.zones, before.seed, before.gravity, &before.terrain)
            != (&scene.water, &scene.zones, scene.seed, scene.gravity, &scene.terrain)
        {
            self.waters.aim_at(before, scene);
            self.waters.advance(if smooth { 0.0 } else { f64::INFINITY });
            if !smooth {
                self.effects.forget();
            }
        }
        if (&before.objects, before.seed, before.gravity) != (&scene.objects, scene.seed, scene.gravity)
            || self.document.files() != document.files()
        {
            self.bodies.edit(&document, &self.waters);
        }
        if (before.camera.position, before.camera.target) != (scene.camera.position, scene.camera.target) {
            self.camera = scene.camera.clone();
        }
        if before.camera.fov != scene.camera.fov {
            self.camera.fov = scene.camera.fov;
        }
        if before.time != scene.time {
            self.timeline = Timeline::starting_at(scene.time);
        }
        self.document = document;
        self.plan_bakes(false);
        self.selected = self.selected.take().and_then(|(selection, _)| self.find(selection));
        self.drawn = None;
    }

    /// An edit by JSON Pointer; `None` removes the field.
    pub fn set(&mut self, pointer: &str, value: Option<Value>, smooth: bool) -> Result<(), Refusal> {
        self.document.with(pointer, value).map(|document| self.edit_at(pointer, document, smooth))
    }

    /// The time and the camera move away from what the scene says, so setting them takes effect even where it changes
    /// nothing in the scene.
    pub fn edit_at(&mut self, pointer: &str, document: Document, smooth: bool) {
        self.edit(document, smooth);
        let scene = self.document.scene();
        match pointer {
            "/time" => self.timeline = Timeline::starting_at(scene.time),
            "/camera" | "/camera/position" | "/camera/target" => self.camera = scene.camera.clone(),
            _ => {}
        }
    }

    /// Finishes running cross-fades, and draws from now on at the time of the last step.
    pub fn settle(&mut self) {
        self.waters.advance(f64::INFINITY);
        self.timeline.lag = 0.0;
        self.drawn = None;
    }

    /// Keeps up with `seconds` of real time.
    pub fn advance(&mut self, seconds: f64) {
        for _ in 0..self.timeline.steps_for(seconds) {
            self.step_once();
        }
    }

    pub fn step(&mut self, steps: u32) {
        self.timeline.lag = 0.0;
        for _ in 0..steps {
            self.step_once();
        }
    }

    /// A step is a submission of its own, so it reads one unchanging copy of the clock and the records.
    fn step_once(&mut self) {
        let mut has_many_touches = false;
        if !self.bodies.ids().is_empty() {
            self.waters.set_time(self.time());
            let mut recorder = self.gpu.record(self.features(), self.timer.as_ref());
            let mut pass = recorder.compute("bodies");
            self.waters.prepare(&mut pass, true);
            let least_speed = self.document.scene().events.min_relative_speed;
            has_many_touches = self.bodies.step(&mut pass, &self.waters, least_speed);
            drop(pass);
            recorder.submit();
        }
        self.waters.advance(STEP);
        self.timeline.count_step();
        if has_many_touches {
            self.collect_touches();
        }
    }

    fn features(&self) -> u32 {
        self.waters.features() | self.bodies.features()
    }

    pub fn set_quality(&mut self, quality: Quality) {
        self.renderer.set_quality(quality);
        self.drawn = None;
    }

    pub fn draw(&mut self, output: &wgpu::TextureView, size: UVec2) {
        let time = self.timeline.drawn_time();
        let viewpoint = self.viewpoint(&self.camera);
        let (eye, target) = (DVec3::from(viewpoint.camera.position), DVec3::from(viewpoint.camera.target));
        self.effects.catch_up(
            &mut self.waters,
            time,
            eye.xz(),
            (target - eye).normalize_or_zero().xz(),
            self.timer.as_ref(),
        );
        self.waters.set_time(time);
        self.drawn = self.survey().then(|| (self.camera.clone(), time, size));
        let (scene, waters, bodies) = (self.document.scene(), &self.waters, &self.bodies);
        let shot = Shot {
            scene,
            document: &self.document,
            camera: &viewpoint.camera,
            viewpoint: &viewpoint,
            waters,
            bodies,
            effects: &self.effects,
            time,
            step_lag: self.timeline.lag,
            size,
            selected: self.selected.as_ref().filter(|_| self.shows_selection).map(|(_, thing)| *thing),
        };
        self.renderer.draw(&shot, output, self.timer.as_ref());
        if let Some(timer) = &mut self.timer {
            timer.end_frame();
        }
    }

    /// Readies the water for questions about now, and measures the bodies against it if asked to.
    fn prepare_for_questions(&mut self, measures_bodies: bool) {
        self.waters.set_time(self.time());
        let mut recorder = self.gpu.record(self.features(), None);
        let mut pass = recorder.compute("query");
        self.waters.prepare(&mut pass, true);
        if measures_bodies {
            self.bodies.measure(&mut pass, &self.waters);
        }
        drop(pass);
        recorder.submit();
    }

    /// The terrain's height as the CPU knows it, for keeping a camera above ground.
    pub fn ground_height(&self, point: DVec2) -> Option<f64> {
        self.waters.land.height_at(point)
    }

    pub fn planet_radius(&self) -> Option<f64> {
        self.waters.land.planet_radius()
    }

    /// Where a camera is in the flat world.
    pub fn viewpoint(&self, camera: &Camera) -> Viewpoint {
        Viewpoint::new(camera, self.planet_radius())
    }

    /// Reads back the heights of graph land that the camera needs. Until this returns true, a frame goes by older ones.
    pub fn survey(&mut self) -> bool {
        self.waters.land.survey(&self.gpu, self.viewpoint(&self.camera).ground_point())
    }

    pub fn stats(&mut self) -> Stats {
        self.timer = self.timer.take().or_else(|| Timer::new(&self.gpu));
        let passes = self.timer.as_mut().map_or(Vec::new(), |timer| timer.passes().to_vec());
        Stats {
            passes,
            gpu_bytes: self.gpu.live_bytes(),
            tiles: self.renderer.tile_counts(),
            chunks: self.renderer.chunk_counts(),
            pipelines: self.gpu.pipelines_built.get(),
        }
    }
}
