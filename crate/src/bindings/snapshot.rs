//! Snapshots, as the scene's JSON has them.

use super::convert::{Quaternion, Vector, promise};
use super::draft::Draft;
use super::viewer::Viewer;
use crate::scene::{BodyState, HelmState, Snapshot};
use js_sys::Promise;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// What is at its default is left out, which keeps links short.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RunningState {
    start: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    free_camera: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    helm: Option<DrivenBoat>,
    bodies: Vec<MovedBody>,
}

#[derive(Serialize, Tsify)]
pub struct DrivenBoat {
    id: String,
    throttle: f64,
    rudder: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<f64>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MovedBody {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Vector>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<Quaternion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    velocity: Option<Vector>,
    #[serde(skip_serializing_if = "Option::is_none")]
    angular_velocity: Option<Vector>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flooded: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    agitation: Option<f64>,
}

/// `None` if all are zero. A scene's text has no -0, so neither has this.
fn unless_zero<T: AsMut<[f64]>>(mut list: T) -> Option<T> {
    list.as_mut().iter_mut().for_each(|number| *number += 0.0);
    list.as_mut().iter().any(|&number| number != 0.0).then_some(list)
}

fn describe_body(state: BodyState) -> MovedBody {
    let BodyState { id, position, rotation, velocity, angular_velocity, flooded, mark, agitation } = state;
    let [position, velocity, angular_velocity] = [position, velocity, angular_velocity].map(unless_zero);
    MovedBody {
        id,
        position,
        rotation: unless_zero(rotation),
        velocity,
        angular_velocity,
        flooded: unless_zero(flooded),
        mark: (mark > 0).then_some(mark),
        agitation: (agitation > 0.0).then_some(agitation),
    }
}

fn describe(Snapshot { start, free_camera, helm, bodies, .. }: Snapshot) -> RunningState {
    RunningState {
        start,
        free_camera: free_camera.then_some(true),
        helm: helm.map(|HelmState { id, throttle, rudder, sheet }| DrivenBoat {
            id,
            throttle: throttle + 0.0,
            rudder: rudder + 0.0,
            sheet: sheet.map(|sheet| sheet + 0.0),
        }),
        bodies: bodies.into_iter().map(describe_body).collect(),
    }
}

#[wasm_bindgen]
impl Viewer {
    #[wasm_bindgen(unchecked_return_type = "Promise<RunningState>")]
    pub fn snapshot(&mut self) -> Promise {
        promise(self.engine.moment(), describe)
    }

    pub fn resume(&mut self, moment: Draft) {
        self.engine.resume(moment.0.scene());
    }

    /// The body that the scene's snapshot has the camera follow.
    #[wasm_bindgen(js_name = followedAtFirst)]
    pub fn followed_at_first(&self) -> Option<String> {
        self.engine.document().scene().snapshot.as_ref()?.follow.clone()
    }

    /// Where the object that the scene's camera follows starts.
    #[wasm_bindgen(js_name = followedStart)]
    pub fn followed_start(&self) -> Option<Vec<f64>> {
        Some(self.engine.document().scene().followed()?.position.into())
    }

    /// Whether anything but the waves has a start to go back to.
    #[wasm_bindgen(js_name = hasStart)]
    pub fn has_start(&self) -> bool {
        let scene = self.engine.document().scene();
        scene.objects.iter().any(|object| !object.fixed) || scene.keyframes != Default::default()
    }
}
