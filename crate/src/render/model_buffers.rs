//! A model on the GPU.

use super::posing::{Playback, RigBuffers};
use crate::gpu::*;
use spindrift_model::{Material, Model, Textures, Vertex};
use std::rc::Rc;
use std::sync::Arc;
use wgpu::BufferUsages;

/// As many whole triangles' worth of vertices as fit in the 256 MiB that WebGPU allows a buffer.
const MAX_VERTICES: usize = (1 << 28) / size_of::<Vertex>() / 3 * 3;

pub struct Triangles {
    pub vertices: Buffer,
    indices: Buffer,
    pub index_count: u32,
}

impl Triangles {
    pub fn new<V: bytemuck::Pod>(gpu: &Gpu, vertices: &[V], indices: &[u32]) -> Self {
        Self {
            vertices: gpu.buffer_of("model vertices", vertices, BufferUsages::VERTEX | BufferUsages::STORAGE),
            indices: gpu.buffer_of("model indices", indices, BufferUsages::INDEX),
            index_count: indices.len() as u32,
        }
    }

    pub fn mesh(&self) -> [&Buffer; 2] {
        [&self.vertices, &self.indices]
    }
}

/// What a model's triangles are painted with.
pub struct Paints {
    pub colors: Texture,
    pub maps: Texture,
    pub materials: Buffer,
}

/// A model, for the objects that play it alike.
pub struct ModelBuffers {
    pub model: Arc<Model>,
    pub playback: Playback,
    /// Each with where its translucent triangles start.
    pub pieces: Vec<(Triangles, u32)>,
    pub paints: Rc<Paints>,
    pub rig: Option<RigBuffers>,
}

impl ModelBuffers {
    /// `paints` are the model's, if they are on the GPU already.
    pub fn new(gpu: &Gpu, model: Arc<Model>, playback: Playback, paints: Option<Rc<Paints>>) -> Self {
        const PIECE: usize = MAX_VERTICES / 8 / 3 * 3;
        let first_translucent = model.first_translucent();
        let unshared = |(piece, indices): (usize, &[u32])| {
            let vertices: Vec<Vertex> = indices.iter().map(|&index| model.vertices[index as usize]).collect();
            let triangles = Triangles::new(gpu, &vertices, &(0..indices.len() as u32).collect::<Vec<_>>());
            (triangles, first_translucent.saturating_sub(piece * PIECE) as u32)
        };
        let pieces = if model.vertices.len() <= MAX_VERTICES {
            vec![(Triangles::new(gpu, &model.vertices, &model.indices), first_translucent as u32)]
        } else {
            model.indices.chunks(PIECE).enumerate().map(unshared).collect()
        };
        let paints = paints.unwrap_or_else(|| {
            let materials = [&[Material::PLAIN][..], &model.materials].concat();
            Rc::new(Paints {
                colors: mip_mapped(gpu, &model.textures, wgpu::TextureFormat::Rgba8UnormSrgb),
                maps: mip_mapped(gpu, &model.maps, wgpu::TextureFormat::Rgba8Unorm),
                materials: gpu.buffer_of("model materials", &materials, BufferUsages::STORAGE),
            })
        });
        let rig = (!model.rig.vertices.is_empty()).then(|| RigBuffers::new(gpu, &model.rig));
        Self { pieces, paints, rig, playback, model }
    }
}

fn mip_mapped(gpu: &Gpu, textures: &Textures, format: wgpu::TextureFormat) -> Texture {
    let (side, texels) =
        if textures.texels.is_empty() { (1, &[[255; 4]][..]) } else { (textures.side, &textures.texels[..]) };
    let setup = TextureSetup {
        layers: Some(texels.len() as u32 / (side * side)),
        mips: side.ilog2() + 1,
        format,
        usage: wgpu::TextureUsages::COPY_DST,
        ..TextureSetup::computed(side, side)
    };
    let texture = gpu.texture("model textures", setup);
    texture.write(texels);
    let mut level = Vec::new();
    for mip in 1..setup.mips {
        level = halved(
            if mip == 1 { texels } else { &level },
            (side >> (mip - 1)) as usize,
            format == wgpu::TextureFormat::Rgba8UnormSrgb,
        );
        texture.write_mip(mip, &level);
    }
    texture
}

/// Averages light, not sRGB's codes, which are near its square root. On the CPU, as kernels cannot write sRGB.
fn halved(texels: &[[u8; 4]], side: usize, is_srgb: bool) -> Vec<[u8; 4]> {
    let mut smaller = Vec::with_capacity(texels.len() / 4);
    for rows in texels.chunks_exact(2 * side) {
        for column in (0..side).step_by(2) {
            let mut sum = glam::Vec4::ZERO;
            for offset in [0, 1, side, side + 1] {
                let texel = glam::Vec4::from(rows[column + offset].map(f32::from));
                sum += 0.25 * if is_srgb { texel * texel.with_w(1.0) } else { texel };
            }
            let codes = if is_srgb { sum.map(f32::sqrt).with_w(sum.w) } else { sum };
            smaller.push(codes.to_array().map(|value| (value + 0.5) as u8));
        }
    }
    smaller
}
