//! Takes on another scene, an edit of this one, or another time.

use super::Engine;
use super::animation::Animation;
use super::timeline::Timeline;
use crate::bodies::Cause;
use crate::constants::IS_WHOLE;
use crate::gpu::library;
use crate::scene::{Dirty, Disturbance, Document, DropDisturbance, OceanError, Scene, Snapshot, not_open_sea};
use serde_json::Value;

/// The scene that the waters were last aimed at.
fn aimed<'a>(animation: &'a Option<Animation>, document: &'a Document) -> &'a Scene {
    animation.as_ref().map_or(document.scene(), Animation::aimed)
}

impl Engine {
    /// Starts over at the scene's time.
    pub fn load(&mut self, document: Document) {
        self.collect_touches();
        let scene = document.scene();
        self.gpu.volumes.set(library::needs_of(scene));
        let animation = Animation::new(&document, scene.time);
        let shown = animation.as_ref().map_or(&document, |animation| &animation.document);
        self.world.aim_at(aimed(&self.animation, &self.document), shown.scene());
        self.world.water.advance(f64::INFINITY);
        self.world.bodies.restart(shown, scene.snapshot.as_ref());
        self.world.water.fields.reset();
        self.world.water.forget_past();
        self.world.water.disturbances.forget_added();
        self.renderer.restart();
        self.timeline = Timeline::starting_at(scene.time);
        (self.document, self.animation) = (document, animation);
        self.plan_bakes(true);
        self.open_scene_camera();
        self.selected = None;
        self.drawn = None;
    }

    /// Starts the time and the bodies over. The camera and the selection stay.
    pub fn restart(&mut self) {
        self.restart_at(self.document.scene().start_time(), None);
    }

    pub(super) fn restart_at(&mut self, time: f64, snapshot: Option<&Snapshot>) {
        self.seek(time);
        self.world.water.disturbances.forget_added();
        self.animate_world();
        let shown = self.animation.as_ref().map_or(&self.document, |animation| &animation.document);
        self.world.bodies.restart(shown, snapshot);
        self.animation.iter_mut().for_each(Animation::forget_motions);
        // What was fixed on its way may have stood in a river.
        self.plan_bakes(false);
    }

    /// Goes to another time, and leaves the scene and the bodies as they are.
    pub fn seek(&mut self, time: f64) {
        self.collect_touches();
        self.timeline = Timeline::starting_at(time);
        self.world.water.forget_past();
        self.resume_camera_track();
    }

    /// Does one entry of `disturbances` to the water now, and leaves the scene as it is.
    pub fn disturb(&mut self, disturbance: &Value) -> Result<(), OceanError> {
        match Disturbance::read_at(disturbance, self.time())? {
            Disturbance::Solitary(_) if !IS_WHOLE => return Err(not_open_sea()),
            disturbance => self.world.water.disturb(disturbance),
        }
        self.drawn = None;
        Ok(())
    }

    /// Does again a drop that was done to another engine's water.
    pub fn repeat_drop(&mut self, drop: DropDisturbance) {
        self.world.water.disturb(Disturbance::Drop(drop));
    }

    /// Takes on a changed scene and restarts nothing. If `smooth`, the waves get there over the next steps.
    pub fn edit(&mut self, document: Document, smooth: bool) {
        self.change(document, smooth, Cause::Edit);
    }

    /// An edit that goes back to an earlier scene, so that removed objects come back where they were.
    pub fn restore(&mut self, document: Document, smooth: bool) {
        self.change(document, smooth, Cause::Undo);
    }

    fn change(&mut self, document: Document, smooth: bool, cause: Cause) {
        let (had, needs) = (self.gpu.volumes.get(), library::needs_of(document.scene()));
        self.gpu.volumes.set(std::array::from_fn(|volume| had[volume] || needs[volume]));
        self.collect_touches();
        self.animate_world();
        let is_scrubbed = self.document.scene().start_time() != document.scene().start_time();
        if is_scrubbed {
            self.timeline = Timeline::starting_at(document.scene().start_time());
            self.world.water.forget_past();
        }
        let follows_keys = self.is_on_camera_track() || is_scrubbed;
        let animation = Animation::new(&document, self.time());
        let shown = animation.as_ref().map_or(&document, |animation| &animation.document);
        let (before, scene) = (aimed(&self.animation, &self.document), shown.scene());
        let is_playing = smooth;
        let was_blending = self.animation.as_ref().is_some_and(Animation::is_blending);
        if was_blending || scene.dirties(before, Dirty::WATER) || scene.lowest_level() != before.lowest_level() {
            // The shaders know one loop at a time, so waves cannot fade from one to another.
            let is_keyed = was_blending || (is_scrubbed && animation.is_some());
            let smooth = smooth && !is_keyed && before.r#loop == scene.r#loop;
            self.world.aim_at(before, scene);
            self.world.water.advance(if smooth { 0.0 } else { f64::INFINITY });
            if !(smooth || (was_blending && is_playing)) {
                self.world.water.fields.reset();
                self.world.water.shore_flow.reset_swash();
            }
        }
        if shown.dirties(self.shown(), Dirty::BODIES) {
            self.world.bodies.edit(shown, cause);
        }
        let (before, scene) = (self.document.scene(), document.scene());
        let follows_keys =
            (follows_keys && before.camera == scene.camera) || before.keyframes.camera != scene.keyframes.camera;
        if (before.camera.position, before.camera.target) != (scene.camera.position, scene.camera.target) {
            self.camera = scene.camera.clone();
        }
        if before.camera.fov != scene.camera.fov {
            self.camera.fov = scene.camera.fov;
        }
        let had_camera_keys = self.animation.as_ref().is_some_and(Animation::has_camera_keys);
        (self.document, self.animation) = (document, animation);
        self.plan_bakes(false);
        if follows_keys || !had_camera_keys {
            self.resume_camera_track();
        }
        self.selected = self.selected.take().and_then(|(selection, _)| self.find(selection));
        self.drawn = None;
    }

    /// An edit by JSON Pointer; `None` removes the field.
    pub fn set(&mut self, pointer: &str, value: Option<Value>, smooth: bool) -> Result<(), OceanError> {
        self.document.with(pointer, value).map(|document| self.edit_at(pointer, document, smooth))
    }

    /// The time and the camera move away from what the scene says, so setting them takes effect even where it changes
    /// nothing in the scene.
    pub fn edit_at(&mut self, pointer: &str, document: Document, smooth: bool) {
        self.edit(document, smooth);
        let scene = self.document.scene();
        match pointer {
            "/time" => self.seek(scene.time),
            "/camera" | "/camera/position" | "/camera/target" | "/camera/follow" => self.camera = scene.camera.clone(),
            _ => {}
        }
    }
}
