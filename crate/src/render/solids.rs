//! Draws rigid bodies from the buffers that physics writes, and over the picture the `buoyancy` view of them.

use super::drawable::{Drawable, Identify};
use super::frame::{Frame, FrameContext, Thing};
use super::model_buffers::{ModelBuffers, Triangles};
use super::models::Models;
use super::passes::Pass;
use crate::constants::{HAS_OBJECTS, HAS_SOLIDS};
use crate::gpu::shaders::render::{forces, solids};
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

/// The models of one revision of the bodies.
struct Uploaded {
    revision: u64,
    parts: Buffer,
    convex: Triangles,
    convex_draws: Vec<(Range<u32>, Range<u32>)>,
    meshes: Vec<(Rc<ModelBuffers>, Range<u32>)>,
}

#[derive(Default)]
pub struct Solids {
    uploaded: Option<Uploaded>,
}

/// For convex parts, which have positions and normals alone and show only their fronts; and for meshes.
fn pipelines(pass: Pass, frame: &Frame) -> Option<[RenderPipeline; 2]> {
    use solids::*;
    let solid = RenderPipeline::solid;
    let [convex, mesh] = match pass {
        Pass::Opaque => [solid(&SOLID_VERTEX, &SOLID_FRAGMENT, 2), solid(&MESH_VERTEX, &MESH_FRAGMENT, 4)],
        Pass::Shadows => [
            RenderPipeline { fragment: None, ..solid(&UNLIT_VERTEX, &PICK_SOLID, 2) },
            solid(&UNLIT_MESH_VERTEX, &MESH_SHADOW_FRAGMENT, 4),
        ],
        Pass::Pick if frame.is_mostly_flat() => {
            [solid(&UNLIT_VERTEX, &PICK_SOLID, 2), solid(&UNLIT_MESH_VERTEX, &PICK_MESH, 4)]
        }
        // An object is outlined whole, also where it is under water or behind something.
        Pass::Selection if matches!(frame.context.selected, Some(Thing::Body(_))) => {
            [2, 4].map(|attributes| RenderPipeline { attributes, ..RenderPipeline::flat(&MASK_VERTEX, &MASK_SOLID) })
        }
        Pass::Overlay if frame.context.scene().render.debug == DebugView::Buoyancy => {
            let waterline = RenderPipeline::flat(&forces::WATERLINE_VERTEX, &forces::WATERLINE_FRAGMENT);
            [2, 4].map(|attributes| RenderPipeline { attributes, blend: Blend::Over, ..waterline })
        }
        _ => return None,
    };
    Some([convex, RenderPipeline { cull: None, ..mesh }])
}

impl Drawable for Solids {
    fn features(&self, context: &FrameContext) -> u32 {
        if context.world.bodies.ids().is_empty() { 0 } else { HAS_OBJECTS | HAS_SOLIDS }
    }

    fn prepare(&mut self, Frame { gpu, context, world, .. }: &Frame) {
        if self.uploaded.as_ref().is_some_and(|uploaded| uploaded.revision == world.bodies.revision) {
            return;
        }
        let models = Models::new(context.document);
        // A model that is on the GPU already stays there.
        let mut meshes: Vec<(Rc<ModelBuffers>, Range<u32>)> = Vec::new();
        for (model, copies) in models.meshes {
            let before = self.uploaded.iter().flat_map(|uploaded| &uploaded.meshes);
            let known = before.chain(&meshes).find(|(buffers, _)| Arc::ptr_eq(&buffers.model, &model));
            let buffers = known.map_or_else(|| Rc::new(ModelBuffers::new(gpu, model)), |(buffers, _)| buffers.clone());
            meshes.push((buffers, copies));
        }
        let convex = &models.convex.model;
        let unpainted = |vertex: &Vertex| [vertex.position, vertex.normal].map(|v| Vec3::from(v).extend(0.0));
        self.uploaded = Some(Uploaded {
            revision: world.bodies.revision,
            parts: gpu.buffer_of("drawn parts", &models.parts, wgpu::BufferUsages::STORAGE),
            convex: Triangles::new(gpu, &convex.vertices.iter().map(unpainted).collect::<Vec<_>>(), &convex.indices),
            convex_draws: models.convex_draws,
            meshes,
        });
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        let (Some(uploaded), Some([convex, mesh]), true) =
            (&self.uploaded, pipelines(pass, frame), frame.has(HAS_OBJECTS))
        else {
            return;
        };
        let (bodies, parts) = (&frame.world.bodies, &uploaded.parts);
        let with = |colors| {
            (solids::Bindings { solids: &bodies.buffers.solids, states: &bodies.buffers.states, parts, colors }, frame)
        };
        // Convex parts read no texture of their own.
        let unpainted = with(frame.patterns);
        for (indices, parts) in &uploaded.convex_draws {
            draws.draw_mesh(convex, &unpainted, uploaded.convex.mesh(), indices.clone(), parts.clone());
        }
        for (buffers, parts) in &uploaded.meshes {
            for piece in &buffers.pieces {
                draws.draw_mesh(mesh, &with(&buffers.colors), piece.mesh(), 0..piece.index_count, parts.clone());
            }
        }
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
