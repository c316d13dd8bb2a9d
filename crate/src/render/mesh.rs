//! The buffers of land made of tiles, and the grid that the water's tiles share.

use super::quadtree::{MAX_TILES, Selection, Tile};
use crate::constants::{DETAIL_STEP, LEAST_DETAIL, MESH_CELLS};
use crate::gpu::{Bind, Buffer, Gpu, RenderPass, RenderPipeline};
use glam::{Vec3, Vec4};
use wgpu::BufferUsages;

pub const TILE_VERTICES: u32 = (MESH_CELLS + 1).pow(2);
pub const TILE_TRIANGLES: u32 = 2 * MESH_CELLS * MESH_CELLS;
/// The vec4 attributes of a `LandVertex`.
pub const LAND_ATTRIBUTES: u32 = (size_of::<LandVertex>() / 16) as u32;

records! {
    in "render/ground_mesh";
    LandVertex {
        placed: Vec4,
        in_chunks: Vec4,
        chunks: Vec3,
        doubt: f32,
    }
}

pub struct Mesh {
    pub selection: Selection,
    capacity: usize,
    pub tiles: Buffer,
    pub vertices: Buffer,
    indices: Buffer,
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
        let vertex_bytes = capacity * TILE_VERTICES as usize * size_of::<LandVertex>();
        let vertices = gpu.buffer("vertices", vertex_bytes, BufferUsages::STORAGE | BufferUsages::VERTEX);
        let indices = gpu.buffer_of("indices", &grid_indices(capacity), BufferUsages::INDEX);
        Self { selection: Selection::default(), capacity, tiles, vertices, indices }
    }

    /// Picks tiles with `select`, at less than `detail` if they would be too many, and uploads them.
    pub fn choose(&mut self, gpu: &Gpu, mut detail: f64, select: &mut dyn FnMut(&mut Selection, f64)) {
        loop {
            self.selection.clear();
            select(&mut self.selection, detail);
            if self.selection.tiles.len() <= MAX_TILES || detail <= f64::from(LEAST_DETAIL) {
                break;
            }
            detail = (f64::from(DETAIL_STEP) * detail).max(f64::from(LEAST_DETAIL));
        }
        self.selection.tiles.truncate(MAX_TILES);
        let count = self.selection.tiles.len();
        if count > self.capacity {
            let capacity = (count + count / 4).next_multiple_of(256).min(MAX_TILES);
            *self = Self { selection: std::mem::take(&mut self.selection), ..Self::new(gpu, capacity) };
        }
    }

    pub fn count(&self) -> u32 {
        self.selection.tiles.len() as u32
    }

    pub fn draw(&self, draws: &mut RenderPass, pipeline: RenderPipeline, bindings: &dyn Bind) {
        draws.draw_mesh(
            pipeline,
            bindings,
            [&self.vertices, &self.indices],
            0..3 * TILE_TRIANGLES * self.count(),
            0..1,
        );
    }
}
