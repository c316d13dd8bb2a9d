//! The kernels of a step, in their order.

use super::Bodies;
use super::records::StepJob;
use crate::constants::{CONTACT_SWEEPS, HAS_HOLDS, HAS_RIVERS, HAS_TERRAIN, NO_BODY};
use crate::gpu::{Bindings, Gpu, Kernel, Place, Reading, Recorder, Timer};
use crate::water::Waters;

pub const SUBSTEPS: u32 = 4;
/// The most that `probe_water` takes to undo the sideways displacement.
const PROBE_ROUNDS: f64 = 3.0;
/// Slots of the jobs: one for each sweep of the contacts, then the one for everything else.
pub const MAIN_JOB: usize = CONTACT_SWEEPS as usize + 1;
/// Of a kernel that gives each item a thread.
const WORKGROUP_THREADS: usize = 64;

pub struct Kernels {
    carry_over: Kernel,
    probe_water: Kernel,
    insert_bodies: Kernel,
    find_contacts: Kernel,
    count_queue: Kernel,
    find_contacts_spread: Kernel,
    integrate: Kernel,
    integrate_spread: Kernel,
    start_contacts: Kernel,
    sweep_contacts: Kernel,
    finish_contacts: Kernel,
    trace_bodies: Kernel,
    place_splashes: Kernel,
    /// Group 0 of the kernels that sample neither water nor ground.
    no_surface: Bindings,
}

impl Kernels {
    pub fn new(gpu: &Gpu) -> Self {
        let (collide, solve) = (shader!("bodies/collide"), shader!("bodies/solve"));
        let features = HAS_TERRAIN | HAS_HOLDS | HAS_RIVERS;
        Self {
            carry_over: Kernel::new(shader!("bodies/carry"), "carry_over"),
            probe_water: Kernel::specialised(shader!("bodies/probe"), "probe_water", Waters::FEATURES),
            insert_bodies: Kernel::new(collide, "insert_bodies"),
            find_contacts: Kernel::new(collide, "find_contacts"),
            count_queue: Kernel::new(shader!("bodies/queue_dispatch"), "count_queue"),
            find_contacts_spread: Kernel::new(shader!("bodies/spread_collide"), "find_contacts_spread"),
            integrate: Kernel::specialised(shader!("bodies/step"), "integrate", features),
            integrate_spread: Kernel::specialised(shader!("bodies/spread_step"), "integrate_spread", features),
            start_contacts: Kernel::new(solve, "start_contacts"),
            sweep_contacts: Kernel::new(solve, "sweep_contacts"),
            finish_contacts: Kernel::new(solve, "finish_contacts"),
            trace_bodies: Kernel::new(shader!("bodies/traces"), "trace_bodies"),
            place_splashes: Kernel::new(shader!("bodies/splashes"), "place_splashes"),
            no_surface: gpu.bindings(&[]),
        }
    }
}

/// What takes one of a stage's items.
#[derive(Clone, Copy)]
enum Worker {
    Thread,
    Workgroup,
    /// A workgroup, if the item is in the queue of contacts.
    Queue,
}

/// One dispatch of a step.
struct Stage<'a> {
    kernel: &'a Kernel,
    groups: Vec<&'a Bindings>,
    slot: usize,
    items: usize,
    worker: Worker,
    /// Of each item. It is 0 for a kernel that is always cheap, and so does not read the job's `first`.
    work: f64,
}

/// How many bodies had a workgroup to themselves in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub for_forces: usize,
    pub for_contacts: usize,
}

impl Bodies {
    pub(super) fn job(&self) -> StepJob {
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
            simple_count: self.buffers.descriptors.schedule.simple_count as u32,
            end: u32::MAX,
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
        let may_collide = self.ids().len() > 1 && self.buffers.descriptors.has_movers;
        let mut stages = vec![self.probing(waters)];
        if may_collide {
            stages.extend(self.finding_contacts());
        }
        stages.extend(self.integrating(waters));
        if may_collide {
            stages.extend(self.solving_contacts());
        }
        stages.extend(self.tracing());
        let job = StepJob { substeps: SUBSTEPS, least_speed: least_speed as f32, ..self.job() };
        self.submit(&stages, job, waters, timer);
        self.wanted_touches != 0 && self.buffers.traces.count_step(&self.buffers.descriptors)
    }

    /// Works out what is submerged at the water's clock, and moves nothing.
    pub fn measure(&self, waters: &Waters) {
        let [simple, spread] = self.integrating(waters);
        self.submit(&[self.probing(waters), simple, spread], self.job(), waters, None);
    }

    /// Fits states that were copied over an edit to their new solids.
    pub(super) fn carry_over(&self, recorder: &mut Recorder) {
        let groups = [&self.kernels.no_surface, &self.buffers.step_bindings];
        recorder.compute("bodies").run_list(&self.kernels.carry_over, &groups, self.ids().len());
    }

    /// Of the last step.
    pub fn spread(&self) -> Reading<Spread> {
        let for_forces = self.buffers.descriptors.schedule.spread_count();
        let queued = self.buffers.staging.read::<u32>(&self.buffers.contact_queue, 0, 1);
        Box::pin(async move { Ok(Spread { for_forces, for_contacts: queued.await?[0] as usize }) })
    }

