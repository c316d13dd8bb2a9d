// What an object's `river` settings add to the drag of the current. All of it is in the body's frame.

import package::bodies::state::{Probe, Solid};
import package::bodies::system::{System, Twist, add_all_ways, outer};
import package::gpu::math::ramp;

fn add_river(system: ptr<function, System>, solid: Solid, probe: Probe, axes: mat3x3f, twist: Twist, dt: f32) {
    let share = length(probe.heading);
    if share <= 0.0 {
        return;
    }
    let up = vec3f(0.0, 1.0, 0.0) * axes;
    let downstream = vec3f(probe.heading.x, 0.0, probe.heading.y) * axes / share;
    let right = cross(downstream, up);
    let astray = sign(probe.offset) * ramp(0.0, 1.0, abs(probe.offset) - 0.5 * solid.path_width);
    let push = solid.downstream_push * downstream - solid.shore_push * astray * right;
    let slip = twist.velocity - probe.water.velocity * axes;
    let mass = share * solid.mass;
    add_all_ways(system, vec3f(0.0), mass * dt * solid.linear_drag, mass * (push - solid.linear_drag * slip));

    // Either end may lead. An axis that stands upright has no bearing to turn.
    let level_axis = vec2f(dot(solid.long_axis, downstream), dot(solid.long_axis, right));
    let angle = atan(level_axis.y / select(level_axis.x, 1e-6, abs(level_axis.x) < 1e-6)) * length(level_axis);
    let yaw_inertia = share * dot(up, system.angular * up);
    let resistance = yaw_inertia * (solid.alignment_damping + dt * solid.alignment_stiffness);
    let drag = solid.inertia * (share * solid.angular_drag);
    system.angular += outer(up * (dt * resistance), up) + drag * dt;
    system.torque += up * (yaw_inertia * solid.alignment_stiffness * angle - resistance * dot(twist.spin, up)) - drag * twist.spin;
}
