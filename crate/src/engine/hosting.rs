//! Drawing within another renderer's frame.

use super::Engine;
use crate::render::{Canvas, FrameContext, Host, HostTextures, Outcome, Quality, View};
use crate::scene::Camera;
use glam::{DMat4, UVec2, Vec2, Vec3};

/// A host's camera, which looks along its -z. Its projection is a centred perspective, with depth from 0 to 1 either way.
pub struct HostCamera {
    pub to_world: DMat4,
    pub projection: DMat4,
}

impl Engine {
    /// How far the host should move its next picture, in normalised device coordinates, to look where the engine will.
    pub fn next_shift(&mut self, size: UVec2) -> Vec2 {
        if self.quality == Quality::Low || self.document.scene().render.debug.replaces_picture() {
            return Vec2::ZERO;
        }
        let sample = self.next_moving_sample(size);
        let context = FrameContext { sample, ..self.frame_context(size).1 };
        View::of(&context).sampled(&context).shift()
    }

    /// The direction toward the sun, or at night the moon, and its irradiance in the units of the host's colour.
    pub fn sunlight(&mut self) -> [Vec3; 2] {
        self.animate_picture();
        self.renderer.sunlight(self.animation.as_ref().map_or(&self.document, |animation| &animation.document))
    }

    /// Reads the host's colour and depth, and then draws the whole picture and its depth over them.
    pub fn draw_hosted(
        &mut self,
        HostCamera { to_world, projection }: &HostCamera,
        textures: HostTextures,
        is_tone_mapped: bool,
    ) -> Outcome {
        let (eye, [up, back]) =
            (to_world.w_axis.truncate(), [1, 2].map(|axis| to_world.col(axis).truncate().normalize()));
        // What the camera looks at chooses the lake that has the finest wakes. A host does not say how far off that is.
        let target = eye - back * (eye.y.abs() / back.y.abs()).clamp(1.0, 100.0).max(1.0);
        let fov = 2.0 * projection.y_axis.y.recip().atan().to_degrees();
        self.camera = Camera { position: eye.into(), target: target.into(), fov, follow: None };
        let (color, aspect) = (textures.color.clone(), projection.y_axis.y / projection.x_axis.x);
        let depth_terms = Vec2::new(projection.z_axis.z as f32, projection.w_axis.z as f32);
        self.host = Some(Host { up, aspect, depth_terms, is_tone_mapped, textures: Some(textures) });
        let canvas = Canvas { view: &mut || Some(color.view().clone()), wants_whole: false };
        let outcome = self.draw(UVec2::new(color.setup.width, color.setup.height), Some(canvas));
        self.host.iter_mut().for_each(|host| host.textures = None);
        outcome
    }
}
