//! The buffers of one list of bodies.

use super::descriptors::BodyDescriptors;
use super::records::{Contact, SolverBody, State};
use super::traces::Traces;
use crate::gpu::shaders::bodies::{contact_store, geometry, queue_dispatch, store, trace_store};
use crate::gpu::{Bind, Buffer, Gpu, Slot, Staging};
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
    pub geometry: Buffer,
    probes: Buffer,
    bodies: Buffer,
    contacts: Buffer,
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
    pub(super) fn new(gpu: &Gpu, descriptors: Rc<BodyDescriptors>) -> Self {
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
        Self {
            descriptors,
            solids,
            states,
            traces,
            staging: Staging::default(),
            contact_slots,
            contact_queue,
            queue_dispatch,
            geometry,
            probes,
            bodies,
            contacts,
        }
    }

    /// All that the kernels of a step use of the bodies.
    pub(super) fn bindings<'a>(&'a self, step_job: Slot<'a>) -> impl Bind<'a> {
        let Self { bodies, states, probes, geometry, contacts, contact_queue, traces, .. } = self;
        let traces = trace_store::Bindings { touches: &traces.touches, marks: &traces.marks };
        let queue = queue_dispatch::Bindings { counted_queue: contact_queue, queue_dispatch: &self.queue_dispatch };
        let own = (contact_store::Bindings { contacts, contact_queue }, (queue, traces));
        ((store::Bindings { step_job, bodies, states, probes }, geometry::Bindings { geometry }), own)
    }

    /// The bodies that have a hold.
    pub fn open_hulls(&self) -> Vec<u32> {
        (0..).zip(&self.descriptors.solids).filter(|(_, solid)| solid.hold_count > 0).map(|(index, _)| index).collect()
    }
}
