//! Has the GPU ask for the sectors of graph land about the bodies, at steps that nothing else can move.

use super::Bodies;
use crate::constants::{MAX_SECTORS, SECTOR_SIDE, SECTOR_STEPS};
use crate::gpu::shaders::bodies::sector_wants;
use crate::gpu::{Buffer, Place, Recorder};
use crate::terrain::{Land, sector_of};
use crate::water::{Reader, Wanted, Wants, Waters};
use glam::Vec3Swizzles;

/// There is room for so many bodies to stray from all the rest.
const STRAYS: usize = 8;

records! {
    in "bodies/sector_wants";
    WantJob {
        body_count: u32,
        sway: f32,
    }
}

impl Bodies {
    /// For the next step, or a measure before it.
    pub fn provide_sectors(&self, land: &Land, waters: &mut Waters, recorder: &mut Recorder) {
        let count = self.ids().len();
        if land.graph.is_none() || count == 0 {
            return;
        }
        let job = WantJob { body_count: count as u32, sway: waters.greatest_sway() as f32 };
        let write = &|recorder: &mut Recorder, wants_out: &Buffer| {
            let want_job = recorder.push(job);
            let bindings = (sector_wants::Bindings { want_job, wants_out }, self.buffers.bindings(want_job));
            recorder.compute("sectors").run_list(&sector_wants::WANT_SECTORS, &bindings, count);
        };
        let (name, descriptors) =
            (Wanted::ByBodies(self.revision, self.steps / SECTOR_STEPS), &self.buffers.descriptors);
        let slots = *descriptors.sector_slots.get_or_init(|| self.sector_slots());
        waters.provide_sectors(land, recorder, Reader::Bodies, Wants { name, count, slots, write });
    }

    /// Four meet at a corner, and a ship may span nine.
    fn sector_slots(&self) -> u32 {
        let (descriptors, mut starts) = (&self.buffers.descriptors, Vec::new());
        for state in &descriptors.first_states {
            let sector = sector_of(Place::point_in(state.cell, state.position).xz());
            starts.extend((starts.len() < MAX_SECTORS as usize && !starts.contains(&sector)).then_some(sector));
        }
        let ships = descriptors.solids.iter().filter(|solid| solid.radius > 0.25 * SECTOR_SIDE).count();
        MAX_SECTORS.min((4 * self.ids().len().min(starts.len() + STRAYS) + 8 * ships) as u32)
    }
}
