//! Draws the water that has left the surface: the lips and rollers of breakers, spray, and splashes.

use super::breakers::{BreakerPass, breaking_body};
use super::{Groups, HDR, Shot};
use crate::constants::{SPLASH_DROPS, SPLASHES};
use crate::gpu::*;

pub struct SprayPass {
    /// With the revision of the bodies that they are for.
    bindings: Option<(u64, Bindings)>,
    /// Made when a scene first has surf.
    breakers: Option<BreakerPass>,
    spray: Painter,
    splashes: Painter,
}

impl SprayPass {
    pub fn new() -> Self {
        let painter = |vertex| {
            let setup = PainterSetup::full_screen(vertex, "spray_fragment", HDR);
            Painter::new(shader!("render/spray"), PainterSetup { depth: Depth::Test, blend: Blend::Over, ..setup })
        };
        Self { bindings: None, breakers: None, spray: painter("spray_vertex"), splashes: painter("splash_vertex") }
    }

    pub fn follow(&mut self, gpu: &Gpu, shot: &Shot) {
        if let Some((index, body)) = breaking_body(shot) {
            self.breakers.get_or_insert_with(|| BreakerPass::new(gpu)).follow(index, body);
        }
        self.bindings.take_if(|(revision, _)| *revision != shot.bodies.revision);
        self.bindings.get_or_insert_with(|| {
            let binds = [Bind::Read(&shot.effects.particles), Bind::Read(&shot.bodies.buffers.traces.marks)];
            (shot.bodies.revision, gpu.bindings(&binds))
        });
    }

    pub fn draw(&self, recorder: &mut Recorder, groups: Groups, target: Target, shot: &Shot) {
        if let Some(breakers) = breaking_body(shot).and(self.breakers.as_ref()) {
            breakers.draw(recorder, groups, target);
        }
        let drops = if shot.bodies.steps > 0 && !shot.bodies.ids().is_empty() { SPLASHES * SPLASH_DROPS } else { 0 };
        let draws = [(&self.spray, shot.effects.particle_count()), (&self.splashes, drops)];
        let Some((_, bindings)) = self.bindings.as_ref().filter(|_| draws.iter().any(|(_, puffs)| *puffs > 0)) else {
            return;
        };
        let mut pass = recorder.render("spray", target);
        for (painter, puffs) in draws.into_iter().filter(|(_, puffs)| *puffs > 0) {
            pass.set(painter, &[groups.surface, groups.frame, groups.light, bindings], 0);
            pass.draw(0..3 * puffs, 0..1);
        }
    }
}
