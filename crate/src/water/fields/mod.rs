//! Water fields: textures over the water that are stepped in ticks of water time, such as the foam.
//!
//! All are layers of one texture and are read by one function, so a new one takes no binding. A field forgets: its state
//! at any time follows from its last few ticks, however that time was reached.

mod field;
mod foam;

pub use field::{FieldKind, Placement, Role, Tick, Viewer, WaterField};

use super::records::Window;
use super::surface::TRANSFORM_WORK;
use super::{Reader, Waters};
use crate::constants::{CURRENT_LAYER, FIELD_TEXELS, FOAM_FIELD, MAX_FIELDS};
use crate::gpu::{Gpu, Recorder, Texture, TextureSetup};
use crate::terrain::Land;
use wgpu::TextureUsages;

/// Every water field. Shaders know each by its place here.
const KINDS: &[&FieldKind] = &[
    &foam::FOAM, // `FOAM_FIELD`
];
const _: () = assert!(KINDS.len() <= MAX_FIELDS as usize);
pub(super) const FIRST_SHORE_FLOW_LAYER: u32 = 2 * KINDS.len() as u32;

pub struct Fields {
    pub texture: Texture,
    /// What a tick writes while it reads the state before.
    next_state: Texture,
    list: Vec<WaterField>,
}

impl Fields {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let texture = |layers: u32, usage| {
            let setup = TextureSetup::computed(FIELD_TEXELS, FIELD_TEXELS);
            gpu.texture("water fields", TextureSetup { layers: Some(layers), usage, ..setup })
        };
        Self {
            texture: texture(FIRST_SHORE_FLOW_LAYER + CURRENT_LAYER, TextureUsages::COPY_SRC | TextureUsages::COPY_DST),
            next_state: texture(2, TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC),
            list: (0..).zip(KINDS).map(|(index, kind)| WaterField::new(kind, index)).collect(),
        }
    }

    pub(super) fn make_room(&mut self, recorder: &mut Recorder, layers: u32) {
        if self.texture.setup.layers < Some(layers) {
            // What has been recorded writes the texture that is about to be copied.
            recorder.flush();
            self.texture.grow("water fields", layers);
        }
    }

    pub fn foam(&self) -> &WaterField {
        &self.list[FOAM_FIELD as usize]
    }

    /// For when the water has changed at once, so that their states no longer belong to it.
    pub fn reset(&mut self) {
        self.list.iter_mut().for_each(WaterField::reset);
    }

    pub(super) fn windows(&self) -> [[Window; 2]; MAX_FIELDS as usize] {
        std::array::from_fn(|index| self.list.get(index).map(WaterField::windows).unwrap_or_default())
    }
}

impl Waters {
    /// The most that the fields which are awake raise or lower the surface.
    pub fn field_rise(&self) -> f64 {
        let rise = |kind: &&FieldKind| match kind.role {
            Role::Height { place, max_rise } if place(self).is_some() => max_rise,
            _ => 0.0,
        };
        KINDS.iter().map(rise).sum()
    }

    /// Brings fields to `time`: with a viewer those that are only drawn, and with none those that bodies feel.
    /// `after_tick` may record more, and sees each new state.
    pub fn update_fields(
        &mut self,
        land: &Land,
        recorder: &mut Recorder,
        time: f64,
        viewer: Option<Viewer>,
        after_tick: &mut dyn FnMut(&mut Recorder, &Waters, &Tick),
    ) {
        for (index, kind) in KINDS.iter().enumerate() {
            let placement = match (&kind.role, viewer) {
                (Role::Drawn { place }, Some(viewer)) => place(self, viewer),
                (Role::Height { place, .. }, None) => place(self),
                _ => continue,
            };
            for tick in self.fields.list[index].warm_up(time, placement, self.repeat) {
                self.upload(land, recorder, tick.time);
                recorder
                    .make_room(TRANSFORM_WORK + f64::from(2 * FIELD_TEXELS.pow(2)) * self.work_to_sample(land, 1.0));
                let reader = if viewer.is_some() { Reader::Camera } else { Reader::Zones };
                let surface = self.surface_for(reader, land, recorder, tick.time);
                self.fields.list[index].step(recorder, surface, &tick, &self.fields.next_state);
                self.fields.list[index].keep(&tick);
                after_tick(recorder, self, &tick);
            }
        }
    }
}
