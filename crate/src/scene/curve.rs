//! One keyed number as a function of water time. It never leaves the range of its keys.

use super::{Easing, NumberKey, Scene};
use crate::parameter::pointer;
use std::f64::consts::PI;

/// Keys may lie any distance apart, and the product of two slopes must stay finite.
const STEEPEST: f64 = 1e100;

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// The keys of its JSON Pointer.
    pub target: Vec<String>,
    keys: Vec<NumberKey>,
    repeats: bool,
}

impl Curve {
    /// `None` without keys.
    pub fn new(target: &str, keys: Vec<NumberKey>, repeats: bool) -> Option<Self> {
        (!keys.is_empty()).then(|| Self { target: pointer::keys(target), repeats: repeats && keys.len() > 1, keys })
    }

    pub fn put(&self, scene: &mut Scene, value: f64) {
        scene.put_at(&self.target, value);
    }

    pub fn time_of_least(&self) -> f64 {
        self.keys.iter().min_by(|a, b| a.value.total_cmp(&b.value)).map_or(0.0, |key| key.time)
    }

    /// Its least and greatest value.
    pub fn range(&self) -> [f64; 2] {
        self.keys.iter().fold([f64::MAX, f64::MIN], |[low, high], key| [low.min(key.value), high.max(key.value)])
    }

    /// Its greatest value so far. One that repeats has always been through all its keys.
    pub fn highest_until(&self, time: f64) -> f64 {
        let passed = self.keys.iter().filter(|key| self.repeats || key.time <= time);
        passed.map(|key| key.value).fold(self.value_at(time), f64::max)
    }

    /// The time within the keys that `time` stands for, and the number of keys at or before that.
    fn locate(&self, time: f64) -> (f64, usize) {
        let (first, last) = (self.keys[0].time, self.keys[self.keys.len() - 1].time);
        let within = if self.repeats { first + (time - first).rem_euclid(last - first) } else { time };
        (within, self.keys.partition_point(|key| key.time <= within))
    }

    /// The times of the keys before and after `time`, which are infinite where there is none.
    pub fn keys_about(&self, time: f64) -> [f64; 2] {
        let (within, passed) = self.locate(time);
        let before = passed.checked_sub(1).map_or(f64::NEG_INFINITY, |index| self.keys[index].time);
        let after = self.keys.get(passed).map_or(f64::INFINITY, |key| key.time);
        // Whole laps, so that every moment of one lap gives the same times to the last bit.
        let span = self.keys[self.keys.len() - 1].time - self.keys[0].time;
        let laps = if self.repeats { ((time - within) / span).round() * span } else { 0.0 };
        [before + laps, after + laps]
    }

    pub fn value_at(&self, time: f64) -> f64 {
        let (time, passed) = self.locate(time);
        let (Some(index), Some(to)) = (passed.checked_sub(1), self.keys.get(passed)) else {
            return self.keys[passed.saturating_sub(1)].value;
        };
        let from = &self.keys[index];
        let (seconds, rise) = (to.time - from.time, to.value - from.value);
        let u = (time - from.time) / seconds;
        let moved = match from.easing {
            Easing::Linear => rise * u,
            Easing::Sine => rise * 0.5 * (1.0 - (PI * u).cos()),
            Easing::In => rise * u * u,
            Easing::Out => rise * u * (2.0 - u),
            Easing::Hold => 0.0,
            Easing::Smooth => {
                let bend = (1.0 - u) * self.slope_at(index) - u * self.slope_at(passed);
                rise * u * u * (3.0 - 2.0 * u) + seconds * u * (1.0 - u) * bend
            }
        };
        (from.value + moved).clamp(from.value.min(to.value), from.value.max(to.value))
    }

    /// The harmonic mean of the slopes on both sides, which keeps a cubic monotone (Butland 1980). It is zero where the
    /// value turns, and at the ends unless those join.
    fn slope_at(&self, index: usize) -> f64 {
        let last = self.keys.len() - 1;
        let slope_after = |index: usize| {
            let (from, to) = (&self.keys[index], &self.keys[index + 1]);
            ((to.value - from.value) / (to.time - from.time)).clamp(-STEEPEST, STEEPEST)
        };
        let ends_join = self.repeats && self.keys[0].value == self.keys[last].value;
        if (index == 0 || index == last) && !ends_join {
            return 0.0;
        }
        let (before, after) = (slope_after((index + last - 1) % last), slope_after(index % last));
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    }
}
