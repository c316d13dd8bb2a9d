//! Has the GPU pick the water's tiles.
//!
//! The CPU lists the nodes of each body's quadtree that the view could need, nearest first. Then, with a thread for each:
//!
//! 1. `choose_tiles` finds the leaves, and culls those that are out of view, dry or another body's.
//! 2. The occluder culls what land and objects hide.
//! 3. `gather_tiles` lines up the rest, and writes the indirect calls that make and draw them.
//!
//! Tiles keep the order of the list, so a frame does not depend on the order of threads.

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
use glam::{UVec2, Vec3};
use occlusion::Occluder;
use occupancy::Occupancy;
use tally::{Counter, Tally};
use tree::{Need, Square, TreeRecord, WaterTree};
use wgpu::BufferUsages;

records! {
    in "render/tile_gather";
    TreeNode {
        low: Vec3,
        body: u32,
        high: Vec3,
        padding_a: u32,
        edges: UVec2,
        padding_b: [u32; 2],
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
    list: NodeList,
    calls: Buffer,
    /// Each body's, for this frame.
    needs: Vec<Need>,
}

/// The nodes of all the trees.
struct NodeList {
    count: usize,
    squares: Buffer,
    nodes: Buffer,
    /// A bit for each.
    wanted: Buffer,
}

impl NodeList {
    fn with_room(gpu: &Gpu, room: usize) -> Self {
        Self {
            count: 0,
            squares: gpu.storage("tile squares", room * size_of::<Square>()),
            nodes: gpu.storage("tile nodes", room * size_of::<TreeNode>()),
            wanted: gpu.storage("wanted nodes", 4 * room.div_ceil(32)),
        }
    }

    fn fill(&mut self, gpu: &Gpu, squares: &[Square]) {
        if squares.len() * size_of::<TreeNode>() > self.nodes.bytes() {
            *self = Self::with_room(gpu, 2 * squares.len());
        }
        self.squares.write(squares);
        self.count = squares.len();
    }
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
            list: NodeList::with_room(gpu, 0),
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
            let nodes: usize = self.needs.iter().map(|need| need.nodes as usize).sum();
            if nodes <= MAX_NODES || detail <= f64::from(LEAST_DETAIL) {
                break;
            }
            detail = (detail * f64::from(DETAIL_STEP)).max(f64::from(LEAST_DETAIL));
        }
        let mut squares = Vec::new();
        for (body, (tree, need)) in (0..).zip(trees.iter().zip(&self.needs)) {
            tree.list_squares(view, need, body, &mut squares);
        }
        self.list.fill(gpu, &squares);
        self.trees.write(&self.needs.iter().map(|need| need.record).collect::<Vec<_>>());
        let (tiles, is_trimmed) = (self.max_tiles().min(MAX_TILES), frame.has(HAS_EDGES));
        if tiles > self.mesh.capacity || is_trimmed != self.mesh.is_trimmed {
            let capacity = (tiles + tiles / 8).next_multiple_of(128).min(MAX_TILES);
            self.mesh = WaterMesh::new(gpu, capacity, is_trimmed);
        }
        self.counter.tally.write(&[Tally {
            detail: detail as f32,
            capacity: self.mesh.capacity as u32,
            triangle_stride: self.mesh.triangle_stride(),
            bodies: trees.len() as u32,
            nodes: squares.len() as u32,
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
        let (NodeList { count, squares, nodes, wanted: wanted_nodes }, trees, tally) =
            (&self.list, &self.trees, &self.counter.tally);
        let own = tile_choice::Bindings { trees, nodes, tally, squares, wanted_nodes };
        let (choosing, mut pass) = (((own, self.occupancy.bindings()), frame), recorder.compute("tiles"));
        pass.run_list(&tile_choice::CHOOSE_TILES, &choosing, *count);
        for _ in 0..RETRIES * usize::from(self.may_overflow()) {
            pass.dispatch(&tile_choice::LESSEN_DETAIL, &choosing, [1; 3]);
            pass.run_list(&tile_choice::CHOOSE_TILES, &choosing, *count);
        }
        self.occluder.record(recorder, frame, &self.list, tally);
        let (tiles, calls) = (&self.mesh.tiles, &self.calls);
        let gathering = tile_gather::Bindings { trees, nodes, tally, tiles, calls, squares, wanted_nodes };
        recorder.compute("tiles").run_list(&tile_gather::GATHER_TILES, &gathering, self.needs.len().max(*count));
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
