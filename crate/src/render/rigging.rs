//! Draws sails, their spars and mooring lines.

use super::drawable::{Drawable, Identify};
use super::frame::Frame;
use super::passes::Pass;
use crate::constants::{HAS_OBJECTS, RIGGING_QUADS};
use crate::gpu::shaders::{bodies::geometry, render::rigging};
use crate::gpu::*;
use crate::world::World;

#[derive(Default)]
pub struct Rigging {
    /// Of the bodies.
    revision: Option<u64>,
    /// With their number.
    items: Option<(Buffer, u32)>,
}

impl Drawable for Rigging {
    fn prepare(&mut self, Frame { gpu, world, .. }: &Frame) {
        if self.revision.replace(world.bodies.revision) != self.revision {
            let items = Some(world.bodies.buffers.rigging()).filter(|items| !items.is_empty());
            self.items =
                items.map(|items| (gpu.buffer_of("rigging", &items, wgpu::BufferUsages::STORAGE), items.len() as u32));
        }
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        let (Some((items, count)), true) = (&self.items, frame.has(HAS_OBJECTS)) else { return };
        let solid = |vertex, fragment| RenderPipeline { cull: None, ..RenderPipeline::solid(vertex, fragment, 0) };
        let unlit = solid(&rigging::RIGGING_VERTEX, &rigging::PICK_RIGGING);
        let pipeline = match pass {
            Pass::Opaque => solid(&rigging::RIGGING_VERTEX, &rigging::RIGGING_FRAGMENT),
            Pass::Shadows => RenderPipeline { fragment: None, ..unlit },
            Pass::Pick if frame.is_mostly_flat() => unlit,
            _ => return,
        };
        let buffers = &frame.world.bodies.buffers;
        let own = rigging::Bindings { rigged_solids: &buffers.solids, rigged_states: &buffers.states, rigging: items };
        let bindings = ((own, geometry::Bindings { geometry: &buffers.geometry }), frame);
        draws.draw(pipeline, &bindings, 0..6 * RIGGING_QUADS, 0..*count);
    }

    fn identify(&self, world: &World) -> Option<Identify> {
        let id_of = world.bodies.id_lookup();
        Some(Box::new(move |index| ("object", id_of(index))))
    }
}
