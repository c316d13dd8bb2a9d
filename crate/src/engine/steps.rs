//! Moves the world on in fixed steps.

use super::Engine;
use super::animation::Animation;
use crate::constants::STEP;
use crate::gpu::Recorder;

impl Engine {
    /// Finishes running cross-fades, and draws from now on at the time of the last step.
    pub fn settle(&mut self) {
        self.fade_waves(f64::INFINITY);
        self.timeline.lag = 0.0;
        self.animate_picture();
        self.drawn = None;
    }

    /// Keeps up with `seconds` of real time. While the pipelines of a step compile and its first hulls are solved, time waits.
    pub fn advance(&mut self, seconds: f64) {
        let is_ready = self.warm_up_step() && !(self.world.bodies.steps == 0 && self.awaits_hulls());
        // The first bodies that an edit adds can start a little later, and the sea need not stop for them.
        let may_start_later = self.world.bodies.steps == 0 && self.timeline.has_run();
        if is_ready || (may_start_later && !self.gpu.is_stalled()) {
            let steps = self.timeline.steps_for(seconds);
            let mut recorder = self.recorder();
            self.run_steps(&mut recorder, steps, is_ready);
            recorder.submit();
            self.animate_picture();
        }
    }

    pub fn step(&mut self, steps: u32) {
        let mut recorder = self.recorder();
        self.record_steps(&mut recorder, steps);
        recorder.submit();
        self.animate_picture();
    }

    pub(super) fn record_steps(&mut self, recorder: &mut Recorder, steps: u32) {
        while steps > 0 && self.prepare_hulls() {}
        self.timeline.lag = 0.0;
        self.run_steps(recorder, steps, true);
    }

    /// Asks for the pipelines of a step, and returns whether it could run at once.
    fn warm_up_step(&mut self) -> bool {
        if !self.world.bodies.exist() {
            return !self.gpu.is_stalled();
        }
        self.animate_world();
        let (time, mut recorder) = (self.time(), self.gpu.record(0));
        self.world.water.upload(&self.world.terrain, &mut recorder, time);
        let surface = self.world.water.surface(&self.world.terrain, &mut recorder, time);
        self.world.bodies.warm_up(recorder, surface)
    }

    /// They share submissions, until the water's records change or something is read back.
    fn run_steps(&mut self, recorder: &mut Recorder, steps: u32, moves_bodies: bool) {
        for _ in 0..steps {
            self.step_once(recorder, moves_bodies);
        }
    }

    fn fade_waves(&mut self, seconds: f64) {
        if !self.animation.as_ref().is_some_and(Animation::is_blending) {
            self.world.water.advance(seconds);
        }
    }

    fn step_once(&mut self, recorder: &mut Recorder, may_move_bodies: bool) {
        let (mut has_many_touches, moves_bodies) = (false, may_move_bodies && self.world.bodies.exist());
        // With nothing that has a past, keys are applied only when somebody looks.
        let has_past = moves_bodies || self.world.water.shore_flow.has_swash();
        if self.animation.as_ref().is_some_and(|animation| has_past || animation.moves_objects()) {
            recorder.flush();
            self.animate_world();
        }
        if moves_bodies {
            let (time, least_speed) = (self.time(), self.shown().scene().events.min_relative_speed);
            has_many_touches = self.world.step_bodies(recorder, time, least_speed);
        } else {
            self.world.water.step_shore_flow(&mut self.world.terrain, recorder, self.timeline.now());
        }
        self.fade_waves(STEP);
        self.timeline.count_step();
        self.extend_track(recorder);
        if has_many_touches {
            recorder.flush();
            self.collect_touches();
        }
    }
}
