//! Applies a scene's keyframes, as a function of water time alone.
//!
//! What only the picture reads follows the time that is drawn, and the rest follows the steps. Waves and coasts are too
//! expensive to make at each step, so they are made for the two ends of a short stretch of time and blended between them.

use super::Engine;
use crate::bodies::{Cause, KeyedMotion};
use crate::scene::{Camera, Curve, Dirty, Document, Scene};

/// The longest stretch, in seconds: about that of the cross-fade after an edit.
const LONGEST_STRETCH: f64 = 1.5;

/// Curves that act on the same part of the engine, and the values that it was last given.
#[derive(Default)]
struct Group {
    curves: Vec<Curve>,
    values: Vec<f64>,
}

impl Group {
    fn of(curves: &[Curve], scene: &Scene, belongs: fn(Dirty) -> bool) -> Self {
        Self {
            curves: curves.iter().filter(|curve| belongs(scene.dirty_at(&curve.target))).cloned().collect(),
            values: Vec::new(),
        }
    }

    fn values_at(&self, time: f64) -> Vec<f64> {
        self.curves.iter().map(|curve| curve.value_at(time)).collect()
    }

    fn put(&self, scene: &mut Scene, values: &[f64]) {
        self.curves.iter().zip(values).for_each(|(curve, value)| curve.put(scene, *value));
    }

    /// Returns whether the scene changed. Values that would break a rule between its fields leave it as it was.
    fn change(&mut self, scene: &mut Scene, values: Vec<f64>) -> bool {
        if values == self.values {
            return false;
        }
        let has_graphs = self.curves.iter().any(|curve| curve.target.iter().any(|key| key == "graph"));
        self.put(scene, &values);
        let holds = scene.numbers_hold(has_graphs);
        if holds {
            self.values = values;
        } else {
            self.put(scene, &self.values);
        }
        holds
    }

    /// The stretch that `time` lies in. Each key is at the end of one, so that the waves are exact there.
    fn stretch_at(&self, time: f64) -> [f64; 2] {
        let about = self.curves.iter().map(|curve| curve.keys_about(time));
        let [start, end] = about.fold([f64::NEG_INFINITY, f64::INFINITY], |a, b| [a[0].max(b[0]), a[1].min(b[1])]);
        if !(start.is_finite() && end.is_finite() && start < end) {
            return [time; 2];
        }
        let count = ((end - start) / LONGEST_STRETCH).ceil();
        let index = ((time - start) / (end - start) * count).floor().clamp(0.0, count - 1.0);
        [index, index + 1.0].map(|index| if index == count { end } else { start + (end - start) * index / count })
    }
}

pub struct Animation {
    /// The scene as it is now.
    pub document: Document,
    /// The scene that the waters were last aimed at, and room for the next.
    aimed: Scene,
    next: Scene,
    picture: Group,
    water: Group,
    objects: Group,
    /// The water's values at the ends of the stretch that it is in.
    ends: [Vec<f64>; 2],
    /// As the bodies were last told.
    motions: Vec<KeyedMotion>,
    /// Where the keys last put the camera. If it is anywhere else, the reader has taken over.
    placed: Option<Camera>,
}

impl Animation {
    /// `None` for a scene with no keys. The waters and the bodies are to be given its `document` next.
    pub fn new(document: &Document, time: f64) -> Option<Self> {
        let curves = Some(document.scene().keyframes.curves()).filter(|curves| !curves.is_empty())?;
        let mut document = document.clone();
        let mut water = Group::of(&curves, document.scene(), |dirty| dirty.intersects(Dirty::WATER));
        let mut objects =
            Group::of(&curves, document.scene(), |dirty| dirty.intersects(Dirty::BODIES.union(Dirty::STEPS)));
        for group in [&mut water, &mut objects] {
            // The scene's checks have tried the moments at which a number is least.
            for time in group.curves.first().map(Curve::time_of_least).into_iter().chain([time]) {
                group.change(document.scene_mut(), group.values_at(time));
            }
        }
        let aimed = document.scene().clone();
        Some(Self {
            picture: Group::of(&curves, &aimed, |dirty| dirty == Dirty::NOTHING),
            ends: [water.values.clone(), water.values.clone()],
            next: aimed.clone(),
            motions: Vec::new(),
            placed: None,
            aimed,
            water,
            objects,
            document,
        })
    }

