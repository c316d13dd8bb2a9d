//! Draws spray, splashes and rain.

use super::drawable::Drawable;
use super::frame::Frame;
use super::passes::Pass;
use crate::constants::{IS_LAVISH, RAIN_DROPS, SPLASH_DROPS, SPLASHES};
use crate::gpu::shaders::render::{rain, spray};
use crate::gpu::*;

/// At `ultra`, each particle is drawn as so many.
const LAVISH_PARTS: u32 = 6;

pub struct Puffs;

impl Drawable for Puffs {
    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        let (world, bodies) = (frame.world, &frame.world.bodies);
        let drops = if bodies.steps > 0 && bodies.exist() { SPLASHES * SPLASH_DROPS } else { 0 };
        let bindings =
            (spray::Bindings { particles: &world.spray.particles, marks: bodies.buffers.traces.marks.slot(0) }, frame);
        let veil = |vertex, fragment| RenderPipeline {
            depth: Depth::Test,
            blend: Blend::Over,
            ..RenderPipeline::flat(vertex, fragment)
        };
        let (puffs, parts) =
            (world.spray.particle_count(&world.water), if frame.has(IS_LAVISH) { LAVISH_PARTS } else { 1 });
        if pass == Pass::Shadows && frame.has(IS_LAVISH) {
            let solid = RenderPipeline::solid(&spray::SPRAY_SHADOW_VERTEX, &spray::SPRAY_SHADOW, 0);
            draws.draw(RenderPipeline { cull: None, ..solid }, &bindings, 0..3 * puffs, 0..parts);
        }
        if pass != Pass::Spray {
            return;
        }
        draws.draw(veil(&spray::SPRAY_VERTEX, &spray::SPRAY_FRAGMENT), &bindings, 0..3 * puffs, 0..parts);
        draws.draw(veil(&spray::SPLASH_VERTEX, &spray::SPRAY_FRAGMENT), &bindings, 0..3 * drops, 0..1);
        let streaks = (frame.context.scene().sky.rain * f64::from(RAIN_DROPS)) as u32;
        draws.draw(veil(&rain::RAIN_VERTEX, &rain::RAIN_FRAGMENT), &frame, 0..3 * streaks, 0..1);
    }
}
