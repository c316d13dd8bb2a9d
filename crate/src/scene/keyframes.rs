//! Numbers and a camera that change with water time, and the rules for them.

use super::curve::Curve;
use super::{Scene, check};
use crate::parameter::{ANY, Field, OceanError, PLACE, Path, Rule, plain, pointer, range};
use serde_json::Value;

const TIME: Rule = range("s", -4e9, 4e9).slider(0.0, 600.0);
const KEYS: Rule = ANY.at_most(1024);

parameters! {
    /// What changes with water time.
    Keyframes {
        /// The camera's path.
        camera: CameraTrack = CameraTrack::default() => NOTHING;
        /// A track for each number that changes.
        numbers: Vec<NumberTrack> = Vec::new(), ANY.at_most(64);
    }

    /// The camera's path. It is followed until the reader moves the camera.
    CameraTrack {
        /// In order of time. With none, the scene's camera holds.
        keys: Vec<CameraKey> = Vec::new(), KEYS;
        /// Runs from the first key to the last again and again. Otherwise the first and last keys hold.
        repeat: bool = false;
    }

    /// Where the camera is at one time.
    CameraKey {
        /// Water time.
        time: f64 = 0.0, TIME;
        /// Where the eye is.
        position: [f64; 3] = [0.0, 8.0, 30.0], PLACE;
        /// The point that it looks at.
        target: [f64; 3] = [0.0; 3], PLACE;
        /// Vertical field of view.
        fov: f64 = 50.0, range("°", 1.0, 140.0).slider(10.0, 100.0);
        /// How it moves on to the next key.
        easing: Easing = Easing::Smooth;
    }

    /// One number over time, in place of the value that the scene gives it.
    NumberTrack {
        /// The number's JSON Pointer, such as `/water/0/level`.
        target: String = String::new(), Rule { max_bytes: 1024, ..ANY };
        /// In order of time. With none, the scene's value holds.
        keys: Vec<NumberKey> = Vec::new(), KEYS;
        /// Runs from the first key to the last again and again. Otherwise the first and last keys hold.
        repeat: bool = false;
    }

    /// A number's value at one time.
    NumberKey {
        /// Water time.
        time: f64 = 0.0, TIME;
        /// In the unit and the range of the track's target.
        value: f64 = 0.0, range("", -1e18, 1e18);
        /// How it moves on to the next key.
        easing: Easing = Easing::Smooth;
    }
}

choices! {
    /// The way from one key to the next.
    Easing { Smooth = "smooth", Linear = "linear", Sine = "sine", In = "in", Out = "out", Hold = "hold" }
}

impl Keyframes {
    /// The camera comes first, so that a track of one of its numbers wins.
    pub fn curves(&self) -> Vec<Curve> {
        let parts = ["position/0", "position/1", "position/2", "target/0", "target/1", "target/2", "fov"];
        let camera = parts.iter().enumerate().map(|(index, part)| {
            let of_key = |key: &CameraKey| {
                let value = [&key.position[..], &key.target, &[key.fov]].concat()[index];
                NumberKey { time: key.time, value, easing: key.easing }
            };
            Curve::new(&format!("/camera/{part}"), self.camera.keys.iter().map(of_key).collect(), self.camera.repeat)
        });
        camera.chain(self.numbers.iter().map(NumberTrack::curve)).flatten().collect()
    }
}

impl NumberTrack {
    pub fn curve(&self) -> Option<Curve> {
        Curve::new(&self.target, self.keys.clone(), self.repeat)
    }
}

impl Scene {
    /// The keys of a water body's level.
    pub fn level_keys(&self, body: usize) -> Option<Curve> {
        let target = format!("/water/{body}/level");
        self.keyframes.numbers.iter().rfind(|track| track.target == target)?.curve()
    }

    /// Of any water at any time, so that a tide does not change it.
    pub fn lowest_level(&self) -> f64 {
        let lowest = |body: usize| self.level_keys(body).map_or(self.water[body].level, |keys| keys.range()[0]);
        (0..self.water.len()).map(lowest).reduce(f64::min).unwrap_or(0.0)
    }

    /// Sets the number at a JSON Pointer's keys and gives its rule, if there is such a number. Nothing is checked.
    pub(super) fn put_at(&mut self, keys: &[String], value: f64) -> Option<&'static Rule> {
        self.put(keys, &ANY, value)
    }

    /// Whether the rules that span several fields still hold, after numbers were put.
    pub fn numbers_hold(&self, with_graphs: bool) -> bool {
        check::check_numbers(self, with_graphs).is_ok()
    }
}