    pub fn aimed(&self) -> &Scene {
        &self.aimed
    }

    /// Whether the waves are between two states, and so are not to fade by themselves.
    pub fn is_blending(&self) -> bool {
        self.ends[0] != self.ends[1]
    }

    /// For bodies that have started over, and so have yet to be told how keys move them.
    pub fn forget_motions(&mut self) {
        self.motions.clear();
    }

    pub fn moves_objects(&self) -> bool {
        !self.objects.curves.is_empty()
    }

    pub fn has_camera_keys(&self) -> bool {
        self.picture.curves.iter().any(|curve| curve.target[0] == "camera")
    }
}

impl Engine {
    /// The scene as its keys have it now.
    pub fn shown(&self) -> &Document {
        self.animation.as_ref().map_or(&self.document, |animation| &animation.document)
    }

    /// Whether keys are moving the camera.
    pub fn is_on_camera_track(&self) -> bool {
        self.animation.as_ref().is_some_and(|animation| animation.placed.as_ref() == Some(&self.camera))
    }

    /// Gives the camera back to its keys, if it has any.
    pub fn resume_camera_track(&mut self) {
        if let Some(animation) = self.animation.as_mut().filter(|animation| animation.has_camera_keys()) {
            animation.placed = Some(self.camera.clone());
        }
        self.animate_picture();
    }

    /// Places the camera, and gives it to its keys unless it `is_free` of them.
    pub(super) fn open_camera(&mut self, camera: Camera, is_free: bool) {
        self.camera = camera;
        match &mut self.animation {
            Some(animation) if is_free => animation.placed = None,
            _ => self.resume_camera_track(),
        }
    }

    /// Brings the camera, the sky and the like to the time that is drawn.
    pub(super) fn animate_picture(&mut self) {
        let (time, is_on_track) = (self.timeline.drawn_time(), self.is_on_camera_track());
        let Some(Animation { document, picture, placed, .. }) = &mut self.animation else { return };
        picture.put(document.scene_mut(), &picture.values_at(time));
        let camera = &document.scene().camera;
        if is_on_track && camera.position != camera.target {
            self.camera = camera.clone();
        }
        *placed = is_on_track.then(|| self.camera.clone());
    }

    /// Brings the water and the objects to the time of the last step.
    pub(super) fn animate_world(&mut self) {
        let time = self.time();
        let Some(mut animation) = self.animation.take() else { return };
        let Animation { document, aimed, next, water, objects, ends, motions, .. } = &mut animation;

        let [start, end] = water.stretch_at(time);
        let wanted = [start, end].map(|time| water.values_at(time));
        let is_new_stretch = wanted != *ends;
        if is_new_stretch {
            for (index, values) in wanted.iter().enumerate().take(if wanted[0] == wanted[1] { 1 } else { 2 }) {
                water.put(next, values);
                if next.numbers_hold(true) {
                    self.world.aim_at(aimed, next);
                    std::mem::swap(aimed, next);
                }
                if index == 0 {
                    self.world.water.advance(f64::INFINITY);
                }
            }
            *ends = wanted;
        }
        if ends[0] != ends[1] {
            self.world.water.seek((time - start) / (end - start));
        }
        if water.change(document.scene_mut(), water.values_at(time)) || is_new_stretch {
            self.world.water.update(document.scene());
        }
        let has_changed = objects.change(document.scene_mut(), objects.values_at(time));
        let moving = super::keyed_motion::motions_at(&objects.curves, document.scene(), time);
        if has_changed || moving != *motions {
            self.collect_touches();
            self.world.bodies.edit(document, Cause::Keyframes);
            self.world.bodies.set_moving(&moving);
            *motions = moving;
        }
        self.animation = Some(animation);
    }
}
