//! Finds what a pixel shows by drawing the last frame's triangles again, into that pixel alone.

use super::mesh::ATTRIBUTES;
use super::solids::SolidPainters;
use super::tiles::LAYOUT_FEATURES;
use super::{Groups, Renderer};
use crate::constants::{HAS_HOLDS, PICKED_GROUND};
use crate::gpu::*;
use crate::water::Waters;
use glam::{DVec2, DVec3, Mat4, Vec3, Vec4};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;
/// The features that bear on whose water a pixel shows.
pub const WATER_FEATURES: u32 = LAYOUT_FEATURES | HAS_HOLDS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Water(usize),
    Ground,
    Body(usize),
}

pub struct Picker {
    color: Texture,
    depth: Texture,
    water: Painter,
    ground: Painter,
    globe: Painter,
    solids: SolidPainters,
}

impl Picker {
    pub fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let texture = |format| gpu.texture("pick", TextureSetup { format, usage, ..TextureSetup::computed(1, 1) });
        let of_mesh = |fragment| PainterSetup::solid("pick_vertex", fragment, FORMAT, ATTRIBUTES);
        Self {
            color: texture(FORMAT),
            depth: texture(wgpu::TextureFormat::Depth32Float),
            water: Painter::new(
                shader!("render/pick"),
                PainterSetup { cull: None, features: WATER_FEATURES, ..of_mesh("pick_water") },
            ),
            ground: Painter::new(shader!("render/pick"), of_mesh("pick_ground")),
            globe: Painter::new(
                shader!("render/globe"),
                PainterSetup::solid("globe_vertex", "pick_globe", FORMAT, ATTRIBUTES),
            ),
            solids: SolidPainters::new(["pick_solid", "pick_mesh"], FORMAT, 0),
        }
    }
}

impl Renderer {
    /// What the last frame showed at `point`, which runs from 0 to 1 from its top left corner; and where that is in the
    /// flat world.
    pub fn pick(&self, waters: &Waters, point: DVec2) -> Reading<Option<(Thing, DVec3)>> {
        let (Some([frame, light]), Some((drawn, eye, features))) = (&self.groups, self.drawn) else {
            return Box::pin(async { Ok(None) });
        };
        let middle = (2.0 * point - 1.0).as_vec2();
        let zoom =
            Mat4::from_scale(drawn.viewport.extend(1.0)) * Mat4::from_translation(Vec3::new(-middle.x, middle.y, 0.0));
        self.frame.write(&[super::Frame { view_projection: zoom * drawn.view_projection, ..drawn }]);

        let (groups, picker) = (Groups { surface: waters.bindings(), frame, light }, &self.picker);
        let mut recorder = self.gpu.record(features, None);
        let mut pass = recorder
            .render("pick", Target { color: Some(&picker.color.view), depth: Some(&picker.depth), clear: true });
        if self.globe.share > 0.5 {
            self.globe.draw_with(&mut pass, &picker.globe, groups);
        } else {
            self.solids.draw_with(&mut pass, &picker.solids, groups);
            self.ground.draw_with(&mut pass, &picker.ground, groups);
            self.water.draw_with(&mut pass, &picker.water, groups);
        }
        drop(pass);
        recorder.submit();
        let texel = self.gpu.read_texture::<Vec4>(&picker.color, 0);
        Box::pin(async move {
            let texel = texel.await?[0];
            let thing = match texel.w {
                0.0 => return Ok(None),
                PICKED_GROUND => Thing::Ground,
                ..0.0 => Thing::Body(-texel.w as usize - 1),
                _ => Thing::Water(texel.w as usize - 1),
            };
            Ok(Some((thing, eye + texel.truncate().as_dvec3())))
        })
    }
}
