//! One engine that the tests take turns at, since compiling its shaders takes longer than most tests do.

use glam::{DVec2, DVec3};
use serde_json::{Value, json};
use spindrift::bodies::Report;
use spindrift::engine::{Engine, WaterSample};
use spindrift::gpu::Gpu;
use spindrift::scene::Document;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

pub const GRAVITY: f64 = 9.81;

type Job = Box<dyn FnOnce(&mut Option<Engine>) + Send>;

/// An engine cannot leave the thread that made it, so the tests send their work there.
static ENGINE_THREAD: LazyLock<Mutex<Sender<Job>>> = LazyLock::new(|| {
    let (sender, jobs) = channel::<Job>();
    std::thread::spawn(move || {
        let mut engine = None;
        jobs.iter().for_each(|job| job(&mut engine));
    });
    Mutex::new(sender)
});

fn new_engine() -> Engine {
    let gpu = pollster::block_on(Gpu::request()).unwrap_or_else(|refusal| panic!("{refusal}"));
    gpu.device.on_uncaptured_error(std::sync::Arc::new(|error| panic!("{error}")));
    Engine::new(&gpu, document(json!({})), Engine::SNAPSHOT_FORMAT)
}

pub fn document(scene: Value) -> Document {
    let document = Document::from_json(scene).unwrap_or_else(|refusal| panic!("{refusal}"));
    crate::models::supplied(document).unwrap_or_else(|refusal| panic!("{refusal}"))
}

/// A turn at the engine. A test may hold only one: `reload` it for another scene.
pub struct World(MutexGuard<'static, Sender<Job>>);

impl World {
    pub fn load(scene: Value) -> Self {
        let world = Self(ENGINE_THREAD.lock().unwrap_or_else(PoisonError::into_inner));
        world.reload(scene);
        world
    }

    /// Runs `work` on the engine. A panic there fails this test only, and the next one gets a new engine.
    #[track_caller]
    pub fn with<T: Send + 'static>(&self, work: impl FnOnce(&mut Engine) -> T + Send + 'static) -> T {
        let (sender, outcome) = channel();
        let job = move |slot: &mut Option<Engine>| {
            let result = catch_unwind(AssertUnwindSafe(|| {
                let mut engine = slot.take().unwrap_or_else(new_engine);
                let value = work(&mut engine);
                *slot = Some(engine);
                value
            }));
            sender.send(result).unwrap();
        };
        self.0.send(Box::new(job)).unwrap();
        match outcome.recv().unwrap() {
            Ok(value) => value,
            Err(cause) => panic!("{}", cause.downcast_ref::<String>().map_or("the engine panicked", String::as_str)),
        }
    }

    pub fn reload(&self, scene: Value) {
        let document = document(scene);
        self.with(|engine| engine.load(document));
        self.with(Engine::finish_bakes);
    }

    /// An edit that applies at once, as it does while paused.
    pub fn set(&self, pointer: &str, value: impl Into<Value>) {
        let (pointer, value) = (pointer.to_owned(), value.into());
        self.with(move |engine| engine.set(&pointer, Some(value), false)).unwrap();
        self.with(Engine::finish_bakes);
    }

    /// An edit that the waves fade to, as they do while playing.
    pub fn drag(&self, pointer: &str, value: impl Into<Value>) {
        let (pointer, value) = (pointer.to_owned(), value.into());
        self.with(move |engine| engine.set(&pointer, Some(value), true)).unwrap();
    }

    pub fn step(&self, seconds: f64) {
        self.with(move |engine| engine.step((seconds * 60.0).round() as u32));
    }

    pub fn objects(&self) -> Vec<Report> {
        self.with(|engine| pollster::block_on(engine.objects())).unwrap()
    }

    pub fn water(&self, points: &[DVec2]) -> Vec<WaterSample> {
        let points = points.to_vec();
        self.with(move |engine| pollster::block_on(engine.sample_water(&points))).unwrap()
    }

    pub fn heights(&self, points: &[DVec2]) -> Vec<f64> {
        self.water(points).iter().map(|sample| sample.height).collect()
    }
}

/// A scene of one ocean.
pub fn ocean(waves: Value) -> Value {
    json!({ "water": [{ "waves": waves }] })
}

/// Points that cover a square about the origin evenly, with no period that a wave could share (the R2 sequence).
pub fn strewn(count: usize, side: f64) -> Vec<DVec2> {
    let stride = DVec2::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);
    (1..=count).map(|index| ((stride * index as f64).fract() - 0.5) * side).collect()
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Four standard deviations.
pub fn significant_height(heights: &[f64]) -> f64 {
    let level = mean(heights);
    4.0 * (heights.iter().map(|height| (height - level).powi(2)).sum::<f64>() / heights.len() as f64).sqrt()
}

/// The largest magnitude. Unlike `f64::max`, it lets no NaN slip by.
pub fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().map(f64::abs).max_by(f64::total_cmp).unwrap()
}

pub fn largest_gap(a: &[f64], b: &[f64]) -> f64 {
    largest(a.iter().zip(b).map(|(a, b)| a - b))
}

pub fn vector(value: &Value) -> DVec3 {
    DVec3::from_array(serde_json::from_value(value.clone()).unwrap())
}

/// A square grid about the origin.
pub fn terrain(half_side: f64, cell: f64, height: impl Fn(DVec2) -> f64) -> Value {
    let columns = (2.0 * half_side / cell) as u32 + 1;
    let point = |index: u32| DVec2::new(f64::from(index % columns), f64::from(index / columns)) * cell - half_side;
    let heights: Vec<f64> = (0..columns * columns).map(point).map(height).collect();
    json!({ "type": "grid", "origin": [-half_side, -half_side], "cell": cell, "columns": columns, "heights": heights })
}

/// Objects in an ocean with no waves.
pub fn calm(objects: impl Into<Value>) -> Value {
    json!({ "water": [{ "waves": { "system": "none" } }], "objects": objects.into() })
}

/// The same, where they make none either. A body does not feel its own, and they take most of a step's time.
pub fn inert(objects: impl Into<Value>) -> Value {
    let mut scene = calm(objects);
    scene["water"][0]["live"] = json!({ "enabled": false });
    scene
}

/// The objects in a row along z, so that they never meet. Their waves reach about 25 beams.
pub fn apart(objects: impl IntoIterator<Item = Value>, spacing: f64) -> Vec<Value> {
    let moved = |(index, mut object): (u32, Value)| {
        let position = object.get("position").map_or(DVec3::ZERO, vector) + DVec3::Z * spacing * f64::from(index);
        object["position"] = json!(position.to_array());
        object
    };
    (0..).zip(objects).map(moved).collect()
}

/// A box, with further fields of an object.
pub fn block(size: impl Into<DVec3>, mut object: Value) -> Value {
    object["shape"] = json!({ "type": "box", "size": size.into().to_array() });
    object
}

/// A plane beach of slope 1 in 25 whose waterline is x = 0, with the sea to the west.
pub fn beach(water: Value) -> Value {
    json!({ "terrain": terrain(400.0, 8.0, |point| point.x / 25.0), "water": [water] })
}

/// One hand-set wave of 8 s in deep water.
pub fn swell(height: f64, direction: f64) -> Value {
    let wavelength = GRAVITY * 64.0 / std::f64::consts::TAU;
    json!({ "system": "legacy", "waves": [{ "wavelength": wavelength, "amplitude": height / 2.0, "direction": direction }] })
}

/// A scene of `tests/fixtures/faults`.
pub fn fault(name: &str) -> Value {
    let path = format!("{}/../tests/fixtures/faults/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}
