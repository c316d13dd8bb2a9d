// The sectors that wait to be filled, and the pyramid of heights about each one of the batch in hand.
//
// A pyramid's grids share a middle, each with cells twice as large as the one before. A pass over a grid spoils one cell
// of its rim, so each is `SECTOR_PASSES` wider than the finer one needs. What is left depends on no edge, and since all
// grids are aligned with the world, neighbouring sectors agree where they meet.

import package::constants::{SECTOR_LEVELS, SECTOR_PASSES, SECTOR_SIDE, SECTOR_TEXELS};

// Cells from the middle of the finest grid to its edge. One beyond the sector is left for smoothing.
const PYRAMID_REACH: u32 = SECTOR_TEXELS / 2u + 1u + SECTOR_PASSES;
// Bits of `spans`.
const ABOVE_DEEP: u32 = 1;
const BELOW_DRY: u32 = 2;

struct PendingSector {
    // The cell of a `Place`.
    middle: vec2i,
    slot: u32,
    // With both bits, it has land that waves feel or reach.
    spans: atomic<u32>,
}

struct SectorJob {
    // Heights under the first are too deep for waves to feel, and those over the second are dry.
    shallows: vec2f,
    // The batch's place in the queue.
    first: u32,
    // A pyramid about a whole zone leaves out so many of the finest grids.
    first_level: u32,
    // Samples of one pyramid; and whether to take those, or the sector's own.
    pyramid_samples: u32,
    is_pyramid: u32,
}

@group(1) @binding(4) var<uniform> sector_job: SectorJob;
@group(1) @binding(5) var<storage, read_write> pending_sectors: array<PendingSector>;
@group(1) @binding(6) var<storage, read_write> sector_pyramids: array<f32>;

struct PyramidLevel {
    // Its first sample's index, the cells from its middle to its edge, and their side.
    first: u32,
    reach: u32,
    cell: f32,
}

fn pyramid_levels() -> u32 {
    return SECTOR_LEVELS - min(sector_job.first_level, SECTOR_LEVELS - 1u);
}

fn finest_level() -> PyramidLevel {
    return PyramidLevel(0u, PYRAMID_REACH, SECTOR_SIDE / f32(SECTOR_TEXELS - 1u) * f32(1u << sector_job.first_level));
}

fn coarser_level(level: PyramidLevel) -> PyramidLevel {
    let side = 2u * level.reach + 1u;
    return PyramidLevel(level.first + side * side, (level.reach + 1u) / 2u + SECTOR_PASSES, 2.0 * level.cell);
}

// The cells within `reach` of the middle, row after row.
fn cell_within(reach: u32, number: u32) -> vec2i {
    let side = 2u * reach + 1u;
    return vec2i(vec2u(number % side, number / side)) - i32(reach);
}

fn has_shallows(member: u32) -> bool {
    return atomicLoad(&pending_sectors[sector_job.first + member].spans) == (ABOVE_DEEP | BELOW_DRY);
}
