// The open hulls near the eye, inside which the sea is not drawn. Everything is measured from the eye.

import package::constants::{DRY_HOLDS, HAS_HOLDS, HOLD_PLANES};
import package::gpu::features::has;

struct DryHold {
    // A ball about it.
    center: vec3f,
    radius: f32,
    // The height of the water that it has taken in.
    pool_height: f32,
    plane_count: u32,
    planes: array<vec4f, HOLD_PLANES>,
}

struct DryHolds {
    count: u32,
    list: array<DryHold, DRY_HOLDS>,
}

@group(1) @binding(8) var<storage> holds: DryHolds;

// The hold that a point lies in, or is outside of by no more than `slack` of its radius; -1 for none.
fn hold_about(point: vec3f, slack: f32) -> i32 {
    if !has(HAS_HOLDS) {
        return -1;
    }
    for (var index = 0u; index < holds.count; index++) {
        let hold = &holds.list[index];
        var is_inside = distance(point, hold.center) < hold.radius;
        for (var plane = 0u; is_inside && plane < hold.plane_count; plane++) {
            is_inside = dot(hold.planes[plane], vec4f(point, -1.0)) < slack * hold.radius;
        }
        if is_inside {
            return i32(index);
        }
    }
    return -1;
}
