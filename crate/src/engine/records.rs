//! Records over time, for instruments: the water at fixed points, the path of one object, and GPU time.

use super::Engine;
use crate::bodies::Report;
use crate::gpu::{Reading, Recorder, Timer};
use crate::scene::OceanError;
use crate::water::{Answer, Subject, Waters};
use glam::DVec2;
use std::rc::Rc;

/// An object that is read back every so many steps.
pub(super) struct Track {
    id: String,
    every: u32,
    steps: u32,
    readings: Vec<(f64, Reading<Option<Report>>)>,
}

impl Track {
    pub(super) fn emptied(self) -> Self {
        Self { readings: Vec::new(), ..self }
    }
}

impl Engine {
    /// As any keyframes have them now.
    pub fn waters(&mut self) -> &Waters {
        self.animate_world();
        &self.world.water
    }

    /// Every point at the first time, then at the second, and so on. The waves keep the settings that they have now.
    pub fn record_water(&mut self, points: &[DVec2], times: &[f64]) -> Result<Reading<Vec<Answer>>, OceanError> {
        self.ask(Subject::Water, points, times)
    }

    /// Starts or stops timing the GPU's passes, and says whether they are being timed.
    pub fn time_passes(&mut self, is_wanted: bool) -> bool {
        self.timer = is_wanted.then(|| self.timer.take().or_else(|| Timer::new(&self.gpu).map(Rc::new))).flatten();
        self.timer.is_some()
    }

    /// Whoever tracks an object must keep taking its track.
    pub fn track(&mut self, id: Option<String>, every: u32) {
        self.track = id.map(|id| Track { id, every: every.max(1), steps: 0, readings: Vec::new() });
    }

    /// The tracked object since the last call, with the times at which it was so.
    pub fn take_track(&mut self) -> Reading<Vec<(f64, Report)>> {
        let readings = self.track.as_mut().map_or(Vec::new(), |track| std::mem::take(&mut track.readings));
        Box::pin(async move {
            let mut path = Vec::new();
            for (time, reading) in readings {
                path.extend(reading.await?.map(|report| (time, report)));
            }
            Ok(path)
        })
    }

    /// Follows each step, which `recorder` has.
    pub(super) fn extend_track(&mut self, recorder: &mut Recorder) {
        let Some(track) = &mut self.track else { return };
        track.steps = (track.steps + 1) % track.every;
        if track.steps == 0 {
            recorder.flush();
            track.readings.push((self.timeline.now(), self.world.bodies.report_one(&track.id)));
        }
    }
}
