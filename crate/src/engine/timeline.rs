//! Water time, which moves in fixed steps however frames fall.

use crate::constants::{STEP, STEPS_PER_SECOND};

/// A slower device runs no more than this in a frame, and time slows.
const MAX_STEPS_A_FRAME: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct Timeline {
    start: f64,
    steps: u64,
    /// Steps run ahead of the display, and the picture is drawn this many of them (under one) behind the last.
    pub lag: f64,
}

impl Timeline {
    pub fn starting_at(start: f64) -> Self {
        Self { start, ..Self::default() }
    }

    pub fn now(&self) -> f64 {
        self.start + self.steps as f64 / f64::from(STEPS_PER_SECOND)
    }

    pub fn drawn_time(&self) -> f64 {
        self.now() - self.lag * STEP
    }

    pub fn has_run(&self) -> bool {
        self.steps > 0
    }

    pub fn count_step(&mut self) {
        self.steps += 1;
    }

    /// The number of steps that keep up with `seconds` of real time.
    pub fn steps_for(&mut self, seconds: f64) -> u32 {
        let owed = (seconds.max(0.0) / STEP).min(MAX_STEPS_A_FRAME) - self.lag;
        let steps = (owed - 1e-6).ceil().max(0.0);
        self.lag = (steps - owed).max(0.0);
        steps as u32
    }
}
