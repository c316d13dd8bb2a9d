//! Finds the crests that are breaking in view, and draws their lips and rollers.

use super::drawable::Drawable;
use super::frame::Frame;
use super::optics::Optics;
use super::passes::Pass;
use crate::constants::*;
use crate::gpu::shaders::render::{boil, breakers, crest_search, ribbon};
use crate::gpu::*;
use crate::water::WaterBody;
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

struct Ribbons {
    crests: Buffer,
    /// It begins with the draw's five arguments, and then the workgroups that lay the ribbons.
    search: Buffer,
    vertices: Buffer,
    indices: Buffer,
}

#[derive(Default)]
pub struct Breakers {
    /// Made when a scene first has surf.
    ribbons: Option<Ribbons>,
}

/// The body whose breakers are drawn: the one under the eye, or else the one with the tallest.
fn breaking_body<'a>(frame: &Frame<'a>) -> Option<(usize, &'a WaterBody)> {
    let eye = frame.view.eye.xz();
    let rank = |body: &WaterBody| body.surf_height() + if body.contains(eye) { 1e3 } else { 0.0 };
    let breaking = frame.world.water.bodies.iter().enumerate().filter(|(_, body)| body.surf_height() > 0.05);
    breaking.max_by(|(_, a), (_, b)| rank(a).total_cmp(&rank(b)))
}

impl Ribbons {
    fn new(gpu: &Gpu) -> Self {
        let crests = gpu.storage("crests", size_of::<CrestLook>() + 2 * MAX_CREST_LENGTHS as usize * SECTION_BYTES);
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        let search = gpu.buffer("crest search", 32 + CREST_RINGS as usize * RING_BYTES, usage);
        let bytes = MAX_CREST_LENGTHS * (CREST_STRIPS + 1) * CREST_ROWS * VERTEX_ATTRIBUTES * 16;
        let vertices = gpu.buffer("crest vertices", bytes as usize, BufferUsages::STORAGE | BufferUsages::VERTEX);
        let quad = |index: u32| {
            let (strip, row) = (index / (CREST_ROWS - 1), index % (CREST_ROWS - 1));
            let first = (strip + strip / CREST_STRIPS) * CREST_ROWS + row;
            [first, first + 1, first + CREST_ROWS, first + CREST_ROWS, first + 1, first + CREST_ROWS + 1]
        };
        let quads: Vec<[u32; 6]> = (0..MAX_CREST_LENGTHS * CREST_STRIPS * (CREST_ROWS - 1)).map(quad).collect();
        Self { crests, search, vertices, indices: gpu.buffer_of("crest indices", &quads, BufferUsages::INDEX) }
    }
}

impl Breakers {
    fn shown(&self, frame: &Frame) -> Option<&Ribbons> {
        self.ribbons.as_ref().filter(|_| frame.shows_effects() && breaking_body(frame).is_some())
    }
}

impl Drawable for Breakers {
    fn prepare(&mut self, frame: &Frame) {
        let Some((index, body)) = breaking_body(frame) else { return };
        self.ribbons.get_or_insert_with(|| Ribbons::new(frame.gpu)).crests.write(&[CrestLook {
            attenuation: Optics::of(&body.water).attenuation.as_vec3(),
            body: index as u32,
            foam_color: DVec3::from(body.water.look.foam_color).as_vec3(),
            height: body.surf_height() as f32,
        }]);
    }

    fn compute(&self, pass: Pass, recorder: &mut Recorder, frame: &Frame) {
        let Some(Ribbons { crests, search, vertices, .. }) = self.shown(frame).filter(|_| pass == Pass::Maps) else {
            return;
        };
        let (mut pass, bindings) = (recorder.compute("crests"), (crest_search::Bindings { crests, search }, frame));
        pass.run(&crest_search::SAMPLE_NODES, &bindings, [CREST_BEARINGS, CREST_RINGS, 1]);
        pass.run(&crest_search::MARK_CELLS, &bindings, [CREST_BEARINGS, CREST_RINGS, 1]);
        // A wake is lost in a breaker, and would only make the kernel longer.
        pass.variant.features &= !HAS_PATCHES;
        pass.run_list(&crest_search::CUT_SECTIONS, &bindings, 2 * MAX_CREST_LENGTHS as usize);
        pass.variant.features = frame.features;
        let bindings = ((boil::Bindings { crests }, ribbon::Bindings { vertices }), frame);
        pass.dispatch_indirect(&ribbon::LAY_RIBBON, &bindings, (search, 20));
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        let Some(Ribbons { crests, search, vertices, indices }) = self.shown(frame) else { return };
        let solid = RenderPipeline::solid(&breakers::RIBBON_VERTEX, &breakers::RIBBON_FRAGMENT, VERTEX_ATTRIBUTES);
        let pipeline = match pass {
            Pass::Breakers => RenderPipeline { blend: Blend::Over, ..solid },
            Pass::Shadows if frame.has(IS_LAVISH) => {
                RenderPipeline::solid(&breakers::RIBBON_SHADOW_VERTEX, &breakers::RIBBON_SHADOW, VERTEX_ATTRIBUTES)
            }
            _ => return,
        };
        let (pipeline, own) = (RenderPipeline { cull: None, ..pipeline }, boil::Bindings { crests });
        draws.draw_indirect(pipeline, &(own, frame), Some([vertices, indices]), (search, 0));
    }
}
