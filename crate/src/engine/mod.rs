//! Scene to world to frame: the whole engine behind one type, with no browser in it.

mod animation;
mod bakes;
mod kernels;
mod objects;
mod offscreen;
mod pick;
mod records;
mod recovery;
mod samples;
mod timeline;

pub use pick::{Picked, Selection};
pub use samples::{TerrainSample, WaterSample};

use crate::bodies::{Bodies, Touch};
use crate::effects::Effects;
use crate::gpu::{Gpu, Kernel, Reading, Timer};
use crate::render::{Quality, Renderer, Shot, Thing, TileCounts};
use crate::scene::{Camera, Document, Refusal, Scene};
use crate::terrain::{ChunkCounts, Viewpoint};
use crate::water::{Queries, Waters};
use animation::Animation;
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
    /// `None` for a scene with no keyframes.
    animation: Option<Animation>,
    /// Starts as the scene's, and then moves without changing the scene.
    pub camera: Camera,
    timeline: Timeline,
    waters: Waters,
    bodies: Bodies,
    /// Batches on their way back from the GPU.
    touches: Vec<Reading<Vec<Touch>>>,
    track: Option<records::Track>,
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

/// The scene that the waters were last aimed at.
fn aimed<'a>(animation: &'a Option<Animation>, document: &'a Document) -> &'a Scene {
    animation.as_ref().map_or(document.scene(), Animation::aimed)
}

impl Engine {
    /// `format` is that of the views that `draw` will be given; it must not be an sRGB one.
    pub fn new(gpu: &Gpu, document: Document, format: wgpu::TextureFormat) -> Self {
        let timeline = Timeline::starting_at(document.scene().time);
        Self::starting_at(gpu, document, format, timeline)
    }

    fn starting_at(gpu: &Gpu, document: Document, format: wgpu::TextureFormat, timeline: Timeline) -> Self {
        let (gpu, scene) = (gpu.with_own_total(), document.scene());
        let animation = Animation::new(&document, timeline.now());
        let shown = animation.as_ref().map_or(&document, |animation| &animation.document);
        let mut engine = Self {
            camera: scene.camera.clone(),
            timeline,
            waters: Waters::new(&gpu, shown.scene()),
            bodies: Bodies::new(&gpu, shown),
            touches: Vec::new(),
            track: None,
            queries: Queries::default(),
            graph_kernel: None,
            renderer: Renderer::new(&gpu, format),
            effects: Effects::new(&gpu),
            drawn: None,
            selected: None,
            shows_selection: true,
            timer: None,
            animation,
            document,
            gpu,
        };
        engine.plan_bakes(true);
        engine.resume_camera_track();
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
        let animation = Animation::new(&document, scene.time);
        let shown = animation.as_ref().map_or(&document, |animation| &animation.document);
        self.waters.restart(aimed(&self.animation, &self.document), shown.scene());
        self.bodies.restart(shown);
        self.effects.forget();
        self.camera = scene.camera.clone();
        self.timeline = Timeline::starting_at(scene.time);
        (self.document, self.animation) = (document, animation);
        self.plan_bakes(true);
        self.resume_camera_track();
        self.selected = None;
        self.drawn = None;
    }

    /// Starts the time and the bodies over. The camera and the selection stay.
    pub fn restart(&mut self) {
        self.seek(self.document.scene().time);
        self.animate_world();
        let shown = self.animation.as_ref().map_or(&self.document, |animation| &animation.document);
        self.bodies.restart(shown);
    }

    /// Goes to another time, and leaves the scene and the bodies as they are.
    pub fn seek(&mut self, time: f64) {
        self.collect_touches();
        self.timeline = Timeline::starting_at(time);
        self.resume_camera_track();
    }

