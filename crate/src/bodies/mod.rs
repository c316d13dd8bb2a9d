//! Rigid bodies that live on the GPU: nothing in their force loop waits for a readback.

mod geometry;
mod records;
mod roster;

use crate::gpu::{Bind, Bindings, Buffer, ComputePass, Gpu, Kernel, Place, Reading};
use crate::scene::Scene;
use crate::water::Waters;
use glam::{DQuat, DVec3, Vec2};
use records::{Probe, State, StepJob};
use roster::Roster;
use std::collections::HashMap;
use std::rc::Rc;

const SUBSTEPS: u32 = 4;

/// A body as it is now, in world space.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub id: String,
    /// The origin of the shape's frame.
    pub position: DVec3,
    pub rotation: DQuat,
    /// Of the centre of mass.
    pub velocity: DVec3,
    /// Degrees per second.
    pub angular_velocity: DVec3,
    pub mass: f64,
    pub submerged_volume: f64,
    /// `None` for a dry body.
    pub center_of_buoyancy: Option<DVec3>,
}

pub struct Fleet {
    roster: Rc<Roster>,
    pub solids: Buffer,
    pub states: Buffer,
    _others: [Buffer; 4],
    bindings: Bindings,
}

pub struct Bodies {
    gpu: Gpu,
    pub fleet: Fleet,
    kernels: [Kernel; 2],
    /// Counts the times that `fleet` was replaced.
    pub revision: u64,
}

impl Fleet {
    fn new(gpu: &Gpu, roster: Roster) -> Self {
        let storage = wgpu::BufferUsages::STORAGE;
        let solids = gpu.buffer_of("solids", &roster.solids, storage);
        let states = gpu.buffer_of("body states", &roster.starts, storage);
        let probe_owners = gpu.buffer_of("probe owners", &roster.probe_owners, storage);
        let geometry = gpu.buffer_of("shapes", &roster.geometry.0, storage);
        let probes = gpu.storage("probes", roster.probe_owners.len() * size_of::<Probe>());
        let jobs = gpu.uniform_slots("body steps", 2);
        for (slot, substeps) in [0, SUBSTEPS].into_iter().enumerate() {
            jobs.write_slot(
                slot,
                StepJob {
                    body_count: roster.ids.len() as u32,
                    probe_count: roster.probe_owners.len() as u32,
                    substeps,
                },
            );
        }
        let bindings = gpu.bindings(&[
            Bind::UniformSlot(&jobs),
            Bind::Read(&solids),
            Bind::Read(&probe_owners),
            Bind::Write(&states),
            Bind::Write(&probes),
            Bind::Read(&geometry),
        ]);
        Self { roster: Rc::new(roster), solids, states, _others: [probe_owners, probes, geometry, jobs], bindings }
    }
}

impl Bodies {
    pub fn new(gpu: &Gpu, scene: &Scene) -> Self {
        let kernels = ["probe_water", "integrate"]
            .map(|entry| Kernel::specialised(shader!("bodies/step"), entry, Waters::FEATURES));
        Self { gpu: gpu.clone(), fleet: Fleet::new(gpu, Roster::new(scene)), kernels, revision: 0 }
    }

    pub fn ids(&self) -> &[String] {
        &self.fleet.roster.ids
    }

    /// Gives the id at an index of today's bodies, even after they have been replaced.
    pub fn id_lookup(&self) -> impl Fn(usize) -> Option<String> + use<> {
        let roster = self.fleet.roster.clone();
        move |index| roster.ids.get(index).cloned()
    }

    /// Starts every body over.
    pub fn restart(&mut self, scene: &Scene) {
        self.fleet = Fleet::new(&self.gpu, Roster::new(scene));
        self.revision += 1;
    }

    /// Takes on the scene's objects. A body carries on from where it is, unless how it starts was edited.
    pub fn edit(&mut self, scene: &Scene) {
        let old = std::mem::replace(&mut self.fleet, Fleet::new(&self.gpu, Roster::new(scene)));
        self.revision += 1;
        let (before, after) = (&old.roster, &self.fleet.roster);
        let places: HashMap<&str, usize> = before.ids.iter().map(String::as_str).zip(0..).collect();
        // Runs of neighbours, as (from, to, count).
        let mut runs: Vec<(usize, usize, usize)> = Vec::new();
        for (to, id) in after.ids.iter().enumerate() {
            let is_unchanged = |&from: &usize| {
                before.starts[from] == after.starts[to] && before.solids[from].is_fixed == after.solids[to].is_fixed
            };
            match (places.get(id.as_str()).copied().filter(is_unchanged), runs.last_mut()) {
                (Some(from), Some(run)) if (run.0 + run.2, run.1 + run.2) == (from, to) => run.2 += 1,
                (Some(from), _) => runs.push((from, to, 1)),
                (None, _) => {}
            }
        }
        let (mut recorder, size) = (self.gpu.record(0, None), size_of::<State>());
        for (from, to, count) in runs {
            recorder.copy_buffer((&old.states, from * size), (&self.fleet.states, to * size), count * size);
        }
        recorder.submit();
    }

    /// One fixed step, from the water's clock on.
    pub fn step(&self, pass: &mut ComputePass, waters: &Waters) {
        self.run(pass, waters, 1);
    }

    /// Works out what is submerged at the water's clock, and moves nothing.
    pub fn measure(&self, pass: &mut ComputePass, waters: &Waters) {
        self.run(pass, waters, 0);
    }

    fn run(&self, pass: &mut ComputePass, waters: &Waters, slot: usize) {
        let groups = [waters.bindings(), &self.fleet.bindings];
        pass.slot = slot;
        pass.run_list(&self.kernels[0], &groups, self.fleet.roster.probe_owners.len());
        pass.run_list(&self.kernels[1], &groups, self.ids().len());
    }

    pub fn report(&self) -> Reading<Vec<Report>> {
        let roster = self.fleet.roster.clone();
        let states = self.gpu.read::<State>(&self.fleet.states, roster.ids.len());
        Box::pin(async move {
            Ok(states.await?.iter().enumerate().map(|(index, state)| report(&roster, index, state)).collect())
        })
    }
}

fn report(roster: &Roster, index: usize, state: &State) -> Report {
    let (solid, corner) = (&roster.solids[index], Place { cell: state.cell, offset: Vec2::ZERO }.origin());
    let center = state.position.as_dvec3() + DVec3::new(corner.x, 0.0, corner.y);
    let rotation = state.rotation.as_dquat();
    Report {
        id: roster.ids[index].clone(),
        position: center - rotation * solid.center_of_mass.as_dvec3(),
        rotation,
        velocity: state.velocity.as_dvec3(),
        angular_velocity: state.spin.as_dvec3().map(f64::to_degrees),
        mass: f64::from(solid.mass),
        submerged_volume: f64::from(state.submerged_volume),
        center_of_buoyancy: (state.submerged_volume > 0.0).then(|| center + state.center_of_buoyancy.as_dvec3()),
    }
}
