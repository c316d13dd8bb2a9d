//! Scene to world to frame: the whole engine behind one type, with no browser in it.

mod animation;
mod bakes;
mod edits;
mod kernels;
mod objects;
mod offscreen;
mod pick;
mod records;
mod recovery;
mod samples;
mod snapshot;
mod steps;
mod timeline;

pub use pick::{Picked, Selection};
pub use samples::{TerrainSample, WaterSample};

use crate::bodies::{Bodies, Touch};
use crate::effects::Effects;
use crate::gpu::{Gpu, Kernel, Reading, Timer};
use crate::render::{Quality, Renderer, Shot, Thing, TileCounts};
use crate::scene::{Camera, Document};
use crate::terrain::{ChunkCounts, Viewpoint};
use crate::water::{Queries, Waters};
use animation::Animation;
use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use timeline::Timeline;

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
            bodies: Bodies::new(&gpu, shown, scene.snapshot.as_ref()),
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
        self.catch_up();
        self.drawn = self.survey().then(|| (self.camera.clone(), self.drawn_time(), size));
        self.shoot(Some(output), size);
        if let Some(timer) = &mut self.timer {
            timer.end_frame();
        }
    }

    /// Asks the device for the pipelines that `draw` would build, and draws nothing.
    pub fn rehearse(&mut self, size: UVec2) {
        self.animate_world();
        self.animate_picture();
        self.waters.set_time(self.drawn_time());
        self.drawn = None;
        self.shoot(None, size);
        // The GPU can get on with this while they compile.
        self.catch_up();
    }

    /// Does what a frame needs done first, which leaves the water's clock at the time that is drawn.
    fn catch_up(&mut self) {
        self.renderer.bake_patterns();
        let (time, camera) = (self.drawn_time(), self.viewpoint(&self.camera).camera);
        let (eye, target) = (DVec3::from(camera.position), DVec3::from(camera.target));
        let ahead = (target - eye).normalize_or_zero().xz();
        self.effects.catch_up(&mut self.waters, time, eye.xz(), ahead, self.timer.as_ref());
        self.waters.set_time(time);
    }

    fn shoot(&mut self, output: Option<&wgpu::TextureView>, size: UVec2) {
        let (time, viewpoint) = (self.drawn_time(), self.viewpoint(&self.camera));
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
        self.renderer.draw(&shot, output, output.and(self.timer.as_ref()));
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
