//! Asks about the objects, hears of their touches, and lays hands on them.

use super::Engine;
use crate::bodies::{Bodies, Grip, Helm, Report, Touch, TouchKind};
use crate::constants::IS_WHOLE;
use crate::gpu::Reading;
use crate::scene::OceanError;
use crate::water::Reader;

impl Engine {
    pub fn bodies(&self) -> &Bodies {
        &self.world.bodies
    }

    pub fn awaits_hulls(&self) -> bool {
        self.world.bodies.awaits_hulls()
    }

    /// One short turn of solving the floating hulls. Returns whether there is more.
    pub fn prepare_hulls(&mut self) -> bool {
        self.world.bodies.prepare_hulls()
    }

    pub fn objects(&mut self) -> Reading<Vec<Report>> {
        if !IS_WHOLE {
            return Box::pin(async { Ok(Vec::new()) });
        }
        self.animate_world();
        let (time, mut recorder) = (self.time(), self.gpu.record(0));
        self.world.prepare_surface(&mut recorder, time);
        self.world.bodies.provide_sectors(&self.world.terrain, &mut self.world.water, &mut recorder);
        let surface = self.world.water.surface_for(Reader::Bodies, &self.world.terrain, &mut recorder, time);
        self.world.bodies.measure(&mut recorder, surface);
        recorder.submit();
        self.world.bodies.report()
    }

    /// One object as the last step left it, which costs next to nothing.
    pub fn object(&mut self, id: &str) -> Reading<Option<Report>> {
        self.world.bodies.report_one(id)
    }

    pub fn drive(&mut self, helm: Option<(&str, Helm)>) -> Result<(), OceanError> {
        self.world.bodies.drive(helm)
    }

    pub fn grab(&mut self, grip: Option<(&str, Grip)>) -> Result<(), OceanError> {
        self.world.bodies.grab(grip)
    }

    /// Only these kinds are reported from now on. Whoever asks for any must keep taking them.
    pub fn listen(&mut self, kinds: &[TouchKind]) {
        self.world.bodies.wanted_touches = kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u32);
    }

    /// The touches since the last call, in order of time, object and part; `None` if no step has reported since.
    pub fn take_touches(&mut self) -> Option<Reading<Vec<Touch>>> {
        self.collect_touches();
        let batches = Some(std::mem::take(&mut self.touches)).filter(|batches| !batches.is_empty())?;
        Some(Box::pin(async move {
            let mut touches = Vec::new();
            for batch in batches {
                touches.append(&mut batch.await?);
            }
            Ok(touches)
        }))
    }

    /// Starts reading the GPU's list, before it overflows or what it refers to changes.
    pub(super) fn collect_touches(&mut self) {
        let batch = self.world.bodies.take_touches(&self.world.water, self.timeline.now());
        self.touches.extend(batch);
    }
}
