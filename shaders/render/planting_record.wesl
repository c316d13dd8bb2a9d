// The plants and boulders in view, in one list for each level of detail. Mirrors `render/planting.rs`.

import package::constants::PLANT_LISTS;

const BROADLEAF: u32 = 0;
const CONIFER: u32 = 1;
const GRASS: u32 = 2;
const PALM: u32 = 3;
const SHRUB: u32 = 4;
const BOULDER: u32 = 5;

// A draw's vertices are numbered from its list's number times this.
const LIST_STRIDE: u32 = 0x4000000;

struct PlantList {
    first: u32,
    capacity: u32,
    // For each thing in it.
    triangles: u32,
    // It takes things whose radius is at least so many pixels.
    least_pixels: f32,
}

struct Planting {
    lists: array<PlantList, PLANT_LISTS>,
    // For trees, shrubs, boulders, grass and stones: how far off they begin to thin out, and where they end.
    reaches: array<vec4f, 5>,
    // The corner of the eye's cell, in cells.
    origin: vec2i,
    // How far the wind bends a tree, as a share of its height.
    lean: vec2f,
    // As in `scene::Ground`.
    trees: f32,
    tree_height: f32,
    conifers: f32,
    palms: f32,
    boulders: f32,
    // Turns of the trees' swaying, now and in the frame before.
    sway: f32,
    previous_sway: f32,
    // Radians across a pixel, whatever the frame's sharpness.
    pixel: f32,
}

struct Plant {
    // Its foot, from the eye.
    position: vec3f,
    radius: f32,
    // As half floats: what `air_between` gives, its colour, and the direct light on it.
    air: vec2u,
    color: vec2u,
    height: f32,
    kind: u32,
    seed: u32,
    // Of the ground, as half floats.
    slope: u32,
}

@group(2) @binding(4) var<storage> planting: Planting;

fn pack_halves(four: vec4f) -> vec2u {
    return vec2u(pack2x16float(four.xy), pack2x16float(four.zw));
}

fn unpack_halves(two: vec2u) -> vec4f {
    return vec4f(unpack2x16float(two.x), unpack2x16float(two.y));
}
