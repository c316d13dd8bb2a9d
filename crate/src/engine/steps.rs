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

    /// A step is a submission of its own, so it reads one unchanging copy of the clock and the records.
    fn step_once(&mut self) {
        let mut has_many_touches = false;
        // With nothing afloat, keys are applied only when somebody looks.
        if !self.bodies.ids().is_empty() || self.animation.as_ref().is_some_and(Animation::moves_objects) {
            self.animate_world();
        }
        if !self.bodies.ids().is_empty() {
            self.waters.set_time(self.time());
            let mut recorder = self.gpu.record(self.features(), self.timer.as_ref());
            let mut pass = recorder.compute("bodies");
            self.waters.prepare(&mut pass, true);
            let least_speed = self.shown().scene().events.min_relative_speed;
            has_many_touches = self.bodies.step(&mut pass, &self.waters, least_speed);
            drop(pass);
            recorder.submit();
        }
        self.fade_waves(STEP);
        self.timeline.count_step();
        self.extend_track();
        if has_many_touches {
            self.collect_touches();
        }
    }
}
