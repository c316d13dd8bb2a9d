// The holds of open hulls, inside which the sea is not drawn. Everything is measured from the eye.

import package::constants::{HAS_HOLDS, HOLD_GRID, HOLD_PLANES};
import package::gpu::features::has;

struct DryHold {
    // A ball about it.
    center: vec3f,
    radius: f32,
    // It is in the lists of four squares of the grid. A link is 1 + four times a hold's index + which of those it is.
    links: array<u32, 4>,
    // The height of the water that it has taken in.
    pool_height: f32,
    plane_count: u32,
    planes: array<vec4f, HOLD_PLANES>,
}

struct DryHolds {
    // The side of a square, which any hold fits in.
    side: f32,
    heads: array<u32, HOLD_GRID * HOLD_GRID>,
    list: array<DryHold>,
}

@group(1) @binding(8) var<storage> holds: DryHolds;

fn hold_square(point: vec2f, side: f32, further: vec2u) -> u32 {
    let square = (bitcast<vec2u>(vec2i(floor(point / side))) + further) % HOLD_GRID;
    return square.y * HOLD_GRID + square.x;
}

// The first hold that a point lies in, or is outside of by no more than `slack` of its radius; -1 for none.
fn hold_about(point: vec3f, slack: f32) -> i32 {
    if !has(HAS_HOLDS) {
        return -1;
    }
    var first = 0xffffffffu;
    for (var link = holds.heads[hold_square(point.xz, holds.side, vec2u(0u))]; link != 0u;) {
        let hold = &holds.list[(link - 1u) / 4u];
        var is_inside = distance(point, hold.center) < hold.radius;
        for (var plane = 0u; is_inside && plane < hold.plane_count; plane++) {
            is_inside = dot(hold.planes[plane], vec4f(point, -1.0)) < slack * hold.radius;
        }
        first = select(first, min(first, (link - 1u) / 4u), is_inside);
        link = hold.links[(link - 1u) % 4u];
    }
    return bitcast<i32>(first);
}