    /// A cheap one, with a thread for each body. A kernel has either the surface's buffers or two of its `own`.
    fn stage<'a>(&'a self, kernel: &'a Kernel, surface: &'a Bindings, own: Option<&'a Bindings>) -> Stage<'a> {
        let mut groups = vec![surface, &self.buffers.step_bindings, &self.buffers.geometry_bindings];
        groups.extend(own);
        Stage { kernel, groups, slot: MAIN_JOB, items: self.ids().len(), worker: Worker::Thread, work: 0.0 }
    }

    fn contact_stage<'a>(&'a self, kernel: &'a Kernel) -> Stage<'a> {
        self.stage(kernel, &self.kernels.no_surface, Some(&self.buffers.contact_bindings))
    }

    fn probing<'a>(&'a self, waters: &'a Waters) -> Stage<'a> {
        let (items, work) = (self.buffers.descriptors.probe_count() as usize, waters.work_to_sample(PROBE_ROUNDS));
        Stage { items, work, ..self.stage(&self.kernels.probe_water, waters.bindings(), None) }
    }

    fn finding_contacts(&self) -> Vec<Stage<'_>> {
        let (kernels, work) = (&self.kernels, &self.buffers.descriptors.work);
        let mut stages = vec![
            self.contact_stage(&kernels.insert_bodies),
            Stage { work: work.of_contacts(), ..self.contact_stage(&kernels.find_contacts) },
        ];
        if work.may_spread_contacts(self.ids().len()) {
            let groups = vec![&kernels.no_surface, &self.buffers.queue_bindings];
            let spread = self.contact_stage(&kernels.find_contacts_spread);
            stages.extend([
                Stage { kernel: &kernels.count_queue, groups, items: 1, worker: Worker::Workgroup, ..spread },
                Stage { worker: Worker::Queue, work: work.of_spread_contacts(), ..spread },
            ]);
        }
        stages
    }

    fn integrating<'a>(&'a self, waters: &'a Waters) -> [Stage<'a>; 2] {
        let (schedule, work) = (&self.buffers.descriptors.schedule, &self.buffers.descriptors.work);
        let [simple_cost, spread_cost] = schedule.max_costs;
        let stage = |kernel| self.stage(kernel, waters.bindings(), None);
        let spread = Stage {
            items: schedule.spread_count(),
            worker: Worker::Workgroup,
            work: work.of_spread_forces(spread_cost),
            ..stage(&self.kernels.integrate_spread)
        };
        [
            Stage { items: schedule.simple_count, work: work.of_forces(simple_cost), ..stage(&self.kernels.integrate) },
            spread,
        ]
    }

    fn solving_contacts(&self) -> impl Iterator<Item = Stage<'_>> {
        let kernels = &self.kernels;
        let sweep = move |slot| {
            let kernel = if slot == 0 { &kernels.start_contacts } else { &kernels.sweep_contacts };
            Stage { slot, ..self.contact_stage(kernel) }
        };
        (0..MAIN_JOB).map(sweep).chain([self.contact_stage(&kernels.finish_contacts)])
    }

    fn tracing(&self) -> [Stage<'_>; 2] {
        let stage = |kernel| self.stage(kernel, &self.kernels.no_surface, Some(&self.buffers.trace_bindings));
        let splashes = Stage { items: 1, worker: Worker::Workgroup, ..stage(&self.kernels.place_splashes) };
        [stage(&self.kernels.trace_bodies), splashes]
    }

    /// All in one submission, unless that could be too much. Each batch of an expensive stage then starts another.
    fn submit(&self, stages: &[Stage], job: StepJob, waters: &Waters, timer: Option<&Timer>) {
        let (gpu, features) = (&self.gpu, waters.features() | self.features());
        let job = StepJob { gravity: waters.gravity as f32, ..job };
        let is_split =
            stages.iter().map(|stage| stage.items as f64 * stage.work).sum::<f64>() > gpu.load.most_work.get();
        self.jobs.write_slot(MAIN_JOB, job);
        let mut recorder = gpu.record(features, timer);
        let mut pass = recorder.compute("bodies");
        waters.prepare(&mut pass, true);
        for stage in stages {
            for batch in gpu.load.batches(stage.items, stage.work, WORKGROUP_THREADS) {
                if is_split && stage.work > 0.0 {
                    drop(pass);
                    recorder.submit();
                    self.jobs.write_slot(MAIN_JOB, StepJob { first: batch.start as u32, end: batch.end as u32, ..job });
                    recorder = gpu.record(features, timer);
                    pass = recorder.compute("bodies");
                }
                pass.slot = stage.slot;
                match stage.worker {
                    Worker::Thread => pass.run_list(stage.kernel, &stage.groups, batch.len()),
                    Worker::Workgroup => pass.run(stage.kernel, &stage.groups, [batch.len() as u32, 1, 1]),
                    Worker::Queue => pass.run_indirect(stage.kernel, &stage.groups, (&self.buffers.queue_dispatch, 0)),
                }
            }
        }
        drop(pass);
        recorder.submit();
    }
}
