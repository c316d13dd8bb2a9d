//! Questions about the water, the ground and the bodies, which the GPU answers a little later.

use super::convert::{Quaternion, Vector, ground_points, promise_list};
use super::viewer::Viewer;
use crate::engine;
use js_sys::Promise;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct WaterSample {
    time: f64,
    /// Null off the water, where the height and the normal are the ground's.
    water: Option<String>,
    height: f64,
    normal: Vector,
    velocity: Vector,
    depth: f64,
    foam: f64,
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct TerrainSample {
    /// Null in a scene with no terrain.
    height: Option<f64>,
    normal: Vector,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct ObjectState {
    id: String,
    position: Vector,
    rotation: Quaternion,
    velocity: Vector,
    angular_velocity: Vector,
    mass: f64,
    submerged_volume: f64,
    /// Null while nothing is submerged.
    center_of_buoyancy: Option<Vector>,
    /// The water that an open hull has taken in.
    flooded_volume: f64,
    /// All that the water does to its shape, buoyancy included, in newtons.
    water_force: Vector,
    /// At its own end of each mooring line, in newtons.
    tension: Vec<f64>,
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Picked {
    #[tsify(type = "'water' | 'terrain' | 'object'")]
    kind: &'static str,
    /// Null for the terrain.
    id: Option<String>,
    position: Vector,
}

impl From<engine::Picked> for Picked {
    fn from(hit: engine::Picked) -> Self {
        Self { kind: hit.kind, id: hit.id, position: hit.position.into() }
    }
}

#[wasm_bindgen]
impl Viewer {
    #[wasm_bindgen(js_name = sampleWater, unchecked_return_type = "Promise<WaterSample[]>")]
    pub fn sample_water(&mut self, xz: &[f64]) -> Promise {
        promise_list(self.engine.sample_water(&ground_points(xz)), |sample| WaterSample {
            time: sample.time,
            water: sample.water,
            height: sample.height,
            normal: sample.normal.into(),
            velocity: sample.velocity.into(),
            depth: sample.depth,
            foam: sample.foam,
        })
    }

    #[wasm_bindgen(js_name = sampleTerrain, unchecked_return_type = "Promise<TerrainSample[]>")]
    pub fn sample_terrain(&mut self, xz: &[f64]) -> Promise {
        promise_list(self.engine.sample_terrain(&ground_points(xz)), |sample| TerrainSample {
            height: sample.height,
            normal: sample.normal.into(),
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Promise<ObjectState[]>")]
    pub fn objects(&mut self) -> Promise {
        promise_list(self.engine.objects(), |body| ObjectState {
            id: body.id,
            position: body.position.into(),
            rotation: body.rotation.to_array(),
            velocity: body.velocity.into(),
            angular_velocity: body.angular_velocity.into(),
            mass: body.mass,
            submerged_volume: body.submerged_volume,
            center_of_buoyancy: body.center_of_buoyancy.map(Vector::from),
            flooded_volume: body.flooded_volume,
            water_force: body.water_force.into(),
            tension: body.tension,
        })
    }
}
