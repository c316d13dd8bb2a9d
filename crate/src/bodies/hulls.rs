//! Chooses the objects whose hulls get a panel solve, and hands each to the GPU when it is done.

use super::built::Built;
use super::geometry::Pieces;
use super::hull_job::{HullJob, Loading, SolvedHull};
use super::hull_record::hull_record;
use super::records::Solid;
use super::{Bodies, Cause};
use crate::constants::IS_WHOLE;
use crate::scene::Object;
use crate::shape::MassProperties;
use crate::sorting::sort_by;
use glam::Vec4;
use std::rc::Rc;

/// A solve takes a good part of a second, and a solved body costs as much to step as some sixty crates.
const MAX_SOLVES: usize = 12;
const MAX_SOLVED_BODIES: usize = 64;
const MAX_COPIES: usize = 16;

/// An object that has room for a hull's record.
pub struct HullSlot {
    pub job: Rc<HullJob>,
    pub id: String,
    pub solid: Solid,
    pub pieces: Pieces,
    pub has_own_lift: bool,
}

/// What the GPU has in one.
#[derive(Clone, Default)]
pub struct Shown {
    hull: Option<Rc<SolvedHull>>,
    awaited: Option<Rc<HullJob>>,
}

/// For each object, its job if it gets one. Boats and towed things come first, and then the heaviest.
pub fn jobs_for(objects: &[Object], shapes: &[(Rc<Built>, MassProperties)]) -> Vec<Option<Rc<HullJob>>> {
    let rank = |index: usize| (objects[index].is_boat() || !objects[index].hold.is_empty(), shapes[index].1.mass);
    let mut order: Vec<usize> =
        (0..objects.len()).filter(|&index| (1..=MAX_COPIES).contains(&objects[index].copies())).collect();
    sort_by(&mut order, |&a, &b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
    let (mut jobs, mut solves, mut bodies) = (vec![None; objects.len()], Vec::new(), 0);
    for index in order {
        let (object, (built, properties)) = (&objects[index], &shapes[index]);
        let has_room = bodies + object.copies() <= MAX_SOLVED_BODIES;
        let Some(loading) = has_room.then(|| Loading::of(object, built, properties)).flatten() else { continue };
        let key = (Rc::as_ptr(built), loading);
        solves.extend((solves.len() < MAX_SOLVES && !solves.contains(&key)).then_some(key));
        if solves.contains(&key) {
            (jobs[index], bodies) = (Some(HullJob::of(built, loading)), bodies + object.copies());
        }
    }
    jobs
}

impl Bodies {
    fn show_hull(&self, slot: &HullSlot, hull: Option<&SolvedHull>) {
        let gravity = self.buffers.descriptors.gravity;
        let record = hull.map(|hull| hull_record(hull, &slot.solid, &slot.pieces, slot.has_own_lift, gravity));
        self.buffers
            .geometry
            .write_at(slot.solid.hull as usize * size_of::<Vec4>(), &record.unwrap_or(vec![Vec4::ZERO]));
    }

    /// For new descriptors. Until its own solve is done, a hull keeps the one that it had `before`, and for good if keys
    /// have changed it. `are_kept` if the GPU still has those.
    pub(super) fn take_on_hulls(&mut self, before: &[HullSlot], cause: Cause, are_kept: bool) {
        if !IS_WHOLE {
            return;
        }
        let (descriptors, shown) = (self.buffers.descriptors.clone(), std::mem::take(&mut self.hulls));
        for slot in &descriptors.hulls {
            let is_same = |(old, _): &(&HullSlot, &Shown)| {
                old.id == slot.id && (cause == Cause::Keyframes || Rc::ptr_eq(&old.job.built, &slot.job.built))
            };
            let old = before.iter().zip(&shown).find(is_same);
            let is_done = slot.job.is_done();
            let hull = if is_done { slot.job.result() } else { old.and_then(|(_, shown)| shown.hull.clone()) };
            let is_there = |(old, shown): (&HullSlot, &Shown)| {
                let has_hull = shown.hull.as_ref().map(Rc::as_ptr) == hull.as_ref().map(Rc::as_ptr);
                has_hull
                    && (old.solid.hull, old.solid.inertia, old.solid.damping, old.solid.added_mass, old.has_own_lift)
                        == (
                            slot.solid.hull,
                            slot.solid.inertia,
                            slot.solid.damping,
                            slot.solid.added_mass,
                            slot.has_own_lift,
                        )
            };
            if !(are_kept && old.is_some_and(is_there)) {
                self.show_hull(slot, hull.as_deref());
            }
            let awaited = match cause {
                Cause::Keyframes => old.and_then(|(_, shown)| shown.awaited.clone()),
                _ => Some(slot.job.clone()),
            };
            self.hulls.push(Shown { hull, awaited: awaited.filter(|_| !is_done) });
        }
    }

    pub fn awaits_hulls(&self) -> bool {
        self.hulls.iter().any(|shown| shown.awaited.is_some())
    }

    /// One short turn of work. Returns whether there is more.
    pub fn prepare_hulls(&mut self) -> bool {
        if !IS_WHOLE {
            return false;
        }
        let awaited = |(index, shown): (usize, &Shown)| Some((index, shown.awaited.clone()?));
        let Some((index, job)) = self.hulls.iter().enumerate().find_map(awaited) else { return false };
        job.work();
        if job.is_done() {
            self.show_hull(&self.buffers.descriptors.hulls[index], job.result().as_deref());
            self.hulls[index] = Shown { hull: job.result(), awaited: None };
        }
        self.awaits_hulls()
    }
}
