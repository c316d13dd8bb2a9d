//! Driving, grabbing, following and selecting single things.

use super::convert::{Quaternion, Vector, promise, typed};
use super::viewer::Viewer;
use crate::bodies::{Grip, Helm, Report};
use crate::constants::IS_WHOLE;
use crate::engine::Selection;
use crate::scene::{Object, OceanError};
use crate::shape::sails_of;
use glam::DVec3;
use js_sys::Promise;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Selected {
    #[tsify(type = "'water' | 'object'")]
    kind: &'static str,
    id: String,
}

/// One body, with the time at which it was so.
#[derive(Serialize, Tsify)]
pub struct Pose {
    time: f64,
    position: Vector,
    rotation: Quaternion,
    velocity: Vector,
    mass: f64,
}

impl Pose {
    pub(super) fn of(time: f64, body: &Report) -> Self {
        let (position, velocity) = (body.position.into(), body.velocity.into());
        Self { time, position, rotation: body.rotation.to_array(), velocity, mass: body.mass }
    }
}

#[wasm_bindgen]
impl Viewer {
    pub fn drive(
        &mut self,
        id: Option<String>,
        throttle: f64,
        rudder: f64,
        sheet: Option<f64>,
    ) -> Result<(), OceanError> {
        self.engine.drive(id.as_deref().map(|id| (id, Helm { throttle, rudder, sheet })))
    }

    /// `points` is the held point in the object's frame, and then where it is pulled to.
    pub fn grab(&mut self, id: &str, points: &[f64]) -> Result<(), OceanError> {
        let grip = Grip { point: DVec3::from_slice(points), target: DVec3::from_slice(&points[3..]) };
        self.engine.grab(Some((id, grip)))
    }

    pub fn release(&mut self) -> Result<(), OceanError> {
        self.engine.grab(None)
    }

    /// Returns false if there is no such thing.
    pub fn select(&mut self, is_water: bool, id: Option<String>) -> bool {
        self.engine.select(id.map(if is_water { Selection::Water } else { Selection::Object }))
    }

    pub fn selected(&self) -> Option<Ts<Selected>> {
        let (kind, id) = match self.engine.selected()? {
            Selection::Water(id) => ("water", id),
            Selection::Object(id) => ("object", id),
        };
        Some(typed(Selected { kind, id: id.clone() }))
    }

    #[wasm_bindgen(js_name = showSelection)]
    pub fn show_selection(&mut self, is_shown: bool) {
        self.engine.shows_selection = is_shown;
    }

    /// Null if there is no body with that id.
    #[wasm_bindgen(unchecked_return_type = "Promise<Pose | null>")]
    pub fn pose(&mut self, id: &str) -> Promise {
        let (body, time) = (self.engine.object(id), self.engine.time());
        promise(body, move |body| body.map(|body| Pose::of(time, &body)))
    }

    /// The ids of the bodies that can move; or of only those that have a rudder.
    #[wasm_bindgen(js_name = movableIds)]
    pub fn movable_ids(&self, are_boats: bool) -> Vec<String> {
        let objects = self.engine.document().scene().objects.iter();
        let wanted = objects.filter(|object| !object.fixed && (!are_boats || object.is_boat()));
        wanted.flat_map(Object::body_ids).collect()
    }

    #[wasm_bindgen(js_name = hasSails)]
    pub fn has_sails(&self, body: &str) -> bool {
        self.engine
            .document()
            .scene()
            .objects
            .iter()
            .any(|object| IS_WHOLE && object.has_body(body) && !sails_of(object).is_empty())
    }

    /// The tack, the head and the clew of each of an object's sails in turn.
    #[wasm_bindgen(js_name = sailCorners)]
    pub fn sail_corners(&self, object: usize) -> Vec<f64> {
        let sails =
            self.engine.document().scene().objects.get(object).filter(|_| IS_WHOLE).map(sails_of).unwrap_or_default();
        sails.iter().flat_map(|sail| [sail.tack, sail.head, sail.clew]).flatten().collect()
    }

    #[wasm_bindgen(js_name = drawnTime)]
    pub fn drawn_time(&self) -> f64 {
        self.engine.drawn_time()
    }
}
