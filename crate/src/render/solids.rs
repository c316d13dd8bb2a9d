//! Draws rigid bodies from the buffers that physics writes.

use super::model_buffers::{ModelBuffers, Triangles};
use super::models::Models;
use super::view::View;
use super::{Groups, HDR};
use crate::bodies::Bodies;
use crate::constants::{HAS_HOLDS, HAS_OBJECTS, HAS_TERRAIN};
use crate::gpu::*;
use crate::scene::Document;
use glam::{DVec3, Mat4, Vec3};
use spindrift_model::Vertex;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

const SHADOW_TEXELS: u32 = 1024;
/// The shadow map reaches this many metres from its middle across the light, and `SHADOW_DEPTH` along it.
const SHADOW_REACH: f64 = 48.0;
const SHADOW_DEPTH: f64 = 500.0;

/// From the eye to the shadow map, which lies on the water ahead and moves by whole texels so that edges do not crawl.
pub fn shadow_projection(view: &View, light: Vec3, level: f64) -> Mat4 {
    let toward = light.as_dvec3();
    let across = DVec3::Y.cross(toward).normalize_or(DVec3::X);
    let middle = (view.eye + view.forward * (0.7 * SHADOW_REACH + (view.eye.y - level).abs())).with_y(level);
    let texel = 2.0 * SHADOW_REACH / f64::from(SHADOW_TEXELS);
    let row = |axis: DVec3, reach: f64, center: f64| {
        let from_middle = axis.dot(view.eye) - (axis.dot(middle) / texel).round() * texel;
        (axis / reach).extend(center + from_middle / reach).as_vec4()
    };
    let rows = [
        row(across, SHADOW_REACH, 0.0),
        row(toward.cross(across), SHADOW_REACH, 0.0),
        row(toward, 2.0 * SHADOW_DEPTH, 0.5),
    ];
    Mat4::from_cols(rows[0], rows[1], rows[2], glam::Vec4::W).transpose()
}

/// The models of one revision of the bodies.
struct Uploaded {
    revision: u64,
    _parts: Buffer,
    bindings: Bindings,
    convex: Triangles,
    convex_draws: Vec<(Range<u32>, Range<u32>)>,
    meshes: Vec<(Rc<ModelBuffers>, Bindings, Range<u32>)>,
}

/// One way to draw bodies. Convex parts have positions and normals alone, and only their fronts are drawn.
pub struct SolidPainters {
    pub convex: Painter,
    pub mesh: Painter,
}

