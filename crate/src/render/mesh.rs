//! The buffers of land made of tiles, and the grid that the water's tiles share.

use super::quadtree::{MOST_TILES, Selection, Tile};
use crate::constants::{DETAIL_STEP, LEAST_DETAIL, MESH_CELLS, VERTEX_ATTRIBUTES};
use crate::gpu::{Bind, Bindings, Buffer, Gpu, RenderPass};
use glam::{Vec2, Vec3};
use std::ops::Range;
use wgpu::BufferUsages;

pub const TILE_VERTICES: u32 = (MESH_CELLS + 1).pow(2);
pub const TILE_TRIANGLES: u32 = 2 * MESH_CELLS * MESH_CELLS;
/// The vec4 attributes of a `Vertex`.
pub const ATTRIBUTES: u32 = (size_of::<Vertex>() / 16) as u32;
const _: () = assert!(ATTRIBUTES == VERTEX_ATTRIBUTES);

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
    }
}

pub struct Mesh {
    pub selection: Selection,
    capacity: usize,
    pub tiles: Buffer,
    vertices: Buffer,
    indices: Buffer,
    /// For the kernel that places the vertices.
    pub bindings: Bindings,
}

/// Two triangles for each cell of so many tiles.
pub fn grid_indices(tiles: usize) -> Vec<[u32; 6]> {
    let quad = |cell: u32| {
        let (tile, within) = (cell / MESH_CELLS.pow(2), cell % MESH_CELLS.pow(2));
        let (first, row) = (tile * TILE_VERTICES + within + within / MESH_CELLS, MESH_CELLS + 1);
        [first, first + row, first + row + 1, first, first + row + 1, first + 1]
    };
    (0..tiles as u32 * MESH_CELLS.pow(2)).map(quad).collect()
}

impl Mesh {
    pub fn new(gpu: &Gpu, capacity: usize) -> Self {
        let tiles = gpu.storage("tiles", capacity * size_of::<Tile>());
        let vertex_bytes = capacity * TILE_VERTICES as usize * size_of::<Vertex>();
        let vertices = gpu.buffer("vertices", vertex_bytes, BufferUsages::STORAGE | BufferUsages::VERTEX);
        let indices = gpu.buffer_of("indices", &grid_indices(capacity), BufferUsages::INDEX);
        let bindings = gpu.bindings(&[Bind::Read(&tiles), Bind::Write(&vertices)]);
        Self { selection: Selection::default(), capacity, tiles, vertices, indices, bindings }
    }

    /// Picks tiles with `select`, at less than `detail` if they would be too many, and uploads them.
    pub fn choose(&mut self, gpu: &Gpu, mut detail: f64, select: &mut dyn FnMut(&mut Selection, f64)) {
        loop {
            self.selection.clear();
            select(&mut self.selection, detail);
            if self.selection.tiles.len() <= MOST_TILES || detail <= f64::from(LEAST_DETAIL) {
                break;
            }
            detail = (f64::from(DETAIL_STEP) * detail).max(f64::from(LEAST_DETAIL));
        }
        self.selection.tiles.truncate(MOST_TILES);
        let count = self.selection.tiles.len();
        if count > self.capacity {
            let capacity = (count + count / 4).next_multiple_of(256).min(MOST_TILES);
            *self = Self { selection: std::mem::take(&mut self.selection), ..Self::new(gpu, capacity) };
        }
        self.tiles.write(&self.selection.tiles);
    }

    pub fn count(&self) -> u32 {
        self.selection.tiles.len() as u32
    }

    pub fn draw(&self, pass: &mut RenderPass, tiles: Range<u32>) {
        pass.set_vertex_buffer(0, self.vertices.raw.slice(..));
        pass.set_index_buffer(self.indices.raw.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(3 * TILE_TRIANGLES * tiles.start..3 * TILE_TRIANGLES * tiles.end, 0, 0..1);
    }
}
