//! A sea given by its height, period and direction.

use std::f64::consts::TAU;

use serde_json::{Value, json};

/// In metres. The highest that has been measured is 20 m.
pub(super) const HIGHEST: f64 = 30.0;
/// Height over length of the steepest single wave (Michell 1893). Real seas stay under half of it.
const STEEPEST: f64 = 1.0 / 7.0;
const GRAVITY: f64 = 9.81;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SeaState {
    /// Hs, in metres.
    pub height: f64,
    /// Tp, in seconds.
    pub period: f64,
    /// The bearing that the waves come from.
    pub direction: Option<f64>,
    pub spread: Option<f64>,
}

impl SeaState {
    /// Why no sea is like this.
    pub(super) fn impossibility(&self) -> Option<String> {
        let Self { height, period, .. } = *self;
        if height > HIGHEST {
            return Some(format!("Hs {height:.1} m is higher than any sea"));
        }
        let length = GRAVITY * period * period / TAU;
        (height > STEEPEST * length).then(|| format!("Hs {height:.2} m at {period:.1} s is steeper than water stands"))
    }

    /// In the terms of a scene's `sea`.
    pub(super) fn to_json(self) -> Value {
        let round = |value: f64, steps: f64| (value * steps).round() / steps;
        let mut field = json!({ "height": round(self.height, 1000.0), "period": round(self.period, 100.0) });
        if let Some(direction) = self.direction {
            field["direction"] = json!(round(direction, 10.0) % 360.0);
        }
        if let Some(spread) = self.spread {
            field["spread"] = json!(round(spread, 10.0));
        }
        field
    }
}
