//! The `buoyancy` view, drawn over the finished picture from the buffers that physics writes.

use super::Groups;
use super::solids::{SolidPainters, SolidsPass};
use crate::gpu::*;

/// Two triangles for each of three arrows.
const MARK_VERTICES: u32 = 18;

pub struct ForcesPass {
    waterlines: SolidPainters,
    marks: Painter,
}

impl ForcesPass {
    pub fn new(format: wgpu::TextureFormat) -> Self {
        let painter = |vertex, fragment, attributes| {
            let setup = PainterSetup::full_screen(vertex, fragment, format);
            Painter::new(shader!("render/forces"), PainterSetup { attributes, blend: Blend::Over, ..setup })
        };
        let [convex, mesh] = [2, 4].map(|attributes| painter("waterline_vertex", "waterline_fragment", attributes));
        Self { waterlines: SolidPainters { convex, mesh }, marks: painter("mark_vertex", "mark_fragment", 0) }
    }

    pub fn draw(&self, pass: &mut RenderPass, groups: Groups, solids: &SolidsPass, bodies: u32) {
        let Some(bindings) = solids.bindings() else { return };
        solids.draw_with(pass, &self.waterlines, groups);
        pass.set(&self.marks, &[groups.surface, groups.frame, groups.light, bindings], 0);
        pass.draw(0..MARK_VERTICES, 0..bodies);
    }
}
