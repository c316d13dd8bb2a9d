//! Draws spray, splashes and rain.

use super::drawable::Drawable;
use super::frame::Frame;
use super::passes::Pass;
use crate::constants::{RAIN_DROPS, SPLASH_DROPS, SPLASHES};
use crate::gpu::shaders::render::{rain, spray};
use crate::gpu::*;

pub struct Puffs;

impl Drawable for Puffs {
    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        if pass != Pass::Spray {
            return;
        }
        let (world, bodies) = (frame.world, &frame.world.bodies);
        let drops = if bodies.steps > 0 && !bodies.ids().is_empty() { SPLASHES * SPLASH_DROPS } else { 0 };
        let bindings =
            (spray::Bindings { particles: &world.spray.particles, marks: bodies.buffers.traces.marks.slot(0) }, frame);
        for (vertex, puffs) in
            [(&spray::SPRAY_VERTEX, world.spray.particle_count(&world.water)), (&spray::SPLASH_VERTEX, drops)]
        {
            let pipeline = RenderPipeline::flat(vertex, &spray::SPRAY_FRAGMENT);
            draws.draw(
                RenderPipeline { depth: Depth::Test, blend: Blend::Over, ..pipeline },
                &bindings,
                0..3 * puffs,
                0..1,
            );
        }
        let pipeline = RenderPipeline::flat(&rain::RAIN_VERTEX, &rain::RAIN_FRAGMENT);
        let streaks = (frame.context.scene().sky.rain * f64::from(RAIN_DROPS)) as u32;
        draws.draw(RenderPipeline { depth: Depth::Test, blend: Blend::Over, ..pipeline }, &frame, 0..3 * streaks, 0..1);
    }
}
