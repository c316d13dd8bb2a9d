//! The steady set-up and currents that breakers drive. They follow from the surf and the bed alone, so a link, a scrub
//! and a loop have them exactly, and a frame only reads them.

use super::current_tiles::{TILES_A_ROW, Tiles};
use super::grid::Grid;
use super::record::FlowGrid;
use crate::constants::{CURRENT_TILE, FIELD_TEXELS, HAS_EDGES, HAS_FINE_BED, HAS_RIVERS, HAS_SCATTERING, HAS_TERRAIN};
use crate::gpu::shaders::water::shore_flow::{current_solver, current_state, surf_force};
use crate::gpu::{Recorder, Texture, TextureSetup};
use crate::terrain::Land;
use crate::water::area::{Area, grown, longest_side};
use crate::water::scattering::IncidentSea;
use crate::water::surf::{Approach, Train};
use crate::water::{Surface, Waters, ZoneRecord};
use glam::{UVec2, Vec2};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// Along the land, unless it is so large that such cells would hide a rip.
const CELLS: f64 = 144.0;
/// Its cells are then so many wave heights wide, or so many of the terrain's cells if that is more.
const RIP_CELL: [f64; 2] = [4.0, 1.5];
/// Most are on a grid half as fine, where each costs a quarter and goes twice as far.
const COARSE_SWEEPS: u32 = 200;
const FINE_SWEEPS: u32 = 56;
/// A rip meanders, so the result is the mean of so many states, so many sweeps apart.
const MEAN_TERMS: u32 = 3;
const MEAN_SWEEPS: u32 = 10;
/// They are worked out for the nearest height on a ladder with this ratio, and scaled from there.
const HEIGHT_RATIO: f64 = 1.12;
const SHARE_STEPS: f64 = 8.0;
/// Waves that are lower than this share of a cell break within one, on any beach.
const LEAST_HEIGHT: f64 = 0.02;
/// Arithmetic operations for a cell in a sweep, and to find its force.
const SWEEP_WORK: f64 = 800.0;
const FORCE_WORK: f64 = 8000.0;

/// On a ladder of heights with this ratio.
pub fn nearest_rung(height: f64, ratio: f64) -> f64 {
    ratio.powf(height.log(ratio).round())
}

records! {
    in "water/shore_flow/current_solver";
    CurrentJob {
        grid: FlowGrid,
        trains: UVec2,
        shares: Vec2,
        body: u32,
        level: f32,
        gravity: f32,
        height: f32,
        tile_counts: UVec2,
        tile_cells: u32,
        spare: u32,
    }
}

/// All that the currents depend on.
#[derive(PartialEq)]
pub struct Currents {
    pub body: usize,
    pub area: Area,
    /// The finest that is wanted.
    pub cell: f64,
    pub height: f64,
    pub level: f64,
    /// Each one's approach, its share of the height, and whether it comes in sets.
    trains: Vec<(Approach, f64, bool)>,
    /// The sea whose shelter the breakers have.
    scattered: Option<IncidentSea>,
    pub zone: ZoneRecord,
    zone_width: Option<f64>,
    revisions: [u64; 3],
}

impl Waters {
    /// The body that has it, and its first train. Of trains that cross-fade, the stronger count.
    pub(super) fn tallest_surf(&self) -> Option<(usize, &Train)> {
        let live = self.bodies.iter().enumerate().filter(|(_, body)| body.water.live.enabled);
        let (index, body) = live.max_by(|(_, a), (_, b)| a.surf_height().total_cmp(&b.surf_height()))?;
        body.trains.stronger().next().map(|(_, train)| (index, train))
    }

    /// For the tallest surf, with where its trains are in its body's list.
    pub(super) fn wanted_currents(&self, land: &Land) -> Option<(Currents, UVec2)> {
        let (index, first) = self.tallest_surf()?;
        let body = &self.bodies[index];
        let stronger = body.trains.stronger().take(2);
        let height = nearest_rung(first.height, HEIGHT_RATIO);

        let skirt = land.grid.as_ref().map_or(0.0, |grid| grid.skirt_reach(first.level - 4.0 * height));
        let (all, zone) = (self.land_area(land, body), self.zone_area(body));
        let [low, high] = grown(all, skirt + 0.03 * longest_side(all));
        let area = body.water.live.corners().unwrap_or([low.max(zone[0]), high.min(zone[1])]);
        let usual = height.max(longest_side(area) / CELLS);
        let for_rips = land.grid.as_ref().map(|grid| (RIP_CELL[0] * height).max(RIP_CELL[1] * grid.cell));
        let own = for_rips.filter(|cell| usual > 1.5 * cell).unwrap_or(usual);
        let least = own.min(longest_side(area) / f64::from(FIELD_TEXELS));
        let cell = body.water.live.cell.map_or(own, |given| given.max(least));

        let (mut trains, mut places) = (Vec::new(), UVec2::ZERO);
        for (place, train) in stronger {
            places[trains.len()] = place as u32;
            trains.push((train.approach, (train.share * SHARE_STEPS).round() / SHARE_STEPS, train.has_sets()));
        }
        let currents = Currents {
            body: index,
            area,
            cell,
            height,
            level: first.level,
            trains,
            scattered: body.incident.stronger().next().map(|(_, sea)| sea.clone()),
            zone: self.zones()[body.zone],
            zone_width: body.water.surf.zone_width,
            revisions: [land.revision, self.obstacles.revision, self.shore_flow.setting.outlines_revision],
        };
        (height > LEAST_HEIGHT * cell).then_some((currents, places))
    }
}

