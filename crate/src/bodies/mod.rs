//! Rigid bodies that live on the GPU: nothing in their force loop waits for a readback.

mod buffers;
mod built;
mod carry;
mod descriptors;
mod fittings;
mod geometry;
mod hull_job;
mod hull_record;
mod hulls;
mod keyed;
mod memory;
mod records;
mod report;
mod scatter;
mod schedule;
mod sectors;
mod snapshot;
mod step;
mod traces;
mod work;

pub use buffers::BodyBuffers;
pub use built::Built;
pub use carry::Cause;
pub use keyed::KeyedMotion;
pub use report::Report;
pub use step::Spread;
pub use traces::{Touch, TouchKind};

use crate::constants::{HAS_HOLDS, IS_WHOLE, STEPS_PER_SECOND};
use crate::gpu::{Gpu, Reading};
use crate::scene::{Code, Document, MAX_DISTANCE, OceanError, Snapshot};
use crate::water::{FixedSolid, Makers, Waters};
use descriptors::BodyDescriptors;
use glam::{DVec2, DVec3};
use memory::Memory;
use records::State;

#[derive(Clone, Copy, Debug, Default)]
pub struct Helm {
    /// Each runs from -1 to 1. A positive rudder turns to starboard.
    pub throttle: f64,
    pub rudder: f64,
    /// From 0 for hard in to 1. With none, the sails are trimmed as the scene has them.
    pub sheet: Option<f64>,
}

/// A hand that pulls `point`, in the object's frame, toward `target` in the world.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    pub point: DVec3,
    pub target: DVec3,
}

pub struct Bodies {
    gpu: Gpu,
    pub buffers: BodyBuffers,
    /// Counts the changes of `buffers`, other than those in which keys only move things.
    pub revision: u64,
    /// Since the bodies started.
    pub steps: u32,
    /// For each of the descriptors' hulls.
    hulls: Vec<hulls::Shown>,
    /// Each with its body's index.
    helm: Option<(usize, Helm)>,
    grip: Option<(usize, Grip)>,
    /// A bit for each `TouchKind` that is reported.
    pub wanted_touches: u32,
    memory: Memory,
    removals: Vec<carry::Removal>,
}

impl Bodies {
    pub fn new(gpu: &Gpu, document: &Document, snapshot: Option<&Snapshot>) -> Self {
        let mut bodies = Self {
            gpu: gpu.clone(),
            buffers: BodyBuffers::new(gpu, BodyDescriptors::default().into()),
            revision: 0,
            steps: 0,
            hulls: Vec::new(),
            helm: None,
            grip: None,
            wanted_touches: 0,
            memory: Memory::default(),
            removals: Vec::new(),
        };
        bodies.restart(document, snapshot);
        bodies
    }

    pub fn ids(&self) -> &[String] {
        &self.buffers.descriptors.ids
    }

    pub fn exist(&self) -> bool {
        IS_WHOLE && !self.ids().is_empty()
    }

    pub fn fixed_solids(&self) -> &[FixedSolid] {
        &self.buffers.descriptors.fixed
    }

    pub fn makers(&self, waters: &Waters) -> Makers {
        self.buffers.descriptors.makers[usize::from(waters.bodies.iter().any(|body| body.water.current != [0.0; 3]))]
    }

    pub fn features(&self) -> u32 {
        if self.hold_count() > 0 { HAS_HOLDS } else { 0 }
    }

    pub fn hold_count(&self) -> usize {
        self.buffers.descriptors.first_pools.len()
    }

    /// At 10 m, if the scene has any.
    pub fn wind(&self) -> Option<DVec2> {
        self.buffers.descriptors.wind
    }

    /// Gives the id at an index of today's bodies, even after they have been replaced.
    pub fn id_lookup(&self) -> impl Fn(usize) -> Option<String> + use<> {
        let descriptors = self.buffers.descriptors.clone();
        move |index| descriptors.ids.get(index).cloned()
    }

