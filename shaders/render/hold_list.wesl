// Lists the holds that lie nearest to the eye, as they are drawn in this frame.

import package::bodies::{geometry::{geometry, hold_at}, state::{Solid, State, between}};
import package::constants::{DRY_HOLDS, HOLD_PLANES};
import package::gpu::math::rotate;
import package::render::camera::camera;
import package::render::environment::environment;
import package::render::holds::DryHolds;

@group(2) @binding(1) var<storage> solids: array<Solid>;
@group(2) @binding(2) var<storage> states: array<State>;
// Their number, then their indices.
@group(2) @binding(3) var<storage> open_hulls: array<u32>;
@group(2) @binding(4) var<storage, read_write> listed: DryHolds;

fn from_eye(body: u32) -> vec3f {
    return between(camera.cell, camera.eye, states[body].cell, states[body].position) - states[body].last_move * environment.step_lag;
}

fn list_hold(body: u32, number: u32) {
    let hold = hold_at(solids[body].first_hold, number);
    let rotation = normalize(mix(states[body].rotation, states[body].last_rotation, environment.step_lag));
    let position = from_eye(body);
    let entry = &listed.list[listed.count];
    entry.center = position + rotate(rotation, hold.air.center);
    entry.radius = 1.1 * hold.air.radius;
    entry.pool_height = select(-1e6, position.y + states[body].pool_levels[number], states[body].flooded[number] > 1e-3 * hold.capacity);
    entry.plane_count = min(hold.end_plane - hold.first_plane, HOLD_PLANES);
    for (var index = 0u; index < entry.plane_count; index++) {
        let plane = geometry[hold.first_plane + index];
        let normal = rotate(rotation, plane.xyz);
        entry.planes[index] = vec4f(normal, plane.w + dot(normal, position));
    }
    listed.count++;
}

@compute @workgroup_size(1)
fn list_holds() {
    listed.count = 0u;
    // Each round takes the hull that looks largest after the last one.
    var last = vec2f(-1.0, 0.0);
    for (var round = 0u; round < min(open_hulls[0], DRY_HOLDS); round++) {
        var next = vec2f(1e30, 0.0);
        for (var index = 1u; index <= open_hulls[0]; index++) {
            let body = open_hulls[index];
            let rank = vec2f(length(from_eye(body)) / solids[body].radius, f32(body));
            if (rank.x > last.x || (rank.x == last.x && rank.y > last.y)) && rank.x < next.x {
                next = rank;
            }
        }
        last = next;
        let body = u32(next.y);
        for (var number = 0u; number < solids[body].hold_count && listed.count < DRY_HOLDS; number++) {
            if (states[body].awash & (1u << number)) == 0u {
                list_hold(body, number);
            }
        }
    }
}
