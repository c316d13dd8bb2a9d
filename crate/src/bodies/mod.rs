//! Rigid bodies that live on the GPU: nothing in their force loop waits for a readback.

mod buffers;
mod built;
mod carry;
mod descriptors;
mod geometry;
mod memory;
mod records;
mod report;
mod scatter;
mod snapshot;
mod traces;
mod work;

pub use buffers::BodyBuffers;
pub use built::Built;
pub use carry::Cause;
pub use report::Report;
pub use traces::{Touch, TouchKind};

use crate::constants::{CONTACT_SWEEPS, HAS_HOLDS, HAS_RIVERS, HAS_TERRAIN, NO_BODY, STEPS_PER_SECOND};
use crate::gpu::{Bindings, Buffer, Gpu, Kernel, Place, Reading, Timer};
use crate::scene::{Code, Document, MAX_DISTANCE, Refusal, Snapshot};
use crate::water::{Waters, flow::FixedSolid};
use descriptors::BodyDescriptors;
use glam::DVec3;
use memory::Memory;
use records::{State, StepJob};

const SUBSTEPS: u32 = 4;
/// The most that `probe_water` takes to undo the sideways displacement.
const PROBE_ROUNDS: f64 = 3.0;
/// Slots of the jobs: one for each sweep of the contacts, then the one for everything else.
const MAIN_JOB: usize = CONTACT_SWEEPS as usize + 1;

/// Each runs from -1 to 1. A positive rudder turns to starboard.
#[derive(Clone, Copy, Debug, Default)]
pub struct Helm {
    pub throttle: f64,
    pub rudder: f64,
}

/// A hand that pulls `point`, in the object's frame, toward `target` in the world.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    pub point: DVec3,
    pub target: DVec3,
}

struct Kernels {
    carry_over: Kernel,
    probe_water: Kernel,
    enlist: Kernel,
    find_contacts: Kernel,
    integrate: Kernel,
    start_contacts: Kernel,
    sweep_contacts: Kernel,
    close_accounts: Kernel,
    trace_bodies: Kernel,
}

/// One dispatch of a step.
struct Stage<'a> {
    kernel: &'a Kernel,
    bindings: &'a Bindings,
    slot: usize,
    threads: usize,
    /// Of each thread. It is 0 for a kernel that is always cheap, and so does not read the job's `first`.
    work: f64,
}

