// The convex parts of fixed objects, as live water meets them. `water/obstacles.rs` lays them out.

import package::gpu::place::{Place, relative_to};

@group(0) @binding(12) var<storage> obstacles: array<vec4f>;

// Those that measure less than this from corner to corner are passed over.
var<private> least_obstacle: f32;

// Of four heights, 1 for each at which the level line from `start` to `start + way` meets an obstacle. A wall that is
// thinner than a solver's cell still closes the face between two cells this way.
fn blocked_at(start: Place, way: vec2f, heights: vec4f) -> vec4f {
    return vec4f(meets_first(u32(obstacles[0].x), start, way, heights));
}

// The same for any fixed object, however far above the water.
fn meets_any(start: Place, way: vec2f, heights: vec4f) -> bool {
    return any(meets_first(u32(obstacles[0].y), start, way, heights));
}

fn meets_first(count: u32, start: Place, way: vec2f, heights: vec4f) -> vec4<bool> {
    var blocked = vec4<bool>();
    for (var head = 1u; head < 1u + 2u * count; head += 2u) {
        let point = relative_to(start, obstacles[head].xy);
        if any(abs(point + 0.5 * way) > obstacles[head].zw + 0.5 * abs(way)) || 2.0 * length(obstacles[head].zw) < least_obstacle {
            continue;
        }
        let shape = obstacles[head + 1u];
        if shape.z > 0.0 {
            blocked |= is_near_axis(u32(shape.x), point + 0.5 * way, heights, shape.z);
        } else {
            blocked |= meets_planes(vec2u(shape.xy), point, way, heights);
        }
    }
    return blocked;
}

// Cyrus and Beck's (1978) clipping.
fn meets_planes(span: vec2u, point: vec2f, way: vec2f, heights: vec4f) -> vec4<bool> {
    var enters = vec4f(0.0);
    var leaves = vec4f(1.0);
    for (var entry = span.x; entry < span.y; entry++) {
        let plane = obstacles[entry];
        let room = plane.w - dot(plane.xz, point) - plane.y * heights;
        let rate = dot(plane.xz, way);
        if rate > -1e-9 {
            leaves = min(leaves, room / max(rate, 1e-9));
        } else {
            enters = max(enters, room / rate);
        }
    }
    return enters <= leaves;
}

fn is_near_axis(entry: u32, point: vec2f, heights: vec4f, rounding: f32) -> vec4<bool> {
    let start = obstacles[entry].xyz;
    let axis = obstacles[entry + 1u].xyz - start;
    let flat = point - start.xz;
    let up = heights - start.y;
    let along = saturate((dot(flat, axis.xz) + up * axis.y) / max(dot(axis, axis), 1e-12));
    let x = flat.x - along * axis.x;
    let y = up - along * axis.y;
    let z = flat.y - along * axis.z;
    return x * x + y * y + z * z < vec4f(rounding * rounding);
}
