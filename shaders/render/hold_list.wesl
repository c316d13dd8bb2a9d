// Lists the holds as they are drawn in this frame.

import package::bodies::{geometry::{geometry, hold_at}, state::{Pool, Solid, State, between}};
import package::constants::{HOLD_GRID, HOLD_PLANES};
import package::gpu::math::rotate;
import package::render::camera::camera;
import package::render::environment::environment;
import package::render::holds::{DryHold, hold_square};

// `DryHolds`, while threads add to it.
struct GrowingHolds {
    side: f32,
    heads: array<atomic<u32>, HOLD_GRID * HOLD_GRID>,
    list: array<DryHold>,
}

struct OpenHolds {
    count: u32,
    // Each one's body and its number there.
    list: array<vec2u>,
}

@group(2) @binding(1) var<storage> solids: array<Solid>;
@group(2) @binding(2) var<storage> states: array<State>;
@group(2) @binding(3) var<storage> open_holds: OpenHolds;
@group(2) @binding(4) var<storage, read_write> listed: GrowingHolds;
@group(2) @binding(5) var<storage> drawn_pools: array<Pool>;

@compute @workgroup_size(64)
fn clear_holds(@builtin(global_invocation_id) id: vec3u) {
    atomicStore(&listed.heads[id.x], 0u);
}

@compute @workgroup_size(64)
fn list_holds(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= open_holds.count {
        return;
    }
    let body = open_holds.list[id.x].x;
    let number = open_holds.list[id.x].y;
    let pool = drawn_pools[solids[body].first_pool + number];
    if pool.is_awash != 0u {
        return;
    }
    let hold = hold_at(solids[body].first_hold, number);
    let rotation = normalize(mix(states[body].rotation, states[body].last_rotation, environment.step_lag));
    let position = between(camera.cell, camera.eye, states[body].cell, states[body].position) - states[body].last_move * environment.step_lag;
    let entry = &listed.list[id.x];
    entry.center = position + rotate(rotation, hold.air.center);
    entry.radius = 1.1 * hold.air.radius;
    entry.pool_height = select(-1e6, position.y + pool.level, pool.volume > 1e-3 * hold.capacity);
    entry.plane_count = min(hold.end_plane - hold.first_plane, HOLD_PLANES);
    for (var index = 0u; index < entry.plane_count; index++) {
        let plane = geometry[hold.first_plane + index];
        let normal = rotate(rotation, plane.xyz);
        entry.planes[index] = vec4f(normal, plane.w + dot(normal, position));
    }
    for (var corner = 0u; corner < 4u; corner++) {
        let square = hold_square(entry.center.xz - entry.radius, listed.side, vec2u(corner % 2u, corner / 2u));
        entry.links[corner] = atomicExchange(&listed.heads[square], 1u + 4u * id.x + corner);
    }
}
