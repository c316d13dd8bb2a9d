//! The waves that things make: wakes, splashes and rings. Each maker has a patch of its own, and the surface is their sum.
//!
//! The GPU gives bodies their patches and moves them, so nothing here waits for a readback. Drops are known on the CPU,
//! which plays them again after a jump in time.

mod pool;
mod sizes;

pub use sizes::body_cell;

use super::{Reader, Surface, Waters};
use crate::constants::*;
use crate::gpu::shaders::water::patches::{plan, step, survey};
use crate::gpu::{ComputePass, Gpu, Place, Recorder, Slot};
use crate::scene::{Disturbance, DropDisturbance};
use crate::sorting::sort_by;
use crate::terrain::Land;
use pool::Pool;
use sizes::{drop_cell, life, stable_seconds};

/// Patches that are kept for drops, and for bodies that are not under way.
const DROP_SLOTS: u32 = 3;
const MAX_DROP_SLOTS: u32 = 8;
const IDLER_SLOTS: usize = 3;
/// Arithmetic operations for one cell of a substep.
const CELL_WORK: f64 = 400.0;

records! {
    in "water/patches/plan";
    PatchJob {
        drop_slots: u32,
        slots: u32,
        substep: u32,
        max_substeps: u32,
        seconds: f32,
        gravity: f32,
        has_banks: u32,
        has_new_banks: u32,
        drop_place: Place,
        drop_radius: f32,
        drop_height: f32,
        drop_cell: f32,
        sea_height: f32,
    }
}

/// The bodies that may make waves.
#[derive(Clone, Copy, Default)]
pub struct Makers {
    pub count: usize,
    /// Those with a motor or a starting speed.
    pub under_way: usize,
    /// The finest and the coarsest of their cells.
    pub cells: Option<[f64; 2]>,
}

pub struct Patches {
    pub pool: Pool,
    drop_slots: u32,
    makers: Makers,
    /// The time of their state; `None` when that no longer belongs to the water.
    time: Option<f64>,
    /// Since they were last put to sleep.
    steps: u32,
    /// `Disturbances::added_count` as of their state.
    added_count: u64,
    /// The revisions of what their beds were surveyed from.
    banks: [u64; 3],
    /// The drops that may still be ringing: until when, their finest cell, and their greatest height.
    ringing: Option<(f64, f64, f64)>,
}

impl Patches {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let (drop_slots, makers, time, steps, added_count, banks, ringing) = Default::default();
        Self { pool: Pool::new(gpu, 0), drop_slots, makers, time, steps, added_count, banks, ringing }
    }

    pub fn slots(&self) -> u32 {
        self.pool.slots
    }

    /// Forgets all waves. Drops that would still be ringing are played again when the water is next needed.
    pub fn reset(&mut self) {
        self.time = None;
    }

    /// The most that they raise or lower the surface, roughly.
    pub(super) fn rise(&self) -> f64 {
        let of_bodies = self.makers.cells.map_or(0.0, |[_, coarsest]| f64::from(PATCH_RISE) * coarsest);
        of_bodies + self.ringing.map_or(0.0, |(.., height)| 2.0 * height)
    }

    /// The patches that the surface at `time` includes, and how far it is ahead of them. A picture may be up to a step behind.
    pub(super) fn at(&self, time: f64) -> (u32, f32) {
        let ahead = self.time.map(|known| time - known).filter(|ahead| (-STEP..0.01 * STEP).contains(ahead));
        // Bodies must not see how the time was rounded.
        ahead.map_or((0, 0.0), |ahead| (self.pool.slots, if ahead > -1e-5 { 0.0 } else { ahead as f32 }))
    }
}

/// It clears new cells in the latest state.
fn survey(pass: &mut ComputePass, surface: Surface, job: Slot<'static>) {
    let pool = &surface.waters.patches.pool;
    let counts = (&pool.dispatches, 16 * MAX_PATCH_SUBSTEPS as usize);
    pass.dispatch_indirect(&survey::SURVEY_PATCH, &(pool.for_pass(job, 1), surface), counts);
}

impl Waters {
    fn drops(&self) -> impl Iterator<Item = &DropDisturbance> {
        self.disturbances.iter().filter_map(Disturbance::as_drop)
    }

