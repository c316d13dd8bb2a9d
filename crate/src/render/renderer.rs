//! Prepares, records and submits a frame, and decides what to show while its pipelines compile.

use super::daylight::Daylight;
use super::drawable::{self, Counts, Drawable, Picked};
use super::environment::{Environment, main_level};
use super::frame::{Frame, FrameContext};
use super::mirror::Mirror;
use super::passes::{self, SeenFrom};
use super::shadows::Shadows;
use super::targets::{Target, Targets};
use super::view::View;
use super::{globe, holds};
use crate::constants::*;
use crate::gpu::shaders::{gpu::mips, render::patterns};
use crate::gpu::*;
use crate::scene::Document;
use crate::water::Reader;
use glam::{DVec2, UVec2, Vec3, Vec4};
use std::rc::Rc;

/// Features that an earlier frame's may stand in for. The rest say how the world's data is laid out.
const PASSING_FEATURES: u32 = HAS_OBJECTS
    | HAS_PATCHES
    | HAS_SOLIDS
    | HAS_HOLDS
    | HAS_STARS
    | IS_NEAR_SURFACE
    | IS_FROM_ABOVE
    | IS_DEBUG
    | IS_TEMPORAL
    | IS_LAVISH
    | HAS_PLANT_SHADOWS
    | IS_PLAIN;
/// A picked pixel's last number is this times one more than its drawable's place, plus that drawable's own index.
const PICK_STRIDE: usize = 1 << 17;

/// Where a frame is shown.
pub struct Canvas<'a> {
    /// It is asked only for a frame that is sure to be drawn, so one that is not leaves the last picture there.
    pub view: &'a mut dyn FnMut() -> Option<wgpu::TextureView>,
    /// Whether to hold a frame back rather than show a provisional one.
    pub wants_whole: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Whole,
    /// Drawn with the last good features, or without a drawable, while pipelines compile.
    Provisional,
    /// Not drawn, until they have.
    Held,
}

/// What frames share, apart from the drawables.
struct Shared {
    gpu: Gpu,
    targets: Targets,
    daylight: Daylight,
    patterns: Texture,
    holds: Buffer,
}

/// The last frame that was drawn.
struct Drawn {
    view: View,
    time: f64,
    features: u32,
}

pub struct Renderer {
    format: wgpu::TextureFormat,
    shared: Shared,
    drawables: Vec<Box<dyn Drawable>>,
    has_patterns: bool,
    drawn: Option<Drawn>,
    /// The features whose pipelines were last found pending.
    awaited: Option<u32>,
}

/// Those that a frame is drawn from, besides the eye's.
struct OtherViews {
    shadows: Shadows,
    mirror: Option<Mirror>,
}

impl Shared {
    fn other_views(&self, context: &FrameContext, view: &View, features: u32) -> OtherViews {
        let shadows = Shadows::new(context, view, features, self.daylight.lighting.direction, main_level(context));
        OtherViews { shadows, mirror: Mirror::new(context, view, features) }
    }

    /// `views` are this frame's and the one before it, which was `elapsed` seconds ago.
    fn frame<'a>(
        &'a self,
        recorder: &mut Recorder,
        context: &'a FrameContext,
        features: u32,
        [view, previous_view]: [&'a View; 2],
        OtherViews { shadows, mirror }: &'a OtherViews,
        elapsed: f64,
    ) -> Frame<'a> {
        let (Self { gpu, targets, daylight, patterns, holds }, world) = (self, context.world);
        let (surface, globe_share) = (
            world.water.surface_for(Reader::Camera, &world.terrain, recorder, context.time),
            globe::share(context, view),
        );
        recorder.variant.features = features;
        let mirror = mirror.as_ref();
        let environment =
            recorder.push(Environment::new(context, view, &daylight.lighting, shadows, mirror, globe_share, elapsed));
        let (camera, output, row) = (recorder.push(view.record(previous_view)), None, None);
        Frame {
            gpu,
            context,
            world,
            features,
            view,
            previous_view,
            mirror,
            globe_share,
            output,
            targets,
            daylight,
            patterns,
            holds,
            surface,
            camera,
            environment,
            row,
        }
    }
}

