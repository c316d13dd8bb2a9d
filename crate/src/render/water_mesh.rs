//! The buffers and pages of the water's tiles, which only the GPU fills.

use super::mesh::{TILE_TRIANGLES, TILE_VERTICES, grid_indices};
use super::quadtree::Tile;
use crate::constants::*;
use crate::gpu::*;
use glam::{Vec2, Vec3};
use wgpu::BufferUsages;

const _: () = assert!(size_of::<Vertex>() == 16 * VERTEX_ATTRIBUTES as usize);

records! {
    in "render/mesh";
    Vertex {
        position: Vec3,
        edge: f32,
        rest: Vec2,
        texel: Vec2,
        sunlit: f32,
        gust: f32,
        grid: Vec2,
        moved: Vec3,
        padding: u32,
    }
}

pub struct WaterMesh {
    pub capacity: usize,
    /// Whether tiles are cut to their bodies' edges, which takes spare vertices and triangles.
    pub is_trimmed: bool,
    pub tiles: Buffer,
    pub vertices: Buffer,
    pub indices: Buffer,
    pub pages: Texture,
}

impl WaterMesh {
    pub fn new(gpu: &Gpu, capacity: usize, is_trimmed: bool) -> Self {
        let tiles = gpu.storage("tiles", capacity * size_of::<Tile>());
        let vertex_count = capacity * (TILE_VERTICES + u32::from(is_trimmed) * CUT_VERTICES) as usize;
        let vertices =
            gpu.buffer("vertices", vertex_count * size_of::<Vertex>(), BufferUsages::STORAGE | BufferUsages::VERTEX);
        let usage = BufferUsages::STORAGE | BufferUsages::INDEX;
        let indices = if is_trimmed {
            gpu.buffer("indices", capacity * (TILE_TRIANGLES + CUT_TRIANGLES) as usize * size_of::<[u32; 3]>(), usage)
        } else {
            gpu.buffer_of("indices", &grid_indices(capacity), usage)
        };
        // With powers of two for sides, a page's texture coordinates are exact wherever it lies.
        let side = (PAGES_PER_ROW * PAGE_TEXELS).next_power_of_two();
        let layers = Some((capacity as u32).div_ceil(PAGES_PER_ROW.pow(2)).max(1));
        let pages = gpu.texture("wave pages", TextureSetup { layers, ..TextureSetup::computed(side, side) });
        Self { capacity, is_trimmed, tiles, vertices, indices, pages }
    }

    pub fn triangle_stride(&self) -> u32 {
        TILE_TRIANGLES + u32::from(self.is_trimmed) * CUT_TRIANGLES
    }
}
