// What the passes of the scattering's bake share. Each struct mirrors its namesake in `water/scattering/bake.rs`.

import package::constants::{MAX_MODES, SPONGE_WAVES};
import package::gpu::place::{Place, moved};

// One long-crested wave that stands for a part of the sea.
struct ModeRecord {
    // Turns per metre in the open sea.
    k: vec2f,
    // Its share of the variance.
    weight: f32,
    deep_wavelength: f32,
    // By which it turns in one pass of the solver.
    radians: f32,
    // Where its field's train of breakers lies in the table, or 0; and its frequency over that train's.
    train: u32,
    pace: f32,
    spare: f32,
}

struct ScatterJob {
    // The middle of the first cell.
    corner: Place,
    cell: f32,
    size: u32,
    body: u32,
    mode_count: u32,
    level: f32,
    open_depth: f32,
    // Whether land stands in the waves' way, and whether they feel its bed.
    meets_land: u32,
    feels_bed: u32,
    // Of the tallest field, in the open sea.
    wavelength: f32,
    height: f32,
    // The sea's significant height, or a regular wave's own; 0 if no wall is low enough for it to spill over.
    spilling_height: f32,
    // The ways that the two groups of four modes go, and the wind.
    headings: vec4f,
    wind: vec2f,
    // Whether the modes are the sea's very waves.
    is_regular: u32,
    first_layer: u32,
    // As in the body's records: the mask's depth, the handover's depth and end, and the zone's width.
    handover: vec4f,
    // Where the first cell lies in the wide window's texture, and how far each next one does.
    in_wide: vec3f,
    // In cells, for a pass that spreads shadows.
    jump: f32,
    modes: array<ModeRecord, MAX_MODES>,
}

struct Ground {
    // Not above 0 on land.
    depth: f32,
    // How open its faces toward -x, +x, -z and +z are.
    faces: vec4f,
    // Of its water along x and z, in cells. A wall may cut it short, or give it a part of the next cell.
    extent: vec2f,
    // 1 where a beach takes the waves away.
    absorption: f32,
}

@group(1) @binding(0) var<uniform> scatter_job: ScatterJob;
@group(1) @binding(1) var ground_cells: texture_2d<u32>;
// What reaches a cell in a straight line: of each group of modes, and of the wind. Then the wind's fetch in cells.
@group(1) @binding(2) var light: texture_2d<f32>;

// A window is cut into blocks, 32 each way.
fn block_of(cell: vec2i) -> vec2u {
    return 32u * vec2u(cell) / scatter_job.size;
}

fn ground_texel(ground: Ground) -> vec4u {
    return vec4u(bitcast<vec2u>(vec2f(ground.depth, ground.absorption)), pack2x16unorm(0.5 * ground.extent), pack4x8unorm(ground.faces));
}

fn held_in_window(cell: vec2i) -> vec2i {
    return clamp(cell, vec2i(0), vec2i(i32(scatter_job.size) - 1));
}

fn ground_in(cell: vec2i) -> Ground {
    let texel = textureLoad(ground_cells, held_in_window(cell), 0);
    let numbers = bitcast<vec2f>(texel.xy);
    return Ground(numbers.x, unpack4x8unorm(texel.w), 2.0 * unpack2x16unorm(texel.z), numbers.y);
}

fn place_of_cell(cell: vec2i) -> Place {
    return moved(scatter_job.corner, vec2f(cell) * scatter_job.cell);
}

// From the window's edge, in widths of the sponge that lines it.
fn sponges_in(cell: vec2i) -> f32 {
    let margin = min(cell, i32(scatter_job.size) - 1 - cell);
    return f32(min(margin.x, margin.y)) * scatter_job.cell / (SPONGE_WAVES * scatter_job.wavelength);
}

// In the order of a cell's faces.
fn side_of(face: u32) -> vec2i {
    return select(vec2i(1, 0), vec2i(0, 1), face >= 2u) * (2 * i32(face % 2u) - 1);
}
