// Who steers a body: the user, its course, or the scene's levers.

import package::bodies::{geometry::geometry, state::between, store::{bodies, states, step_job}};
import package::gpu::math::rotate;

// In radians: the nearest that it sails to the wind.
const CLOSE_HAULED: f32 = 0.82;
// A mark is rounded at this many of its own radii.
const ROUNDING: f32 = 2.5;

// From one level direction to another, positive to starboard.
fn turn_between(start: vec2f, end: vec2f) -> f32 {
    return atan2(start.x * end.y - start.y * end.x, dot(start, end) + 1e-12);
}

fn rudder_for_course(index: u32) -> f32 {
    let state = &states[index];
    let solid = &bodies[index].solid;
    let mark = solid.home + geometry[solid.marks.x + state.mark % solid.marks.y].xyz;
    let way = between(state.cell, state.position, solid.home_cell, mark).xz;
    state.mark = (state.mark + u32(length(way) < ROUNDING * solid.radius)) % solid.marks.y;
    let heading = rotate(state.rotation, vec3f(0.0, 0.0, -1.0)).xz;
    var turn = turn_between(heading, way);
    if solid.sails.y > 0u && solid.throttle == 0.0 && any(step_job.wind != vec2f(0.0)) {
        // Until it can lay the mark, it keeps to the tack that it is on.
        let off_wind = turn_between(-step_job.wind, heading);
        if abs(turn_between(-step_job.wind, way)) < CLOSE_HAULED {
            turn = select(-CLOSE_HAULED, CLOSE_HAULED, off_wind > 0.0) - off_wind;
        }
    }
    let ahead = dot(state.velocity.xz, heading);
    let seconds = min(solid.radius / (abs(ahead) + 1e-6), 4.0 * sqrt(solid.radius / step_job.gravity));
    // The rudder works the other way round while it is blown astern.
    return clamp(2.0 * (turn + 0.5 * seconds * state.spin.y), -1.0, 1.0) * select(1.0, -1.0, ahead < 0.0 && solid.throttle <= 0.0);
}

fn take_helm(index: u32) {
    let state = &states[index];
    let solid = &bodies[index].solid;
    var helm = vec3f(solid.throttle, solid.rudder, -1.0);
    if index == step_job.steered {
        helm = vec3f(step_job.throttle, step_job.rudder, step_job.sheet);
    } else if solid.marks.y > 0u {
        helm.y = rudder_for_course(index);
    }
    state.throttle = helm.x;
    state.rudder = helm.y;
    state.sheet = helm.z;
}
