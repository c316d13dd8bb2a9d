//! Draws the sky, and keeps the tables and the map that light the scene.

use super::atmosphere::Atmosphere;
use super::lighting::{Lighting, TABLE};
use super::{Groups, HDR};
use crate::constants::{HAS_STARS, IS_PLAIN};
use crate::gpu::*;
use crate::scene::Sky;
use half::f16;

pub struct SkyPass {
    air: Option<Atmosphere>,
    /// The sky and exposure that `lighting` is for.
    lit_for: Option<(Sky, f64)>,
    pub lighting: Lighting,
    pub table: Texture,
    pub map: MipChain,
    map_bindings: Bindings,
    map_sky: Kernel,
    halve_map: Kernel,
    /// For the rows of the picture that may show sky, and for those under them.
    painters: [Painter; 2],
}

fn map_of(gpu: &Gpu, texels: u32) -> (MipChain, Bindings) {
    let map = MipChain::new(gpu, "sky map", texels, 1, texels.ilog2() - 2, wgpu::TextureFormat::Rgba8Unorm);
    let bindings = gpu.bindings(&[Bind::Image(&map.texture, 0)]);
    (map, bindings)
}

impl SkyPass {
    pub fn new(gpu: &Gpu, map_texels: u32) -> Self {
        let (map, map_bindings) = map_of(gpu, map_texels);
        let table = TextureSetup { usage: wgpu::TextureUsages::COPY_DST, ..TextureSetup::computed(TABLE[0], TABLE[1]) };
        let painter = |fragment, features| {
            let setup = PainterSetup::full_screen("sky_vertex", fragment, HDR);
            Painter::new(shader!("render/sky"), PainterSetup { depth: Depth::Test, features, ..setup })
        };
        Self {
            air: None,
            lit_for: None,
            lighting: Lighting::default(),
            table: gpu.texture("clear sky", table),
            map,
            map_bindings,
            map_sky: Kernel::new(shader!("render/sky"), "map_sky"),
            halve_map: Kernel::new(shader!("gpu/mips"), "halve_rgbm"),
            painters: [painter("sky_fragment", HAS_STARS | IS_PLAIN), painter("under_sky_fragment", 0)],
        }
    }

    pub fn resize_map(&mut self, gpu: &Gpu, texels: u32) {
        (self.map, self.map_bindings) = map_of(gpu, texels);
    }

    /// Returns whether the light changed.
    pub fn light(&mut self, sky: &Sky, stops: f64) -> bool {
        if self.lit_for.as_ref().is_some_and(|(lit, lit_stops)| lit == sky && *lit_stops == stops) {
            return false;
        }
        self.air.take_if(|air| air.haze != sky.haze as f32);
        self.lighting = Lighting::new(self.air.get_or_insert_with(|| Atmosphere::new(sky.haze as f32)), sky, stops);
        self.lit_for = Some((sky.clone(), stops));
        let texel = |radiance: &glam::Vec3| {
            radiance.extend(1.0).to_array().map(|value| f16::from_f32(value.min(6e4)).to_bits())
        };
        self.table.write(&self.lighting.table.iter().map(texel).collect::<Vec<_>>());
        true
    }

    pub fn update_map(&self, pass: &mut ComputePass, groups: Groups) {
        let texels = self.map.texture.setup.width;
        pass.run_grid(&self.map_sky, &[groups.surface, groups.frame, &self.map_bindings], [texels, texels, 1]);
        self.map.reduce(pass, &self.halve_map, 1);
    }

    pub fn draw(&self, pass: &mut RenderPass, groups: Groups) {
        for (painter, corners) in self.painters.iter().zip([0..6, 6..12]) {
            pass.set(painter, &[groups.surface, groups.frame], 0);
            pass.draw(corners, 0..1);
        }
    }
}
