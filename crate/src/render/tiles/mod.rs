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
mod sheet;
mod tally;

pub use sheet::eye_height;
pub use tally::TileCounts;

use super::quadtree::MOST_TILES;
use super::view::View;
use super::water_mesh::WaterMesh;
use super::{Groups, Shot};
use crate::constants::*;
use crate::gpu::*;
use crate::scene::{MAX_WATER_BODIES, Occlusion};
use glam::{UVec2, Vec2, Vec3};
use occlusion::Occluder;
use occupancy::Occupancy;
use sheet::{Need, Sheet, WaterSheet};
use tally::{Counter, Tally};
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

/// The features that bear on where water lies.
pub const LAYOUT_FEATURES: u32 = HAS_TERRAIN | HAS_EDGES | HAS_RIVERS | HAS_FLOW;
/// In all the trees together.
const MOST_NODES: usize = 8 * MOST_TILES;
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
    sheets: Buffer,
    nodes: Buffer,
    calls: Buffer,
    /// For walking the trees and for gathering; `None` when something in them has been replaced.
    bindings: Option<[Bindings; 2]>,
    /// Each body's, for this frame.
    needs: Vec<Need>,
    choose: Kernel,
    lessen_detail: Kernel,
    gather: Kernel,
}

fn nodes_in(needs: &[Need]) -> usize {
    needs.iter().map(|need| need.record.room as usize).sum()
}

impl WaterTiles {
    pub fn new(gpu: &Gpu) -> Self {
        let call_bytes = DRAWS_AT + MAX_WATER_BODIES * DRAW_BYTES;
        let (counter, choice) = (Counter::new(gpu), shader!("render/tile_choice"));
        Self {
            mesh: WaterMesh::new(gpu, 0, false, &counter.tally),
            counter,
            occupancy: Occupancy::new(gpu),
            occluder: Occluder::new(),
            sheets: gpu.storage("water sheets", MAX_WATER_BODIES * size_of::<WaterSheet>()),
            nodes: gpu.storage("tile nodes", 0),
            calls: gpu.buffer("tile calls", call_bytes, BufferUsages::STORAGE | BufferUsages::INDIRECT),
            bindings: None,
            needs: Vec::new(),
            choose: Kernel::specialised(choice, "choose_tiles", LAYOUT_FEATURES),
            lessen_detail: Kernel::new(choice, "lessen_detail"),
            gather: Kernel::new(shader!("render/tile_gather"), "gather_tiles"),
        }
    }

    /// Describes the frame's trees, at less than `detail` if they would be far too large, and makes room for them.
    /// Returns whether the mesh was replaced.
    pub fn plan(&mut self, gpu: &Gpu, shot: &Shot, view: &View, features: u32, detail: &mut f64) -> bool {
        let wake_rise = if features & HAS_OBJECTS != 0 { f64::from(MOST_WAKE_RISE) } else { 0.0 };
        let sheets: Vec<_> =
            shot.waters.bodies.iter().map(|body| Sheet::new(shot.waters, body, view, wake_rise)).collect();
        loop {
            self.needs = sheets.iter().map(|sheet| sheet.need(view, *detail)).collect();
            if nodes_in(&self.needs) <= MOST_NODES || *detail <= f64::from(LEAST_DETAIL) {
                break;
            }
            *detail = (*detail * f64::from(DETAIL_STEP)).max(f64::from(LEAST_DETAIL));
        }
        let mut first_node = 0;
        for (index, Need { record, .. }) in self.needs.iter_mut().enumerate() {
            (record.first_node, record.is_last) = (first_node, u32::from(index + 1 == sheets.len()));
            first_node += record.room;
        }
        self.sheets.write(&self.needs.iter().map(|need| need.record).collect::<Vec<_>>());

        let node_bytes = nodes_in(&self.needs) * size_of::<TreeNode>();
        if node_bytes > self.nodes.bytes() {
            (self.nodes, self.bindings) = (gpu.storage("tile nodes", 2 * node_bytes), None);
        }
        let (tiles, is_trimmed) = (self.most_tiles().min(MOST_TILES), features & HAS_EDGES != 0);
        let is_replaced = tiles > self.mesh.capacity || is_trimmed != self.mesh.is_trimmed;
        if is_replaced {
            let capacity = (tiles + tiles / 8).next_multiple_of(128).min(MOST_TILES);
            (self.mesh, self.bindings) = (WaterMesh::new(gpu, capacity, is_trimmed, &self.counter.tally), None);
        }
        self.counter.tally.write(&[Tally {
            detail: *detail as f32,
            capacity: self.mesh.capacity as u32,
            triangle_stride: self.mesh.triangle_stride(),
            nodes: first_node,
            ..Tally::default()
        }]);
        self.bindings.get_or_insert_with(|| {
            let (sheets, tally) = (Bind::Read(&self.sheets), Bind::Write(&self.counter.tally));
            let (tiles, calls) = (Bind::Write(&self.mesh.tiles), Bind::Write(&self.calls));
            [
                gpu.bindings(&[sheets, Bind::Write(&self.nodes), tally]),
                gpu.bindings(&[sheets, Bind::Read(&self.nodes), tally, tiles, calls]),
            ]
        });
        is_replaced
    }

