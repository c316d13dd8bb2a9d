//! Snapshots, as the scene's JSON has them.

use super::draft::Draft;
use super::viewer::{Viewer, object};
use crate::parameter::plain;
use crate::scene::{BodyState, HelmState, Snapshot};
use js_sys::Promise;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

fn describe(BodyState { id, position, rotation, velocity, angular_velocity, flooded }: BodyState) -> String {
    let mut body = object([("id", id.into())]);
    let lists = [
        ("position", &position[..]),
        ("rotation", &rotation),
        ("velocity", &velocity),
        ("angularVelocity", &angular_velocity),
        ("flooded", &flooded),
    ];
    for (key, list) in lists.into_iter().filter(|(_, list)| list.iter().any(|&number| number != 0.0)) {
        body[key] = list.iter().copied().map(plain).collect();
    }
    body.to_string()
}

#[wasm_bindgen]
impl Viewer {
    /// The JSON of a snapshot without its bodies, and that of the bodies, as a pair.
    #[wasm_bindgen(unchecked_return_type = "Promise<string>")]
    pub fn snapshot(&mut self) -> Promise {
        let snapshot = self.engine.moment();
        future_to_promise(async {
            let Snapshot { start, free_camera, helm, bodies, .. } = snapshot.await?;
            let mut rest = object([("start", plain(start))]);
            if free_camera {
                rest["freeCamera"] = Value::Bool(true);
            }
            if let Some(HelmState { id, throttle, rudder }) = helm {
                rest["helm"] = object([("id", id.into()), ("throttle", plain(throttle)), ("rudder", plain(rudder))]);
            }
            let bodies: Vec<String> = bodies.into_iter().map(describe).collect();
            Ok(format!("[{rest},[{}]]", bodies.join(",")).into())
        })
    }

    pub fn resume(&mut self, moment: Draft) {
        self.engine.resume(moment.0.scene());
    }

    /// The body that the scene's snapshot has the camera follow.
    #[wasm_bindgen(js_name = followedAtFirst)]
    pub fn followed_at_first(&self) -> Option<String> {
        self.engine.document().scene().snapshot.as_ref()?.follow.clone()
    }

    /// Whether anything but the waves has a start to go back to.
    #[wasm_bindgen(js_name = hasStart)]
    pub fn has_start(&self) -> bool {
        let scene = self.engine.document().scene();
        scene.objects.iter().any(|object| !object.fixed) || scene.keyframes != Default::default()
    }
}
