//! Outliving the device.

use super::Engine;
use crate::gpu::{Gpu, Reading};

impl Engine {
    /// Keeps the objects' states for `move_to`, as they are after so many more steps. `None` if none has moved since the
    /// last time.
    pub fn remember_objects(&mut self, steps_first: u32) -> Option<Reading<()>> {
        let mut recorder = self.recorder();
        if steps_first > 0 {
            self.record_steps(&mut recorder, steps_first);
        }
        let reading = self.world.bodies.remember(&mut recorder);
        recorder.submit_with_reads();
        self.animate_picture();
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
