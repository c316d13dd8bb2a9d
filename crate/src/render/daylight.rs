//! The scene's light, and the table of the clear sky, which are worked out again only when the sky changes.

use super::atmosphere::Atmosphere;
use super::lighting::{Lighting, TABLE};
use crate::gpu::{Gpu, Texture, TextureSetup};
use crate::scene::Sky;
use half::f16;

pub struct Daylight {
    air: Option<Atmosphere>,
    /// The sky and exposure that `lighting` is for.
    lit_for: Option<(Sky, f64)>,
    pub lighting: Lighting,
    pub table: Texture,
    /// Counts its changes.
    pub revision: u64,
}

impl Daylight {
    pub fn new(gpu: &Gpu) -> Self {
        let table = TextureSetup { usage: wgpu::TextureUsages::COPY_DST, ..TextureSetup::computed(TABLE[0], TABLE[1]) };
        Self {
            air: None,
            lit_for: None,
            lighting: Lighting::default(),
            table: gpu.texture("clear sky", table),
            revision: 0,
        }
    }

    pub fn update(&mut self, sky: &Sky, stops: f64) {
        if self.lit_for.as_ref().is_some_and(|(lit, lit_stops)| lit == sky && *lit_stops == stops) {
            return;
        }
        self.air.take_if(|air| air.haze != sky.haze as f32);
        self.lighting = Lighting::new(self.air.get_or_insert_with(|| Atmosphere::new(sky.haze as f32)), sky, stops);
        (self.lit_for, self.revision) = (Some((sky.clone(), stops)), self.revision + 1);
        let texel = |radiance: &glam::Vec3| {
            radiance.extend(1.0).to_array().map(|value| f16::from_f32(value.min(6e4)).to_bits())
        };
        self.table.write(&self.lighting.table.iter().map(texel).collect::<Vec<_>>());
    }
}
