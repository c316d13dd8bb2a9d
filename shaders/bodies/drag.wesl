// The drag of the water on one triangle: friction, and the pressure that is left where the flow separates.

import package::bodies::state::Solid;
import package::gpu::math::{ramp, square};

// Of sea water at 15 °C, in m²/s.
const WATER_VISCOSITY: f32 = 1.19e-6;
// The pressures before and behind a cube, over the dynamic one (Hoerner 1965).
const FORE_PRESSURE: f32 = 0.8;
const BASE_SUCTION: f32 = 0.25;
// No water is quite still. It stirs at about this Froude number, which makes the drag on a slow body linear (Borgman 1967).
const STIRRING: f32 = 0.03;
// And at this one about a body that has just fallen in.
const PLUNGE_STIRRING: f32 = 0.4;

// What is the same all over a piece.
struct DragLaw {
    friction: f32,
    // The friction of a boundary layer that oscillates (Stokes 1851), as a coefficient times a speed.
    least_friction: f32,
    stirring_squared: f32,
}

// The line of the ITTC (1957).
fn friction_coefficient(speed: f32, length: f32) -> f32 {
    return 0.075 / square(0.30103 * log2(max(speed * length / WATER_VISCOSITY, 1e4)) - 2.0);
}

fn drag_law(solid: Solid, flow: vec3f, gravity: f32, agitation: f32) -> DragLaw {
    let speed = length(flow) + 1e-9;
    let size = 2.0 * solid.half_size;
    let along = length(flow * size) / speed + 1e-6;
    // A thick body speeds the flow up (Hoerner 1965), until it rises out of the water.
    let thickness = min(sqrt(size.x * size.y * size.z / along) / along, 0.25);
    let form = 1.0 + (1.5 * sqrt(thickness) + 7.0 * square(thickness)) * thickness * ramp(0.8, 0.4, speed * inverseSqrt(gravity * along));
    let share = select(1.0, min(10.0 * solid.drag, 1.0), solid.drag >= 0.0);
    let oscillating = 2.0 * sqrt(WATER_VISCOSITY * sqrt(gravity / solid.radius));
    return DragLaw(share * form * friction_coefficient(speed, along), share * oscillating, square(mix(STIRRING, PLUNGE_STIRRING, agitation)) * gravity * 2.0 * solid.radius);
}

// The force against the flow, over that flow, the triangle's area and half the density. `head` is its depth times gravity.
fn facet_drag(solid: Solid, law: DragLaw, flow: vec3f, normal: vec3f, head: f32) -> f32 {
    let squared = dot(flow, flow) + 1e-12;
    let sine = dot(flow, normal) * inverseSqrt(squared);
    // A face that is square to the flow is blunt on any body.
    let blunt = max(dot(flow * flow, select(solid.bluntness_astern, solid.bluntness, flow > vec3f(0.0))) / squared, ramp(0.97, 0.995, sine));
    // Air comes in behind a transom, so the suction is at most the water's own pressure.
    let suction = min(BASE_SUCTION, 2.0 * max(head, 0.0) / squared) * ramp(0.5, 0.9, -sine);
    let shaped = (FORE_PRESSURE * blunt * ramp(0.2, 0.7, sine) + suction) * abs(sine);
    let pressure = select(shaped, solid.drag * max(sine, 0.0), solid.drag >= 0.0);
    return pressure * sqrt(squared + law.stirring_squared) + max(law.friction * sqrt(squared), law.least_friction);
}
