//! Has the GPU pick the water's tiles.
//!
//! The CPU only describes each body's quadtree, and makes room for the most that the view could need. Then:
//!
//! 1. `choose_tiles` walks the trees, and culls what is out of view, dry or another body's.
//! 2. The occluder culls what land and objects hide.
//! 3. `gather_tiles` lines up the rest, and writes the indirect calls that make and draw them.
//!
//! Every list is laid out by prefix sums, so a frame does not depend on the order of threads.

mod occlusion;
mod occupancy;
mod tally;
mod tree;

pub use tally::TileCounts;
pub use tree::eye_height;

use super::frame::Frame;
use super::quadtree::MAX_TILES;
use super::water_mesh::WaterMesh;
use crate::constants::*;
use crate::gpu::shaders::render::{tile_choice, tile_gather};
use crate::gpu::*;
use crate::scene::MAX_WATER_BODIES;
use glam::{UVec2, Vec2, Vec3};
use occlusion::Occluder;
use occupancy::Occupancy;
use tally::{Counter, Tally};
use tree::{Need, TreeRecord, WaterTree};
use wgpu::BufferUsages;

records! {
    in "render/tile_gather";
    TreeNode {
        low: Vec3,
        fate: u32,
        high: Vec3,
        body: u32,
        corner: Vec2,
        edges: UVec2,
        side: f32,
        may_be_dry: u32,
        padding: [u32; 2],
    }
}

/// In all the trees together.
const MAX_NODES: usize = 8 * MAX_TILES;
/// Times that the GPU may start over with less detail.
const RETRIES: usize = 2;
/// Where the calls lie in their buffer, as `tile_gather.wesl` has them.
const BY_TILE_AT: usize = 0;
const BY_THREAD_AT: usize = 16;
const DRAWS_AT: usize = 32;
const DRAW_BYTES: usize = 20;

pub struct WaterTiles {
    pub mesh: WaterMesh,
    pub counter: Counter,
    pub occupancy: Occupancy,
    occluder: Occluder,
    trees: Buffer,
    nodes: Buffer,
    calls: Buffer,
    /// Each body's, for this frame.
    needs: Vec<Need>,
}

fn nodes_in(needs: &[Need]) -> usize {
    needs.iter().map(|need| need.record.room as usize).sum()
}

impl WaterTiles {
    pub fn new(gpu: &Gpu) -> Self {
        let call_bytes = DRAWS_AT + MAX_WATER_BODIES * DRAW_BYTES;
        Self {
            mesh: WaterMesh::new(gpu, 0, false),
            counter: Counter::new(gpu),
            occupancy: Occupancy::new(gpu),
            occluder: Occluder::default(),
            trees: gpu.storage("water trees", MAX_WATER_BODIES * size_of::<TreeRecord>()),
            nodes: gpu.storage("tile nodes", 0),
            calls: gpu.buffer("tile calls", call_bytes, BufferUsages::STORAGE | BufferUsages::INDIRECT),
            needs: Vec::new(),
        }
    }

    /// Describes the frame's trees, and makes room for them. Returns their detail, which is less than the frame's if they
    /// would be far too large.
    pub fn prepare(&mut self, frame: &Frame) -> f64 {
        self.occupancy.update(frame);
        self.occluder.prepare(frame);
        let (gpu, view, waters, mut detail) = (frame.gpu, frame.view, &frame.world.water, frame.detail());
        let added_rise = waters.added_rise();
        let trees: Vec<_> = waters.bodies.iter().map(|body| WaterTree::new(waters, body, view, added_rise)).collect();
        loop {
            self.needs = trees.iter().map(|tree| tree.need(view, detail)).collect();
            if nodes_in(&self.needs) <= MAX_NODES || detail <= f64::from(LEAST_DETAIL) {
                break;
            }
            detail = (detail * f64::from(DETAIL_STEP)).max(f64::from(LEAST_DETAIL));
        }
        let mut first_node = 0;
        for (index, Need { record, .. }) in self.needs.iter_mut().enumerate() {
            (record.first_node, record.is_last) = (first_node, u32::from(index + 1 == trees.len()));
            first_node += record.room;
        }
        self.trees.write(&self.needs.iter().map(|need| need.record).collect::<Vec<_>>());

        let node_bytes = nodes_in(&self.needs) * size_of::<TreeNode>();
        if node_bytes > self.nodes.bytes() {
            self.nodes = gpu.storage("tile nodes", 2 * node_bytes);
        }
        let (tiles, is_trimmed) = (self.max_tiles().min(MAX_TILES), frame.has(HAS_EDGES));
        if tiles > self.mesh.capacity || is_trimmed != self.mesh.is_trimmed {
            let capacity = (tiles + tiles / 8).next_multiple_of(128).min(MAX_TILES);
            self.mesh = WaterMesh::new(gpu, capacity, is_trimmed);
        }
        self.counter.tally.write(&[Tally {
            detail: detail as f32,
            capacity: self.mesh.capacity as u32,
            triangle_stride: self.mesh.triangle_stride(),
            nodes: first_node,
            ..Tally::default()
        }]);
        detail
    }

    pub fn max_tiles(&self) -> usize {
        self.needs.iter().map(|need| need.tiles as usize).sum()
    }

    /// Whether the GPU may settle on less detail than was planned.
    pub fn may_overflow(&self) -> bool {
        self.max_tiles() > MAX_TILES
    }

    /// The bodies that may have tiles in this frame.
    pub fn bodies(&self) -> impl Iterator<Item = usize> {
        (0..self.needs.len()).filter(|&body| self.needs[body].tiles > 0)
    }

    /// The solids must have been drawn.
    pub fn choose(&self, recorder: &mut Recorder, frame: &Frame) {
        let (trees, nodes, tally, bodies) =
            (&self.trees, &self.nodes, &self.counter.tally, [self.needs.len() as u32, 1, 1]);
        let walking = ((tile_choice::Bindings { trees, nodes, tally }, self.occupancy.bindings()), frame);
        let mut pass = recorder.compute("tiles");
        pass.dispatch(&tile_choice::CHOOSE_TILES, &walking, bodies);
        for _ in 0..RETRIES * usize::from(self.may_overflow()) {
            pass.dispatch(&tile_choice::LESSEN_DETAIL, &walking, [1; 3]);
            pass.dispatch(&tile_choice::CHOOSE_TILES, &walking, bodies);
        }
        self.occluder.record(recorder, frame, nodes, tally, nodes_in(&self.needs) as u32);
        let gathering = tile_gather::Bindings { trees, nodes, tally, tiles: &self.mesh.tiles, calls: &self.calls };
        recorder.compute("tiles").dispatch(&tile_gather::GATHER_TILES, &gathering, bodies);
    }

    /// The arguments that run a workgroup for each tile.
    pub fn by_tile(&self) -> (&Buffer, usize) {
        (&self.calls, BY_TILE_AT)
    }

    /// Those that run a thread for each, in workgroups of `TRIM_THREADS`.
    pub fn by_thread(&self) -> (&Buffer, usize) {
        (&self.calls, BY_THREAD_AT)
    }

    /// Those that draw a body's.
    pub fn draw_of(&self, body: usize) -> (&Buffer, usize) {
        (&self.calls, DRAWS_AT + body * DRAW_BYTES)
    }
}