impl Currents {
    /// Into the layers of the water fields from `layer` on.
    pub fn solve(&self, recorder: &mut Recorder, surface: Surface, tiles: &Tiles, trains: UVec2, layer: u32) {
        let (layers, usage) = (Some(tiles.layers()), TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC);
        let setup = TextureSetup { layers, usage, ..TextureSetup::computed(FIELD_TEXELS, FIELD_TEXELS) };
        let [fine_means, coarse_means] = [(); 2].map(|_| recorder.gpu.texture("currents", setup));
        if !tiles.chosen.is_empty() {
            let [coarse, fine] = [2, 1].map(|stride| self.job(tiles, stride, trains));
            // The fine means are still zero.
            relax(recorder, surface, (coarse, tiles), COARSE_SWEEPS, [&fine_means, &coarse_means]);
            relax(recorder, surface, (fine, tiles), FINE_SWEEPS, [&coarse_means, &fine_means]);
        }
        recorder.copy_texture(&fine_means, &surface.waters.fields.texture, layer);
        recorder.flush();
    }

    /// For cells that are `stride` of the tiles' own wide.
    fn job(&self, Tiles { grid, counts, .. }: &Tiles, stride: u32, trains: UVec2) -> CurrentJob {
        let cells = grid.cells.map(|cells| cells.div_ceil(stride));
        CurrentJob {
            grid: Grid { cell: f64::from(stride) * grid.cell, cells, ..*grid }.record(),
            trains,
            shares: Vec2::from_array([0, 1].map(|index| self.trains.get(index).map_or(0.0, |train| train.1 as f32))),
            body: self.body as u32,
            level: self.level as f32,
            gravity: self.trains[0].0.medium.gravity as f32,
            height: self.height as f32,
            tile_counts: *counts,
            tile_cells: CURRENT_TILE / stride,
            spare: 0,
        }
    }
}

/// From the means of a coarser grid to those of the job's.
fn relax(
    recorder: &mut Recorder,
    surface: Surface,
    (job, tiles): (CurrentJob, &Tiles),
    sweeps: u32,
    [coarser, means_out]: [&Texture; 2],
) {
    let (gpu, height) = (recorder.gpu.clone(), tiles.rows() * FIELD_TEXELS / TILES_A_ROW);
    // Whole workgroups, which take in a fine tile's border.
    let side = job.tile_cells.next_multiple_of(8);
    let threads = [side, side, tiles.chosen.len() as u32];
    let count = f64::from(job.tile_cells.pow(2) * threads[2]);
    let setup = TextureSetup { format: TextureFormat::Rgba32Float, ..TextureSetup::computed(FIELD_TEXELS, height) };
    let [forces, states @ ..] = &[(); 3].map(|_| gpu.texture("currents", setup));
    let sums = &gpu.storage("currents", 16 * (FIELD_TEXELS * height) as usize);
    let chosen_tiles = &gpu.buffer_of("currents", &tiles.chosen, BufferUsages::STORAGE);
    let tile_slots = &gpu.buffer_of("currents", &tiles.slots(), BufferUsages::STORAGE);
    let bindings = |recorder: &mut Recorder, work: f64, sweep: u32| {
        recorder.make_room(work * count);
        let [state, state_out] = [sweep, sweep + 1].map(|turn| &*states[turn as usize % 2]);
        let (job, forces_out) = (recorder.push(job), forces);
        current_state::Bindings {
            job,
            forces,
            forces_out,
            state,
            state_out,
            sums,
            coarser,
            means_out,
            chosen_tiles,
            tile_slots,
        }
    };
    let own = bindings(recorder, FORCE_WORK + SWEEP_WORK * surface.waters.obstacles.rocks.len() as f64, 0);
    let surface = surface.again(recorder);
    // Only what the scene places may drive the water.
    recorder.variant.features &= HAS_TERRAIN | HAS_FINE_BED | HAS_RIVERS | HAS_EDGES | HAS_SCATTERING;
    recorder.compute("currents").run(&surf_force::FIND_SURF_FORCE, &(own, surface), threads);
    for sweep in 1..=sweeps {
        let (own, left) = (bindings(recorder, SWEEP_WORK, sweep), sweeps - sweep);
        if left < MEAN_TERMS * MEAN_SWEEPS && left.is_multiple_of(MEAN_SWEEPS) {
            recorder.compute("currents").run(&current_solver::AVERAGE_CURRENTS, &own, threads);
        }
        recorder.compute("currents").run(&current_solver::SWEEP_CURRENTS, &own, threads);
    }
    // Its textures are freed on return.
    recorder.flush();
}
