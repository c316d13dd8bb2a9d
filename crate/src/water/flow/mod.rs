//! Rivers whose flow is baked: which of them need a bake, the one in hand, and the texture that holds the results.
//!
//! A bake sounds the carved bed (`site`), finds the stretches to solve (`reach`), starts them from a one-dimensional
//! flow (`backwater`), runs their wet cells (`basin`, `solver`) until they settle (`bake`), and leaves a `Field`.

mod backwater;
mod bake;
mod basin;
mod field;
mod foam;
mod grid;
mod reach;
mod recipe;
mod rocks;
mod site;
pub mod solver;

pub use field::Field;
pub use rocks::FixedSolid;

use crate::constants::FLOW_ROW;
use crate::gpu::{Bindings, Gpu, Kernel, Reading, Texture, TextureSetup};
use crate::scene::Scene;
use crate::terrain::Channels;
use bake::Bake;
use glam::Vec4;
use recipe::Recipe;
use solver::SolverKernels;
use std::cell::Cell;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

const HEAD_TEXELS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub id: String,
    /// From 0 to 1, which it reaches with the river's last step.
    pub done: f64,
}

enum State {
    Waiting,
    Running(Reading<Option<Field>>, Rc<Cell<f64>>),
    Cancelled,
    Baked,
}

struct River {
    id: String,
    body: usize,
    channel: usize,
    recipe: Rc<Recipe>,
    state: State,
    /// While it is baked again over the same bed, the last result stands in.
    field: Option<Rc<Field>>,
}

pub struct Flows {
    gpu: Gpu,
    rivers: Vec<River>,
    channel_count: usize,
    survey: Kernel,
    kernels: Rc<SolverKernels>,
    pub texture: Texture,
    is_texture_stale: bool,
    /// Counts the bakes that scenes have asked for.
    pub asked: u32,
}

fn texture_of(gpu: &Gpu, mut texels: Vec<Vec4>) -> Texture {
    let rows = (texels.len() as u32).div_ceil(FLOW_ROW).max(1);
    let (format, usage) = (wgpu::TextureFormat::Rgba32Float, wgpu::TextureUsages::COPY_DST);
    let texture = gpu.texture("flows", TextureSetup { format, usage, ..TextureSetup::computed(FLOW_ROW, rows) });
    texels.resize((rows * FLOW_ROW) as usize, Vec4::ZERO);
    texture.write(&texels);
    texture
}

impl Flows {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            rivers: Vec::new(),
            channel_count: 0,
            survey: Kernel::specialised(shader!("water/flow_survey"), "sound", site::FEATURES),
            kernels: Rc::default(),
            texture: texture_of(gpu, Vec::new()),
            is_texture_stale: false,
            asked: 0,
        }
    }

    /// Keeps each bake that still holds, done or not. One that was cancelled is asked for again only by a new scene.
    pub fn aim_at(&mut self, scene: &Scene, land_revision: u64, solids: &[FixedSolid], is_new_scene: bool) {
        let mut old = std::mem::take(&mut self.rivers);
        let rivers = scene.water.iter().enumerate().filter(|(_, water)| water.is_river());
        let (old_count, old_fields) = (self.channel_count, old.iter().filter(|river| river.field.is_some()).count());
        self.channel_count = rivers.clone().count();
        for (channel, (body, water)) in rivers.enumerate() {
            let Some(recipe) = Recipe::new(scene, water, land_revision, solids) else { continue };
            let same_bed = old.iter().position(|old| old.channel == channel && old.recipe.has_bed_of(&recipe));
            let (mut state, mut field) = (None, None);
            if let Some(kept) = same_bed.map(|index| old.swap_remove(index)) {
                let floor = kept.field.as_ref().filter(|_| matches!(kept.state, State::Baked)).map(|at| at.lowest_bed);
                let is_alike = kept.recipe.is_alike(&recipe, floor.unwrap_or(f64::MIN));
                let is_retried = is_new_scene && matches!(kept.state, State::Cancelled);
                field = kept.field.filter(|_| is_alike || !is_new_scene);
                state = (is_alike && !is_retried).then_some(kept.state);
            }
            let is_awaited = is_new_scene && !matches!(state, Some(State::Baked));
            self.asked += u32::from(state.is_none() || is_awaited);
            let (id, recipe, state) = (water.id.clone(), Rc::new(recipe), state.unwrap_or(State::Waiting));
            self.rivers.push(River { id, body, channel, recipe, state, field });
        }
        let fields = self.rivers.iter().filter(|river| river.field.is_some()).count();
        self.is_texture_stale |= (old_count, old_fields) != (self.channel_count, fields);
    }

    pub fn exist(&self) -> bool {
        !self.rivers.is_empty()
    }

    pub fn field_of(&self, body: usize) -> Option<Rc<Field>> {
        self.rivers.iter().find(|river| river.body == body)?.field.clone()
    }

    pub fn is_baking(&self) -> bool {
        self.rivers.iter().any(River::is_baking)
    }

    /// Takes the next small step, if there is one. `surface` is the surface function's group and features.
    pub fn bake(&mut self, channels: &Channels, surface: (&Bindings, u32)) -> Option<Progress> {
        let river = self.rivers.iter_mut().find(|river| river.is_baking())?;
        if matches!(river.state, State::Waiting) {
            let soundings = site::sound(&self.gpu, &self.survey, surface, river.channel, &river.recipe.grid);
            let (gpu, kernels, recipe) = (self.gpu.clone(), self.kernels.clone(), river.recipe.clone());
            let (course, done) = (channels.courses[river.channel].1.clone(), Rc::<Cell<f64>>::default());
            let bake = Bake { gpu, kernels, recipe, course, done: done.clone() };
            river.state = State::Running(Box::pin(bake.run(soundings)), done);
        }
        let State::Running(bake, done) = &mut river.state else { return None };
        let Poll::Ready(field) = bake.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            return Some(Progress { id: river.id.clone(), done: done.get() });
        };
        // Only the loss of the device fails a bake, and that is reported by other means.
        (river.state, river.field) = (State::Baked, field.ok().flatten().map(Rc::new));
        self.is_texture_stale = true;
        Some(Progress { id: river.id.clone(), done: 1.0 })
    }

    pub fn cancel(&mut self) {
        for river in self.rivers.iter_mut().filter(|river| river.is_baking()) {
            self.is_texture_stale |= river.field.take().is_some();
            river.state = State::Cancelled;
        }
    }

    /// Returns whether the texture was replaced.
    pub fn upload(&mut self) -> bool {
        if !std::mem::take(&mut self.is_texture_stale) {
            return false;
        }
        let mut texels = vec![Vec4::ZERO; HEAD_TEXELS * self.channel_count];
        for (river, field) in self.rivers.iter().filter_map(|river| Some((river, river.field.as_ref()?))) {
            let (grid, anchor) = (&field.grid, field.grid.area[0].round());
            let head: [Vec4; HEAD_TEXELS] = [
                (anchor.as_vec2(), (grid.area[0] - anchor).as_vec2()).into(),
                (grid.cell.as_vec2(), grid.size.as_vec2()).into(),
                Vec4::splat(texels.len() as f32),
            ];
            texels[HEAD_TEXELS * river.channel..][..HEAD_TEXELS].copy_from_slice(&head);
            texels.extend(&field.texels);
        }
        self.texture = texture_of(&self.gpu, texels);
        true
    }
}

impl River {
    fn is_baking(&self) -> bool {
        matches!(self.state, State::Waiting | State::Running(..))
    }
}
