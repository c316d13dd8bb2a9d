//! Scene to world to frame: the whole engine behind one type, with no browser in it.

mod animation;
mod bakes;
mod cloud_drift;
mod edits;
mod frames;
mod hosting;
mod kernels;
mod keyed_motion;
mod objects;
mod offscreen;
mod pick;
mod records;
mod recovery;
mod samples;
mod snapshot;
mod steps;
mod timeline;

pub use crate::render::Picked;
pub use hosting::HostCamera;
pub use pick::Selection;
pub use samples::{TerrainSample, WaterSample};

use crate::bodies::Touch;
use crate::gpu::{Gpu, Reading, Recorder, Timer, library};
use crate::render::{Counts, Host, Quality, Renderer, Sample, Thing, TileCounts};
use crate::scene::{Camera, Document};
use crate::terrain::{ChunkCounts, Viewpoint};
use crate::world::World;
use animation::Animation;
use glam::{DVec2, UVec2};
use std::rc::Rc;
use timeline::Timeline;

pub struct Stats {
    /// GPU milliseconds by pass; empty without timestamp queries.
    pub passes: Vec<(&'static str, f64)>,
    pub gpu_bytes: u64,
    pub tiles: TileCounts,
    pub chunks: ChunkCounts,
    /// Asked for on this device so far.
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
    world: World,
    /// Batches on their way back from the GPU.
    touches: Vec<Reading<Vec<Touch>>>,
    track: Option<records::Track>,
    /// Of the last graph that was run, which keeps its pipeline for runs that differ only in their numbers.
    graph_code: Option<Rc<str>>,
    /// The camera, time and size of the last frame, until the scene changes.
    drawn: Option<(Camera, f64, UVec2)>,
    renderer: Renderer,
    cloud_drift: cloud_drift::CloudDrift,
    quality: Quality,
    /// A moving picture is drawn at this share of the canvas's side, and scaled up.
    pub render_scale: f32,
    /// Of the last frame.
    sample: Sample,
    /// With where that thing now is in its list.
    selected: Option<(Selection, Thing)>,
    /// Whether frames show it.
    pub shows_selection: bool,
    /// Set by the first of a host's frames.
    host: Option<Host>,
    /// Made when stats are first asked for.
    timer: Option<Rc<Timer>>,
}

impl Engine {
    /// `format` is that of the views that `draw` will be given; it must not be an sRGB one.
    pub fn new(gpu: &Gpu, document: Document, format: wgpu::TextureFormat) -> Self {
        let timeline = Timeline::starting_at(document.scene().time);
        Self::starting_at(gpu, document, format, timeline)
    }

    fn starting_at(gpu: &Gpu, document: Document, format: wgpu::TextureFormat, timeline: Timeline) -> Self {
        let (gpu, scene) = (gpu.for_another_user(), document.scene());
        gpu.volumes.set(library::needs_of(scene));
        let animation = Animation::new(&document, timeline.now());
        let shown = animation.as_ref().map_or(&document, |animation| &animation.document);
        let mut engine = Self {
            camera: scene.camera.clone(),
            timeline,
            world: World::new(&gpu, shown, scene.snapshot.as_ref()),
            touches: Vec::new(),
            track: None,
            graph_code: None,
            renderer: Renderer::new(&gpu, format),
            quality: Quality::High,
            render_scale: 1.0,
            sample: Sample::Moving { frames_before: 0 },
            cloud_drift: Default::default(),
            drawn: None,
            selected: None,
            shows_selection: true,
            host: None,
            timer: None,
            animation,
            document,
            gpu,
        };
        engine.plan_bakes(true);
        engine.open_scene_camera();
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

    /// One whose passes are timed, if any are.
    fn recorder(&self) -> Recorder {
        let mut recorder = self.gpu.record(0);
        recorder.timer = self.timer.clone();
        recorder
    }

    /// The terrain's height as the CPU knows it, for keeping a camera above ground.
    pub fn ground_height(&self, point: DVec2) -> Option<f64> {
        self.world.terrain.height_at(point)
    }

    pub fn planet_radius(&self) -> Option<f64> {
        self.world.terrain.planet_radius()
    }

    /// Where a camera is in the flat world.
    pub fn viewpoint(&self, camera: &Camera) -> Viewpoint {
        Viewpoint::new(camera, self.planet_radius())
    }

    /// Reads back the heights of graph land that the camera needs. Until this returns true, a frame goes by older ones.
    pub fn survey(&mut self) -> bool {
        self.world.terrain.survey(&self.gpu, self.viewpoint(&self.camera).ground_point())
    }

    pub fn stats(&mut self) -> Stats {
        self.time_passes(true);
        let passes = self.timer.as_ref().map_or(Vec::new(), |timer| timer.passes());
        let Counts { tiles, chunks } = self.renderer.counts();
        Stats { passes, gpu_bytes: self.gpu.live_bytes(), tiles, chunks, pipelines: self.gpu.pipeline_count() }
    }
}
