//! Rivers whose flow is baked: which of them need a bake, the one in hand, and the texels that hold the results.
//!
//! A bake samples the carved bed (`site`), finds the stretches to solve (`reach`), starts them from a one-dimensional
//! flow (`backwater`), runs their wet cells (`basin`, `solver`) until they settle (`bake`), and leaves a `Field`.

mod backwater;
mod bake;
mod basin;
mod field;
mod foam;
mod grid;
mod key;
mod reach;
mod site;
pub mod solver;

pub use field::Field;

use super::{FixedSolid, Waters};
use crate::constants::IS_WHOLE;
use crate::gpu::Reading;
use crate::scene::Scene;
use crate::terrain::Land;
use bake::Bake;
use glam::Vec4;
use key::BakeKey;
use std::cell::Cell;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

const HEAD_TEXELS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// The river's; empty while the rivers wait for the land's heights.
    pub id: String,
    /// From 0 to 1, which it reaches with the river's last step.
    pub done: f64,
}

enum State {
    Waiting,
    Running(Reading<Option<Field>>, Rc<Cell<f64>>),
    Cancelled,
    Baked,
}

struct River {
    id: String,
    body: usize,
    channel: usize,
    bake_key: Rc<BakeKey>,
    state: State,
    /// While it is baked again over the same bed, the last result stands in.
    field: Option<Rc<Field>>,
}

#[derive(Default)]
pub struct Flows {
    rivers: Vec<River>,
    channel_count: usize,
    /// Whether `texels` have changed since they were uploaded.
    pub(super) is_stale: bool,
    /// Counts the bakes that scenes have asked for.
    pub asked: u32,
}

impl Flows {
    /// Keeps each bake that still holds, done or not. One that was cancelled is asked for again only by a new scene.
    pub fn aim_at(&mut self, scene: &Scene, land_revision: u64, solids: &[FixedSolid], is_new_scene: bool) {
        if !IS_WHOLE {
            return;
        }
        let mut old = std::mem::take(&mut self.rivers);
        let rivers = scene.water.iter().enumerate().filter(|(_, water)| water.is_river());
        let (old_count, old_fields) = (self.channel_count, old.iter().filter(|river| river.field.is_some()).count());
        self.channel_count = rivers.clone().count();
        for (channel, (body, water)) in rivers.enumerate() {
            let Some(bake_key) = BakeKey::new(scene, water, land_revision, solids) else { continue };
            let same_bed = old.iter().position(|old| old.channel == channel && old.bake_key.has_bed_of(&bake_key));
            let (mut state, mut field) = (None, None);
            if let Some(kept) = same_bed.map(|index| old.swap_remove(index)) {
                let floor = kept.field.as_ref().filter(|_| matches!(kept.state, State::Baked)).map(|at| at.lowest_bed);
                let is_alike = kept.bake_key.is_alike(&bake_key, floor.unwrap_or(f64::MIN));
                let is_retried = is_new_scene && matches!(kept.state, State::Cancelled);
                field = kept.field.filter(|_| is_alike || !is_new_scene);
                state = (is_alike && !is_retried).then_some(kept.state);
            }
            let is_awaited = is_new_scene && !matches!(state, Some(State::Baked));
            self.asked += u32::from(state.is_none() || is_awaited);
            let (id, bake_key, state) = (water.id.clone(), Rc::new(bake_key), state.unwrap_or(State::Waiting));
            self.rivers.push(River { id, body, channel, bake_key, state, field });
        }
        let fields = self.rivers.iter().filter(|river| river.field.is_some()).count();
        self.is_stale |= (old_count, old_fields) != (self.channel_count, fields);
    }

    pub fn exist(&self) -> bool {
        !self.rivers.is_empty()
    }

    pub fn field_of(&self, body: usize) -> Option<Rc<Field>> {
        self.rivers.iter().find(|river| river.body == body)?.field.clone()
    }

    pub fn is_baking(&self) -> bool {
        self.rivers.iter().any(River::is_baking)
    }

    /// Takes the next small step of the river in hand, once it has been started.
    fn poll(&mut self) -> Option<Progress> {
        let river = self.rivers.iter_mut().find(|river| river.is_baking())?;
        let State::Running(bake, done) = &mut river.state else { return None };
        let Poll::Ready(field) = bake.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            return Some(Progress { id: river.id.clone(), done: done.get() });
        };
        // Only the loss of the device fails a bake, and that is reported by other means.
        (river.state, river.field) = (State::Baked, field.ok().flatten().map(Rc::new));
        self.is_stale = true;
        Some(Progress { id: river.id.clone(), done: 1.0 })
    }

    pub fn cancel(&mut self) {
        for river in self.rivers.iter_mut().filter(|river| river.is_baking()) {
            self.is_stale |= river.field.take().is_some();
            river.state = State::Cancelled;
        }
    }

    /// As `shaders/water/flow.wesl` reads them.
    pub(super) fn texels(&self) -> Vec<Vec4> {
        let mut texels = vec![Vec4::ZERO; HEAD_TEXELS * self.channel_count];
        for (river, field) in self.rivers.iter().filter_map(|river| Some((river, river.field.as_ref()?))) {
            let (grid, anchor) = (&field.grid, field.grid.area[0].round());
            let head: [Vec4; HEAD_TEXELS] = [
                (anchor.as_vec2(), (grid.area[0] - anchor).as_vec2()).into(),
                (grid.cell.as_vec2(), grid.size.as_vec2()).into(),
                Vec4::splat(texels.len() as f32),
            ];
            texels[HEAD_TEXELS * river.channel..][..HEAD_TEXELS].copy_from_slice(&head);
            texels.extend(&field.texels);
        }
        texels
    }
}

impl Waters {
    /// Takes the next small step of the bakes, if there is one.
    pub fn bake_flows(&mut self, land: &Land, time: f64) -> Option<Progress> {
        if !IS_WHOLE {
            return None;
        }
        let index = self.flows.rivers.iter().position(River::is_baking)?;
        if matches!(self.flows.rivers[index].state, State::Waiting) {
            self.upload(land, &mut self.gpu.record(0), time);
            let River { channel, bake_key, .. } = &self.flows.rivers[index];
            let bed_samples = site::survey(self, land, time, *channel, &bake_key.grid);
            let (course, done) = (land.channels.courses[*channel].1.clone(), Rc::<Cell<f64>>::default());
            let bake = Bake { gpu: self.gpu.clone(), bake_key: bake_key.clone(), course, done: done.clone() };
            self.flows.rivers[index].state = State::Running(Box::pin(bake.run(bed_samples)), done);
        }
        let progress = self.flows.poll();
        self.share_baked_flows();
        progress
    }
}

impl River {
    fn is_baking(&self) -> bool {
        matches!(self.state, State::Waiting | State::Running(..))
    }
}