    /// Brings up to date what the tiles are culled by.
    pub fn follow(&mut self, gpu: &Gpu, shot: &Shot, groups: Groups, solids_depth: Option<&Texture>) {
        self.occupancy.follow(gpu, shot.waters, groups);
        let mode = Some(shot.scene.render.occlusion).filter(|mode| *mode != Occlusion::Off);
        self.occluder.follow(gpu, mode.zip(solids_depth));
    }

    pub fn most_tiles(&self) -> usize {
        self.needs.iter().map(|need| need.tiles as usize).sum()
    }

    /// Whether the GPU may settle on less detail than was planned.
    pub fn may_overflow(&self) -> bool {
        self.most_tiles() > MOST_TILES
    }

    /// The bodies that may have tiles in this frame.
    pub fn bodies(&self) -> impl Iterator<Item = usize> {
        (0..self.needs.len()).filter(|&body| self.needs[body].tiles > 0)
    }

    /// The solids must have been drawn.
    pub fn choose(&self, recorder: &mut Recorder, groups: Groups) {
        let Some([tree, gathering]) = &self.bindings else { return };
        let walking = [groups.surface, groups.frame, &self.occupancy.bindings, tree];
        let bodies = [self.needs.len() as u32, 1, 1];
        let mut pass = recorder.compute("tiles");
        pass.run(&self.choose, &walking, bodies);
        for _ in 0..RETRIES * usize::from(self.may_overflow()) {
            pass.run(&self.lessen_detail, &walking, [1; 3]);
            pass.run(&self.choose, &walking, bodies);
        }
        drop(pass);
        self.occluder.record(recorder, groups, tree, nodes_in(&self.needs) as u32);
        recorder.compute("tiles").run(&self.gather, &[gathering], bodies);
    }

    /// Runs a workgroup for each tile.
    pub fn run_by_tile(&self, pass: &mut ComputePass, kernel: &Kernel, groups: &[&Bindings]) {
        pass.run_indirect(kernel, groups, (&self.calls, BY_TILE_AT));
    }

    /// Runs a thread for each, in workgroups of `TRIM_THREADS`.
    pub fn run_by_thread(&self, pass: &mut ComputePass, kernel: &Kernel, groups: &[&Bindings]) {
        pass.run_indirect(kernel, groups, (&self.calls, BY_THREAD_AT));
    }

    /// The mesh must be bound.
    pub fn draw(&self, pass: &mut RenderPass, body: usize) {
        pass.draw_indexed_indirect(&self.calls.raw, (DRAWS_AT + body * DRAW_BYTES) as u64);
    }
}
