//! Outliving the device.

use super::Engine;
use crate::gpu::{Gpu, Reading, Recorder};

impl Engine {
    /// Keeps the objects' states for `move_to`. `None` if none has moved since the last time.
    pub fn remember_objects(&mut self) -> Option<Reading<()>> {
        self.remember_after(self.recorder())
    }

    /// `step` and `remember_objects` in one submission.
    pub fn step_and_remember(&mut self, steps: u32) -> Option<Reading<()>> {
        let mut recorder = self.recorder();
        self.record_steps(&mut recorder, steps);
        let reading = self.remember_after(recorder);
        self.animate_picture();
        reading
    }

    fn remember_after(&mut self, mut recorder: Recorder) -> Option<Reading<()>> {
        let reading = self.world.bodies.remember(&mut recorder);
        recorder.submit_with_reads();
        reading
    }

    /// Carries on on another device, and asks nothing of the old one. The bakes start anew.
    pub fn move_to(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) {
        let mut next = Self::starting_at(gpu, self.document.clone(), format, self.timeline);
        let shown = next.animation.as_ref().map_or(&next.document, |animation| &animation.document);
        next.world.bodies.succeed(&self.world.bodies, shown);
        if self.is_on_camera_track() {
            next.resume_camera_track();
        } else {
            next.camera = self.camera.clone();
        }
        next.world.water.disturbances = self.world.water.disturbances.clone();
        next.plan_bakes(true);
        next.quality = self.quality;
        next.selected = self.selected.take();
        next.track = self.track.take().map(|track| track.emptied());
        next.time_passes(self.timer.is_some());
        *self = next;
    }
}
