//! Draws the sky, and the map of it that lights the scene.

use super::drawable::Drawable;
use super::environment::cloud_offset;
use super::frame::{Frame, FrameContext};
use super::lighting::FIRST_STARS;
use super::passes::Pass;
use super::targets::Target;
use crate::constants::{HAS_STARS, IS_LAVISH};
use crate::gpu::shaders::{gpu::mips, render::cloud_noise, render::cumulus, render::sky};
use crate::gpu::*;
use glam::DVec2;

/// The map is made again when the clouds have moved this many metres, a fraction of one of its texels.
const CLOUD_STRIDE: f64 = 3.0;

/// The map's texture, the light's revision, and where the clouds are.
type MapKey = (u32, u64, Option<DVec2>);

const BILLOW_TEXELS: u32 = 96;

#[derive(Default)]
pub struct Sky {
    mapped: Option<MapKey>,
    /// The volume that shapes cumulus. It has one texel until a frame needs it.
    billows: Option<Texture>,
    has_billows: bool,
}

impl Sky {
    fn bindings<'a>(&'a self, frame: &'a Frame) -> impl Bind<'a> {
        (cumulus::Bindings { billow_volume: self.billows.as_ref().expect("it is prepared") }, frame)
    }
}

fn map_key(Frame { context, view, targets, daylight, .. }: &Frame) -> MapKey {
    let clouds =
        (context.scene().sky.cloud_cover() > 0.0).then(|| (cloud_offset(context, view) / CLOUD_STRIDE).floor());
    (targets[Target::SkyMap].id, daylight.revision, clouds)
}

impl Drawable for Sky {
    fn features(&self, context: &FrameContext) -> u32 {
        let sky = &context.scene().sky;
        u32::from(sky.environment.is_none() && sky.sun_elevation < f64::from(FIRST_STARS)) * HAS_STARS
    }

    fn is_essential(&self, _: Pass) -> bool {
        true
    }

    fn prepare(&mut self, frame: &Frame) {
        let side = if frame.has(IS_LAVISH) || self.has_billows { BILLOW_TEXELS } else { 1 };
        if self.billows.as_ref().is_none_or(|billows| billows.setup.width != side) {
            let (layers, format) = (Some(side), wgpu::TextureFormat::Rgba8Unorm);
            let setup = TextureSetup { layers, is_volume: true, format, ..TextureSetup::computed(side, side) };
            self.billows = Some(frame.gpu.texture("billows", setup));
        }
    }

    fn compute(&self, pass: Pass, recorder: &mut Recorder, frame: &Frame) {
        if let (Pass::Maps, Some(billows_out), true) = (pass, &self.billows, frame.has(IS_LAVISH) && !self.has_billows)
        {
            let bindings = cloud_noise::Bindings { billows_out };
            recorder.compute("sky map").run(&cloud_noise::BAKE_BILLOWS, &bindings, [BILLOW_TEXELS; 3]);
        }
        if pass == Pass::Maps && frame.shows_flat_world() && self.mapped != Some(map_key(frame)) {
            let (mut pass, map) = (recorder.compute("sky map"), &frame.targets[Target::SkyMap]);
            pass.run(
                &sky::MAP_SKY,
                &(sky::Bindings { sky_map_out: map.mip(0) }, self.bindings(frame)),
                [map.setup.width, map.setup.height, 1],
            );
            reduce_mips(&mut pass, &mips::HALVE_RGBM, map, 1);
        }
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        if pass == Pass::Sky {
            // The rows of the picture that may show sky, and those under them.
            for (fragment, corners) in [(&sky::SKY_FRAGMENT, 0..6), (&sky::UNDER_SKY_FRAGMENT, 6..12)] {
                let pipeline =
                    RenderPipeline { depth: Depth::Test, ..RenderPipeline::flat(&sky::SKY_VERTEX, fragment) };
                draws.draw(pipeline, &self.bindings(frame), corners, 0..1);
            }
        }
    }

    fn finish(&mut self, _: &mut Recorder, frame: &Frame) {
        self.has_billows |= frame.has(IS_LAVISH);
        self.mapped = frame.shows_flat_world().then(|| map_key(frame));
    }
}
