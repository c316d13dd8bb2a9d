//! Draws rigid bodies from the buffers that physics writes.

use super::view::View;
use super::{Groups, HDR};
use crate::bodies::Bodies;
use crate::constants::{HAS_OBJECTS, HAS_TERRAIN};
use crate::gpu::*;
use glam::{DVec3, Mat4, Vec3};

const BOX_VERTICES: u32 = 36;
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

pub struct SolidsPass {
    /// With the revision of the bodies that they belong to.
    bindings: Option<(u64, Bindings)>,
    count: u32,
    pub shadow_map: Texture,
    painter: Painter,
    shadow_painter: Painter,
}

impl SolidsPass {
    pub fn new(gpu: &Gpu) -> Self {
        let setup = PainterSetup {
            features: HAS_TERRAIN | HAS_OBJECTS,
            ..PainterSetup::solid("solid_vertex", "solid_fragment", HDR, 0)
        };
        let (format, usage) = (wgpu::TextureFormat::Depth32Float, wgpu::TextureUsages::RENDER_ATTACHMENT);
        Self {
            bindings: None,
            count: 0,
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

    pub fn follow(&mut self, gpu: &Gpu, bodies: &Bodies) {
        self.count = bodies.ids().len() as u32;
        if self.bindings.as_ref().is_none_or(|(revision, _)| *revision != bodies.revision) {
            let bindings = gpu.bindings(&[Bind::Read(&bodies.fleet.solids), Bind::Read(&bodies.fleet.states)]);
            self.bindings = Some((bodies.revision, bindings));
        }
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
        if let Some((_, bindings)) = self.bindings.as_ref().filter(|_| self.count > 0) {
            pass.set(painter, &[groups.surface, groups.frame, groups.light, bindings], 0);
            pass.draw(0..BOX_VERTICES * self.count, 0..1);
        }
    }
}
