//! The kernels of a step, in their order.

use super::Bodies;
use super::records::StepJob;
use super::work::FLOODING;
use crate::constants::{CONTACT_SWEEPS, HAS_BANKS, HAS_TERRAIN, HAS_WIND, HULL_TERMS, IS_SOUNDING, NO_BODY, SNAGS};
use crate::gpu::shaders::bodies::{
    banks, carry, collide, flooding, probe, queue_dispatch, radiation, sector_wants, snags, solve, splashes,
    spread_collide, spread_step, step, traces, wave_making, whole,
};
use crate::gpu::{Entry, Place, Reading, Recorder};
use crate::water::{Surface, TRANSFORM_WORK};

pub const SUBSTEPS: u32 = 4;
/// The most that `probe_water` takes to undo the sideways displacement.
const PROBE_ROUNDS: f64 = 3.0;
/// Of a kernel that gives each item a thread.
const WORKGROUP_THREADS: usize = 64;

/// What takes one of a stage's items.
#[derive(Clone, Copy)]
enum Worker {
    Thread,
    Workgroup,
    /// As the last count of the queue of contacts has it.
    Queue,
}

/// One dispatch of a step.
struct Stage {
    kernel: &'static Entry,
    /// Of the solver for contacts.
    sweep: u32,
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
    fn step_features(&self) -> u32 {
        IS_SOUNDING | if self.wind().is_some() { HAS_WIND } else { 0 }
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
            simple_count: self.buffers.descriptors.schedule.simple_count as u32,
            end: u32::MAX,
            wind: self.wind().unwrap_or_default().as_vec2(),
            pool_count: self.buffers.descriptors.first_pools.len() as u32,
            hull_count: self.buffers.descriptors.hull_owners.len() as u32,
            ..StepJob::default()
        };
        if let Some((index, helm)) = self.helm {
            (job.steered, job.throttle, job.rudder) =
                (index as u32, within_one(helm.throttle), within_one(helm.rudder));
            job.sheet = helm.sheet.map_or(-1.0, |sheet| within_one(sheet).max(0.0));
        }
        if let Some((index, grip)) = self.grip {
            let solid = &self.buffers.descriptors.solids[index];
            job.gripped = index as u32;
            job.grip_point = (grip.point.as_vec3() - solid.center_of_mass).clamp_length_max(solid.radius);
            (job.grip_cell, job.grip_target) = Place::of_point(grip.target);
        }
        job
    }

    /// Records one fixed step from the surface's time on. A part that meets the water slower than `least_speed` is not
    /// announced. Returns whether the touches must be taken before the next.
    pub fn step(&mut self, recorder: &mut Recorder, surface: Surface, least_speed: f64) -> bool {
        self.steps = self.steps.wrapping_add(1);
        let job = StepJob { substeps: SUBSTEPS, least_speed: least_speed as f32, ..self.job() };
        self.record(recorder, surface, &self.stages(surface), job);
        self.wanted_touches != 0 && self.buffers.traces.count_step(&self.buffers.descriptors)
    }

    /// Asks for the pipelines of a step, and returns whether all are compiled.
    pub fn warm_up(&self, mut recorder: Recorder, surface: Surface) -> bool {
        recorder.variant.features |= self.step_features();
        transform(&mut recorder, surface);
        let stages = self.stages(surface);
        let kernels = stages.iter().filter(|stage| stage.items > 0).map(|stage| stage.kernel);
        let kernels = kernels.chain(surface.land.graph.as_ref().map(|_| &sector_wants::WANT_SECTORS));
        kernels.fold(recorder.is_ready() & surface.waters.warm_up_patches(&recorder), |is_ready, kernel| {
            recorder.is_compiled(kernel) & is_ready
        })
    }

    /// Works out what is submerged at the surface's time, and moves nothing.
    pub fn measure(&self, recorder: &mut Recorder, surface: Surface) {
        let ([flooding, _, whole], [simple, spread]) = (self.loading(), self.integrating());
        self.record(recorder, surface, &[self.probing(surface), flooding, whole, simple, spread], self.job());
    }

    /// Fits states that were copied over an edit to their new solids.
    pub(super) fn carry_over(&self, recorder: &mut Recorder) {
        let bindings = self.buffers.bindings(recorder.push(self.job()));
        recorder.compute("bodies").run_list(&carry::CARRY_OVER, &bindings, self.ids().len());
    }

    /// Of the last step.
    pub fn spread(&self) -> Reading<Spread> {
        let for_forces = self.buffers.descriptors.schedule.spread_count();
        let queued = self.buffers.staging.read::<u32>(&self.buffers.contact_queue, 0, 1);
        Box::pin(async move { Ok(Spread { for_forces, for_contacts: queued.await?[0] as usize }) })
    }

    fn stages(&self, surface: Surface) -> Vec<Stage> {
        let may_collide = self.ids().len() > 1 && self.buffers.descriptors.has_movers;
        let mut stages = vec![self.probing(surface)];
        if may_collide {
            stages.extend(self.finding_contacts());
        }
        if surface.waters.features(surface.land) & HAS_BANKS != 0 {
            let work = surface.waters.work_to_sample(surface.land, 0.0);
            let work = self.buffers.descriptors.schedule.max_costs.iter().sum::<usize>() as f64 * work;
            stages.push(Stage { work, ..self.stage(&banks::FIND_BANKS) });
        }
        if surface.waters.features(surface.land) & HAS_TERRAIN != 0 && self.buffers.descriptors.has_movers {
            let (items, work) = (self.ids().len() * SNAGS as usize, self.buffers.descriptors.work.of_snags());
            stages.push(Stage { items, work, ..self.stage(&snags::FIND_SNAGS) });
        }
        stages.extend(self.loading());
        stages.extend(self.integrating());
        if may_collide {
            let sweeping = |kernel, sweep| Stage { sweep, worker: Worker::Queue, ..self.stage(kernel) };
            let counting = Stage { items: 1, worker: Worker::Workgroup, ..self.stage(&queue_dispatch::COUNT_CROWDED) };
            stages.extend([self.stage(&collide::LIST_CROWDED), counting, sweeping(&solve::START_CONTACTS, 0)]);
            stages.extend((1..=CONTACT_SWEEPS).map(|sweep| sweeping(&solve::SWEEP_CONTACTS, sweep)));
            stages.push(self.stage(&solve::FINISH_CONTACTS));
        }
        let splashes = Stage { items: 1, worker: Worker::Workgroup, ..self.stage(&splashes::PLACE_SPLASHES) };
        stages.extend([self.stage(&traces::TRACE_BODIES), splashes]);
        if surface.waters.has_makers() {
            let following = Stage { items: 1, worker: Worker::Workgroup, ..self.stage(&wave_making::FOLLOW_MAKERS) };
            stages.extend([self.stage(&wave_making::CALL_IN_MAKERS), following]);
        }
        stages
    }

    /// A cheap one, with a thread for each body.
    fn stage(&self, kernel: &'static Entry) -> Stage {
        Stage { kernel, sweep: 0, items: self.ids().len(), worker: Worker::Thread, work: 0.0 }
    }

    fn probing(&self, Surface { land, waters, .. }: Surface) -> Stage {
        let (items, work) =
            (self.buffers.descriptors.probe_count() as usize, waters.work_to_sample(land, PROBE_ROUNDS));
        Stage { items, work, ..self.stage(&probe::PROBE_WATER) }
    }

    fn finding_contacts(&self) -> Vec<Stage> {
        let work = &self.buffers.descriptors.work;
        let mut stages = vec![
            self.stage(&collide::INSERT_BODIES),
            Stage { work: work.of_contacts(), ..self.stage(&collide::FIND_CONTACTS) },
        ];
        if work.may_spread_contacts(self.ids().len()) {
            let spread = self.stage(&spread_collide::FIND_CONTACTS_SPREAD);
            stages.extend([
                Stage { items: 1, worker: Worker::Workgroup, ..self.stage(&queue_dispatch::COUNT_QUEUE) },
                Stage { worker: Worker::Queue, work: work.of_spread_contacts(), ..spread },
            ]);
        }
        stages
    }

    fn loading(&self) -> [Stage; 3] {
        let descriptors = &self.buffers.descriptors;
        let terms = descriptors.hull_owners.len() * HULL_TERMS as usize;
        let fitted = if descriptors.has_fittings { self.ids().len() } else { 0 };
        [
            Stage { items: descriptors.first_pools.len(), work: FLOODING, ..self.stage(&flooding::FLOOD_HOLDS) },
            Stage { items: terms, ..self.stage(&radiation::RING_RESONATORS) },
            Stage { items: fitted, ..self.stage(&whole::LOAD_WHOLE_BODIES) },
        ]
    }

    fn integrating(&self) -> [Stage; 2] {
        let (schedule, work) = (&self.buffers.descriptors.schedule, &self.buffers.descriptors.work);
        let [simple_cost, spread_cost] = schedule.max_costs;
        let spread = Stage {
            items: schedule.spread_count(),
            worker: Worker::Workgroup,
            work: work.of_spread_forces(spread_cost),
            ..self.stage(&spread_step::INTEGRATE_SPREAD)
        };
        [
            Stage { items: schedule.simple_count, work: work.of_forces(simple_cost), ..self.stage(&step::INTEGRATE) },
            spread,
        ]
    }

    /// Joins the recorder's submission if there is room. A step that could be too much even alone starts another with each
    /// batch of an expensive stage.
    fn record(&self, recorder: &mut Recorder, mut surface: Surface, stages: &[Stage], job: StepJob) {
        let job = StepJob { gravity: surface.waters.gravity as f32, ..job };
        let work = stages.iter().map(|stage| stage.items as f64 * stage.work).sum::<f64>();
        let is_split = work > self.gpu.load.max_work.get();
        let start = |recorder: &mut Recorder, surface: &mut Surface| {
            *surface = surface.again(recorder);
            recorder.variant.features |= self.step_features();
            surface.waters.push_maker_job(surface.land, recorder)
        };
        recorder.make_room(TRANSFORM_WORK + work);
        let mut patch_job = start(recorder, &mut surface);
        transform(recorder, surface);
        for stage in stages {
            for batch in self.gpu.load.batches(stage.items, stage.work, WORKGROUP_THREADS) {
                let mut job = StepJob { sweep: stage.sweep, ..job };
                if is_split && stage.work > 0.0 {
                    recorder.flush();
                    patch_job = start(recorder, &mut surface);
                    (job.first, job.end) = (batch.start as u32, batch.end as u32);
                }
                let bindings = (
                    self.buffers.bindings(recorder.push(job)),
                    (surface, surface.waters.patches.pool.for_pass(patch_job, 0)),
                );
                let mut pass = recorder.compute("bodies");
                match stage.worker {
                    Worker::Thread => pass.run_list(stage.kernel, &bindings, batch.len()),
                    Worker::Workgroup => pass.dispatch(stage.kernel, &bindings, [batch.len() as u32, 1, 1]),
                    Worker::Queue => pass.dispatch_indirect(stage.kernel, &bindings, (&self.buffers.queue_dispatch, 0)),
                }
            }
        }
        if is_split {
            recorder.flush();
        }
    }
}

fn transform(recorder: &mut Recorder, surface: Surface) {
    surface.transform(&mut recorder.compute("bodies"));
    surface.transform_velocities(&mut recorder.compute("bodies"));
}
