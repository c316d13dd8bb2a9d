//! Moves the world on in fixed steps.

use super::Engine;
use super::animation::Animation;
use super::timeline::STEP;

impl Engine {
    /// Finishes running cross-fades, and draws from now on at the time of the last step.
    pub fn settle(&mut self) {
        self.fade_waves(f64::INFINITY);
        self.timeline.lag = 0.0;
        self.animate_picture();
        self.drawn = None;
    }

    /// Keeps up with `seconds` of real time.
    pub fn advance(&mut self, seconds: f64) {
        for _ in 0..self.timeline.steps_for(seconds) {
            self.step_once();
        }
        self.animate_picture();
    }

    pub fn step(&mut self, steps: u32) {
        self.timeline.lag = 0.0;
        for _ in 0..steps {
            self.step_once();
        }
        self.animate_picture();
    }

    fn fade_waves(&mut self, seconds: f64) {
        if !self.animation.as_ref().is_some_and(Animation::is_blending) {
            self.waters.advance(seconds);
        }
    }

    /// A step shares no submission, so it reads one unchanging copy of the clock and the records.
    fn step_once(&mut self) {
        let mut has_many_touches = false;
        // With nothing afloat, keys are applied only when somebody looks.
        if !self.bodies.ids().is_empty() || self.animation.as_ref().is_some_and(Animation::moves_objects) {
            self.animate_world();
        }
        if !self.bodies.ids().is_empty() {
            self.waters.set_time(self.time());
            let least_speed = self.shown().scene().events.min_relative_speed;
            has_many_touches = self.bodies.step(&self.waters, least_speed, self.timer.as_ref());
        }
        self.fade_waves(STEP);
        self.timeline.count_step();
        self.extend_track();
        if has_many_touches {
            self.collect_touches();
        }
    }
}
