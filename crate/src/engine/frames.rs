//! Draws the world as it is now.

use super::Engine;
use crate::render::{Canvas, FrameContext, Outcome, Quality, Renderer, Sample, View};
use crate::water::fields::Viewer;
use glam::{DVec3, UVec2, Vec3Swizzles};

impl Engine {
    pub fn set_quality(&mut self, quality: Quality) {
        if std::mem::replace(&mut self.quality, quality) != quality {
            self.drawn = None;
        }
    }

    /// A frame of a moving picture. With no canvas, it is only for `pick`.
    pub fn draw(&mut self, size: UVec2, canvas: Option<Canvas>) -> Outcome {
        self.draw_sample(self.next_moving_sample(size), size, canvas)
    }

    pub(super) fn next_moving_sample(&self, size: UVec2) -> Sample {
        let frames_before = match self.sample {
            _ if !self.renderer.has_history(size) => 0,
            Sample::Moving { frames_before } => frames_before.wrapping_add(1),
            Sample::Still { .. } => 1,
        };
        Sample::Moving { frames_before }
    }

    /// The samples that a still has, at this quality and in this view.
    pub fn still_samples(&self) -> u32 {
        if self.document.scene().render.debug.replaces_picture() { 1 } else { self.quality.budget().still_samples }
    }

    fn moving_scale(&self) -> f32 {
        let is_debug = self.document.scene().render.debug.replaces_picture();
        if is_debug { 1.0 } else { self.render_scale * self.quality.moving_scale() }
    }

    /// Whether `refine` would improve on the last frame, and show nothing new.
    pub fn can_refine(&self, size: UVec2) -> bool {
        let is_finished = matches!(self.sample, Sample::Still { .. }) && self.sample.is_last();
        (self.still_samples() > 1 || self.moving_scale() < 1.0) && self.is_drawn(size) && !is_finished
    }

    /// Adds a sample to the still of what there is to see now, or starts one. Only its last sample is shown.
    pub fn refine(&mut self, size: UVec2, view: &mut dyn FnMut() -> Option<wgpu::TextureView>) -> Outcome {
        let count = self.still_samples();
        let index = match self.sample {
            Sample::Still { index, count: begun } if begun == count && self.is_drawn(size) => (index + 1) % count,
            _ => 0,
        };
        self.draw_sample(Sample::Still { index, count }, size, Some(Canvas { view, wants_whole: true }))
    }

    /// The mean of `count` samples, which owes nothing to earlier frames.
    pub fn draw_still(
        &mut self,
        count: u32,
        size: UVec2,
        view: &mut dyn FnMut() -> Option<wgpu::TextureView>,
    ) -> Outcome {
        for index in 0..count {
            let canvas = Canvas { view: &mut *view, wants_whole: true };
            if self.draw_sample(Sample::Still { index, count }, size, Some(canvas)) == Outcome::Held {
                return Outcome::Held;
            }
        }
        Outcome::Whole
    }

    fn draw_sample(&mut self, sample: Sample, size: UVec2, canvas: Option<Canvas>) -> Outcome {
        self.sample = sample;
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
        let scale = if matches!(self.sample, Sample::Moving { .. }) { self.moving_scale() } else { 1.0 };
        let context = FrameContext {
            cloud_drift,
            document: self.animation.as_ref().map_or(&self.document, |animation| &animation.document),
            world: &self.world,
            viewpoint: self.viewpoint(&self.camera),
            time: self.drawn_time(),
            step_lag: self.timeline.lag,
            size: (size.as_vec2() * scale).round().as_uvec2().clamp(UVec2::ONE, size),
            shown_size: size,
            sample: self.sample,
            quality: self.quality,
            selected: self.selected.as_ref().filter(|_| self.shows_selection).map(|(_, thing)| *thing),
            host: self.host.as_ref(),
        };
        (&mut self.renderer, context)
    }
}
