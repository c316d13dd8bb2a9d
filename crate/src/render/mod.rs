//! Draws a frame. `Renderer::record` is the list of passes, in order.

mod atmosphere;
mod breakers;
mod chunk_tiles;
mod convex;
mod forces;
mod frame;
mod globe;
mod globe_tiles;
mod ground;
mod highlight;
mod holds;
mod lighting;
mod mesh;
mod model_buffers;
mod models;
mod optics;
mod pick;
mod quadtree;
mod quality;
mod sky;
mod solids;
mod spray;
mod surf_pages;
mod targets;
mod tiles;
mod underwater;
mod view;
mod wakes;
mod water;
mod water_mesh;

pub use pick::Thing;
pub use quality::Quality;
pub use tiles::TileCounts;

use crate::bodies::Bodies;
use crate::constants::*;
use crate::effects::Effects;
use crate::gpu::*;
use crate::scene::{Camera, DebugView, Document, Scene};
use crate::terrain::{ChunkCounts, Viewpoint};
use crate::water::{Body, Waters};
use chunk_tiles::attach_chunks;
use forces::ForcesPass;
use frame::Frame;
use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use globe::GlobePass;
use ground::GroundPass;
use highlight::Highlighter;
use holds::HoldPass;
use pick::Picker;
use sky::SkyPass;
use solids::SolidsPass;
use spray::SprayPass;
use targets::Targets;
use underwater::UnderwaterPass;
use view::View;
use wakes::WakePass;
use water::WaterPass;

const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// The sky's map is made again when the clouds have moved this many metres, a fraction of one of its texels.
const CLOUD_STRIDE: f64 = 3.0;

/// What one frame shows.
pub struct Shot<'a> {
    pub scene: &'a Scene,
    /// The scene's, for its meshes.
    pub document: &'a Document,
    /// The viewpoint's, in the flat world.
    pub camera: &'a Camera,
    pub viewpoint: &'a Viewpoint,
    pub waters: &'a Waters,
    pub bodies: &'a Bodies,
    pub effects: &'a Effects,
    pub time: f64,
    /// How far `time` lies before the bodies' latest step, in steps.
    pub step_lag: f64,
    pub size: UVec2,
    pub selected: Option<Thing>,
}

/// The bind groups that passes share, in the order of their numbers.
#[derive(Clone, Copy)]
struct Groups<'a> {
    surface: &'a Bindings,
    frame: &'a Bindings,
    light: &'a Bindings,
}

/// Work that is done only when its inputs have changed.
#[derive(Clone, Copy)]
struct Stale {
    patterns: bool,
    sky_map: bool,
    ground_map: bool,
}

pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    frame: Buffer,
    patterns: MipChain,
    /// The frame's and the light's groups; `None` when something in them has been replaced.
    groups: Option<[Bindings; 2]>,
    targets: Targets,
    sky: SkyPass,
    ground: GroundPass,
    globe: GlobePass,
    solids: SolidsPass,
    water: WaterPass,
    holds: HoldPass,
    wakes: WakePass,
    spray: SprayPass,
    underwater: UnderwaterPass,
    post: Painter,
    forces: ForcesPass,
    picker: Picker,
    highlighter: Highlighter,
    /// The last frame's record, its eye and its features.
    drawn: Option<(Frame, DVec3, u32)>,
    stale: Stale,
    /// What the maps and groups were last made for.
    land_revision: Option<u64>,
    tiles_revision: u64,
    mapped_clouds: DVec2,
    mapped_shores: u64,
}

fn body_about_eye(shot: &Shot) -> Option<usize> {
    underwater::body_about(shot.waters, shot.camera.position.into())
        .filter(|_| !shot.scene.render.debug.replaces_picture())
}

fn features(shot: &Shot) -> u32 {
    let has_objects = !shot.bodies.ids().is_empty();
    let bits = [
        (HAS_OBJECTS, has_objects),
        (HAS_SOLIDS, has_objects || shot.waters.land.exists()),
        (HAS_ENDLESS_LAND, shot.waters.land.graph.is_some()),
        (IS_NEAR_SURFACE, body_about_eye(shot).is_some()),
        (HAS_STARS, shot.scene.sky.sun_elevation < f64::from(lighting::FIRST_STARS)),
        (IS_DEBUG, shot.scene.render.debug.replaces_picture()),
    ];
    bits.iter()
        .filter(|(_, is_on)| *is_on)
        .fold(shot.waters.features() | shot.bodies.features(), |features, (bit, _)| features | bit)
}

