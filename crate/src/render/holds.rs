//! Lists the holds of open hulls, so that the sea is not drawn inside them.

use super::drawable::Drawable;
use super::frame::Frame;
use super::passes::Pass;
use crate::constants::{HAS_HOLDS, HOLD_GRID, HOLD_PLANES};
use crate::gpu::shaders::{bodies::geometry, render::hold_list};
use crate::gpu::*;
use glam::Vec4;

/// So many fill 70 MB.
const MAX_DRY_HOLDS: usize = 1 << 16;
const SQUARES: usize = (HOLD_GRID * HOLD_GRID) as usize;

/// Of the buffer that it fills, as `DryHolds` in `holds.wesl`.
pub fn list_bytes(holds: usize) -> usize {
    (1 + SQUARES / 4 + holds.clamp(1, MAX_DRY_HOLDS) * (3 + HOLD_PLANES as usize)) * size_of::<Vec4>()
}

/// The holds of one revision of the bodies.
struct Open {
    revision: u64,
    count: usize,
    buffer: Buffer,
}

#[derive(Default)]
pub struct Holds(Option<Open>);

impl Drawable for Holds {
    fn prepare(&mut self, Frame { gpu, world, holds: listed, .. }: &Frame) {
        let revision = world.bodies.revision;
        self.0.take_if(|open| open.revision != revision);
        self.0.get_or_insert_with(|| {
            let (mut holds, radius) = world.bodies.buffers.holds();
            holds.truncate(MAX_DRY_HOLDS);
            // A little more than the width of the ball that the list has about the largest.
            listed.write(&[(2.3 * radius).max(1e-3)]);
            let count = holds.len();
            holds.insert(0, [count as u32, 0]);
            Open { revision, count, buffer: gpu.buffer_of("open holds", &holds, wgpu::BufferUsages::STORAGE) }
        });
    }

    fn compute(&self, pass: Pass, recorder: &mut Recorder, frame: &Frame) {
        if let (Pass::Maps, Some(open), true) = (pass, &self.0, frame.flat_with(HAS_HOLDS)) {
            let buffers = &frame.world.bodies.buffers;
            let own = hold_list::Bindings {
                solids: &buffers.solids,
                states: &buffers.states,
                open_holds: &open.buffer,
                listed: frame.holds,
                drawn_pools: &buffers.pools,
            };
            let bindings = ((own, geometry::Bindings { geometry: &buffers.geometry }), frame);
            let mut pass = recorder.compute("holds");
            pass.run_list(&hold_list::CLEAR_HOLDS, &bindings, SQUARES);
            pass.run_list(&hold_list::LIST_HOLDS, &bindings, open.count);
        }
    }
}
