//! Draws the map of the ripples, wakes and foam that bodies leave. It is made afresh from their trails in each frame,
//! so it has no state that could drift or blow up.

use super::drawable::Drawable;
use super::frame::{Frame, FrameContext};
use super::passes::Pass;
use super::view::View;
use crate::constants::TRAIL_MARKS;
use crate::gpu::shaders::render::{ring_list, wakes};
use crate::gpu::*;
use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};
use wgpu::BufferUsages;

const MAX_RINGS: usize = 16_384;

records! {
    in "render/ring_list";
    Ring {
        center: Vec2,
        moved: Vec2,
        load: f32,
        added_load: f32,
        size: f32,
        age: f32,
        reach: f32,
        foam: f32,
        foam_width: f32,
        eye_height: f32,
    }

    RingWord {
        found: u32,
        listed: u32,
        first_ring: u32,
    }
}

/// Where the map is finest, from the eye; and the distance from there at which its texels are four times as long.
pub fn focus(context: &FrameContext, view: &View, level: f64) -> (DVec2, f64) {
    let to_target = view.eye.distance(DVec3::from(context.viewpoint.camera.target));
    let distance = to_target.min(8.0 + 4.0 * (view.eye.y - level).abs());
    (view.forward.xz() * 0.8 * distance, (1.2 * distance).clamp(4.0, 2000.0))
}

/// For so many marks.
struct Lists {
    marks: usize,
    rings: Buffer,
    words: Buffer,
}

pub struct Wakes {
    arguments: Buffer,
    lists: Option<Lists>,
}

impl Wakes {
    pub fn new(gpu: &Gpu) -> Self {
        Self { arguments: gpu.buffer("wake draw", 16, BufferUsages::STORAGE | BufferUsages::INDIRECT), lists: None }
    }
}

impl Drawable for Wakes {
    fn prepare(&mut self, Frame { gpu, world, .. }: &Frame) {
        let marks = world.bodies.buffers.traces.traced_count * TRAIL_MARKS as usize;
        self.lists.take_if(|lists| lists.marks != marks);
        if marks > 0 && self.lists.is_none() {
            let rings = gpu.storage("rings", marks.min(MAX_RINGS) * size_of::<Ring>());
            self.lists = Some(Lists {
                marks,
                rings,
                words: gpu.storage("ring words", marks.div_ceil(32) * size_of::<RingWord>()),
            });
        }
    }

    fn compute(&self, pass: Pass, recorder: &mut Recorder, frame: &Frame) {
        let (Pass::Wakes, Some(Lists { marks: count, rings, words })) = (pass, &self.lists) else { return };
        let marks = &frame.world.bodies.buffers.traces.marks;
        let bindings = (ring_list::Bindings { marks, rings, ring_words: words, ring_draw: &self.arguments }, frame);
        let mut pass = recorder.compute("wakes");
        pass.run_list(&ring_list::FIND_RINGS, &bindings, *count);
        pass.dispatch(&ring_list::COUNT_RINGS, &bindings, [1; 3]);
        pass.run_list(&ring_list::LIST_RINGS, &bindings, *count);
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        let (Pass::Wakes, Some(Lists { rings, .. })) = (pass, &self.lists) else { return };
        let pipeline =
            RenderPipeline { blend: Blend::Add, ..RenderPipeline::flat(&wakes::RING_VERTEX, &wakes::RING_FRAGMENT) };
        draws.draw_indirect(pipeline, &(wakes::Bindings { rings }, frame), None, (&self.arguments, 0));
    }
}
