//! Draws the map of the ripples, wakes and foam that bodies leave. It is made afresh from their trails in each frame,
//! so it has no state that could drift or blow up.

use super::view::View;
use super::{HDR, Shot};
use crate::constants::{TRAIL_MARKS, WAKE_TEXELS};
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
pub fn focus(shot: &Shot, view: &View, level: f64) -> (DVec2, f64) {
    let to_target = view.eye.distance(DVec3::from(shot.camera.target));
    let distance = to_target.min(8.0 + 4.0 * (view.eye.y - level).abs());
    (view.forward.xz() * 0.8 * distance, (1.2 * distance).clamp(4.0, 2000.0))
}

/// For one revision of the bodies.
struct Lists {
    revision: u64,
    marks: usize,
    _buffers: [Buffer; 2],
    listing: Bindings,
    drawing: Bindings,
}

pub struct WakePass {
    pub map: Texture,
    arguments: Buffer,
    /// The frame's record alone: its whole group holds the map.
    frame: Bindings,
    lists: Option<Lists>,
    find_rings: Kernel,
    count_rings: Kernel,
    list_rings: Kernel,
    painter: Painter,
}

fn map_of(gpu: &Gpu, side: u32) -> Texture {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
    gpu.texture("wakes", TextureSetup { usage, ..TextureSetup::computed(side, side) })
}

impl WakePass {
    pub fn new(gpu: &Gpu, frame: &Buffer) -> Self {
        let setup =
            PainterSetup { blend: Blend::Add, ..PainterSetup::full_screen("ring_vertex", "ring_fragment", HDR) };
        Self {
            map: map_of(gpu, 1),
            arguments: gpu.buffer("wake draw", 16, BufferUsages::STORAGE | BufferUsages::INDIRECT),
            frame: gpu.bindings(&[Bind::Uniform(frame)]),
            lists: None,
            find_rings: Kernel::new(shader!("render/ring_list"), "find_rings"),
            count_rings: Kernel::new(shader!("render/ring_list"), "count_rings"),
            list_rings: Kernel::new(shader!("render/ring_list"), "list_rings"),
            painter: Painter::new(shader!("render/wakes"), setup),
        }
    }

    /// Returns whether the map was replaced.
    pub fn prepare(&mut self, gpu: &Gpu, shot: &Shot) -> bool {
        self.lists.take_if(|lists| lists.revision != shot.bodies.revision);
        let traces = &shot.bodies.buffers.traces;
        let side = if traces.traced_count > 0 { WAKE_TEXELS } else { 1 };
        if traces.traced_count > 0 && self.lists.is_none() {
            let marks = traces.traced_count * TRAIL_MARKS as usize;
            let rings = gpu.storage("rings", marks.min(MAX_RINGS) * size_of::<Ring>());
            let words = gpu.storage("ring words", marks.div_ceil(32) * size_of::<RingWord>());
            let listing = gpu.bindings(&[
                Bind::Read(&traces.marks),
                Bind::Write(&rings),
                Bind::Write(&words),
                Bind::Write(&self.arguments),
            ]);
            let drawing = gpu.bindings(&[Bind::Read(&rings)]);
            self.lists =
                Some(Lists { revision: shot.bodies.revision, marks, _buffers: [rings, words], listing, drawing });
        }
        let is_replaced = self.map.setup.width != side;
        if is_replaced {
            self.map = map_of(gpu, side);
        }
        is_replaced
    }

    pub fn record(&self, recorder: &mut Recorder, surface: &Bindings) {
        let Some(lists) = &self.lists else { return };
        let groups = [surface, &self.frame, &lists.listing];
        let mut pass = recorder.compute("wakes");
        pass.run_list(&self.find_rings, &groups, lists.marks);
        pass.run(&self.count_rings, &groups, [1; 3]);
        pass.run_list(&self.list_rings, &groups, lists.marks);
        drop(pass);
        let mut pass = recorder.render("wakes", Target { color: Some(&self.map.view), depth: None, clear: true });
        pass.set(&self.painter, &[surface, &self.frame, &lists.drawing], 0);
        pass.draw_indirect(&self.arguments.raw, 0);
    }
}
