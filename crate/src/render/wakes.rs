//! Draws the map of the slopes and the foam of the waves that things have made.

use super::drawable::Drawable;
use super::frame::{Frame, FrameContext};
use super::passes::Pass;
use super::view::View;
use crate::constants::{PATCH_CELLS, PATCH_STRIP};
use crate::gpu::shaders::render::{patch_slopes, wakes};
use crate::gpu::*;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// Where the map is finest, from the eye; and the distance from there at which its texels are four times as long.
pub fn focus(context: &FrameContext, view: &View, level: f64) -> (DVec2, f64) {
    let to_target = view.eye.distance(DVec3::from(context.viewpoint.camera.target));
    let distance = to_target.min(8.0 + 4.0 * (view.eye.y - level).abs());
    (view.forward.xz() * 0.8 * distance, (1.2 * distance).clamp(4.0, 2000.0))
}

/// A layer of slopes for each wave patch.
#[derive(Default)]
pub struct Wakes(Option<Texture>);

impl Drawable for Wakes {
    fn prepare(&mut self, Frame { gpu, world, .. }: &Frame) {
        let layers = Some(world.water.patches.slots()).filter(|slots| *slots > 0);
        self.0.take_if(|slopes| slopes.setup.layers != layers);
        if layers.is_some() && self.0.is_none() {
            let setup = TextureSetup { layers, ..TextureSetup::computed(PATCH_CELLS, PATCH_CELLS) };
            self.0 = Some(gpu.texture("patch slopes", setup));
        }
    }

    fn compute(&self, pass: Pass, recorder: &mut Recorder, frame: &Frame) {
        let (Pass::Wakes, Some(slopes_out)) = (pass, &self.0) else { return };
        let pool = &frame.world.water.patches.pool;
        // The kernel reads no job.
        let bindings = ((patch_slopes::Bindings { slopes_out }, frame), pool.for_pass(frame.camera, 0));
        let threads = [PATCH_CELLS, PATCH_CELLS / PATCH_STRIP, pool.slots];
        recorder.compute("wakes").run(&patch_slopes::FIND_PATCH_SLOPES, &bindings, threads);
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        let (Pass::Wakes, Some(patch_slopes)) = (pass, &self.0) else { return };
        let pipeline =
            RenderPipeline { blend: Blend::Add, ..RenderPipeline::flat(&wakes::PATCH_VERTEX, &wakes::PATCH_FRAGMENT) };
        draws.draw(
            pipeline,
            &(wakes::Bindings { patch_slopes }, frame),
            0..6 * frame.world.water.patches.slots(),
            0..1,
        );
    }
}
