//! The pass for an eye that is, or may be, under water.

use super::targets::Targets;
use super::{Groups, HDR};
use crate::constants::HAS_HOLDS;
use crate::gpu::*;
use crate::water::{Body, Waters};
use glam::{DVec3, Vec3Swizzles, Vec4};

pub struct UnderwaterPass {
    /// The plane of the surface at the eye.
    lens: Buffer,
    lens_bindings: Bindings,
    bindings: Bindings,
    find_waterline: Kernel,
    painter: Painter,
}

/// The body that may cover some of the lens. Whether it does is left to the GPU.
pub fn body_about(waters: &Waters, eye: DVec3) -> Option<usize> {
    let is_drawn =
        |body: &Body| waters.bounds(body).is_none_or(|[low, high]| eye.xz().clamp(low.min(high), high) == eye.xz());
    let may_cover = |(_, body): &(usize, &Body)| {
        eye.y < body.level_near(eye.xz()) + body.rise() + 0.5 && body.contains(eye.xz()) && is_drawn(body)
    };
    waters
        .bodies
        .iter()
        .enumerate()
        .filter(may_cover)
        .max_by_key(|(_, body)| body.water.r#type as u8)
        .map(|(index, _)| index)
}

impl UnderwaterPass {
    pub fn new(gpu: &Gpu, targets: &Targets) -> Self {
        let lens = gpu.storage("lens", size_of::<Vec4>());
        Self {
            lens_bindings: gpu.bindings(&[Bind::Write(&lens)]),
            bindings: gpu.bindings(&[Bind::Read(&lens), Bind::Texture(&targets.depth)]),
            lens,
            find_waterline: Kernel::specialised(shader!("render/lens"), "find_waterline", Waters::FEATURES | HAS_HOLDS),
            painter: Painter::new(
                shader!("render/underwater"),
                PainterSetup::full_screen("underwater_vertex", "underwater_fragment", HDR),
            ),
        }
    }

    pub fn follow(&mut self, gpu: &Gpu, targets: &Targets) {
        self.bindings = gpu.bindings(&[Bind::Read(&self.lens), Bind::Texture(&targets.depth)]);
    }

    /// `looks` is the water's group, and `body` the slot in it.
    pub fn record(&self, recorder: &mut Recorder, groups: Groups, targets: &Targets, looks: &Bindings, body: usize) {
        recorder.compute("underwater").run(
            &self.find_waterline,
            &[groups.surface, groups.frame, &self.lens_bindings],
            [1; 3],
        );
        recorder.copy_texture(&targets.color, &targets.backdrop);
        let mut pass =
            recorder.render("underwater", Target { color: Some(&targets.color.view), depth: None, clear: true });
        pass.set(&self.painter, &[groups.surface, groups.frame, &self.bindings, looks], body);
        pass.draw(0..3, 0..1);
    }
}
