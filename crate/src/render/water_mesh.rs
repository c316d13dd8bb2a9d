//! The buffers and pages of the water's tiles, which only the GPU fills.

use super::mesh::{TILE_TRIANGLES, TILE_VERTICES, Vertex, grid_indices};
use super::quadtree::Tile;
use crate::constants::*;
use crate::gpu::*;
use wgpu::BufferUsages;

pub struct WaterMesh {
    pub capacity: usize,
    /// Whether tiles are cut to their bodies' edges, which takes spare vertices and triangles.
    pub is_trimmed: bool,
    pub tiles: Buffer,
    pub vertices: Buffer,
    indices: Buffer,
    pub pages: Texture,
    /// For the kernels that place the vertices, trim the triangles and fill the pages.
    pub placing: Bindings,
    pub trimming: Bindings,
    pub paging: Bindings,
}

impl WaterMesh {
    pub fn new(gpu: &Gpu, capacity: usize, is_trimmed: bool, tally: &Buffer) -> Self {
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
        let [width, height] = [PAGES_PER_ROW, (capacity as u32).div_ceil(PAGES_PER_ROW)]
            .map(|pages| (pages * PAGE_TEXELS).next_power_of_two());
        let pages = gpu.texture("cascade pages", TextureSetup::computed(width, height));
        Self {
            placing: gpu.bindings(&[Bind::Read(&tiles), Bind::Write(&vertices)]),
            trimming: gpu.bindings(&[&tiles, &vertices, &indices, tally].map(Bind::Write)),
            paging: gpu.bindings(&[Bind::Read(&tiles), Bind::Image(&pages, 0)]),
            capacity,
            is_trimmed,
            tiles,
            vertices,
            indices,
            pages,
        }
    }

    pub fn triangle_stride(&self) -> u32 {
        TILE_TRIANGLES + u32::from(self.is_trimmed) * CUT_TRIANGLES
    }

    pub fn bind(&self, pass: &mut RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.raw.slice(..));
        pass.set_index_buffer(self.indices.raw.slice(..), wgpu::IndexFormat::Uint32);
    }
}
