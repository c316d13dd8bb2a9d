//! One moment of a running scene, at which that scene can be opened.

use super::shape::QUATERNION;
use super::{MAX_OBJECTS, Scene};
use crate::parameter::{ANY, PLACE, Rule, plain, range};
use serde_json::Value;

/// Past all that a step can reach.
pub const MAX_STATE_RATE: f64 = 1e6;
const LEVER: Rule = range("", -1.0, 1.0);

parameters! {
    /// How things stand at the scene's `time`. It acts when the scene is opened, and the first edit removes it.
    Snapshot {
        /// The scene's own starting time, to which a restart goes.
        start: f64 = 0.0, range("s", -4e9, 4e9);
        /// The camera has been taken from its keys.
        free_camera: bool = false;
        /// The id of the body that the camera keeps up with.
        follow: Option<String> = None;
        /// The boat that is being driven.
        helm: Option<HelmState> = None;
        /// The bodies that have left their starts. An id that no body has is passed over.
        bodies: Vec<BodyState> = Vec::new(), ANY.at_most(MAX_OBJECTS);
    }

    /// The levers of a boat that is being driven.
    HelmState {
        /// The boat's id.
        id: String = String::new();
        /// From full astern to full ahead.
        throttle: f64 = 0.0, LEVER;
        /// From hard to port to hard to starboard.
        rudder: f64 = 0.0, LEVER;
        /// From hauled hard in to eased right out. Unset, the sails are trimmed as the scene has them.
        sheet: Option<f64> = None, range("", 0.0, 1.0);
    }

    /// Where an object, or one scattered copy, is and how it moves.
    BodyState {
        /// Its id.
        id: String = String::new();
        /// Where the origin of its shape is.
        position: [f64; 3] = [0.0; 3], PLACE;
        /// Its attitude, as a quaternion `[x, y, z, w]`.
        rotation: [f64; 4] = [0.0, 0.0, 0.0, 1.0], QUATERNION;
        /// The velocity of its centre of mass.
        velocity: [f64; 3] = [0.0; 3], range("m/s", -MAX_STATE_RATE, MAX_STATE_RATE);
        /// Its spin about the world's axes.
        angular_velocity: [f64; 3] = [0.0; 3], range("°/s", -MAX_STATE_RATE, MAX_STATE_RATE);
        /// The water in each of its holds.
        flooded: Vec<f64> = Vec::new(), range("m³", 0.0, 1e12).at_most(4096);
        /// The point of its `course` that it steers for, from 0.
        mark: u32 = 0, range("", 0.0, 255.0);
        /// How stirred the water about it still is, after a fall.
        agitation: f64 = 0.0, range("", 0.0, 1.0);
    }
}

impl Scene {
    /// The time at which the objects are at their starts.
    pub fn start_time(&self) -> f64 {
        self.snapshot.as_ref().map_or(self.time, |snapshot| snapshot.start)
    }

    pub fn has_free_camera(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|snapshot| snapshot.free_camera)
    }
}

/// `json` as the scene that its snapshot was taken of, seen from the snapshot's camera.
pub(super) fn removed(mut json: Value, Snapshot { start, .. }: &Snapshot) -> Value {
    if let Some(fields) = json.as_object_mut() {
        fields.shift_remove("snapshot");
        if *start == 0.0 {
            fields.shift_remove("time")
        } else {
            fields.insert("time".into(), plain(*start))
        };
    }
    json
}
