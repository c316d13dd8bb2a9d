//! Takes a snapshot of what is running, and carries on from one.

use super::Engine;
use super::animation::Animation;
use crate::gpu::Reading;
use crate::scene::{Scene, Snapshot};

impl Engine {
    /// With the camera and the time, all that a scene needs to open as it is now.
    pub fn moment(&mut self) -> Reading<Snapshot> {
        self.animate_world();
        let (start, helm, states) =
            (self.document.scene().start_time(), self.world.bodies.helm(), self.world.bodies.states());
        let free_camera = self.animation.as_ref().is_some_and(Animation::has_camera_keys) && !self.is_on_camera_track();
        Box::pin(async move { Ok(Snapshot { start, free_camera, follow: None, helm, bodies: states.await? }) })
    }

    /// Goes to the camera, the time and the snapshot of `moment`. The scene does not change.
    pub fn resume(&mut self, moment: &Scene) {
        self.restart_at(moment.time, moment.snapshot.as_ref());
        self.open_camera(moment.camera.clone(), moment.has_free_camera());
        self.drawn = None;
    }

    pub(super) fn open_scene_camera(&mut self) {
        let scene = self.document.scene();
        self.open_camera(scene.camera.clone(), scene.has_free_camera());
    }
}
