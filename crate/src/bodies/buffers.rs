//! The buffers of one list of bodies.

use super::descriptors::BodyDescriptors;
use super::records::{Account, Contact, State};
use super::traces::Traces;
use crate::gpu::{Bind, Bindings, Buffer, Gpu, Staging};
use std::rc::Rc;

/// All bodies together keep about this many contacts, and each at least and at most these.
const ALL_CONTACTS: usize = 1 << 19;
const CONTACT_SLOTS: [usize; 2] = [12, 64];

pub struct BodyBuffers {
    pub(super) descriptors: Rc<BodyDescriptors>,
    pub solids: Buffer,
    pub states: Buffer,
    pub geometry: Buffer,
    pub traces: Traces,
    pub(super) staging: Staging,
    pub(super) contact_slots: usize,
    _others: [Buffer; 3],
    pub(super) step_bindings: Bindings,
    pub(super) trace_bindings: Bindings,
}

impl BodyBuffers {
    pub(super) fn new(gpu: &Gpu, descriptors: Rc<BodyDescriptors>, jobs: &Buffer) -> Self {
        let (storage, count) = (wgpu::BufferUsages::STORAGE, descriptors.ids.len().max(1));
        let solids = gpu.buffer_of("solids", &descriptors.solids, storage);
        let states = gpu.storage("body states", count * size_of::<State>());
        states.write(&descriptors.first_states);
        let geometry = gpu.buffer_of("shapes", &descriptors.geometry, storage);
        let probes = gpu.buffer_of("probes", &descriptors.probes(), storage);
        let contact_slots = (ALL_CONTACTS / count).clamp(CONTACT_SLOTS[0], CONTACT_SLOTS[1]);
        let accounts = gpu.storage("accounts", count * size_of::<Account>());
        let contacts = gpu.storage("contacts", 2 * count * contact_slots * size_of::<Contact>());
        let traces = Traces::new(gpu, &descriptors);
        let bindings = |fifth: &Buffer, sixth: &Buffer| {
            gpu.bindings(&[
                Bind::UniformSlot(jobs),
                Bind::Read(&solids),
                Bind::Write(&states),
                Bind::Read(&geometry),
                Bind::Write(&probes),
                Bind::Write(fifth),
                Bind::Write(sixth),
            ])
        };
        let (step_bindings, trace_bindings) =
            (bindings(&accounts, &contacts), bindings(&traces.touches, &traces.marks));
        let _others = [probes, accounts, contacts];
        let staging = Staging::default();
        Self {
            descriptors,
            solids,
            states,
            geometry,
            traces,
            staging,
            contact_slots,
            _others,
            step_bindings,
            trace_bindings,
        }
    }

    /// The bodies that have a hold.
    pub fn open_hulls(&self) -> Vec<u32> {
        (0..).zip(&self.descriptors.solids).filter(|(_, solid)| solid.hold_count > 0).map(|(index, _)| index).collect()
    }
}
