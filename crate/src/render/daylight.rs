//! The scene's light, and the table of the clear sky or the panorama in its place, which are worked out again only when the sky changes.

use super::atmosphere::Atmosphere;
use super::lighting::{Lighting, TABLE};
use crate::gpu::{Gpu, Texture, TextureSetup};
use crate::scene::{Document, Sky};
use half::f16;
use spindrift_model::Panorama;
use std::sync::Arc;

pub struct Daylight {
    air: Option<Atmosphere>,
    /// The sky and exposure that `lighting` is for.
    lit_for: Option<(Sky, f64)>,
    pub lighting: Lighting,
    table: Texture,
    panorama: Option<(Arc<Panorama>, Texture)>,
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
            panorama: None,
            revision: 0,
        }
    }

    pub fn clear_sky(&self) -> &Texture {
        self.panorama.as_ref().map_or(&self.table, |(_, texture)| texture)
    }

    pub fn update(&mut self, gpu: &Gpu, document: &Document) {
        let (sky, stops, panorama) =
            (&document.scene().sky, document.scene().render.exposure, document.panorama.as_ref());
        if self.panorama.as_ref().map(|(known, _)| Arc::as_ptr(known)) != panorama.map(Arc::as_ptr) {
            self.panorama = panorama.map(|panorama| (panorama.clone(), upload(gpu, panorama)));
        } else if self.lit_for.as_ref().is_some_and(|(lit, lit_stops)| lit == sky && *lit_stops == stops) {
            return;
        }
        (self.lit_for, self.revision) = (Some((sky.clone(), stops)), self.revision + 1);
        self.air.take_if(|air| air.haze != sky.haze as f32);
        let air = self.air.get_or_insert_with(|| Atmosphere::new(sky.haze as f32));
        if let Some(panorama) = panorama {
            self.lighting = Lighting::of_panorama(air, sky, stops, panorama);
            return;
        }
        self.lighting = Lighting::new(air, sky, stops);
        let texel = |radiance: &glam::Vec3| {
            radiance.extend(1.0).to_array().map(|value| f16::from_f32(value.min(6e4)).to_bits())
        };
        self.table.write(&self.lighting.table.iter().map(texel).collect::<Vec<_>>());
    }
}

fn upload(gpu: &Gpu, Panorama { size: [width, height], levels, .. }: &Panorama) -> Texture {
    let (format, usage, mips) = (wgpu::TextureFormat::Rgb9e5Ufloat, wgpu::TextureUsages::COPY_DST, levels.len() as u32);
    let texture =
        gpu.texture("panorama", TextureSetup { format, usage, mips, ..TextureSetup::computed(*width, *height) });
    (0..).zip(levels).for_each(|(mip, level)| texture.write_mip(mip, level));
    texture
}