impl Renderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let (quality, targets) = (Quality::High, Targets::new(gpu, UVec2::ONE, false));
        let post = PainterSetup {
            features: IS_DEBUG | IS_PLAIN,
            ..PainterSetup::full_screen("post_vertex", "post_fragment", format)
        };
        let frame = gpu.uniform::<Frame>("frame");
        Self {
            gpu: gpu.clone(),
            quality,
            holds: HoldPass::new(gpu),
            wakes: WakePass::new(gpu, &frame),
            frame,
            patterns: MipChain::new(
                gpu,
                "patterns",
                PATTERN_TEXELS,
                2,
                PATTERN_TEXELS.ilog2() + 1,
                wgpu::TextureFormat::Rgba8Unorm,
            ),
            groups: None,
            underwater: UnderwaterPass::new(gpu, &targets),
            targets,
            spray: SprayPass::new(),
            picker: Picker::new(gpu),
            highlighter: Highlighter::new(format),
            drawn: None,
            sky: SkyPass::new(gpu, quality.budget().sky_map_texels),
            ground: GroundPass::new(gpu),
            globe: GlobePass::new(gpu),
            solids: SolidsPass::new(gpu),
            water: WaterPass::new(gpu),
            post: Painter::new(shader!("render/post"), post),
            forces: ForcesPass::new(format),
            stale: Stale { patterns: true, sky_map: true, ground_map: true },
            land_revision: None,
            tiles_revision: 0,
            mapped_clouds: DVec2::ZERO,
            mapped_shores: 0,
        }
    }

    /// For a new scene: gives back the room for tiles, chunks and breakers, which otherwise only grows.
    pub fn restart(&mut self) {
        let gpu = &self.gpu;
        (self.water, self.ground, self.globe) = (WaterPass::new(gpu), GroundPass::new(gpu), GlobePass::new(gpu));
        (self.spray, self.land_revision, self.drawn) = (SprayPass::new(), None, None);
    }

    pub fn set_quality(&mut self, quality: Quality) {
        if std::mem::replace(&mut self.quality, quality) != quality {
            self.sky.resize_map(&self.gpu, quality.budget().sky_map_texels);
            self.stale.sky_map = true;
            self.groups = None;
        }
    }

    /// Of the water, in the last frame that the GPU has finished.
    pub fn tile_counts(&mut self) -> TileCounts {
        self.water.tiles.counter.latest()
    }

    /// The last frame, before it was tone mapped.
    pub fn light(&self) -> &Texture {
        &self.targets.color
    }

    pub fn chunk_counts(&self) -> ChunkCounts {
        self.ground.chunks.counts()
    }

    /// The water's clock must stand at the shot's time. With no `output`, the frame is only rehearsed.
    pub fn draw(&mut self, shot: &Shot, output: Option<&wgpu::TextureView>, timer: Option<&Timer>) {
        let features = features(shot);
        self.prepare(shot, features & (HAS_SOLIDS | IS_NEAR_SURFACE) != 0);
        let mut recorder = self.gpu.record(features | self.quality.features(), timer);
        let Some(output) = output else {
            self.gpu.rehearse(|| self.record(&mut recorder, shot, &self.targets.color.view));
            // The chunks that it claimed have not been filled.
            self.ground.chunks.restart(&self.gpu, &shot.waters.land);
            self.drawn = None;
            return;
        };
        self.record(&mut recorder, shot, output);
        self.water.tiles.counter.submit(&self.gpu, recorder);
        let is_flat_hidden = self.globe.share == 1.0;
        self.stale = Stale { sky_map: is_flat_hidden, ground_map: is_flat_hidden, ..self.stale };
    }

    /// Brings buffers and groups up to date with the shot.
    fn prepare(&mut self, shot: &Shot, has_backdrop: bool) {
        let (gpu, waters, budget) = (&self.gpu, shot.waters, self.quality.budget());
        let (view, land) = (View::new(shot.viewpoint, shot.size, waters.land.planet_radius()), &waters.land);
        if (self.targets.size, self.targets.has_backdrop) != (shot.size, has_backdrop) {
            self.targets = Targets::new(gpu, shot.size, has_backdrop);
            self.underwater.follow(gpu, &self.targets);
            self.water.bindings = None;
        }
        if std::mem::replace(&mut self.tiles_revision, waters.tiles_revision) != waters.tiles_revision {
            self.water.bindings = None;
        }
        if self.land_revision.replace(waters.land_revision) != Some(waters.land_revision) {
            self.ground.fit(gpu, land);
            self.stale.ground_map = true;
            self.groups = None;
        }

        let is_relit = self.sky.light(&shot.scene.sky, shot.scene.render.exposure);
        let ocean = waters.bodies.iter().rfind(|body| body.water.is_ocean());
        let detail = budget.detail * view.detail_scale();
        self.globe.choose(gpu, shot, &view, (1.5 * detail).min(ground::MOST_DETAIL), self.sky.lighting.sun_heading);
        let mut frame =
            Frame::new(shot, &view, &self.sky.lighting, budget, ocean.or(waters.bodies.first()), self.ground.map_area);
        frame.adaptation += (1.0 - frame.adaptation) * self.globe.share;
        self.frame.write(&[frame]);
        self.drawn = Some((frame, view.eye, features(shot)));
        let clouds = (frame::cloud_offset(shot, &view) / CLOUD_STRIDE).floor();
        self.stale.sky_map |=
            is_relit | (std::mem::replace(&mut self.mapped_clouds, clouds) != clouds && frame.cloud_cover > 0.0);
        self.stale.ground_map |=
            is_relit | (std::mem::replace(&mut self.mapped_shores, waters.shores_revision) != waters.shores_revision);

        self.ground.mesh.selection.clear();
        if self.globe.share < 1.0 {
            self.ground.choose(gpu, land, &view, 1.2 * detail, ocean.map(|ocean| ocean.water.level));
        }
        let meshes = &mut [(&mut self.ground.mesh, view.place.origin()), (&mut self.globe.mesh, DVec2::ZERO)];
        attach_chunks(gpu, &mut self.ground.chunks, meshes);
        self.globe.follow(gpu, &self.ground.chunks);
        self.water.follow(gpu, shot, &view, detail, &self.targets.backdrop);
        self.solids.follow(gpu, shot.bodies, shot.document);
        self.holds.prepare(gpu, shot.bodies, &self.frame);
        self.spray.follow(gpu, shot);
        self.highlighter.follow(gpu, shot.selected, shot.size);
        if self.wakes.prepare(gpu, shot) {
            self.groups = None;
        }
        let [frame, light] = self.groups.get_or_insert_with(|| {
            let frame = gpu.bindings(&[
                Bind::Uniform(&self.frame),
                Bind::Texture(&self.patterns.texture),
                Bind::Texture(&self.sky.table),
                Bind::Sampler(&gpu.sampler(wgpu::AddressMode::Repeat, 1)),
                Bind::Sampler(&gpu.bilinear_sampler()),
                Bind::Sampler(&gpu.sampler(wgpu::AddressMode::Repeat, budget.anisotropy)),
                Bind::Texture(&self.wakes.map),
                Bind::Read(&self.holds.list),
            ]);
            let light = gpu.bindings(&[
                Bind::Texture(&self.sky.map.texture),
                Bind::Texture(&self.ground.map),
                Bind::Texture(&self.solids.shadow_map),
                Bind::ShadowSampler(&gpu.shadow_sampler()),
                Bind::Sampler(&gpu.sampler(wgpu::AddressMode::ClampToEdge, 1)),
            ]);
            [frame, light]
        });
        let solids_depth = (features(shot) & HAS_SOLIDS != 0).then_some(&self.targets.depth);
        self.water.tiles.follow(gpu, shot, Groups { surface: waters.bindings(), frame, light }, solids_depth);
    }

    fn record(&self, recorder: &mut Recorder, shot: &Shot, output: &wgpu::TextureView) {
        let Some([frame, light]) = &self.groups else { return };
        let groups = Groups { surface: shot.waters.bindings(), frame, light };
        let picture = Target { color: Some(&self.targets.color.view), depth: Some(&self.targets.depth), clear: true };

        self.ground.chunks.fill(recorder, &shot.waters.land);
        if self.globe.share < 1.0 {
            self.record_flat_world(recorder, shot, groups, picture);
        }
        if self.globe.share > 0.0 {
            self.globe.draw(recorder, groups, picture);
        }

        let mut pass = recorder.render("tone map", Target { color: Some(output), depth: None, clear: true });
        pass.set(&self.post, &[groups.surface, groups.frame, &self.targets.post_bindings], 0);
        pass.draw(0..3, 0..1);
        if shot.scene.render.debug == DebugView::Buoyancy {
            self.forces.draw(&mut pass, groups, &self.solids, shot.bodies.ids().len() as u32);
        }
        drop(pass);
        if let Some(thing) = shot.selected.filter(|_| self.globe.share <= 0.5) {
            self.highlight(recorder, groups, thing, output);
        }
    }

    fn record_flat_world(&self, recorder: &mut Recorder, shot: &Shot, groups: Groups, picture: Target) {
        if self.stale.sky_map {
            self.sky.update_map(&mut recorder.compute("sky map"), groups);
        }
        if shot.waters.land.exists() {
            let mut pass = recorder.compute("ground mesh");
            if self.stale.ground_map {
                self.ground.update_map(&mut pass, groups);
            }
            self.ground.fill(&mut pass, groups);
        }
        {
            let mut pass = recorder.compute("wave tiles");
            shot.waters.prepare(&mut pass, false);
            shot.waters.tiles.transform(&mut pass, FIELD_SLOPES);
        }
        self.wakes.record(recorder, groups.surface);
        if recorder.features & HAS_HOLDS != 0 {
            self.holds.record(&mut recorder.compute("holds"), groups.surface, shot.bodies);
        }

        if recorder.features & HAS_OBJECTS != 0 {
            self.solids.cast_shadows(recorder, groups);
        }
        let has_solids = recorder.features & HAS_SOLIDS != 0;
        if has_solids {
            let mut pass = recorder.render("solids", picture);
            self.solids.draw(&mut pass, groups);
            self.ground.draw(&mut pass, groups);
            drop(pass);
            recorder.copy_texture(&self.targets.color, &self.targets.backdrop);
        }
        self.water.fill(recorder, groups);
        let is_over = |body: &Body| {
            shot.camera.position[1] > body.level_near(DVec3::from(shot.camera.position).xz()) + body.rise() + 0.5
        };
        let is_from_above = shot.waters.bodies.iter().all(is_over);
        let is_timed = recorder.is_timed();
        let mut pass = recorder.render("water", Target { clear: !has_solids, ..picture });
        self.water.draw(&mut pass, groups, is_from_above);
        // A tiled GPU stores and reloads the picture between passes, so the sky has its own only to be timed.
        if is_timed {
            drop(pass);
            pass = recorder.render("sky", Target { clear: false, ..picture });
        }
        self.sky.draw(&mut pass, groups);
        drop(pass);
        if recorder.features & IS_DEBUG == 0 {
            self.spray.draw(recorder, groups, Target { clear: false, ..picture }, shot);
        }
        if let Some((body, looks)) = body_about_eye(shot).zip(self.water.bindings.as_ref()) {
            self.underwater.record(recorder, groups, &self.targets, looks, body);
        }
    }

    /// Before the first frame; later calls do nothing.
    pub fn bake_patterns(&mut self) {
        if !std::mem::take(&mut self.stale.patterns) {
            return;
        }
        let mut recorder = self.gpu.record(0, None);
        let mut pass = recorder.compute("patterns");
        let bindings = self.gpu.bindings(&[Bind::Image(&self.patterns.texture, 0)]);
        let bake = Kernel::new(shader!("render/patterns"), "bake_patterns");
        pass.run_grid(&bake, &[&bindings], [PATTERN_TEXELS, PATTERN_TEXELS, 1]);
        self.patterns.reduce(&mut pass, &MipChain::byte_kernel(), 2);
        drop(pass);
        recorder.submit();
    }
}
