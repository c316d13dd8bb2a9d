// Cuts each tile's triangles to the edge of its body. A discarded pixel costs as much as a drawn one, so otherwise two
// bodies would both pay for every tile that they share.

import package::constants::{CUT_TRIANGLES, CUT_VERTICES, MESH_CELLS, TRIM_THREADS, VERTEX_ATTRIBUTES};
import package::render::camera::camera;
import package::render::{tile::{TILE_VERTICES, Tile}, tile_tree::Tally};

const ROW: u32 = MESH_CELLS + 1u;
const WHOLE_TRIANGLES: u32 = 2u * MESH_CELLS * MESH_CELLS;
const TRIANGLE_ROOM: u32 = WHOLE_TRIANGLES + CUT_TRIANGLES;

@group(2) @binding(0) var<storage, read_write> tiles: array<Tile>;
// A vertex's first attribute is its position, and its distance to the body's edge.
@group(2) @binding(1) var<storage, read_write> attributes: array<vec4f>;
@group(2) @binding(2) var<storage, read_write> indices: array<u32>;
@group(2) @binding(3) var<storage, read_write> tally: Tally;

var<private> next_triangle: u32;

// The cut runs half a pixel outside the edge, so that the pixels still decide where that lies.
fn clearance(vertex: u32) -> f32 {
    let placed = attributes[VERTEX_ATTRIBUTES * vertex];
    return placed.w + 0.5 * camera.pixel_angle * length(placed.xyz);
}

fn add_triangle(corners: vec3u) {
    indices[3u * next_triangle] = corners.x;
    indices[3u * next_triangle + 1u] = corners.y;
    indices[3u * next_triangle + 2u] = corners.z;
    next_triangle++;
}

// Always from the inner end, so that the triangles on both sides get the same numbers.
fn cut_between(inner: u32, outer: u32, vertex: u32) {
    let share = clearance(inner) / (clearance(inner) - clearance(outer));
    for (var part = 0u; part < VERTEX_ATTRIBUTES; part++) {
        let at = VERTEX_ATTRIBUTES * vec3u(inner, outer, vertex) + part;
        attributes[at.z] = mix(attributes[at.x], attributes[at.y], share);
    }
}

// Adds the inner part of a triangle that the edge crosses, with two new vertices from `spare` on.
fn add_cut(whole: vec3u, spare: u32) {
    let inside = vec3f(clearance(whole.x), clearance(whole.y), clearance(whole.z)) >= vec3f(0.0);
    // The corner that is alone on its side comes first.
    let corners = select(select(whole.zxy, whole.yzx, inside.x == inside.z), whole, inside.y == inside.z);
    let is_tip = inside.x != (inside.y != inside.z);
    for (var end = 0u; end < 2u; end++) {
        let other = select(corners.y, corners.z, end == 1u);
        cut_between(select(other, corners.x, is_tip), select(corners.x, other, is_tip), spare + end);
    }
    add_triangle(select(vec3u(spare, corners.z, spare + 1u), vec3u(corners.x, spare, spare + 1u), is_tip));
    if !is_tip {
        add_triangle(vec3u(spare, corners.yz));
    }
}

fn corners_of(first: u32, half: u32) -> vec3u {
    return first + select(vec3u(0u, ROW, ROW + 1u), vec3u(0u, ROW + 1u, 1u), half == 1u);
}

// A triangle that there is no room to cut stays whole.
@compute @workgroup_size(TRIM_THREADS)
fn trim_tiles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= atomicLoad(&tally.drawn) {
        return;
    }
    let base = id.x * (TILE_VERTICES + CUT_VERTICES);
    let end = (id.x + 1u) * TRIANGLE_ROOM;
    next_triangle = id.x * TRIANGLE_ROOM;
    var crossed: array<u32, CUT_VERTICES / 2u>;
    var crossings = 0u;
    var shown = vec4u(MESH_CELLS, MESH_CELLS, 0u, 0u);
    for (var cell = 0u; cell < MESH_CELLS * MESH_CELLS; cell++) {
        let grid = vec2u(cell % MESH_CELLS, cell / MESH_CELLS);
        let first = base + cell + grid.y;
        let inside = vec4f(clearance(first), clearance(first + ROW + 1u), clearance(first + ROW), clearance(first + 1u)) >= vec4f(0.0);
        for (var half = 0u; half < 2u && any(inside); half++) {
            let own = select(inside.xyz, inside.xyw, half == 1u);
            if all(own) || (any(own) && crossings == CUT_VERTICES / 2u) {
                add_triangle(corners_of(first, half));
            } else if any(own) {
                crossed[crossings] = 2u * first + half;
                crossings++;
            }
        }
        shown = select(shown, vec4u(min(shown.xy, grid), max(shown.zw, grid + 1u)), any(inside));
    }
    for (var index = 0u; index < crossings; index++) {
        let corners = corners_of(crossed[index] / 2u, crossed[index] % 2u);
        if next_triangle + crossings - index < end {
            add_cut(corners, base + TILE_VERTICES + 2u * index);
        } else {
            add_triangle(corners);
        }
    }

    atomicAdd(&tally.triangles, next_triangle - id.x * TRIANGLE_ROOM - WHOLE_TRIANGLES);
    while next_triangle < end {
        add_triangle(vec3u(base));
    }
    // An odd vertex may have slid back by a cell.
    let cells = vec4f(shown - vec4u(shown.xy % 2u, 0u, 0u));
    tiles[id.x].packed = pack4x8unorm(cells / f32(MESH_CELLS));
}
