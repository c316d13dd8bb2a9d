// Reads the sectors of graph land that are at hand. Their texture begins with a row for each table of their directory,
// and then has a square of heights for each slot.

import package::constants::{CELL, HAS_SECTORS, SECTOR_BATCH, SECTOR_SAMPLES, SECTOR_SIDE, SECTOR_TABLES, TABLE_ENTRIES};
import package::gpu::{features::has, math::hash, place::Place};
import package::terrain::heights::{ground_at, on_terrain, outwardness, terrain};

// An entry of a table is two texels: the sector's x, and its z over a byte for 1 + its slot, or 0 if it is empty.
const NO_SLOT: u32 = 254;
const SECTOR_CELL: f32 = SECTOR_SIDE / f32(SECTOR_SAMPLES - 1u);

@group(0) @binding(18) var sector_heights: texture_2d<u32>;

struct SectorPoint {
    slot: u32,
    // Metres from the sector's corner.
    point: vec2f,
}

fn entry_of(sector: vec2i, row: u32) -> u32 {
    return hash(bitcast<u32>(sector.x) + hash(bitcast<u32>(sector.y) + 7919u * row)) % TABLE_ENTRIES;
}

// In an atlas whose squares are `side` texels wide.
fn slot_corner(slot: u32, side: u32) -> vec2u {
    return vec2u(slot % SECTOR_BATCH, slot / SECTOR_BATCH) * side;
}

fn height_texel(slot: u32, sample: vec2u) -> vec2u {
    return slot_corner(slot, SECTOR_SAMPLES) + sample + vec2u(0u, SECTOR_TABLES);
}

fn sector_height(slot: u32, sample: vec2u) -> f32 {
    return bitcast<f32>(textureLoad(sector_heights, height_texel(slot, sample), 0).x);
}

// The sector that holds a place, and the metres from its corner.
struct InSector {
    sector: vec2i,
    point: vec2f,
}

fn in_sector(place: Place) -> InSector {
    let cells = i32(SECTOR_SIDE / CELL);
    let whole = place.cell / cells;
    let point = vec2f(place.cell - whole * cells) * CELL + place.offset;
    let carried = floor(point / SECTOR_SIDE);
    return InSector(whole + vec2i(carried), point - carried * SECTOR_SIDE);
}

// A sector that lost its entry of one table to another is in the next.
fn sector_at(place: Place) -> SectorPoint {
    let found = in_sector(place);
    for (var row = 0u; row < SECTOR_TABLES; row++) {
        let at = vec2u(2u * entry_of(found.sector, row), row);
        let word = textureLoad(sector_heights, at + vec2u(1u, 0u), 0).x;
        if (word & 255u) == 0u {
            break;
        }
        if all(vec2i(bitcast<i32>(textureLoad(sector_heights, at, 0).x), bitcast<i32>(word) >> 8u) == found.sector) {
            return SectorPoint((word & 255u) - 1u, found.point);
        }
    }
    return SectorPoint(NO_SLOT, found.point);
}

// Height, then its gradient, before any river has carved it.
fn sector_ground(at: SectorPoint) -> vec3f {
    let corner = min(vec2u(at.point / SECTOR_CELL), vec2u(SECTOR_SAMPLES - 2u));
    let t = at.point / SECTOR_CELL - vec2f(corner);
    let near = vec2f(sector_height(at.slot, corner), sector_height(at.slot, corner + vec2u(1u, 0u)));
    let far = vec2f(sector_height(at.slot, corner + vec2u(0u, 1u)), sector_height(at.slot, corner + 1u));
    let across = mix(near, far, t.y);
    return vec3f(mix(across.x, across.y, t.x), vec2f(across.y - across.x, mix(far.x - near.x, far.y - near.y, t.x)) / SECTOR_CELL);
}

// `ground_at`, from a sector where that is finer.
fn finest_ground(place: Place) -> vec3f {
    let point = on_terrain(place);
    if has(HAS_SECTORS) && (terrain.cell > SECTOR_CELL || outwardness(point) > 1.0) {
        let at = sector_at(place);
        if at.slot != NO_SLOT {
            return sector_ground(at);
        }
    }
    return ground_at(point);
}
