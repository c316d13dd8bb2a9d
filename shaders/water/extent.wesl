// Which lake or ocean owns a ground point. `stream.wesl` lays the rivers over them.

import package::constants::{HAS_EDGES, NO_BODY, OWNER_CELLS};
import package::gpu::{features::has, place::{Place, relative_to}};
import package::water::{body_set::{all_but_first, first_body}, records::{clock, records, table, table_floats}};

fn is_endless(body: u32) -> bool {
    return table[records.bodies[body].outline].w != 0u;
}

// Signed distance to the body's edge, positive inside. It is exact within `reach` of the edges' bounding box.
fn inside_by(body: u32, place: Place, reach: f32) -> f32 {
    let start = records.bodies[body].outline;
    let head = table[start];
    let point = relative_to(place, bitcast<vec2f>(head.xy));
    let bounds = table_floats(start + 1u);
    let outside = length(point - clamp(point, bounds.xy, bounds.zw));
    let end = start + 2u + select(head.z, 0u, outside > reach);
    var winding = i32(head.w);
    var nearest = select(1e12, outside * outside, head.z > 0u && outside > reach);
    for (var entry = start + 2u; entry < end; entry++) {
        let edge = table_floats(entry) - point.xyxy;
        let span = edge.zw - edge.xy;
        let closest = edge.xy + span * saturate(-dot(edge.xy, span) / max(dot(span, span), 1e-12));
        nearest = min(nearest, dot(closest, closest));
        let rises = edge.w > 0.0;
        if (edge.y > 0.0) != rises && (edge.x * edge.w > edge.y * edge.z) == rises {
            winding += select(-1, 1, rises);
        }
    }
    return select(-1.0, 1.0, winding > 0) * sqrt(nearest);
}

// A lake takes its area from an ocean, and a later body from an earlier one of its kind.
fn outranks(body: u32, other: u32) -> bool {
    return select(is_endless(other), body > other, is_endless(body) == is_endless(other));
}

// Those that may own a point, from the grid that begins the table. Its outer cells go on for ever.
fn bodies_about(place: Place) -> vec2u {
    let grid = table_floats(0u);
    let cell = vec2u(clamp(relative_to(place, grid.xy) / grid.zw, vec2f(0.0), vec2f(f32(OWNER_CELLS) - 0.5)));
    return table[1u + cell.x + OWNER_CELLS * cell.y].xy;
}

fn owner_at(place: Place) -> u32 {
    if !has(HAS_EDGES) {
        return select(NO_BODY, 0u, clock.body_count > 0u);
    }
    var owner = NO_BODY;
    for (var left = bodies_about(place); any(left != vec2u()); left = all_but_first(left)) {
        let body = first_body(left);
        if (owner == NO_BODY || outranks(body, owner)) && inside_by(body, place, 0.0) >= 0.0 {
            owner = body;
        }
    }
    return owner;
}