    fn index_of(&self, id: &str) -> Result<usize, OceanError> {
        let index = self.ids().iter().position(|known| known == id);
        index.ok_or_else(|| OceanError::new(Code::InvalidScene, format!("There is no object \"{id}\".")))
    }

    /// Returns the buffers that there were.
    fn replace_buffers(&mut self, descriptors: BodyDescriptors) -> BodyBuffers {
        let old = std::mem::replace(&mut self.buffers, BodyBuffers::new(&self.gpu, descriptors.into()));
        self.revision += 1;
        old
    }

    /// Starts every body over, from where the snapshot has it if there is one.
    pub fn restart(&mut self, document: &Document, snapshot: Option<&Snapshot>) {
        (self.helm, self.grip, self.steps) = (None, None, 0);
        self.removals.clear();
        let mut descriptors = BodyDescriptors::new(document);
        snapshot.filter(|_| IS_WHOLE).inspect(|snapshot| descriptors.resume(&snapshot.bodies));
        self.replace_buffers(descriptors);
        self.take_on_hulls(&[], Cause::Edit, false);
        self.memory = Memory::of_start(&self.buffers.descriptors);
        if let Some(helm) = snapshot.and_then(|snapshot| snapshot.helm.as_ref()) {
            // Like a state, the helm of a boat that is not there is passed over.
            let _ =
                self.drive(Some((&helm.id, Helm { throttle: helm.throttle, rudder: helm.rudder, sheet: helm.sheet })));
        }
    }

    /// `None` gives the helm back to the scene.
    pub fn drive(&mut self, helm: Option<(&str, Helm)>) -> Result<(), OceanError> {
        let held = |(id, helm): (&str, Helm)| match self.index_of(id)? {
            index if self.buffers.descriptors.solids[index].rudder_area > 0.0 => Ok((index, helm)),
            _ => Err(OceanError::new(Code::InvalidScene, format!("The object \"{id}\" has no motor or sails."))),
        };
        self.helm = helm.map(held).transpose()?;
        Ok(())
    }

    pub fn grab(&mut self, grip: Option<(&str, Grip)>) -> Result<(), OceanError> {
        let is_near = |point: DVec3| point.abs().cmple(DVec3::splat(MAX_DISTANCE)).all();
        if grip.is_some_and(|(_, grip)| !is_near(grip.point) || !is_near(grip.target)) {
            return Err(OceanError::new(Code::Limit, "A grip must be within 10,000 km of the origin.".to_owned()));
        }
        self.grip = grip.map(|(id, grip)| self.index_of(id).map(|index| (index, grip))).transpose()?;
        Ok(())
    }

    pub fn report(&self) -> Reading<Vec<Report>> {
        let descriptors = self.buffers.descriptors.clone();
        let states = self.buffers.staging.read::<State>(&self.buffers.states, 0, descriptors.ids.len());
        Box::pin(async move {
            Ok(states.await?.iter().enumerate().map(|(index, state)| Report::of(&descriptors, index, state)).collect())
        })
    }

    /// One body as the last step left it.
    pub fn report_one(&self, id: &str) -> Reading<Option<Report>> {
        let (Ok(index), true) = (self.index_of(id), IS_WHOLE) else { return Box::pin(async { Ok(None) }) };
        let (descriptors, states) =
            (self.buffers.descriptors.clone(), self.buffers.staging.read::<State>(&self.buffers.states, index, 1));
        Box::pin(async move { Ok(states.await?.first().map(|state| Report::of(&descriptors, index, state))) })
    }

    /// The touches since they were last taken, in order; `None` if there can be none. The last step ended at `now`.
    pub fn take_touches(&mut self, waters: &Waters, now: f64) -> Option<Reading<Vec<Touch>>> {
        if !IS_WHOLE {
            return None;
        }
        let steps = self.steps;
        let time_of = move |step: u32| now - f64::from(steps.wrapping_sub(step)) / f64::from(STEPS_PER_SECOND);
        self.buffers.traces.take(&self.buffers.staging, self.buffers.descriptors.clone(), waters.ids(), time_of)
    }
}
