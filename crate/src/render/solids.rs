//! Draws rigid bodies from the buffers that physics writes, and over the picture the `buoyancy` view of them.

use super::drawable::{Drawable, Identify};
use super::frame::{Frame, FrameContext, Thing};
use super::model_buffers::{ModelBuffers, Paints, Triangles};
use super::models::Models;
use super::passes::Pass;
use crate::constants::{HAS_OBJECTS, HAS_SOLIDS};
use crate::gpu::shaders::render::{forces, materials, solids};
use crate::gpu::*;
use crate::scene::DebugView;
use crate::world::World;
use glam::Vec3;
use spindrift_model::Vertex;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// Two triangles for each of three arrows.
const MARK_VERTICES: u32 = 18;
/// The attributes of a mesh's vertex.
const MESH: u32 = size_of::<Vertex>() as u32 / 16;

/// The models of one revision of the bodies.
struct Uploaded {
    revision: u64,
    parts: Buffer,
    convex: Triangles,
    convex_draws: Vec<(Range<u32>, Range<u32>)>,
    models: Vec<Rc<ModelBuffers>>,
    meshes: Vec<(Rc<ModelBuffers>, Range<u32>)>,
}

#[derive(Default)]
pub struct Solids {
    uploaded: Option<Uploaded>,
    /// Of the last frame.
    time: Option<f64>,
}

/// For convex parts, which have positions and normals alone and show only their fronts; and for meshes.
fn pipelines(pass: Pass, frame: &Frame) -> Option<[RenderPipeline; 2]> {
    use solids::*;
    let solid = RenderPipeline::solid;
    let [convex, mesh] = match pass {
        Pass::Opaque => [solid(&SOLID_VERTEX, &SOLID_FRAGMENT, 2), solid(&MESH_VERTEX, &MESH_FRAGMENT, MESH)],
        Pass::Shadows => [
            RenderPipeline { fragment: None, ..solid(&UNLIT_VERTEX, &PICK_SOLID, 2) },
            solid(&UNLIT_MESH_VERTEX, &MESH_SHADOW_FRAGMENT, MESH),
        ],
        Pass::Pick if frame.is_mostly_flat() => {
            [solid(&UNLIT_VERTEX, &PICK_SOLID, 2), solid(&UNLIT_MESH_VERTEX, &PICK_MESH, MESH)]
        }
        // An object is outlined whole, also where it is under water or behind something.
        Pass::Selection if matches!(frame.context.selected, Some(Thing::Body(_))) => {
            [2, MESH].map(|attributes| RenderPipeline { attributes, ..RenderPipeline::flat(&MASK_VERTEX, &MASK_SOLID) })
        }
        Pass::Overlay if frame.context.scene().render.debug == DebugView::Buoyancy => {
            let waterline = RenderPipeline::flat(&forces::WATERLINE_VERTEX, &forces::WATERLINE_FRAGMENT);
            [2, MESH].map(|attributes| RenderPipeline { attributes, blend: Blend::Over, ..waterline })
        }
        _ => return None,
    };
    Some([convex, RenderPipeline { cull: None, ..mesh }])
}

impl Solids {
    /// Each once.
    fn models(&self) -> impl Iterator<Item = &ModelBuffers> {
        self.uploaded.iter().flat_map(|uploaded| &uploaded.models).map(Rc::as_ref)
    }

    fn upload(&self, Frame { gpu, context, world, .. }: &Frame) -> Uploaded {
        let drawn = Models::new(context.document);
        let (mut models, mut meshes) = (Vec::new(), Vec::new());
        for (model, playback, copies) in drawn.meshes {
            // What is on the GPU already stays there.
            let known = || models.iter().chain(self.uploaded.iter().flat_map(|uploaded| &uploaded.models));
            let alike = || known().filter(|buffers: &&Rc<ModelBuffers>| Arc::ptr_eq(&buffers.model, &model));
            let buffers = alike().find(|buffers| buffers.playback == playback).cloned().unwrap_or_else(|| {
                let paints = alike().next().map(|buffers| buffers.paints.clone());
                Rc::new(ModelBuffers::new(gpu, model.clone(), playback, paints))
            });
            if !models.iter().any(|known| Rc::ptr_eq(known, &buffers)) {
                models.push(buffers.clone());
            }
            meshes.push((buffers, copies));
        }
        let convex = &drawn.convex.model;
        let unpainted = |vertex: &Vertex| [vertex.position, vertex.normal].map(|v| Vec3::from(v).extend(0.0));
        Uploaded {
            revision: world.bodies.revision,
            parts: gpu.buffer_of("drawn parts", &drawn.parts, wgpu::BufferUsages::STORAGE),
            convex: Triangles::new(gpu, &convex.vertices.iter().map(unpainted).collect::<Vec<_>>(), &convex.indices),
            convex_draws: drawn.convex_draws,
            models,
            meshes,
        }
    }
}

