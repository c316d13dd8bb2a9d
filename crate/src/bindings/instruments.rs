//! What instruments read. Only figures that the engine alone knows cross here; the page works out the rest.

use super::convert::{ground_points, promise_list, settle, typed};
use super::handling::Pose;
use super::viewer::Viewer;
use crate::constants::NO_BODY;
use crate::scene::OceanError;
use crate::sea::dispersion::Medium;
use crate::sea::{Spectrum, Swell};
use crate::water::{Answer, WaterBody};
use glam::DVec2;
use js_sys::{Float32Array, Promise};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A water body, with the waves that it was asked for.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct WaterDescription {
    id: String,
    /// Null for a river, which has no one level.
    level: Option<f64>,
    depth: f64,
    density: f64,
    gravity: f64,
    /// As `[x0, z0, x1, z1]`.
    zone: [f64; 4],
    fields: Vec<FieldSpectrum>,
    trains: Vec<WaveTrain>,
}

/// The outline of a convex part of a fixed object in the water's surface. It turns from +x toward +z.
#[derive(Serialize, Tsify)]
pub struct Waterline(Vec<[f64; 2]>);

#[derive(Serialize, Tsify)]
pub struct FieldSpectrum {
    /// Significant height.
    height: f64,
    /// The density, the bearing and the spread at each frequency that was asked about.
    bands: Vec<[f64; 3]>,
}

/// A wave field's peak, or one hand-set wave.
#[derive(Serialize, Tsify)]
pub struct WaveTrain {
    /// Root mean square, from trough to crest.
    height: f64,
    frequency: f64,
    /// In open water.
    wavelength: f64,
    /// The way it travels.
    heading: [f64; 2],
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
    /// Eight numbers for each time and point: the height, its slopes along x and z, the velocity along x, y and z, the
    /// still depth, and the index of the water body or -1.
    #[wasm_bindgen(js_name = recordWater, unchecked_return_type = "Promise<Float32Array>")]
    pub fn record_water(&mut self, xz: &[f64], times: &[f64]) -> Result<Promise, OceanError> {
        let answers = self.engine.record_water(&ground_points(xz), times)?;
        let spell = |&Answer { normal, height, velocity, depth, body, .. }: &Answer| {
            let body = if body == NO_BODY { -1.0 } else { body as f32 };
            [height, -normal.x / normal.y, -normal.z / normal.y, velocity.x, velocity.y, velocity.z, depth, body]
        };
        Ok(settle(Box::pin(async move {
            let numbers: Vec<f32> = answers.await?.iter().flat_map(spell).collect();
            Ok(Float32Array::from(&numbers[..]).into())
        })))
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

    #[wasm_bindgen(js_name = takeTrack, unchecked_return_type = "Promise<Pose[]>")]
    pub fn take_track(&mut self) -> Promise {
        promise_list(self.engine.take_track(), |(time, body)| Pose::of(time, &body))
    }

    pub fn waterlines(&mut self, level: f64) -> Vec<Ts<Waterline>> {
        let outlines = self.engine.waters().obstacles.rocks.iter().map(|rock| rock.waterline(level));
        let spell = |outline: Vec<DVec2>| typed(Waterline(outline.into_iter().map(Into::into).collect()));
        outlines.filter(|outline| outline.len() > 2).map(spell).collect()
    }

    #[wasm_bindgen(js_name = describeWaters)]
    pub fn describe_waters(&mut self, frequencies: &[f64]) -> Vec<Ts<WaterDescription>> {
        let (gravity, waters) = (self.engine.shown().scene().gravity, self.engine.waters());
        let describe = |body: &WaterBody| {
            let (water, zone) = (&body.water, &waters.zones()[body.zone]);
            let medium = Medium { gravity, depth: water.depth() };
            let fields = water.waves.sea().iter().map(|field| {
                let spectrum = Spectrum::new(field, medium);
                let band = |&f: &f64| [spectrum.density(f), spectrum.direction(f).0, spectrum.direction(f).1];
                FieldSpectrum { height: spectrum.height, bands: frequencies.iter().map(band).collect() }
            });
            let train = |&Swell { height, frequency, heading, .. }: &Swell| WaveTrain {
                height,
                frequency,
                wavelength: medium.wavelength(frequency),
                heading: heading.into(),
            };
            let (near, far) = (zone.origin.as_dvec2(), (zone.origin + zone.size).as_dvec2());
            typed(WaterDescription {
                id: water.id.clone(),
                level: (!water.is_river()).then_some(water.level),
                depth: water.depth(),
                density: water.density(),
                gravity,
                zone: [near.x, near.y, far.x, far.y],
                fields: fields.collect(),
                trains: body.swells().iter().map(train).collect(),
            })
        };
        waters.bodies.iter().map(describe).collect()
    }
}
