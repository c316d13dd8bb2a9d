//! Draws rigid bodies from the buffers that physics writes.

use super::models::Models;
use super::view::View;
use super::{Groups, HDR};
use crate::bodies::Bodies;
use crate::constants::{HAS_OBJECTS, HAS_TERRAIN};
use crate::gpu::*;
use crate::scene::Object;
use glam::{DVec3, Mat4, Vec3};
use std::ops::Range;

/// A position and a normal.
pub const ATTRIBUTES: u32 = 2;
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
    vertices: Buffer,
    _parts: Buffer,
    bindings: Bindings,
    draws: Vec<(Range<u32>, Range<u32>)>,
}

pub struct SolidsPass {
    uploaded: Option<Uploaded>,
    pub shadow_map: Texture,
    painter: Painter,
    shadow_painter: Painter,
}

impl SolidsPass {
    pub fn new(gpu: &Gpu) -> Self {
        let setup = PainterSetup {
            features: HAS_TERRAIN | HAS_OBJECTS,
            ..PainterSetup::solid("solid_vertex", "solid_fragment", HDR, ATTRIBUTES)
        };
        let (format, usage) = (wgpu::TextureFormat::Depth32Float, wgpu::TextureUsages::RENDER_ATTACHMENT);
        Self {
            uploaded: None,
            shadow_map: gpu.texture(
                "shadows",
                TextureSetup { format, usage, ..TextureSetup::computed(SHADOW_TEXELS, SHADOW_TEXELS) },
            ),
            painter: Painter::new(shader!("render/solids"), setup),
            shadow_painter: Painter::new(
                shader!("render/solids"),
                PainterSetup { vertex: "shadow_vertex", fragment: None, features: 0, ..setup },
            ),
        }
    }

    pub fn follow(&mut self, gpu: &Gpu, bodies: &Bodies, objects: &[Object]) {
        if self.uploaded.as_ref().is_some_and(|uploaded| uploaded.revision == bodies.revision) {
            return;
        }
        let (models, fleet) = (Models::new(objects), &bodies.fleet);
        let parts = gpu.buffer_of("drawn parts", &models.parts, wgpu::BufferUsages::STORAGE);
        self.uploaded = Some(Uploaded {
            revision: bodies.revision,
            vertices: gpu.buffer_of("models", &models.vertices, wgpu::BufferUsages::VERTEX),
            bindings: gpu.bindings(&[Bind::Read(&fleet.solids), Bind::Read(&fleet.states), Bind::Read(&parts)]),
            _parts: parts,
            draws: models.draws,
        });
    }

    pub fn cast_shadows(&self, recorder: &mut Recorder, groups: Groups) {
        let mut pass = recorder.render("shadows", Target { color: None, depth: Some(&self.shadow_map), clear: true });
        // The light's group holds the map that is being drawn, and this pass needs none of it.
        self.draw_with(&mut pass, &self.shadow_painter, Groups { light: groups.frame, ..groups });
    }

    pub fn draw(&self, pass: &mut RenderPass, groups: Groups) {
        self.draw_with(pass, &self.painter, groups);
    }

    pub fn draw_with(&self, pass: &mut RenderPass, painter: &Painter, groups: Groups) {
        let Some(uploaded) = self.uploaded.as_ref().filter(|uploaded| !uploaded.draws.is_empty()) else { return };
        pass.set(painter, &[groups.surface, groups.frame, groups.light, &uploaded.bindings], 0);
        pass.set_vertex_buffer(0, uploaded.vertices.raw.slice(..));
        for (vertices, parts) in &uploaded.draws {
            pass.draw(vertices.clone(), parts.clone());
        }
    }
}
