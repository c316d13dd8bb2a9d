//! What instruments read. Only figures that the engine alone knows cross here; the page works out the rest.

use super::draft::Draft;
use super::viewer::{Viewer, object, promise_list, vector};
use crate::constants::NO_BODY;
use crate::scene::{Refusal, Waves};
use crate::sea::dispersion::Medium;
use crate::sea::{Spectrum, Swell};
use crate::shape::{Build, Form, Hold, MassProperties, Polyhedron, model_of};
use crate::water::{Answer, Body};
use glam::DVec2;
use js_sys::{Float32Array, Promise};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

fn list(values: &[f64]) -> Value {
    values.into()
}

/// The wavenumber and the group speed at each depth.
#[wasm_bindgen]
pub fn disperse(gravity: f64, frequency: f64, depths: &[f64]) -> Vec<f64> {
    let at_depth = |&depth: &f64| {
        let medium = Medium { gravity, depth };
        let k = medium.wavenumber(frequency);
        [k, medium.group_speed(k)]
    };
    depths.iter().flat_map(at_depth).collect()
}

#[wasm_bindgen]
impl Viewer {
    /// Six numbers for each time and point: the height, its slopes along x and z, the upward velocity, the still depth,
    /// and the index of the water body or -1.
    #[wasm_bindgen(js_name = recordWater, unchecked_return_type = "Promise<Float32Array>")]
    pub fn record_water(&mut self, xz: &[f64], times: &[f64]) -> Result<Promise, Refusal> {
        let points: Vec<DVec2> = xz.chunks_exact(2).map(DVec2::from_slice).collect();
        let answers = self.engine.record_water(&points, times)?;
        let spell = |&Answer { normal, height, velocity, depth, body, .. }: &Answer| {
            let body = if body == NO_BODY { -1.0 } else { body as f32 };
            [height, -normal.x / normal.y, -normal.z / normal.y, velocity.y, depth, body]
        };
        Ok(future_to_promise(async move {
            let numbers: Vec<f32> = answers.await?.iter().flat_map(spell).collect();
            Ok(Float32Array::from(&numbers[..]).into())
        }))
    }

    /// Says whether they are being timed.
    #[wasm_bindgen(js_name = timePasses)]
    pub fn time_passes(&mut self, is_wanted: bool) -> bool {
        self.engine.time_passes(is_wanted)
    }

    /// Reads an object back every so many steps, until it is given none.
    pub fn track(&mut self, id: Option<String>, every: u32) {
        self.engine.track(id, every);
    }

    #[wasm_bindgen(js_name = takeTrack, unchecked_return_type = "Promise<string>")]
    pub fn take_track(&mut self) -> Promise {
        promise_list(self.engine.take_track(), |(time, body)| {
            let rotation = list(&body.rotation.to_array());
            object([("time", time.into()), ("position", vector(body.position)), ("rotation", rotation)])
        })
    }

    /// Each water body with the waves that it was asked for, as `web/gauges/engine.ts` describes them.
    #[wasm_bindgen(js_name = describeWaters)]
    pub fn describe_waters(&mut self, frequencies: &[f64]) -> String {
        let (gravity, waters) = (self.engine.shown().scene().gravity, self.engine.waters());
        let describe = |body: &Body| {
            let (water, zone) = (&body.water, &waters.zones()[body.zone]);
            let sea = match &water.waves {
                Waves::Spectral(waves) => &waves.sea[..],
                Waves::Fft(waves) => &waves.sea[..],
                _ => &[],
            };
            let fields = sea.iter().map(|field| {
                let spectrum = Spectrum::new(field, Medium { gravity, depth: water.depth() });
                let band = |&f: &f64| list(&[spectrum.density(f), spectrum.direction(f).0, spectrum.direction(f).1]);
                object([("height", spectrum.height.into()), ("bands", frequencies.iter().map(band).collect())])
            });
            let train = |swell: &Swell| {
                let heading = list(&swell.heading.to_array());
                object([("height", swell.height.into()), ("frequency", swell.frequency.into()), ("heading", heading)])
            };
            let (near, far) = (zone.origin.as_dvec2(), (zone.origin + zone.size).as_dvec2());
            object([
                ("id", water.id.clone().into()),
                ("level", if water.is_river() { Value::Null } else { water.level.into() }),
                ("depth", water.depth().into()),
                ("density", water.density().into()),
                ("gravity", gravity.into()),
                ("zone", list(&[near.x, near.y, far.x, far.y])),
                ("fields", fields.collect()),
                ("trains", body.swells().iter().map(train).collect()),
            ])
        };
        waters.bodies.iter().map(describe).collect::<Value>().to_string()
    }
}

#[wasm_bindgen]
impl Draft {
    /// What floats an object and what it weighs, as `web/ocean/hull/hull.ts` describes it.
    #[wasm_bindgen(js_name = describeHull)]
    pub fn describe_hull(&self, index: usize) -> Option<String> {
        let thing = self.0.scene().objects.get(index)?;
        let model = model_of(&thing.shape, &self.0);
        let build = Build::of(&thing.shape, model.as_deref());
        let MassProperties { mass, center, inertia, solidity } = MassProperties::of(thing, &build);
        let pontoons: Vec<Form> = thing.pontoons.iter().map(|one| Form::of(&one.as_part(model.as_deref()))).collect();
        let (forms, holds, solidity) = match pontoons.is_empty() {
            true => (build.forms().collect::<Vec<_>>(), &build.holds[..], solidity),
            false => (pontoons.iter().collect(), &[][..], 1.0),
        };
        let corners = |solid: &Polyhedron| solid.triangles().flatten().map(vector).collect();
        let form = |form: &Form| match form {
            Form::Ball(ball) => object([("center", vector(ball.center)), ("radius", ball.radius.into())]),
            Form::Faceted(solid) => object([("corners", corners(solid))]),
        };
        let hold = |hold: &Hold| {
            let rim = hold.rim.iter().copied().map(vector).collect();
            object([("corners", corners(&hold.air)), ("fullness", hold.fullness.into()), ("rim", rim)])
        };
        let hull = object([
            ("id", thing.id.clone().into()),
            ("mass", mass.into()),
            ("center", vector(center)),
            ("inertia", list(&inertia.to_cols_array())),
            ("solidity", solidity.into()),
            ("parts", forms.into_iter().map(form).collect()),
            ("holds", holds.iter().map(hold).collect()),
        ]);
        Some(hull.to_string())
    }
}
