// How a wave patch lies in its textures. A patch is a square window of cells that carries the waves of one body, or of a
// few drops. It drifts with the current, slides by whole cells to follow its maker, and grows with its waves.

import package::constants::PATCH_CELLS;
import package::gpu::{math::ramp, place::Place};
import package::water::patches::column::{springs_of, upwelling};
import package::water::records::clock;

// Cells along each edge in which waves die.
const SPONGE_CELLS: f32 = 18.0;
const MEAN_HEAD: f32 = 0.7;

// Two layers for each patch: the potentials of `column.wesl`, and their rates.
@group(0) @binding(13) var patch_states: texture_2d_array<f32>;
// A layer for each. A row after the cells holds its window.
@group(0) @binding(14) var patch_beds: texture_2d_array<u32>;

// The head of water that a body presses with, over an ellipse.
struct Footprint {
    // The inverse of the ellipse's matrix: xx, xz and zz.
    form: vec3f,
    peak: f32,
    // From the patch's corner.
    center: vec2f,
    // That it leaves in a second.
    foam: f32,
    // 1 for a hull that lies in the surface, and 0 for one far under it.
    cover: f32,
}

struct PatchWindow {
    footprint: Footprint,
    // The middle of its first cell, and that cell's texel. Rows and columns wrap.
    corner: Place,
    first: vec2i,
    side: i32,
    // 0 while it sleeps.
    cell: f32,
    ticket: u32,
    // It fades before it sleeps.
    presence: f32,
    max_rise: f32,
    // Of its maker, through the water.
    velocity: vec2f,
}

struct PatchBed {
    // In cells. It is 0 on land and in a wall.
    depth: f32,
    // How open its faces toward +x and +z are.
    open: vec2f,
    beach: f32,
}

fn window_texels(window: PatchWindow) -> array<vec4u, 5> {
    let footprint = window.footprint;
    return array(
        vec4u(u32(window.first.x | (window.first.y << 16u)), u32(window.side), bitcast<u32>(window.cell), window.ticket),
        vec4u(bitcast<vec2u>(window.corner.cell), bitcast<vec2u>(window.corner.offset)),
        bitcast<vec4u>(vec4f(footprint.form, footprint.peak)),
        bitcast<vec4u>(vec4f(footprint.center, footprint.foam, footprint.cover)),
        bitcast<vec4u>(vec4f(window.presence, window.max_rise, window.velocity)),
    );
}

fn window_texel(slot: u32, column: u32) -> vec4u {
    return textureLoad(patch_beds, vec2u(column, PATCH_CELLS), slot, 0);
}

// Only where it lies, and its ticket.
fn patch_site(slot: u32) -> PatchWindow {
    let head = window_texel(slot, 0u);
    let corner = window_texel(slot, 1u);
    let first = vec2i(vec2u(head.x & 0xffffu, head.x >> 16u));
    return PatchWindow(Footprint(), Place(bitcast<vec2i>(corner.xy), bitcast<vec2f>(corner.zw)), first, i32(head.y), bitcast<f32>(head.z), head.w, 0.0, 0.0, vec2f(0.0));
}

fn patch_window(slot: u32) -> PatchWindow {
    let site = patch_site(slot);
    if site.cell == 0.0 {
        return PatchWindow();
    }
    let shape = bitcast<vec4f>(window_texel(slot, 2u));
    let marks = bitcast<vec4f>(window_texel(slot, 3u));
    let tail = bitcast<vec4f>(window_texel(slot, 4u));
    return PatchWindow(Footprint(shape.xyz, shape.w, marks.xy, marks.z, marks.w), site.corner, site.first, site.side, site.cell, site.ticket, tail.x, tail.y, tail.zw);
}

// Of a cell of the window, or of the nearest.
fn texel_of(first: vec2i, side: i32, cell: vec2i) -> vec2i {
    let texel = first + clamp(cell, vec2i(0), vec2i(side - 1));
    return select(texel, texel - i32(PATCH_CELLS), texel >= vec2i(i32(PATCH_CELLS)));
}

fn bed_in(slot: u32, texel: vec2i) -> PatchBed {
    let bed = bitcast<vec4f>(textureLoad(patch_beds, texel, slot, 0));
    return PatchBed(bed.x, bed.yz, bed.w);
}

fn potentials_in(slot: u32, texel: vec2i) -> vec4f {
    return textureLoad(patch_states, texel, 2u * slot, 0);
}

fn rates_in(slot: u32, texel: vec2i) -> vec4f {
    return textureLoad(patch_states, texel, 2u * slot + 1u, 0);
}

// A cell's height, the rate of that, and its potential, all at the clock's time; and 1 if it is wet.
fn patch_surface(slot: u32, window: PatchWindow, cell: vec2i) -> vec4f {
    let texel = texel_of(window.first, window.side, cell);
    let depth = bed_in(slot, texel).depth;
    let potentials = potentials_in(slot, texel);
    let rising = dot(upwelling(potentials, springs_of(depth)), vec3f(1.0));
    let ahead = clock.patches_ahead * sqrt(clock.gravity / window.cell);
    return vec4f(ahead * rising - rates_in(slot, texel).x, rising, potentials.x, 1.0) * f32(depth > 0.0);
}

// 0 in the middle of the window, rising to 1 at its edge.
fn sponge_at(side: i32, cell: vec2f) -> f32 {
    let margin = min(cell, f32(side - 1) - cell);
    return max(1.0 - min(margin.x, margin.y) / SPONGE_CELLS, 0.0);
}

// 1 at the middle of a footprint, falling to 0 at its edge.
fn within(footprint: Footprint, point: vec2f) -> f32 {
    let way = point - footprint.center;
    return max(1.0 - dot(footprint.form, vec3f(way.x * way.x, 2.0 * way.x * way.y, way.y * way.y)), 0.0);
}

// The head there over its peak: that of a flat bottom with round bilges. Its mean over the footprint is `MEAN_HEAD`.
fn head_share(inside: f32) -> f32 {
    return ramp(0.0, 2.0 - 2.0 * MEAN_HEAD, inside);
}

// How much of the patch shows at a cell, and how much of its waves: under a hull, the head is not the surface's height.
fn shares_shown(window: PatchWindow, cell: vec2f) -> vec2f {
    let uncovered = 1.0 - window.footprint.cover * ramp(0.15, 0.7, within(window.footprint, cell * window.cell));
    return window.presence * ramp(0.8, 0.0, sponge_at(window.side, cell)) * vec2f(1.0, uncovered);
}
