//! A model on the GPU.

use crate::gpu::*;
use spindrift_model::{Model, Textures, Vertex};
use std::sync::Arc;
use wgpu::BufferUsages;

/// As many whole triangles' worth of vertices as fit in the 256 MiB that WebGPU allows a buffer.
const MAX_VERTICES: usize = (1 << 28) / size_of::<Vertex>() / 3 * 3;

pub struct Triangles {
    vertices: Buffer,
    indices: Buffer,
    pub index_count: u32,
}

impl Triangles {
    pub fn new<V: bytemuck::Pod>(gpu: &Gpu, vertices: &[V], indices: &[u32]) -> Self {
        Self {
            vertices: gpu.buffer_of("model vertices", vertices, BufferUsages::VERTEX),
            indices: gpu.buffer_of("model indices", indices, BufferUsages::INDEX),
            index_count: indices.len() as u32,
        }
    }

    pub fn mesh(&self) -> [&Buffer; 2] {
        [&self.vertices, &self.indices]
    }
}

pub struct ModelBuffers {
    pub model: Arc<Model>,
    pub pieces: Vec<Triangles>,
    pub colors: Texture,
}

impl ModelBuffers {
    pub fn new(gpu: &Gpu, model: Arc<Model>) -> Self {
        let unshared = |indices: &[u32]| {
            let vertices: Vec<Vertex> = indices.iter().map(|&index| model.vertices[index as usize]).collect();
            Triangles::new(gpu, &vertices, &(0..indices.len() as u32).collect::<Vec<_>>())
        };
        let pieces = if model.vertices.len() <= MAX_VERTICES {
            vec![Triangles::new(gpu, &model.vertices, &model.indices)]
        } else {
            model.indices.chunks(MAX_VERTICES / 8 / 3 * 3).map(unshared).collect()
        };
        Self { pieces, colors: mip_mapped(gpu, &model.textures), model }
    }
}

fn mip_mapped(gpu: &Gpu, textures: &Textures) -> Texture {
    let (side, texels) =
        if textures.texels.is_empty() { (1, &[[255; 4]][..]) } else { (textures.side, &textures.texels[..]) };
    let setup = TextureSetup {
        layers: Some(texels.len() as u32 / (side * side)),
        mips: side.ilog2() + 1,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::COPY_DST,
        ..TextureSetup::computed(side, side)
    };
    let texture = gpu.texture("model colours", setup);
    texture.write(texels);
    let mut level = Vec::new();
    for mip in 1..setup.mips {
        level = halved(if mip == 1 { texels } else { &level }, (side >> (mip - 1)) as usize);
        texture.write_mip(mip, &level);
    }
    texture
}

/// Averages light, not sRGB's codes, which are near its square root. On the CPU, as kernels cannot write sRGB.
fn halved(texels: &[[u8; 4]], side: usize) -> Vec<[u8; 4]> {
    let mut smaller = Vec::with_capacity(texels.len() / 4);
    for rows in texels.chunks_exact(2 * side) {
        for column in (0..side).step_by(2) {
            let mut sum = glam::Vec4::ZERO;
            for offset in [0, 1, side, side + 1] {
                let texel = glam::Vec4::from(rows[column + offset].map(f32::from));
                sum += 0.25 * texel * texel.with_w(1.0);
            }
            smaller.push([sum.x.sqrt(), sum.y.sqrt(), sum.z.sqrt(), sum.w].map(|value| (value + 0.5) as u8));
        }
    }
    smaller
}
