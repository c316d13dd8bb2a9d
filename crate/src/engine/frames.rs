//! Draws the world as it is now.

use super::Engine;
use crate::render::{Canvas, FrameContext, Outcome, Quality, Renderer, View};
use crate::water::fields::Viewer;
use glam::{DVec3, UVec2, Vec3Swizzles};

impl Engine {
    pub fn set_quality(&mut self, quality: Quality) {
        if std::mem::replace(&mut self.quality, quality) != quality {
            self.drawn = None;
        }
    }

    /// With no canvas, the frame is only for `pick`.
    pub fn draw(&mut self, size: UVec2, canvas: Option<Canvas>) -> Outcome {
        self.animate_world();
        self.animate_picture();
        let (time, camera, mut recorder) = (self.drawn_time(), self.viewpoint(&self.camera).camera, self.recorder());
        let (eye, target) = (DVec3::from(camera.position), DVec3::from(camera.target));
        self.world.prepare_surface(&mut recorder, self.timeline.now());
        let is_surveyed = self.survey();
        let view = View::of(&self.frame_context(size).1);
        self.world.water.provide_view(&self.world.terrain, &mut recorder, eye, &|low, high| view.sees(low, high));
        let viewer = Viewer { eye: eye.xz(), ahead: (target - eye).normalize_or_zero().xz() };
        self.world.prepare_picture(&mut recorder, time, viewer);
        recorder.submit();

        let timer = self.timer.clone();
        let (renderer, context) = self.frame_context(size);
        let outcome = renderer.draw(&context, canvas, timer);
        self.drawn = (is_surveyed && outcome == Outcome::Whole).then(|| (self.camera.clone(), time, size));
        self.timer.iter().for_each(|timer| timer.end_frame());
        outcome
    }

    /// Whether a whole frame of this size has been drawn since anything last changed.
    pub(super) fn is_drawn(&self, size: UVec2) -> bool {
        self.drawn.as_ref().is_some_and(|drawn| *drawn == (self.camera.clone(), self.drawn_time(), size))
    }

    pub(super) fn frame_context(&mut self, size: UVec2) -> (&mut Renderer, FrameContext<'_>) {
        let cloud_drift = self.cloud_drift.at(self.drawn_time(), self.world.bodies.wind());
        let context = FrameContext {
            cloud_drift,
            document: self.animation.as_ref().map_or(&self.document, |animation| &animation.document),
            world: &self.world,
            viewpoint: self.viewpoint(&self.camera),
            time: self.drawn_time(),
            step_lag: self.timeline.lag,
            size,
            quality: self.quality,
            selected: self.selected.as_ref().filter(|_| self.shows_selection).map(|(_, thing)| *thing),
            writes_motion: self.writes_motion,
        };
        (&mut self.renderer, context)
    }
}
