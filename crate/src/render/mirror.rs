//! At `ultra`, land and objects are drawn a second time as the still water would mirror them, so that reflections are whole.

use super::drawable::Drawable;
use super::frame::{Frame, FrameContext};
use super::passes::Pass;
use super::targets::Target;
use super::view::{CameraRecord, View};
use crate::constants::{HAS_HOST, HAS_SOLIDS, IS_LAVISH};
use crate::gpu::Recorder;
use crate::gpu::shaders::render::mirror_copy;
use crate::water::WaterBody;
use glam::{DVec3, Mat4, Vec3Swizzles, Vec4};

/// Waves turn rays out of the picture, so the mirror sees this much wider.
const WIDENING: f64 = 1.3;
/// Its depth has no precision left for an eye nearer its plane than this, in metres.
const LEAST_HEIGHT: f64 = 0.3;

/// The view from the eye's mirror image.
pub struct Mirror {
    pub view: View,
    /// Of the water that it is for.
    pub level: f64,
    /// Of the real eye, over its plane.
    height: f64,
}

/// A host's objects are only in the eye's view, so with one the water searches that.
pub fn is_drawn(features: u32) -> bool {
    features & (IS_LAVISH | HAS_SOLIDS | HAS_HOST) == IS_LAVISH | HAS_SOLIDS
}

impl Mirror {
    /// It lies in a lake that is under the eye or looked at, or else in the ocean or the first lake.
    pub fn new(context: &FrameContext, view: &View, features: u32) -> Option<Self> {
        let target = DVec3::from(context.viewpoint.camera.target);
        let is_near = |body: &&WaterBody| body.contains(view.eye.xz()) || body.contains(target.xz());
        let level_bodies = context.world.water.bodies.iter().filter(|body| !body.water.is_river());
        let rank = |body: &&WaterBody| (is_near(body) && !body.water.is_ocean(), body.water.is_ocean());
        let level = level_bodies.rev().max_by_key(rank).filter(|_| is_drawn(features))?.water.level;
        let (height, flip) = ((view.eye.y - level).max(LEAST_HEIGHT), DVec3::new(1.0, -1.0, 1.0));
        // It stands upright, so that triangles keep their winding.
        let view = View {
            eye: view.eye - DVec3::Y * (2.0 * height),
            forward: view.forward * flip,
            right: view.right * flip * WIDENING,
            up: -view.up * flip * WIDENING,
            pixel_angle: view.pixel_angle * WIDENING,
            ..*view
        };
        Some(Self { view, level, height })
    }

    /// Positions stay relative to the real eye.
    pub fn camera(&self) -> CameraRecord {
        let (own, height) = (self.view.record(&self.view), self.height as f32);
        let mut rows = (own.view_projection * Mat4::from_translation(glam::Vec3::Y * (2.0 * height))).transpose();
        // The water is its near plane (Lengyel 2005), which cuts off the bed. `mirror_copy.wesl` undoes this depth.
        let tilt = 1.0 / (self.view.forward + self.view.up.abs() + self.view.right.abs()).y.max(1.0) as f32;
        rows.z_axis = rows.w_axis - tilt * Vec4::new(0.0, 1.0, 0.0, height);
        let eye = own.eye + glam::Vec3::Y * (2.0 * height);
        CameraRecord { view_projection: rows.transpose(), eye, bend: -own.bend, mirror_height: height, ..own }
    }
}

/// Keeps what the mirror saw, since the picture is drawn into the same targets.
pub struct MirrorCopy;

impl Drawable for MirrorCopy {
    fn compute(&self, pass: Pass, recorder: &mut Recorder, frame: &Frame) {
        if pass == Pass::Mirror {
            let (own, size) =
                (mirror_copy::Bindings { mirror_out: &frame.targets[Target::OpaqueColor] }, frame.context.size);
            recorder.compute("mirror").run(&mirror_copy::COPY_MIRROR, &(own, frame), [size.x, size.y, 1]);
        }
    }

    fn is_essential(&self, _: Pass) -> bool {
        true
    }
}
