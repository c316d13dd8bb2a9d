//! The bodies as the CPU last saw them, which is all that is left of them once the device is lost.

use super::descriptors::BodyDescriptors;
use super::records::{Pool, State};
use super::{Bodies, BodyBuffers, Cause};
use crate::gpu::{Reading, Recorder};
use crate::scene::Document;
use glam::{DQuat, DVec3};
use std::cell::RefCell;
use std::rc::Rc;

struct Seen {
    descriptors: Rc<BodyDescriptors>,
    states: Vec<State>,
    pools: Vec<Pool>,
}

#[derive(Default)]
pub(super) struct Memory {
    /// Shared with the readback that is on its way. A restart takes a new one, so a late answer goes nowhere.
    seen: Rc<RefCell<Option<Seen>>>,
    asked_at_step: u32,
}

impl Memory {
    pub fn of_start(descriptors: &Rc<BodyDescriptors>) -> Self {
        let (states, pools) = (descriptors.first_states.clone(), descriptors.first_pools.clone());
        let seen = Seen { descriptors: descriptors.clone(), states, pools };
        Self { seen: Rc::new(RefCell::new(Some(seen))), asked_at_step: 0 }
    }

    /// Where a body was last seen. It most likely had the index `guess`.
    pub fn pose_of(&self, id: &str, guess: usize) -> Option<(DVec3, DQuat)> {
        let seen = self.seen.borrow();
        let Seen { descriptors, states, .. } = seen.as_ref()?;
        let is_it = |index: &usize| descriptors.ids.get(*index).is_some_and(|known| known == id);
        std::iter::once(guess).chain(0..states.len()).find(is_it).map(|index| states[index].pose())
    }
}

impl Bodies {
    /// Reads every body back and keeps it. `None` if none has moved since the last time.
    pub fn remember(&mut self, recorder: &mut Recorder) -> Option<Reading<()>> {
        if !self.exist() || !self.buffers.descriptors.has_movers || self.memory.asked_at_step == self.steps {
            return None;
        }
        self.memory.asked_at_step = self.steps;
        let (descriptors, seen) = (self.buffers.descriptors.clone(), self.memory.seen.clone());
        let (states, pools) = self.read_states(recorder);
        Some(Box::pin(async move {
            let (states, pools) = (states.await?, pools.await?);
            seen.replace(Some(Seen { descriptors, states, pools }));
            Ok(())
        }))
    }

    /// Carries on from what `lost`, the same bodies on another device, last remembered. The helm and the grip stay.
    pub fn succeed(&mut self, lost: &Self, document: &Document) {
        if let Some(Seen { descriptors, states, pools }) = &*lost.memory.seen.borrow() {
            self.buffers = BodyBuffers::new(&self.gpu, descriptors.clone());
            self.buffers.pools.write(pools);
            self.hulls.clear();
            // Their wave patches went with the device.
            self.buffers.states.write(&states.iter().map(|state| State { ticket: 0, ..*state }).collect::<Vec<_>>());
            // The scene may have been edited since.
            self.edit(document, Cause::Edit);
        }
        self.memory.seen = lost.memory.seen.clone();
        (self.helm, self.grip, self.steps) = (lost.helm, lost.grip, lost.steps);
    }
}
