//! The buffers of one list of bodies.

use super::descriptors::BodyDescriptors;
use super::records::{Contact, SolverBody, State};
use super::traces::Traces;
use crate::gpu::{Bind, Bindings, Buffer, Gpu, Staging};
use std::rc::Rc;

/// All bodies together keep about this many contacts, and each at least and at most these.
const ALL_CONTACTS: usize = 1 << 19;
const CONTACT_SLOTS: [usize; 2] = [12, 64];
/// Solver bodies are uploaded so many at a time, since wasm never gives memory back.
const UPLOAD_BODIES: usize = 1024;

pub struct BodyBuffers {
    pub(super) descriptors: Rc<BodyDescriptors>,
    /// For drawing. A step reads the copies in its solver bodies.
    pub solids: Buffer,
    pub states: Buffer,
    pub traces: Traces,
    pub(super) staging: Staging,
    pub(super) contact_slots: usize,
    pub(super) contact_queue: Buffer,
    pub(super) queue_dispatch: Buffer,
    _others: [Buffer; 4],
    /// The groups of `store.wesl`, `geometry.wesl`, `contact_store.wesl`, `queue_dispatch.wesl` and
    /// `trace_store.wesl`.
    pub(super) step_bindings: Bindings,
    pub geometry_bindings: Bindings,
    pub(super) contact_bindings: Bindings,
    pub(super) queue_bindings: Bindings,
    pub(super) trace_bindings: Bindings,
}

fn solver_bodies(gpu: &Gpu, descriptors: &BodyDescriptors) -> Buffer {
    let (solids, order) = (&descriptors.solids, &descriptors.schedule.order);
    let buffer = gpu.storage("solver bodies", solids.len().max(1) * size_of::<SolverBody>());
    for first in (0..solids.len()).step_by(UPLOAD_BODIES) {
        let body = |index: usize| SolverBody { solid: solids[index], scheduled: order[index], ..SolverBody::default() };
        let bodies: Vec<_> = (first..solids.len().min(first + UPLOAD_BODIES)).map(body).collect();
        buffer.write_at(first * size_of::<SolverBody>(), &bodies);
    }
    buffer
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
        let bodies = solver_bodies(gpu, &descriptors);
        let contacts = gpu.storage("contacts", 2 * count * contact_slots * size_of::<Contact>());
        let contact_queue = gpu.storage("contact queue", (1 + count) * size_of::<u32>());
        let queue_dispatch = gpu.buffer("contact dispatch", 16, storage | wgpu::BufferUsages::INDIRECT);
        let traces = Traces::new(gpu, &descriptors);
        let store = [Bind::UniformSlot(jobs), Bind::Write(&bodies), Bind::Write(&states), Bind::Write(&probes)];
        Self {
            step_bindings: gpu.bindings(&store),
            geometry_bindings: gpu.bindings(&[Bind::Read(&geometry)]),
            contact_bindings: gpu.bindings(&[Bind::Write(&contacts), Bind::Write(&contact_queue)]),
            queue_bindings: gpu.bindings(&[Bind::Write(&contact_queue), Bind::Write(&queue_dispatch)]),
            trace_bindings: gpu.bindings(&[Bind::Write(&traces.touches), Bind::Write(&traces.marks)]),
            descriptors,
            solids,
            states,
            traces,
            staging: Staging::default(),
            contact_slots,
            contact_queue,
            queue_dispatch,
            _others: [geometry, probes, bodies, contacts],
        }
    }

    /// The bodies that have a hold.
    pub fn open_hulls(&self) -> Vec<u32> {
        (0..).zip(&self.descriptors.solids).filter(|(_, solid)| solid.hold_count > 0).map(|(index, _)| index).collect()
    }
}
