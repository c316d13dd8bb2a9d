//! Shows what is selected: draws it again into a mask, and then tints and outlines that.

use super::mesh::ATTRIBUTES;
use super::pick::{Thing, WATER_FEATURES};
use super::solids::SolidPainters;
use super::{Groups, Renderer};
use crate::constants::HAS_ENDLESS_LAND;
use crate::gpu::*;
use glam::UVec2;

const MASK: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;

pub struct Highlighter {
    /// Only while something is selected.
    mask: Option<(Texture, Bindings)>,
    water: Painter,
    solids: SolidPainters,
    overlay: Painter,
}

impl Highlighter {
    pub fn new(format: wgpu::TextureFormat) -> Self {
        let water = PainterSetup {
            depth: Depth::Test,
            cull: None,
            features: WATER_FEATURES | HAS_ENDLESS_LAND,
            ..PainterSetup::solid("mask_vertex", "mask_water", MASK, ATTRIBUTES)
        };
        // An object is outlined whole, also where it is under water or behind something.
        let solid = PainterSetup { attributes: 2, ..PainterSetup::full_screen("mask_vertex", "mask_solid", MASK) };
        let overlay = PainterSetup::full_screen("highlight_vertex", "highlight_fragment", format);
        Self {
            mask: None,
            water: Painter::new(shader!("render/pick"), water),
            solids: SolidPainters::with_meshes(solid, "mask_vertex", ("mask_solid", MASK)),
            overlay: Painter::new(shader!("render/highlight"), PainterSetup { blend: Blend::Over, ..overlay }),
        }
    }

    pub fn follow(&mut self, gpu: &Gpu, selected: Option<Thing>, size: UVec2) {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let setup = TextureSetup { format: MASK, usage, ..TextureSetup::computed(size.x, size.y) };
        self.mask = selected.map(|_| {
            self.mask.take_if(|(mask, _)| mask.setup == setup).unwrap_or_else(|| {
                let mask = gpu.texture("selection", setup);
                let bindings = gpu.bindings(&[Bind::Texture(&mask)]);
                (mask, bindings)
            })
        });
    }
}

impl Renderer {
    pub(super) fn highlight(&self, recorder: &mut Recorder, groups: Groups, thing: Thing, output: &wgpu::TextureView) {
        let highlighter = &self.highlighter;
        let Some((mask, bindings)) = &highlighter.mask else { return };
        let target = Target { color: Some(&mask.view), depth: None, clear: true };
        let mut pass = recorder.render("selection", target);
        if let Thing::Body(_) = thing {
            self.solids.draw_with(&mut pass, &highlighter.solids, groups);
        }
        drop(pass);
        if let Thing::Water(_) = thing {
            let target = Target { depth: Some(&self.targets.depth), clear: false, ..target };
            self.water.draw_with(&mut recorder.render("selection", target), &highlighter.water, groups);
        }
        let mut pass = recorder.render("selection", Target { color: Some(output), depth: None, clear: false });
        pass.set(&highlighter.overlay, &[groups.surface, groups.frame, &self.targets.post_bindings, bindings], 0);
        pass.draw(0..3, 0..1);
    }
}
