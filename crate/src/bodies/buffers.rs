//! The buffers of one list of bodies.

use super::descriptors::BodyDescriptors;
use super::hull_record::HULL_ENTRIES;
use super::records::{Contact, Resonator, Solid, SolverBody, State};
use super::traces::Traces;
use crate::constants::{HULL_TERMS, RIGGING_LINE, RIGGING_SAIL, RIGGING_SPARS};
use crate::gpu::shaders::bodies::{contact_store, geometry, queue_dispatch, radiation, store, trace_store};
use crate::gpu::{Bind, Buffer, Gpu, Slot, Staging};
use glam::Vec4;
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
    pub pools: Buffer,
    pub traces: Traces,
    pub(super) staging: Staging,
    pub(super) contact_slots: usize,
    pub(super) contact_queue: Buffer,
    pub(super) queue_dispatch: Buffer,
    pub geometry: Buffer,
    probes: Buffer,
    resonators: Buffer,
    bodies: Buffer,
    contacts: Buffer,
}

fn solver_bodies(gpu: &Gpu, descriptors: &BodyDescriptors) -> Buffer {
    let (solids, order) = (&descriptors.solids, &descriptors.schedule.order);
    let buffer = gpu.storage("solver bodies", solids.len().max(1) * size_of::<SolverBody>());
    for first in (0..solids.len()).step_by(UPLOAD_BODIES) {
        let body = |index: usize| SolverBody {
            solid: solids[index],
            scheduled: order[index],
            hull_owner: descriptors.hull_owners.get(index).copied().unwrap_or(0),
            displaced: -1.0,
            ..SolverBody::default()
        };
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
        let entries = descriptors.geometry.len() + descriptors.hulls.len() * HULL_ENTRIES;
        let geometry = gpu.storage("shapes", entries * size_of::<Vec4>());
        geometry.write(&descriptors.geometry);
        let pools = gpu.buffer_of("pools", &descriptors.first_pools, storage);
        let terms = descriptors.hull_owners.len() * HULL_TERMS as usize;
        let resonators = gpu.storage("resonators", terms * size_of::<Resonator>());
        let probes = gpu.buffer_of("probes", &descriptors.probes(), storage);
        let contact_slots = (ALL_CONTACTS / count).clamp(CONTACT_SLOTS[0], CONTACT_SLOTS[1]);
        let bodies = solver_bodies(gpu, &descriptors);
        let contacts = gpu.storage("contacts", 2 * count * contact_slots * size_of::<Contact>());
        let contact_queue = gpu.storage("contact queue", (2 + count) * size_of::<u32>());
        let queue_dispatch = gpu.buffer("contact dispatch", 16, storage | wgpu::BufferUsages::INDIRECT);
        let traces = Traces::new(gpu, &descriptors);
        Self {
            descriptors,
            solids,
            states,
            pools,
            resonators,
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
        let Self { bodies, states, probes, pools, resonators, geometry, contacts, contact_queue, traces, .. } = self;
        let traces = trace_store::Bindings { touches: &traces.touches, marks: &traces.marks };
        let queue = queue_dispatch::Bindings { counted_queue: contact_queue, queue_dispatch: &self.queue_dispatch };
        let own = (contact_store::Bindings { contacts, contact_queue }, (queue, traces));
        let shapes = (geometry::Bindings { geometry }, radiation::Bindings { resonators });
        ((store::Bindings { step_job, bodies, states, probes, pools }, shapes), own)
    }

    /// Whether these buffers are laid out as `new` needs them.
    pub(super) fn fit(&self, new: &BodyDescriptors) -> bool {
        let old = &self.descriptors;
        let layout =
            |solid: &Solid| [solid.first_probe, solid.probe_count(), solid.hold_count, solid.hull, solid.is_fixed];
        let sizes = |of: &BodyDescriptors| [of.geometry.len(), of.part_total, of.hulls.len(), of.schedule.simple_count];
        (&old.ids, sizes(old), &old.schedule.order) == (&new.ids, sizes(new), &new.schedule.order)
            && old.solids.iter().map(layout).eq(new.solids.iter().map(layout))
    }

    /// Takes on descriptors that `fit`, and writes only what differs.
    pub(super) fn rewrite(&mut self, new: Rc<BodyDescriptors>) {
        let old = std::mem::replace(&mut self.descriptors, new.clone());
        if old.geometry != new.geometry {
            self.geometry.write(&new.geometry);
        }
        for (index, solid) in new.solids.iter().enumerate().filter(|(index, solid)| old.solids[*index] != **solid) {
            self.solids.write_at(index * size_of::<Solid>(), &[*solid]);
            self.bodies.write_at(index * size_of::<SolverBody>(), &[*solid]);
        }
    }

    /// Each hold's body and its number there, and the radius of the largest.
    pub fn holds(&self) -> (Vec<[u32; 2]>, f32) {
        let descriptors = &self.descriptors;
        let numbered = |(body, solid): (u32, &Solid)| (0..solid.hold_count).map(move |number| [body, number]);
        let holds: Vec<_> = (0..).zip(&descriptors.solids).flat_map(numbered).collect();
        let radius = |&[body, number]: &[u32; 2]| {
            descriptors.geometry[(descriptors.solids[body as usize].first_hold + 3 * number) as usize].w
        };
        let largest = holds.iter().map(radius).fold(0.0, f32::max);
        (holds, largest)
    }

    /// The body, the kind and the number of each piece of rigging.
    pub fn rigging(&self) -> Vec<[u32; 3]> {
        let mut rigging = Vec::new();
        for (body, solid) in (0..).zip(&self.descriptors.solids) {
            for (kind, count) in
                [(RIGGING_SAIL, solid.sails.y), (RIGGING_SPARS, solid.sails.y), (RIGGING_LINE, solid.lines.y)]
            {
                rigging.extend((0..count).map(|number| [body, kind, number]));
            }
        }
        rigging
    }
}