    /// Makes room for the patches that these bodies and the drops need. A new scene gives back what it does not.
    pub fn allow_for_makers(&mut self, makers: Makers, is_new_scene: bool) {
        let is_live = self.bodies.iter().any(|body| body.water.live.enabled);
        let of_scene = self.disturbances.of_scene.iter().filter_map(Disturbance::as_drop).count() as u32;
        let for_drops = of_scene.clamp(DROP_SLOTS, MAX_DROP_SLOTS);
        let for_bodies = (makers.count.min(makers.under_way + IDLER_SLOTS) as u32).min(MAX_PATCHES - for_drops);
        let has_drops = self.drops().next().is_some() || (self.patches.drop_slots > 0 && !is_new_scene);
        let (patches, drop_slots) = (&mut self.patches, u32::from(is_live && has_drops) * for_drops);
        let slots = drop_slots + u32::from(is_live) * for_bodies;
        let old_drop_slots = std::mem::replace(&mut patches.drop_slots, drop_slots);
        // The first drops' patches go before the bodies', which keep their waves.
        let shift = if old_drop_slots == 0 { drop_slots } else { 0 };
        if old_drop_slots + shift != drop_slots {
            patches.reset();
        }
        patches.makers = if is_live { makers } else { Makers::default() };
        let slots =
            if is_new_scene || !is_live { slots } else { slots.max(patches.pool.slots + shift).min(MAX_PATCHES) };
        if slots != patches.pool.slots {
            let old = std::mem::replace(&mut patches.pool, Pool::new(&self.gpu, slots));
            let mut recorder = self.gpu.record(0);
            if !patches.pool.succeed(&mut recorder, &old, shift) {
                (patches.time, patches.ringing, patches.steps) = (None, None, 0);
            }
            recorder.submit();
        }
    }

    /// Adds one that happens now.
    pub fn disturb(&mut self, disturbance: Disturbance) {
        self.disturbances.add(disturbance);
        self.allow_for_makers(self.patches.makers, false);
    }

    /// Whether bodies make waves here.
    pub fn has_makers(&self) -> bool {
        self.patches.makers.count > 0
    }

    /// For a step of so many seconds.
    fn patch_job(&self, land: &Land, seconds: f64) -> PatchJob {
        let Patches { pool, drop_slots, makers, banks, ringing, .. } = &self.patches;
        let finest = makers.cells.map(|[finest, _]| finest).into_iter().chain(ringing.map(|(_, cell, _)| cell));
        let substeps = seconds / stable_seconds(finest.fold(f64::MAX, f64::min), self.gravity);
        let has_banks =
            self.features(land) & (HAS_TERRAIN | HAS_EDGES | HAS_RIVERS) != 0 || !self.obstacles.rocks.is_empty();
        PatchJob {
            drop_slots: *drop_slots,
            slots: pool.slots,
            max_substeps: (substeps.ceil() as u32).min(MAX_PATCH_SUBSTEPS) | 1,
            seconds: seconds as f32,
            gravity: self.gravity as f32,
            has_banks: has_banks.into(),
            has_new_banks: (*banks != self.bank_revisions(land)).into(),
            sea_height: self.bodies.iter().map(|body| body.statistics.height).fold(0.0, f64::max) as f32,
            ..PatchJob::default()
        }
    }

    fn bank_revisions(&self, land: &Land) -> [u64; 3] {
        [land.revision, self.obstacles.revision, self.aims]
    }

