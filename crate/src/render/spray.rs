//! Draws the spray.

use super::{Groups, HDR};
use crate::effects::Effects;
use crate::gpu::*;

pub struct SprayPass {
    bindings: Bindings,
    painter: Painter,
}

impl SprayPass {
    pub fn new(gpu: &Gpu, effects: &Effects) -> Self {
        let setup = PainterSetup {
            depth: Depth::Test,
            blend: Blend::Over,
            ..PainterSetup::full_screen("spray_vertex", "spray_fragment", HDR)
        };
        Self {
            bindings: gpu.bindings(&[Bind::Read(&effects.particles)]),
            painter: Painter::new(shader!("render/spray"), setup),
        }
    }

    pub fn draw(&self, pass: &mut RenderPass, groups: Groups, particles: u32) {
        pass.set(&self.painter, &[groups.surface, groups.frame, groups.light, &self.bindings], 0);
        pass.draw(0..3 * particles, 0..1);
    }
}