impl Drawable for Solids {
    fn features(&self, context: &FrameContext) -> u32 {
        if context.world.bodies.exist() { HAS_OBJECTS | HAS_SOLIDS } else { 0 }
    }

    fn prepare(&mut self, frame @ Frame { context, world, .. }: &Frame) {
        if self.uploaded.as_ref().is_none_or(|uploaded| uploaded.revision != world.bodies.revision) {
            self.uploaded = Some(self.upload(frame));
        }
        for ModelBuffers { model, playback, rig, .. } in self.models() {
            let times = [context.time, self.time.unwrap_or(context.time)];
            rig.iter().for_each(|rig| rig.pose(&model.rig, playback, times, context.scene().r#loop));
        }
    }

    fn compute(&self, pass: Pass, recorder: &mut Recorder, _: &Frame) {
        for ModelBuffers { model, rig, pieces, .. } in self.models().filter(|_| pass == Pass::Maps) {
            rig.iter().for_each(|rig| rig.apply(&model.rig, recorder, &pieces[0].0.vertices));
        }
    }

    fn finish(&mut self, _: &mut Recorder, frame: &Frame) {
        self.time = Some(frame.context.time);
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        let (Some(uploaded), true) = (&self.uploaded, frame.has(HAS_OBJECTS)) else { return };
        let (bodies, parts) = (&frame.world.bodies, &uploaded.parts);
        let unpainted =
            (solids::Bindings { solids: &bodies.buffers.solids, states: &bodies.buffers.states, parts }, frame);
        let draw_meshes = |draws: &mut RenderPass, pipeline: RenderPipeline| {
            for (buffers, parts) in &uploaded.meshes {
                let Paints { colors, maps, materials } = &*buffers.paints;
                let painted = (materials::Bindings { colors, maps, materials }, unpainted);
                for (piece, first_translucent) in &buffers.pieces {
                    let first = if pass == Pass::Translucent { *first_translucent } else { 0 };
                    draws.draw_mesh(pipeline, &painted, piece.mesh(), first..piece.index_count, parts.clone());
                }
            }
        };
        if pass == Pass::Translucent {
            // Far sides first, which puts a convex glass in order.
            let solid = RenderPipeline::solid(&solids::MESH_VERTEX, &solids::TRANSLUCENT_FRAGMENT, MESH);
            for cull in [wgpu::Face::Front, wgpu::Face::Back] {
                draw_meshes(
                    draws,
                    RenderPipeline { depth: Depth::Test, blend: Blend::Over, cull: Some(cull), ..solid },
                );
            }
        }
        let Some([convex, mesh]) = pipelines(pass, frame) else { return };
        for (indices, parts) in &uploaded.convex_draws {
            draws.draw_mesh(convex, &unpainted, uploaded.convex.mesh(), indices.clone(), parts.clone());
        }
        draw_meshes(draws, mesh);
        if pass == Pass::Overlay {
            let marks = RenderPipeline {
                blend: Blend::Over,
                ..RenderPipeline::flat(&forces::MARK_VERTEX, &forces::MARK_FRAGMENT)
            };
            draws.draw(marks, &unpainted, 0..MARK_VERTICES, 0..bodies.ids().len() as u32);
        }
    }

    fn identify(&self, world: &World) -> Option<Identify> {
        let id_of = world.bodies.id_lookup();
        Some(Box::new(move |index| ("object", id_of(index))))
    }
}
