// After an edit: keeps each shape where it was, though its centre of mass may have moved, and stops what was fixed.

import package::bodies::store::{bodies, states, step_job};
import package::gpu::math::rotate;

@compute @workgroup_size(64)
fn carry_over(@builtin(global_invocation_id) id: vec3u) {
    if id.x < step_job.body_count {
        let state = &states[id.x];
        state.position += rotate(state.rotation, bodies[id.x].solid.center_of_mass - state.center_of_mass);
        state.center_of_mass = bodies[id.x].solid.center_of_mass;
        state.flooded_volume *= f32(bodies[id.x].solid.hold_count > 0u);
        if bodies[id.x].solid.is_fixed != 0u {
            state.velocity = vec3f(0.0);
            state.spin = vec3f(0.0);
            state.fluid_force = vec3f(0.0);
            state.last_move = vec3f(0.0);
            state.last_rotation = state.rotation;
        }
    }
}
