// A breaker's cross-section: a closed quadratic B-spline whose control points blend four shapes.

import package::constants::PROFILE_POINTS;
import package::water::records::table_floats;

// `shapes` weighs swell, spilling, plunging and bore. Gives the shift along the wave in wavelengths and the height
// in wave heights, then their derivatives by `u`, which runs over one wave from its back to its front.
fn profile_at(profile: u32, shapes: vec4f, u: f32) -> vec4f {
    let along = u * f32(PROFILE_POINTS) + 0.5;
    let t = fract(along);
    let first = u32(along) + PROFILE_POINTS - 1u;
    let a = control_point(profile, shapes, first);
    let b = control_point(profile, shapes, first + 1u);
    let c = control_point(profile, shapes, first + 2u);
    let point = 0.5 * (a + b) + t * ((b - a) + 0.5 * t * (a - 2.0 * b + c));
    return vec4f(point, mix(b - a, c - b, t) * f32(PROFILE_POINTS));
}

fn control_point(profile: u32, shapes: vec4f, index: u32) -> vec2f {
    let entry = profile + 2u * (index % PROFILE_POINTS);
    return vec2f(dot(table_floats(entry), shapes), dot(table_floats(entry + 1u), shapes));
}
