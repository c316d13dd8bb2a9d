//! Finds the crests that are breaking in view, and draws their lips and rollers.

use super::optics::Optics;
use super::{Groups, HDR, Shot};
use crate::constants::*;
use crate::gpu::*;
use crate::water::{Body, Waters};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use wgpu::BufferUsages;

/// The size of the shaders' `CrestSection`, which only they read and write.
const SECTION_BYTES: usize = 96;
/// Each is this many vectors, which likewise only shaders touch.
const VERTEX_ATTRIBUTES: u32 = 6;
/// A ring's count and bits, and its nodes.
const RING_BYTES: usize = 4 + CREST_BEARINGS as usize / 8 + CREST_BEARINGS as usize * size_of::<Vec2>();

records! {
    in "render/breakers";
    CrestLook {
        attenuation: Vec3,
        body: u32,
        foam_color: Vec3,
        height: f32,
    }
}

pub struct BreakerPass {
    crests: Buffer,
    /// It begins with the draw's five arguments, and then the workgroups that lay the ribbons.
    search: Buffer,
    vertices: Buffer,
    indices: Buffer,
    search_bindings: Bindings,
    lay_bindings: Bindings,
    draw_bindings: Bindings,
    kernels: [Kernel; 3],
    lay_ribbon: Kernel,
    painter: Painter,
}

/// The body whose breakers are drawn: the one under the eye, or else the one with the tallest.
pub fn breaking_body<'a>(shot: &Shot<'a>) -> Option<(usize, &'a Body)> {
    let eye = DVec3::from(shot.camera.position).xz();
    let rank = |body: &Body| body.surf_height() + if body.contains(eye) { 1e3 } else { 0.0 };
    let breaking = shot.waters.bodies.iter().enumerate().filter(|(_, body)| body.surf_height() > 0.05);
    breaking.max_by(|(_, a), (_, b)| rank(a).total_cmp(&rank(b)))
}

impl BreakerPass {
    pub fn new(gpu: &Gpu) -> Self {
        let crests = gpu.storage("crests", size_of::<CrestLook>() + 2 * MOST_CREST_LENGTHS as usize * SECTION_BYTES);
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        let search = gpu.buffer("crest search", 32 + CREST_RINGS as usize * RING_BYTES, usage);
        let bytes = MOST_CREST_LENGTHS * (CREST_STRIPS + 1) * CREST_ROWS * VERTEX_ATTRIBUTES * 16;
        let vertices = gpu.buffer("crest vertices", bytes as usize, BufferUsages::STORAGE | BufferUsages::VERTEX);
        let quad = |index: u32| {
            let (strip, row) = (index / (CREST_ROWS - 1), index % (CREST_ROWS - 1));
            let first = (strip + strip / CREST_STRIPS) * CREST_ROWS + row;
            [first, first + 1, first + CREST_ROWS, first + CREST_ROWS, first + 1, first + CREST_ROWS + 1]
        };
        let quads: Vec<[u32; 6]> = (0..MOST_CREST_LENGTHS * CREST_STRIPS * (CREST_ROWS - 1)).map(quad).collect();
        let setup = PainterSetup {
            depth: Depth::Write,
            blend: Blend::Over,
            attributes: VERTEX_ATTRIBUTES,
            ..PainterSetup::full_screen("ribbon_vertex", "ribbon_fragment", HDR)
        };
        Self {
            indices: gpu.buffer_of("crest indices", &quads, BufferUsages::INDEX),
            search_bindings: gpu.bindings(&[Bind::Write(&crests), Bind::Write(&search)]),
            lay_bindings: gpu.bindings(&[Bind::Read(&crests), Bind::Write(&vertices)]),
            draw_bindings: gpu.bindings(&[Bind::Read(&crests)]),
            crests,
            search,
            vertices,
            kernels: [("sound_nodes", 0), ("mark_cells", 0), ("cut_sections", Waters::FEATURES)]
                .map(|(entry, features)| Kernel::specialised(shader!("render/crest_search"), entry, features)),
            lay_ribbon: Kernel::specialised(shader!("render/ribbon"), "lay_ribbon", HAS_BAKED_PROFILES),
            painter: Painter::new(shader!("render/breakers"), setup),
        }
    }

    pub fn follow(&self, index: usize, body: &Body) {
        self.crests.write(&[CrestLook {
            attenuation: Optics::of(&body.water).attenuation.as_vec3(),
            body: index as u32,
            foam_color: DVec3::from(body.water.look.foam_color).as_vec3(),
            height: body.surf_height() as f32,
        }]);
    }

    pub fn draw(&self, recorder: &mut Recorder, groups: Groups, target: Target) {
        let ([sound, mark, cut], bindings) = (&self.kernels, [groups.surface, groups.frame, &self.search_bindings]);
        let mut pass = recorder.compute("crests");
        pass.run_grid(sound, &bindings, [CREST_BEARINGS, CREST_RINGS, 1]);
        pass.run_grid(mark, &bindings, [CREST_BEARINGS, CREST_RINGS, 1]);
        pass.run_list(cut, &bindings, 2 * MOST_CREST_LENGTHS as usize);
        let bindings = [groups.surface, groups.frame, groups.light, &self.lay_bindings];
        pass.run_indirect(&self.lay_ribbon, &bindings, (&self.search, 20));
        drop(pass);
        let mut pass = recorder.render("breakers", target);
        pass.set(&self.painter, &[groups.surface, groups.frame, groups.light, &self.draw_bindings], 0);
        pass.set_vertex_buffer(0, self.vertices.raw.slice(..));
        pass.set_index_buffer(self.indices.raw.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed_indirect(&self.search.raw, 0);
    }
}
