//! A river's line: its spline, cut into evenly spaced keys.

use crate::scene::{RiverPoint, Station};
use glam::{DVec2, DVec4};

const MAX_KEYS: f64 = 4096.0;
/// Samples of each span, from which its length is measured.
const SPAN_SAMPLES: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub struct Key {
    pub point: DVec2,
    /// Downstream, of length 1.
    pub heading: DVec2,
    pub level: f64,
    pub half_width: f64,
    pub depth: f64,
    pub speed: f64,
}

#[derive(Clone, PartialEq)]
pub struct Course {
    /// At least two, upstream first.
    pub keys: Vec<Key>,
    pub spacing: f64,
}

/// Ground points, and level, half width, depth and speed, closely spaced along the spline.
fn traced(path: &[RiverPoint]) -> Vec<(DVec2, DVec4)> {
    let station = |number: usize| Station::on(path, number as f64 / SPAN_SAMPLES as f64);
    (0..=(path.len() - 1) * SPAN_SAMPLES).map(station).map(|station| (station.point, station.values)).collect()
}

impl Course {
    /// `path` has been checked: it has two points or more, and no two in a row lie over each other.
    pub fn new(path: &[RiverPoint]) -> Self {
        let trace = traced(path);
        let mut lengths = vec![0.0];
        for pair in trace.windows(2) {
            lengths.push(lengths[lengths.len() - 1] + pair[0].0.distance(pair[1].0));
        }
        let length = lengths[lengths.len() - 1];
        let narrowest = path.iter().map(|point| point.width).fold(f64::MAX, f64::min);
        let spans = (length / (0.25 * narrowest).min(3.0)).ceil().min(MAX_KEYS - 1.0);
        let spacing = length / spans;
        let at = |along: f64| {
            let along = along.clamp(0.0, length);
            let after = lengths.partition_point(|&reached| reached < along).clamp(1, trace.len() - 1);
            let t = (along - lengths[after - 1]) / (lengths[after] - lengths[after - 1]).max(1e-12);
            (trace[after - 1].0.lerp(trace[after].0, t), trace[after - 1].1.lerp(trace[after].1, t))
        };
        let key = |index: usize| {
            let along = index as f64 * spacing;
            let (point, values) = at(along);
            let heading = (at(along + spacing).0 - at(along - spacing).0).try_normalize().unwrap_or(DVec2::X);
            Key { point, heading, level: values.x, half_width: values.y, depth: values.z, speed: values.w }
        };
        Self { keys: (0..=spans as usize).map(key).collect(), spacing }
    }

    pub fn nearest_key(&self, point: DVec2) -> &Key {
        let distance = |key: &Key| key.point.distance_squared(point);
        self.keys.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&self.keys[0])
    }

    /// The lowest and highest corner of all that lies within `reach` of some key.
    pub fn bounds(&self, reach: fn(&Key) -> f64) -> [DVec2; 2] {
        let grow =
            |[low, high]: [DVec2; 2], key: &Key| [low.min(key.point - reach(key)), high.max(key.point + reach(key))];
        self.keys.iter().fold([DVec2::MAX, DVec2::MIN], grow)
    }

    /// The keys that have some of a rectangle within their `reach`.
    pub fn keys_within(&self, low: DVec2, high: DVec2, reach: fn(&Key) -> f64) -> impl Iterator<Item = &Key> {
        self.keys.iter().filter(move |key| key.point.distance(key.point.clamp(low, high)) < reach(key) + self.spacing)
    }

    /// Of the surface.
    pub fn level_range(&self) -> [f64; 2] {
        self.keys.iter().fold([f64::MAX, f64::MIN], |[low, high], key| [low.min(key.level), high.max(key.level)])
    }
}
