// What the kernels that step the wave patches share.

import package::constants::{MAX_PATCHES, PATCH_CELLS, PATCH_COURANT, PATCH_LIFE, PATCH_STRIP};
import package::gpu::place::Place;
import package::water::patches::window::Footprint;

// Mirrors `water/patches/mod.rs`.
struct PatchJob {
    // The first patches are for drops, and the rest for bodies.
    drop_slots: u32,
    slots: u32,
    substep: u32,
    max_substeps: u32,
    // That a step takes.
    seconds: f32,
    gravity: f32,
    // Whether there is anything but level water of one depth, and whether that has just changed.
    has_banks: u32,
    has_new_banks: u32,
    drop_place: Place,
    drop_radius: f32,
    drop_height: f32,
    drop_cell: f32,
    // Of the tallest sea, in which small waves are lost.
    sea_height: f32,
}

struct WavePatch {
    // At the start of the step, and at its end.
    before: Footprint,
    now: Footprint,
    // As in `PatchWindow`.
    corner: Place,
    first: vec2i,
    side: i32,
    // The side that it had before this step, and that which its waves need.
    last_side: i32,
    // By how many cells its corner has just moved.
    slide: vec2i,
    current: vec2f,
    // Since the bed was last surveyed.
    drifted: vec2f,
    cell: f32,
    // Seconds until it sleeps.
    life: f32,
    // About the height of its waves, and the most that it may show.
    strength: f32,
    max_rise: f32,
    // Its maker has the same number.
    ticket: u32,
    // One more than the index of its maker, if that has called in during this step.
    maker: u32,
    // How many cells its maker may stray from the middle.
    lead: f32,
    substeps: u32,
    steps: u32,
    needs_survey: u32,
    // A fixed maker would stand in its own way.
    is_unobstructed: u32,
    needed_side: i32,
}

struct WavePatches {
    // The most vigorous body that has no patch: its vigour in the high bits, and its index in the low ones.
    candidate: atomic<u32>,
    last_ticket: u32,
    // The patch that took the last drop.
    dropped_in: u32,
    list: array<WavePatch, MAX_PATCHES>,
}

@group(1) @binding(8) var<uniform> patch_job: PatchJob;
@group(1) @binding(9) var<storage, read_write> wave_patches: WavePatches;
@group(1) @binding(10) var states_out: texture_storage_2d_array<rgba32float, write>;
@group(1) @binding(11) var beds_out: texture_storage_2d_array<rgba32uint, write>;
@group(1) @binding(13) var<storage, read_write> patch_foam: array<f32>;

fn foam_index(slot: u32, texel: vec2i) -> u32 {
    return (slot * PATCH_CELLS + u32(texel.y)) * PATCH_CELLS + u32(texel.x);
}

// For a thread that takes a strip of cells.
fn is_in_window(id: vec3u) -> bool {
    return i32(max(id.x, PATCH_STRIP * id.y)) < wave_patches.list[id.z].side;
}

fn store_state(slot: u32, texel: vec2i, potentials: vec4f, rates: vec4f) {
    textureStore(states_out, texel, 2u * slot, potentials);
    textureStore(states_out, texel, 2u * slot + 1u, rates);
}

// The time in which waves of a few cells go about one.
fn cell_seconds(cell: f32) -> f32 {
    return sqrt(cell / patch_job.gravity);
}

// Waves leave a smaller window sooner.
fn full_life(slot: u32) -> f32 {
    return PATCH_LIFE * cell_seconds(wave_patches.list[slot].cell) * f32(wave_patches.list[slot].needed_side) / f32(PATCH_CELLS);
}

// An odd number, so that every patch ends a step in the same texture.
fn substeps_for(cell: f32) -> u32 {
    return u32(ceil(0.999 * patch_job.seconds / (PATCH_COURANT * cell_seconds(cell)))) | 1u;
}

// A still patch about `middle`.
fn open_patch(slot: u32, middle: Place, cell: f32, side: i32) {
    var opened = WavePatch();
    opened.corner = Place(middle.cell, middle.offset - 0.5 * f32(side) * cell);
    opened.side = side;
    opened.needed_side = side;
    opened.cell = cell;
    wave_patches.last_ticket++;
    opened.ticket = wave_patches.last_ticket;
    wave_patches.list[slot] = opened;
    wave_patches.list[slot].life = full_life(slot);
}
