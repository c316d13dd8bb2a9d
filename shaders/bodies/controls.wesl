// What the user does to a body: a propeller and rudder, and a hand that drags it. All of it is in the body's frame.

import package::bodies::state::{Solid, Water};
import package::bodies::system::{System, Twist, add_all_ways, add_along, diagonal};
import package::gpu::math::{capped, ramp};

const HARD_OVER: f32 = 0.6;
// Lift coefficient per radian of a foil about twice as deep as it is long.
const RUDDER_LIFT: f32 = 2.8;
// No helmsman puts on more rudder than gives this share of the boat's weight.
const MAX_SIDE_FORCE: f32 = 0.16;
// The rudder follows this share of the stern's skid. The rest keeps the boat from spinning out.
const FOLLOWING: f32 = 0.8;
const ASTERN_SHARE: f32 = 0.5;
// The grip is a spring of this natural frequency, in rad/s, that stretches no farther than this, in metres.
const GRIP_RATE: f32 = 9.0;
const GRIP_REACH: f32 = 4.0;

fn add_motor(system: ptr<function, System>, solid: Solid, helm: vec2f, twist: Twist, water: Water, gravity: f32, dt: f32) {
    let size = sqrt(solid.rudder_area);
    let wet = ramp(1.5 * size, 0.0, dot(water.normal, solid.propeller) - water.reach);
    if wet * water.density <= 0.0 {
        return;
    }
    var flow = twist.velocity + cross(twist.spin, solid.propeller) - water.velocity;
    // A propeller's thrust falls as the water comes to it faster.
    let fading = 1.0 + max(-flow.z * sign(helm.x), 0.0) / (4.0 * sqrt(gravity * solid.radius));
    let thrust = wet * solid.thrust * helm.x * select(1.0, ASTERN_SHARE, helm.x < 0.0) / fading;
    add_along(system, solid.propeller, vec3f(0.0, 0.0, -1.0), 0.0, thrust);

    // The rudder stands in the wash, which momentum theory speeds up; the disc is taken as three times its area.
    flow.z -= sqrt(flow.z * flow.z + 2.0 * max(thrust, 0.0) / (3.0 * water.density * solid.rudder_area)) - abs(flow.z);
    let resistance = wet * 0.5 * water.density * solid.rudder_area * RUDDER_LIFT * length(flow);
    let angle = helm.y * min(HARD_OVER, MAX_SIDE_FORCE * solid.mass * gravity / max(resistance * length(flow), 1e-20) + FOLLOWING * abs(flow.x) / max(length(flow), 1e-6));
    let normal = vec3f(cos(angle), 0.0, -sin(angle));
    add_along(system, solid.propeller, normal, dt * resistance, -resistance * dot(flow, normal));
}

// `pull` runs from the gripped point to where it should be. `mass` includes the water that the body must push aside.
fn add_grip(system: ptr<function, System>, solid: Solid, point: vec3f, pull: vec3f, mass: f32, twist: Twist, dt: f32) {
    let stiffness = mass * GRIP_RATE * GRIP_RATE;
    let resistance = 1.6 * mass * GRIP_RATE + dt * stiffness;
    add_all_ways(system, point, dt * resistance, stiffness * capped(pull, GRIP_REACH) - resistance * (twist.velocity + cross(twist.spin, point)));
    let steadying = 0.8 * solid.mass * solid.radius * solid.radius;
    system.angular += diagonal(vec3f(dt * steadying));
    system.torque -= steadying * twist.spin;
}