pub struct Bodies {
    gpu: Gpu,
    pub buffers: BodyBuffers,
    jobs: Buffer,
    kernels: Kernels,
    /// Counts the times that `buffers` were replaced.
    pub revision: u64,
    /// Since the bodies started.
    pub steps: u32,
    has_holds: bool,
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
        let (step, collide, solve) = (shader!("bodies/step"), shader!("bodies/collide"), shader!("bodies/solve"));
        let kernels = Kernels {
            carry_over: Kernel::new(step, "carry_over"),
            probe_water: Kernel::specialised(step, "probe_water", Waters::FEATURES),
            enlist: Kernel::new(collide, "enlist"),
            find_contacts: Kernel::new(collide, "find_contacts"),
            integrate: Kernel::specialised(step, "integrate", HAS_TERRAIN | HAS_HOLDS | HAS_RIVERS),
            start_contacts: Kernel::new(solve, "start_contacts"),
            sweep_contacts: Kernel::new(solve, "sweep_contacts"),
            close_accounts: Kernel::new(solve, "close_accounts"),
            trace_bodies: Kernel::new(shader!("bodies/traces"), "trace_bodies"),
        };
        let jobs = gpu.uniform_slots("body steps", MAIN_JOB + 1);
        let mut bodies = Self {
            gpu: gpu.clone(),
            buffers: BodyBuffers::new(gpu, BodyDescriptors::default().into(), &jobs),
            jobs,
            kernels,
            revision: 0,
            steps: 0,
            has_holds: false,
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

    pub fn fixed_solids(&self) -> &[FixedSolid] {
        &self.buffers.descriptors.fixed
    }

    pub fn features(&self) -> u32 {
        if self.has_holds { HAS_HOLDS } else { 0 }
    }

    /// Gives the id at an index of today's bodies, even after they have been replaced.
    pub fn id_lookup(&self) -> impl Fn(usize) -> Option<String> + use<> {
        let descriptors = self.buffers.descriptors.clone();
        move |index| descriptors.ids.get(index).cloned()
    }

    fn index_of(&self, id: &str) -> Result<usize, Refusal> {
        let index = self.ids().iter().position(|known| known == id);
        index.ok_or_else(|| Refusal::new(Code::InvalidScene, format!("There is no object \"{id}\".")))
    }

    /// Returns the buffers that there were.
    fn replace_buffers(&mut self, descriptors: BodyDescriptors) -> BodyBuffers {
        self.has_holds = descriptors.solids.iter().any(|solid| solid.hold_count > 0);
        let old = std::mem::replace(&mut self.buffers, BodyBuffers::new(&self.gpu, descriptors.into(), &self.jobs));
        self.revision += 1;
        for sweep in 0..=CONTACT_SWEEPS {
            self.jobs.write_slot(sweep as usize, StepJob { sweep, ..self.job() });
        }
        old
    }

    /// Starts every body over, from where the snapshot has it if there is one.
    pub fn restart(&mut self, document: &Document, snapshot: Option<&Snapshot>) {
        (self.helm, self.grip, self.steps) = (None, None, 0);
        self.removals.clear();
        let mut descriptors = BodyDescriptors::new(document);
        snapshot.inspect(|snapshot| descriptors.resume(&snapshot.bodies));
        self.replace_buffers(descriptors);
        self.memory = Memory::of_start(&self.buffers.descriptors);
        if let Some(helm) = snapshot.and_then(|snapshot| snapshot.helm.as_ref()) {
            // Like a state, the helm of a boat that is not there is passed over.
            let _ = self.drive(Some((&helm.id, Helm { throttle: helm.throttle, rudder: helm.rudder })));
        }
    }

    /// `None` gives the helm back to the scene.
    pub fn drive(&mut self, helm: Option<(&str, Helm)>) -> Result<(), Refusal> {
        let held = |(id, helm): (&str, Helm)| match self.index_of(id)? {
            index if self.buffers.descriptors.solids[index].rudder_area > 0.0 => Ok((index, helm)),
            _ => Err(Refusal::new(Code::InvalidScene, format!("The object \"{id}\" has no motor."))),
        };
        self.helm = helm.map(held).transpose()?;
        Ok(())
    }

    pub fn grab(&mut self, grip: Option<(&str, Grip)>) -> Result<(), Refusal> {
        let is_near = |point: DVec3| point.abs().cmple(DVec3::splat(MAX_DISTANCE)).all();
        if grip.is_some_and(|(_, grip)| !is_near(grip.point) || !is_near(grip.target)) {
            return Err(Refusal::new(Code::Limit, "A grip must be within 10,000 km of the origin.".to_owned()));
        }
        self.grip = grip.map(|(id, grip)| self.index_of(id).map(|index| (index, grip))).transpose()?;
        Ok(())
    }

    fn job(&self) -> StepJob {
        let within_one = |value: f64| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) as f32 };
        let mut job = StepJob {
            body_count: self.ids().len() as u32,
            probe_count: self.buffers.descriptors.probe_count(),
            contact_slots: self.buffers.contact_slots as u32,
            number: self.steps,
            wanted_touches: self.wanted_touches,
            steered: NO_BODY,
            gripped: NO_BODY,
            traced_count: self.buffers.traces.traced_count as u32,
            ..StepJob::default()
        };
        if let Some((index, helm)) = self.helm {
            (job.steered, job.throttle, job.rudder) =
                (index as u32, within_one(helm.throttle), within_one(helm.rudder));
        }
        if let Some((index, grip)) = self.grip {
            let solid = &self.buffers.descriptors.solids[index];
            job.gripped = index as u32;
            job.grip_point = (grip.point.as_vec3() - solid.center_of_mass).clamp_length_max(solid.radius);
            (job.grip_cell, job.grip_target) = Place::of_point(grip.target);
        }
        job
    }

    /// One fixed step, from the water's clock on. A part that meets the water slower than `least_speed` is not announced.
    /// Returns whether the touches must be taken before the next.
    pub fn step(&mut self, waters: &Waters, least_speed: f64, timer: Option<&Timer>) -> bool {
        self.steps = self.steps.wrapping_add(1);
        let (kernels, work) = (&self.kernels, &self.buffers.descriptors.work);
        let may_collide = self.ids().len() > 1 && self.buffers.descriptors.has_movers;
        let mut stages = vec![self.probing(waters)];
        if may_collide {
            stages.extend([self.stage(&kernels.enlist, 0.0), self.stage(&kernels.find_contacts, work.of_contacts())]);
        }
        stages.push(self.stage(&kernels.integrate, work.of_forces()));
        if may_collide {
            let sweep = |slot| if slot == 0 { &kernels.start_contacts } else { &kernels.sweep_contacts };
            stages.extend((0..MAIN_JOB).map(|slot| Stage { slot, ..self.stage(sweep(slot), 0.0) }));
            stages.push(self.stage(&kernels.close_accounts, 0.0));
        }
        stages.push(Stage { bindings: &self.buffers.trace_bindings, ..self.stage(&kernels.trace_bodies, 0.0) });
        let job = StepJob { substeps: SUBSTEPS, least_speed: least_speed as f32, ..self.job() };
        self.submit(&stages, job, waters, timer);
        self.wanted_touches != 0 && self.buffers.traces.count_step(&self.buffers.descriptors)
    }

    /// Works out what is submerged at the water's clock, and moves nothing.
    pub fn measure(&self, waters: &Waters) {
        let stages =
            [self.probing(waters), self.stage(&self.kernels.integrate, self.buffers.descriptors.work.of_forces())];
        self.submit(&stages, self.job(), waters, None);
    }

    fn stage<'a>(&'a self, kernel: &'a Kernel, work: f64) -> Stage<'a> {
        Stage { kernel, bindings: &self.buffers.step_bindings, slot: MAIN_JOB, threads: self.ids().len(), work }
    }

    fn probing(&self, waters: &Waters) -> Stage<'_> {
        let threads = self.buffers.descriptors.probe_count() as usize;
        Stage { threads, ..self.stage(&self.kernels.probe_water, waters.work_to_sample(PROBE_ROUNDS)) }
    }

    /// All in one submission, unless that could be too much. Each batch of an expensive stage then starts another.
    fn submit(&self, stages: &[Stage], job: StepJob, waters: &Waters, timer: Option<&Timer>) {
        let (gpu, features) = (&self.gpu, waters.features() | self.features());
        let is_split =
            stages.iter().map(|stage| stage.threads as f64 * stage.work).sum::<f64>() > gpu.load.most_work.get();
        self.jobs.write_slot(MAIN_JOB, job);
        let mut recorder = gpu.record(features, timer);
        let mut pass = recorder.compute("bodies");
        waters.prepare(&mut pass, true);
        for stage in stages {
            for batch in gpu.load.batches(stage.threads, stage.work, 64) {
                if is_split && stage.work > 0.0 {
                    drop(pass);
                    recorder.submit();
                    self.jobs.write_slot(MAIN_JOB, StepJob { first: batch.start as u32, ..job });
                    recorder = gpu.record(features, timer);
                    pass = recorder.compute("bodies");
                }
                pass.slot = stage.slot;
                pass.run_list(stage.kernel, &[waters.bindings(), stage.bindings], batch.len());
            }
        }
        drop(pass);
        recorder.submit();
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
        let Ok(index) = self.index_of(id) else { return Box::pin(async { Ok(None) }) };
        let (descriptors, states) =
            (self.buffers.descriptors.clone(), self.buffers.staging.read::<State>(&self.buffers.states, index, 1));
        Box::pin(async move { Ok(states.await?.first().map(|state| Report::of(&descriptors, index, state))) })
    }

    /// The touches since they were last taken, in order; `None` if there can be none. The last step ended at `now`.
    pub fn take_touches(&mut self, waters: &Waters, now: f64) -> Option<Reading<Vec<Touch>>> {
        let steps = self.steps;
        let time_of = move |step: u32| now - f64::from(steps.wrapping_sub(step)) / f64::from(STEPS_PER_SECOND);
        self.buffers.traces.take(&self.buffers.staging, self.buffers.descriptors.clone(), waters.ids(), time_of)
    }
}