pub(super) fn check(scene: &Scene, json: &Value) -> Result<(), OceanError> {
    let (root, Keyframes { camera, numbers }) = (Path::Root.key("keyframes"), &scene.keyframes);
    let (camera_path, list) = (root.key("camera"), root.key("numbers"));
    let camera_keys = camera_path.key("keys");
    check_order(&camera.keys.iter().map(|key| key.time).collect::<Vec<_>>(), &camera_keys)?;
    for (index, key) in camera.keys.iter().enumerate() {
        camera_keys.index(index).key("target").require(key.position != key.target, "must differ from the position")?;
    }
    if numbers.is_empty() {
        return Ok(());
    }
    let mut trial = scene.clone();
    for (index, track) in numbers.iter().enumerate() {
        let path = list.index(index);
        let is_first = numbers[..index].iter().all(|earlier| earlier.target != track.target);
        path.key("target").require(is_first, &format!("names {}, which already has a track", track.target))?;
        check_track(track, &mut trial, json, &path)?;
    }

    // Rules that span fields are tried where each number is at its least and its greatest.
    let (mut trial, curves) = (scene.clone(), scene.keyframes.curves());
    for (index, track) in numbers.iter().enumerate() {
        let by_value = |a: &(usize, &NumberKey), b: &(usize, &NumberKey)| a.1.value.total_cmp(&b.1.value);
        let keys = || track.keys.iter().enumerate();
        for (at, key) in keys().min_by(by_value).into_iter().chain(keys().max_by(by_value)) {
            curves.iter().for_each(|curve| curve.put(&mut trial, curve.value_at(key.time)));
            let Err(error) = check::check_numbers(&trial, track.target.contains("/graph/")) else { continue };
            // The tracks are tried together, so the one nearest to the fault is blamed.
            let fault = pointer::keys(error.path.as_deref().unwrap_or_default());
            let nearness = |track: &NumberTrack| {
                pointer::keys(&track.target).iter().zip(&fault).take_while(|(own, other)| own == other).count()
            };
            let nearest = (0..numbers.len()).max_by_key(|&other| (nearness(&numbers[other]), other == index));
            let (blamed, cause) = (nearest.unwrap_or(index), error.message.trim_end_matches('.'));
            let path = list.index(blamed);
            return Err(match json.pointer(&numbers[blamed].target) {
                None => path.key("target").invalid(&format!("does not fit the scene: {cause}")),
                Some(_) if blamed == index => path.key("keys").index(at).invalid(&format!("does not fit: {cause}")),
                Some(_) => path.key("keys").invalid(&format!("do not fit: {cause}")),
            });
        }
    }
    Ok(())
}

fn check_order(times: &[f64], keys: &Path) -> Result<(), OceanError> {
    match times.windows(2).position(|pair| pair[1] <= pair[0]) {
        Some(at) => Err(keys.index(at + 1).key("time").invalid("must be later than the key before it")),
        None => Ok(()),
    }
}

fn check_track(track: &NumberTrack, trial: &mut Scene, json: &Value, path: &Path) -> Result<(), OceanError> {
    let (target, keys) = (&track.target, pointer::keys(&track.target));
    let refuse = |cause: &str| Err(path.key("target").invalid(&format!("names \"{target}\", {cause}")));
    if !target.starts_with('/') {
        return refuse("which is not a JSON Pointer like /water/0/level");
    }
    if ["version", "time", "loop", "keyframes"].contains(&keys[0].as_str()) || target.ends_with("/shape/reading") {
        return refuse("which cannot change with time");
    }
    if keys[0] == "water" && keys.get(2).is_some_and(|key| key == "flow") {
        return refuse("which cannot change with time, since a flow is baked once");
    }
    check_order(&track.keys.iter().map(|key| key.time).collect::<Vec<_>>(), &path.key("keys"))?;
    let Some(rule) = trial.put_at(&keys, 0.0) else {
        // A number that is kept for another wave system waits, like its track, until that is chosen again.
        let is_kept = json.pointer(target).is_some_and(Value::is_number);
        return if is_kept { Ok(()) } else { refuse("which is not a number of this scene") };
    };
    for (index, key) in track.keys.iter().enumerate() {
        f64::read(&plain(key.value), rule, &path.key("keys").index(index).key("value"))?;
    }
    Ok(())
}
