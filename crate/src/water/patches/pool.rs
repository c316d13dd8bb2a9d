//! The buffers and textures of a number of wave patches.

use crate::constants::{MAX_PATCH_SUBSTEPS, MAX_PATCHES, PATCH_CELLS};
use crate::gpu::shaders::water::patches::{plan, store, window};
use crate::gpu::{Bind, Buffer, Gpu, Recorder, Slot, Texture, TextureSetup};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// Of `WavePatches` in `shaders/water/patches/store.wesl`.
const HEAD_BYTES: usize = 16;
const PATCH_BYTES: usize = 176;
const FOAM_BYTES: usize = size_of::<f32>() * PATCH_CELLS.pow(2) as usize;

pub struct Pool {
    pub slots: u32,
    list: Buffer,
    pub(super) dispatches: Buffer,
    /// The latest is first.
    states: [Texture; 2],
    beds: Texture,
    foam: Buffer,
}

impl Pool {
    pub(super) fn new(gpu: &Gpu, slots: u32) -> Self {
        let side = if slots == 0 { 1 } else { PATCH_CELLS };
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let texture = |format, height: u32, each: u32| {
            let layers = Some(each * slots.max(1));
            gpu.texture("wave patches", TextureSetup { layers, format, usage, ..TextureSetup::computed(side, height) })
        };
        let indirect = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        Self {
            slots,
            list: gpu.storage("wave patches", HEAD_BYTES + PATCH_BYTES * MAX_PATCHES as usize),
            dispatches: gpu.buffer("patch dispatches", 16 * (MAX_PATCH_SUBSTEPS as usize + 1), indirect),
            states: [0, 1].map(|_| texture(TextureFormat::Rgba32Float, side, 2)),
            beds: texture(TextureFormat::Rgba32Uint, side + 1, 1),
            foam: gpu.storage("patch foam", FOAM_BYTES * slots as usize),
        }
    }

    /// Carries on the waves of a smaller pool, `shift` slots along, and in any case its count of tickets, which bodies may
    /// hold. Returns whether it has the waves.
    pub(super) fn succeed(&self, recorder: &mut Recorder, old: &Self, shift: u32) -> bool {
        let has_grown = old.slots > 0 && old.slots + shift <= self.slots;
        recorder.copy_buffer((&old.list, 0), (&self.list, 0), HEAD_BYTES);
        if has_grown {
            let (first, count) = (shift as usize, old.slots as usize);
            let (from, to) = ((&old.list, HEAD_BYTES), (&self.list, HEAD_BYTES + first * PATCH_BYTES));
            recorder.copy_buffer(from, to, count * PATCH_BYTES);
            recorder.copy_buffer((&old.foam, 0), (&self.foam, first * FOAM_BYTES), count * FOAM_BYTES);
            recorder.copy_texture(&old.states[0], &self.states[0], 2 * shift);
            recorder.copy_texture(&old.beds, &self.beds, shift);
        }
        has_grown
    }

    /// After an odd number of passes, the other state is the latest.
    pub(super) fn swap_states(&mut self) {
        self.states.swap(0, 1);
    }

    /// A kernel's even passes read the latest state and write the other, and its odd ones write the latest.
    pub fn for_pass<'a>(&'a self, patch_job: Slot<'a>, pass: u32) -> impl Bind<'a> {
        let [patch_states, states_out] = [pass, pass + 1].map(|turn| &*self.states[turn as usize % 2]);
        let (wave_patches, beds_out, patch_foam) = (&self.list, &*self.beds, &self.foam);
        let own = store::Bindings { patch_job, wave_patches, states_out, beds_out, patch_foam };
        (
            own,
            (
                plan::Bindings { patch_dispatches: &self.dispatches },
                window::Bindings { patch_states, patch_beds: beds_out },
            ),
        )
    }

    pub fn for_sampling(&self) -> window::Bindings<'_> {
        window::Bindings { patch_states: &self.states[0], patch_beds: &self.beds }
    }
}