    /// Takes on a changed scene and restarts nothing. If `smooth`, the waves get there over the next steps.
    pub fn edit(&mut self, document: Document, smooth: bool) {
        self.collect_touches();
        self.animate_world();
        let is_scrubbed = self.document.scene().time != document.scene().time;
        if is_scrubbed {
            self.timeline = Timeline::starting_at(document.scene().time);
        }
        let follows_keys = self.is_on_camera_track() || is_scrubbed;
        let animation = Animation::new(&document, self.time());
        let shown = animation.as_ref().map_or(&document, |animation| &animation.document);
        let (before, scene) = (aimed(&self.animation, &self.document), shown.scene());
        let is_playing = smooth;
        let was_blending = self.animation.as_ref().is_some_and(Animation::is_blending);
        if was_blending
            || (&before.water, &before.zones, before.seed, before.gravity, &before.terrain, before.r#loop)
                != (&scene.water, &scene.zones, scene.seed, scene.gravity, &scene.terrain, scene.r#loop)
        {
            // The shaders know one loop at a time, so waves cannot fade from one to another.
            let is_keyed = was_blending || (is_scrubbed && animation.is_some());
            let smooth = smooth && !is_keyed && before.r#loop == scene.r#loop;
            self.waters.aim_at(before, scene);
            self.waters.advance(if smooth { 0.0 } else { f64::INFINITY });
            if !(smooth || (was_blending && is_playing)) {
                self.effects.forget();
            }
        }
        let before = self.shown().scene();
        if (&before.objects, before.seed, before.gravity) != (&scene.objects, scene.seed, scene.gravity)
            || self.document.files() != document.files()
        {
            self.bodies.edit(shown, &self.waters);
        }
        let (before, scene) = (self.document.scene(), document.scene());
        let follows_keys =
            (follows_keys && before.camera == scene.camera) || before.keyframes.camera != scene.keyframes.camera;
        if (before.camera.position, before.camera.target) != (scene.camera.position, scene.camera.target) {
            self.camera = scene.camera.clone();
        }
        if before.camera.fov != scene.camera.fov {
            self.camera.fov = scene.camera.fov;
        }
        let had_camera_keys = self.animation.as_ref().is_some_and(Animation::has_camera_keys);
        (self.document, self.animation) = (document, animation);
        self.plan_bakes(false);
        if follows_keys || !had_camera_keys {
            self.resume_camera_track();
        }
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
            "/time" => self.seek(scene.time),
            "/camera" | "/camera/position" | "/camera/target" => self.camera = scene.camera.clone(),
            _ => {}
        }
    }

    /// Finishes running cross-fades, and draws from now on at the time of the last step.
    pub fn settle(&mut self) {
        self.fade_waves(f64::INFINITY);
        self.timeline.lag = 0.0;
        self.animate_picture();
        self.drawn = None;
    }

    /// Keeps up with `seconds` of real time.
    pub fn advance(&mut self, seconds: f64) {
        for _ in 0..self.timeline.steps_for(seconds) {
            self.step_once();
        }
        self.animate_picture();
    }

    pub fn step(&mut self, steps: u32) {
        self.timeline.lag = 0.0;
        for _ in 0..steps {
            self.step_once();
        }
        self.animate_picture();
    }

    fn fade_waves(&mut self, seconds: f64) {
        if !self.animation.as_ref().is_some_and(Animation::is_blending) {
            self.waters.advance(seconds);
        }
    }

    /// A step shares no submission, so it reads one unchanging copy of the clock and the records.
    fn step_once(&mut self) {
        let mut has_many_touches = false;
        // With nothing afloat, keys are applied only when somebody looks.
        if !self.bodies.ids().is_empty() || self.animation.as_ref().is_some_and(Animation::moves_objects) {
            self.animate_world();
        }
        if !self.bodies.ids().is_empty() {
            self.waters.set_time(self.time());
            let least_speed = self.shown().scene().events.min_relative_speed;
            has_many_touches = self.bodies.step(&self.waters, least_speed, self.timer.as_ref());
        }
        self.fade_waves(STEP);
        self.timeline.count_step();
        self.extend_track();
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
        self.animate_world();
        self.animate_picture();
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
        let document = self.animation.as_ref().map_or(&self.document, |animation| &animation.document);
        let (scene, waters, bodies) = (document.scene(), &self.waters, &self.bodies);
        let shot = Shot {
            scene,
            document,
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
        self.animate_world();
        self.waters.set_time(self.time());
        if measures_bodies {
            return self.bodies.measure(&self.waters);
        }
        let mut recorder = self.gpu.record(self.features(), None);
        self.waters.prepare(&mut recorder.compute("query"), true);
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
        self.time_passes(true);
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
