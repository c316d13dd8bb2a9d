//! Draws rigid bodies from the buffers that physics writes.

use super::{Groups, HDR};
use crate::bodies::Bodies;
use crate::constants::HAS_TERRAIN;
use crate::gpu::*;

const BOX_VERTICES: u32 = 36;

pub struct SolidsPass {
    /// With the revision of the bodies that they belong to.
    bindings: Option<(u64, Bindings)>,
    count: u32,
    painter: Painter,
}

impl SolidsPass {
    pub fn new() -> Self {
        let setup =
            PainterSetup { features: HAS_TERRAIN, ..PainterSetup::solid("solid_vertex", "solid_fragment", HDR, 0) };
        Self { bindings: None, count: 0, painter: Painter::new(shader!("render/solids"), setup) }
    }

    pub fn follow(&mut self, gpu: &Gpu, bodies: &Bodies) {
        self.count = bodies.ids().len() as u32;
        if self.bindings.as_ref().is_none_or(|(revision, _)| *revision != bodies.revision) {
            let bindings = gpu.bindings(&[Bind::Read(&bodies.fleet.solids), Bind::Read(&bodies.fleet.states)]);
            self.bindings = Some((bodies.revision, bindings));
        }
    }

    pub fn draw(&self, pass: &mut RenderPass, groups: Groups) {
        if let Some((_, bindings)) = self.bindings.as_ref().filter(|_| self.count > 0) {
            pass.set(&self.painter, &[groups.surface, groups.frame, groups.light, bindings], 0);
            pass.draw(0..BOX_VERTICES * self.count, 0..1);
        }
    }
}