impl SolidPainters {
    /// The fragment entry points are for convex parts, then for meshes.
    pub fn new(fragments: [&'static str; 2], format: wgpu::TextureFormat, features: u32) -> Self {
        let convex = PainterSetup { features, ..PainterSetup::solid("solid_vertex", fragments[0], format, 2) };
        Self::with_meshes(convex, "mesh_vertex", (fragments[1], format))
    }

    pub fn with_meshes(
        convex: PainterSetup,
        vertex: &'static str,
        fragment: (&'static str, wgpu::TextureFormat),
    ) -> Self {
        let mesh = PainterSetup { vertex, fragment: Some(fragment), attributes: 4, cull: None, ..convex };
        let [convex, mesh] = [convex, mesh].map(|setup| Painter::new(shader!("render/solids"), setup));
        Self { convex, mesh }
    }
}

pub struct SolidsPass {
    uploaded: Option<Uploaded>,
    pub shadow_map: Texture,
    painters: SolidPainters,
    shadow_painters: SolidPainters,
}

impl SolidsPass {
    pub fn new(gpu: &Gpu) -> Self {
        let (format, usage) = (wgpu::TextureFormat::Depth32Float, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let shadow = PainterSetup { fragment: None, ..PainterSetup::solid("shadow_vertex", "", format, 2) };
        Self {
            uploaded: None,
            shadow_map: gpu.texture(
                "shadows",
                TextureSetup { format, usage, ..TextureSetup::computed(SHADOW_TEXELS, SHADOW_TEXELS) },
            ),
            painters: SolidPainters::new(
                ["solid_fragment", "mesh_fragment"],
                HDR,
                HAS_TERRAIN | HAS_OBJECTS | HAS_HOLDS,
            ),
            shadow_painters: SolidPainters::with_meshes(shadow, "mesh_shadow_vertex", ("mesh_shadow_fragment", format)),
        }
    }

    pub fn follow(&mut self, gpu: &Gpu, bodies: &Bodies, document: &Document) {
        if self.uploaded.as_ref().is_some_and(|uploaded| uploaded.revision == bodies.revision) {
            return;
        }
        let (models, buffers) = (Models::new(document), &bodies.buffers);
        let parts = gpu.buffer_of("drawn parts", &models.parts, wgpu::BufferUsages::STORAGE);
        let [solids, states, drawn] = [&buffers.solids, &buffers.states, &parts].map(Bind::Read);
        // A model that is on the GPU already stays there.
        let mut meshes: Vec<(Rc<ModelBuffers>, Bindings, Range<u32>)> = Vec::new();
        for (model, copies) in models.meshes {
            let before = self.uploaded.iter().flat_map(|uploaded| &uploaded.meshes);
            let known = before.chain(&meshes).find(|(buffers, ..)| Arc::ptr_eq(&buffers.model, &model));
            let buffers = known.map_or_else(|| Rc::new(ModelBuffers::new(gpu, model)), |(buffers, ..)| buffers.clone());
            let bindings = gpu.bindings(&[solids, states, drawn, Bind::Texture(&buffers.colors)]);
            meshes.push((buffers, bindings, copies));
        }
        let convex = &models.convex.model;
        let unpainted = |vertex: &Vertex| [vertex.position, vertex.normal].map(|v| Vec3::from(v).extend(0.0));
        self.uploaded = Some(Uploaded {
            revision: bodies.revision,
            bindings: gpu.bindings(&[solids, states, drawn]),
            _parts: parts,
            convex: Triangles::new(gpu, &convex.vertices.iter().map(unpainted).collect::<Vec<_>>(), &convex.indices),
            convex_draws: models.convex_draws,
            meshes,
        });
    }

    /// The bodies and their parts, as `solids.wesl` declares them.
    pub fn bindings(&self) -> Option<&Bindings> {
        self.uploaded.as_ref().map(|uploaded| &uploaded.bindings)
    }

    pub fn cast_shadows(&self, recorder: &mut Recorder, groups: Groups) {
        let mut pass = recorder.render("shadows", Target { color: None, depth: Some(&self.shadow_map), clear: true });
        // The light's group holds the map that is being drawn, and this pass needs none of it.
        self.draw_with(&mut pass, &self.shadow_painters, Groups { light: groups.frame, ..groups });
    }

    pub fn draw(&self, pass: &mut RenderPass, groups: Groups) {
        self.draw_with(pass, &self.painters, groups);
    }

    pub fn draw_with(&self, pass: &mut RenderPass, painters: &SolidPainters, groups: Groups) {
        let Some(uploaded) = &self.uploaded else { return };
        if !uploaded.convex_draws.is_empty() {
            pass.set(&painters.convex, &[groups.surface, groups.frame, groups.light, &uploaded.bindings], 0);
            uploaded.convex.bind(pass);
        }
        for (indices, parts) in &uploaded.convex_draws {
            pass.draw_indexed(indices.clone(), 0, parts.clone());
        }
        for (buffers, bindings, parts) in &uploaded.meshes {
            pass.set(&painters.mesh, &[groups.surface, groups.frame, groups.light, bindings], 0);
            for piece in &buffers.pieces {
                piece.bind(pass);
                pass.draw_indexed(0..piece.index_count, 0, parts.clone());
            }
        }
    }
}