    /// For the kernels that follow the bodies.
    pub fn push_maker_job(&self, land: &Land, recorder: &mut Recorder) -> Slot<'static> {
        recorder.push(self.patch_job(land, STEP))
    }

    /// Moves the patches on from `time`, which is that of the uploaded water.
    pub fn step_patches(&mut self, reader: Reader, land: &Land, recorder: &mut Recorder, time: f64, seconds: f64) {
        let job = self.patch_job(land, seconds);
        let cells = f64::from(job.slots * PATCH_CELLS.pow(2));
        recorder.make_room(cells * (CELL_WORK * f64::from(job.max_substeps) + self.work_to_survey()));
        let (surface, pool) = (self.surface_for(reader, land, recorder, time), &self.patches.pool);
        let mut pass = recorder.compute("wave patches");
        let slot = pass.push(job);
        pass.dispatch(&plan::PLAN_STEP, &pool.for_pass(slot, 0), [1; 3]);
        survey(&mut pass, surface, slot);
        if self.patches.steps.is_multiple_of(PATCH_FOAM_STEPS) {
            pass.dispatch_indirect(&step::AGE_PATCH_FOAM, &pool.for_pass(slot, 0), (&pool.dispatches, 0));
        }
        for substep in 0..job.max_substeps {
            let bindings = pool.for_pass(pass.push(PatchJob { substep, ..job }), substep);
            pass.dispatch_indirect(&step::STEP_PATCH, &bindings, (&pool.dispatches, 16 * substep as usize));
        }
        self.patches.pool.swap_states();
        self.patches.banks = self.bank_revisions(land);
        (self.patches.time, self.patches.steps) = (Some(time + seconds), self.patches.steps.wrapping_add(1));
    }

    fn work_to_survey(&self) -> f64 {
        1000.0 + 30.0 * self.obstacles.rocks.len() as f64
    }

    /// Asks for the pipelines of a step, and returns whether all are compiled.
    pub fn warm_up_patches(&self, recorder: &Recorder) -> bool {
        let kernels =
            [&plan::PLAN_STEP, &survey::SURVEY_PATCH, &step::STEP_PATCH, &step::AGE_PATCH_FOAM, &plan::PUT_TO_SLEEP];
        !self.has_makers() || kernels.into_iter().fold(true, |is_ready, kernel| recorder.is_compiled(kernel) & is_ready)
    }

    fn add_drop(&mut self, land: &Land, recorder: &mut Recorder, time: f64, drop: &DropDisturbance) {
        let cell = drop_cell(drop, self.gravity);
        // One that is too small for any cell is as wide as the finest can hold, with the same volume.
        let radius = drop.radius.max(2.0 * cell);
        let job = PatchJob {
            drop_place: Place::of(drop.position.into()),
            drop_radius: radius as f32,
            drop_height: (drop.height * (drop.radius / radius).powi(2)) as f32,
            drop_cell: cell as f32,
            ..self.patch_job(land, STEP)
        };
        recorder.make_room(f64::from(PATCH_CELLS.pow(2)) * self.work_to_survey());
        let (surface, pool) = (self.surface(land, recorder, time), &self.patches.pool);
        let mut pass = recorder.compute("wave patches");
        let slot = pass.push(job);
        pass.dispatch(&plan::PLAN_DROP, &(pool.for_pass(slot, 0), surface), [1; 3]);
        survey(&mut pass, surface, slot);
        for turn in 0..2 {
            pass.run(&step::ADD_DROP, &pool.for_pass(slot, turn), [PATCH_CELLS, PATCH_CELLS, 1]);
        }
        // It may have joined a patch whose cells are up to half as long again.
        let (until, finest, height) = self.patches.ringing.unwrap_or((time, cell, 0.0));
        let until = until.max(drop.time + life(1.5 * cell, self.gravity));
        self.patches.ringing = Some((until, finest.min(cell), height.max(drop.height.abs())));
    }

    fn put_patches_to_sleep(&mut self, land: &Land, recorder: &mut Recorder) {
        // A new pool needs no kernel, which would hold up the picture while it compiled.
        if (self.patches.ringing.take(), std::mem::take(&mut self.patches.steps)) != (None, 0) {
            let job = self.push_maker_job(land, recorder);
            recorder.compute("wave patches").dispatch(&plan::PUT_TO_SLEEP, &self.patches.pool.for_pass(job, 0), [1; 3]);
        }
    }

    /// Brings the patches to `time`. Bodies step them as they go, so this has only drops to see to.
    pub fn catch_up_patches(&mut self, land: &Land, recorder: &mut Recorder, time: f64) {
        let added = std::mem::replace(&mut self.patches.added_count, self.disturbances.added_count);
        if self.patches.slots() == 0 {
            return self.patches.reset();
        }
        let (goal, gravity) = (time + 0.5 * STEP, self.gravity);
        let is_ringing = |(until, ..): (f64, f64, f64)| until > time;
        let carries_on =
            |&known: &f64| known < goal && (known > goal - STEP || self.patches.ringing.is_some_and(is_ringing));
        let known = self.patches.time.filter(carries_on);
        let since = known.map_or(f64::MIN, |known| known + 0.5 * STEP);
        let late = self.disturbances.added_since(added).iter().filter_map(Disturbance::as_drop);
        let due = self.drops().filter(|drop| drop.time > since && drop.time <= goal);
        let mut due: Vec<DropDisturbance> = late.filter(|drop| drop.time <= since).chain(due).cloned().collect();
        due.retain(|drop| drop.time + life(drop_cell(drop, gravity), gravity) > time);
        sort_by(&mut due, |a, b| a.time.total_cmp(&b.time));
        if known.is_none() {
            self.put_patches_to_sleep(land, recorder);
        }
        self.upload(land, recorder, time);
        // Counted back from the goal, so that it is met exactly.
        let steps_since = |then: f64| ((time - then) / STEP).round().max(0.0);
        let mut left = steps_since(known.or(due.first().map(|drop| drop.time)).unwrap_or(time));
        for next in due.iter().map(Some).chain([None]) {
            let stop = next.map_or(0.0, |drop| steps_since(drop.time));
            while left > stop {
                let finest = self.patches.ringing.map_or(f64::MAX, |(_, cell, _)| cell);
                let stride = (stable_seconds(finest, gravity) / STEP).floor().clamp(1.0, left - stop);
                self.step_patches(Reader::Zones, land, recorder, time, stride * STEP);
                left -= stride;
            }
            next.inspect(|drop| self.add_drop(land, recorder, time, drop));
        }
        self.patches.ringing.take_if(|ringing| !is_ringing(*ringing));
        self.patches.time = Some(time);
    }
}