impl Renderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let patterns = TextureSetup {
            layers: Some(PATTERN_LAYERS),
            mips: PATTERN_TEXELS.ilog2() + 1,
            format: wgpu::TextureFormat::Rgba8Unorm,
            ..TextureSetup::computed(PATTERN_TEXELS, PATTERN_TEXELS)
        };
        let shared = Shared {
            gpu: gpu.clone(),
            targets: Targets::default(),
            daylight: Daylight::new(gpu),
            patterns: gpu.texture("patterns", patterns),
            holds: gpu.storage("dry holds", holds::list_bytes(0)),
        };
        Self { format, shared, drawables: drawable::all(gpu), has_patterns: false, drawn: None, awaited: None }
    }

    /// For a new scene: gives back the room for tiles, chunks and breakers, which otherwise only grows.
    pub fn restart(&mut self) {
        (self.drawables, self.drawn) = (drawable::all(&self.shared.gpu), None);
    }

    pub fn counts(&mut self) -> Counts {
        let mut counts = Counts::default();
        self.drawables.iter_mut().for_each(|drawable| drawable.count(&mut counts));
        counts
    }

    /// Whether the last frame left a picture of this size for the next to be joined to.
    pub fn has_history(&self, size: UVec2) -> bool {
        self.drawn.as_ref().is_some_and(|drawn| {
            let TextureSetup { width, height, .. } = self.target(Target::History).setup;
            drawn.features & IS_TEMPORAL != 0 && UVec2::new(width, height) == size
        })
    }

    /// The direction toward the sun, or at night the moon, and its exposed irradiance.
    pub fn sunlight(&mut self, document: &Document) -> [Vec3; 2] {
        self.shared.daylight.update(&self.shared.gpu, document);
        [self.shared.daylight.lighting.direction, self.shared.daylight.lighting.light]
    }

    /// As the last frame left it.
    pub fn target(&self, target: Target) -> &Texture {
        &self.shared.targets[target]
    }

    /// With no canvas, the frame is only for a pick, and waits in the backlog for what it lacks.
    pub fn draw(&mut self, context: &FrameContext, mut canvas: Option<Canvas>, timer: Option<Rc<Timer>>) -> Outcome {
        self.bake_patterns();
        self.shared.daylight.update(&self.shared.gpu, context.document);
        let own = context.world.features() | context.quality.features();
        let wanted = self.drawables.iter().fold(own, |features, drawable| features | drawable.features(context));
        let may_stand_in = |last: &u32| {
            (last ^ wanted) & !PASSING_FEATURES == 0 && canvas.as_ref().is_some_and(|canvas| !canvas.wants_whole)
        };
        let stand_in = self.drawn.as_ref().map(|drawn| drawn.features).filter(may_stand_in);
        let other = stand_in.filter(|features| *features != wanted);
        if !(other.is_some() && self.awaited == Some(wanted) && self.shared.gpu.is_compiling()) {
            let outcome = self.attempt(context, wanted, stand_in.is_some(), &mut canvas, &timer);
            self.awaited = (outcome == Outcome::Held).then_some(wanted);
            if outcome != Outcome::Held {
                return outcome;
            }
        }
        match other.map(|features| self.attempt(context, features, true, &mut canvas, &timer)) {
            None | Some(Outcome::Held) => Outcome::Held,
            Some(_) => Outcome::Provisional,
        }
    }

    fn attempt(
        &mut self,
        context: &FrameContext,
        features: u32,
        may_leave_out: bool,
        canvas: &mut Option<Canvas>,
        timer: &Option<Rc<Timer>>,
    ) -> Outcome {
        self.shared.targets.fit(&self.shared.gpu, context, features);
        let bytes = holds::list_bytes(context.world.bodies.hold_count());
        if bytes != self.shared.holds.bytes() {
            self.shared.holds = self.shared.gpu.storage("dry holds", bytes);
        }
        let (view, mut recorder) = (View::of(context), self.shared.gpu.record(0));
        let view = if features & IS_TEMPORAL != 0 { view.sampled(context) } else { view };
        let others = self.shared.other_views(context, &view, features);
        let (previous_view, elapsed) =
            self.drawn.as_ref().map_or((&view, 0.0), |drawn| (&drawn.view, context.time - drawn.time));
        let frame = self.shared.frame(&mut recorder, context, features, [&view, previous_view], &others, elapsed);
        let frame = Frame { output: (canvas.is_some() && context.sample.is_last()).then_some(self.format), ..frame };
        self.drawables.iter_mut().for_each(|drawable| drawable.prepare(&frame));

        recorder.timer = timer.clone();
        let on_canvas = view.on_canvas(context).record(previous_view);
        let cameras = |row: &passes::Row, _| match row.seen_from {
            SeenFrom::Light(cascade) => Some(others.shadows.camera(cascade as usize, &view)),
            SeenFrom::Mirror => others.mirror.as_ref().map(Mirror::camera),
            SeenFrom::Eye => row.draws_on_canvas().then_some(on_canvas),
        };
        passes::record(passes::FRAME, &self.drawables, &mut recorder, &frame, &cameras);
        let mut outcome = Outcome::Whole;
        if let Some(canvas) = canvas {
            if may_leave_out && !recorder.is_ready() {
                recorder.drop_optional();
                outcome = Outcome::Provisional;
            }
            if !recorder.is_ready() {
                return Outcome::Held;
            }
            if frame.output.is_some() {
                recorder.output = (canvas.view)();
                if recorder.output.is_none() {
                    return outcome;
                }
            }
        }
        self.drawables.iter_mut().for_each(|drawable| drawable.finish(&mut recorder, &frame));
        recorder.submit();
        self.shared.targets.pass_on();
        self.drawn = Some(Drawn { view, time: context.time, features });
        outcome
    }

    /// Before the first frame; later calls do nothing.
    fn bake_patterns(&mut self) {
        if std::mem::replace(&mut self.has_patterns, true) {
            return;
        }
        let (mut recorder, texture) = (self.shared.gpu.record(0), &self.shared.patterns);
        let mut pass = recorder.compute("patterns");
        let bindings = patterns::Bindings { patterns_out: texture.mip(0) };
        pass.run(&patterns::BAKE_PATTERNS, &bindings, [PATTERN_TEXELS, PATTERN_TEXELS, 1]);
        reduce_mips(&mut pass, &mips::HALVE_BYTES, texture, PATTERN_LAYERS);
        recorder.submit();
    }

    /// What the last frame, which must be that of `context`, showed at `point`. That runs from 0 to 1 from its top left
    /// corner.
    pub fn pick(&self, context: &FrameContext, point: DVec2) -> Reading<Option<Picked>> {
        let Some(Drawn { view, features, .. }) = &self.drawn else { return Box::pin(async { Ok(None) }) };
        let mut recorder = self.shared.gpu.record(0);
        let others = self.shared.other_views(context, view, *features);
        let frame = self.shared.frame(&mut recorder, context, *features, [view; 2], &others, 0.0);
        let camera =
            |_: &passes::Row, place: usize| Some(view.record_for_pixel(point, ((place + 1) * PICK_STRIDE) as f32));
        passes::record(passes::PICK, &self.drawables, &mut recorder, &frame, &camera);
        recorder.submit();
        let (texel, eye) = (self.shared.gpu.read_texture::<Vec4>(self.target(Target::PickPosition), 0), view.eye);
        let identities: Vec<_> = self.drawables.iter().map(|drawable| drawable.identify(context.world)).collect();
        Box::pin(async move {
            let texel = texel.await?[0];
            let identify =
                (texel.w as usize / PICK_STRIDE).checked_sub(1).and_then(|place| identities.into_iter().nth(place)?);
            let thing = identify.map(|identify| identify(texel.w as usize % PICK_STRIDE));
            Ok(thing.map(|(kind, id)| Picked { kind, id, position: eye + texel.truncate().as_dvec3() }))
        })
    }
}
