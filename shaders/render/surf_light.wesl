// How a breaker's face and its foam look, for the water's pixels and the lip's alike.

import package::gpu::math::{ramp, square};
import package::render::environment::{BILLOWS, environment, pattern_scale, patterns, wrapping};

// Light that has come through `path` metres of a wave, scattered by the sand and bubbles that it has stirred up.
fn lit_through(attenuation: vec3f, path: f32, view: vec3f, sunlit: f32) -> vec3f {
    let backlit = 0.25 + square(saturate(0.5 - 0.5 * dot(view, environment.light_direction)));
    let tint = exp(-path * (attenuation * vec3f(1.5, 1.5, 3.2) + 0.05));
    return tint * (0.075 * backlit * sunlit * environment.light + 0.2 * environment.sky_light);
}

// What comes out of a breaker's face in place of `body`. The face is seen through far more water than lies under it,
// so it is dark at its foot, and glows where it thins toward the crest.
fn face_light(body: vec3f, attenuation: vec3f, slope: vec2f, ripples: vec2f, rise: f32, depth: f32, view: vec3f, sunlit: f32) -> vec3f {
    let thinness = ramp(-0.15, 0.42, rise / (depth + 0.2));
    let through = lit_through(attenuation, mix(13.0, 3.6, thinness) * clamp(1.0 - 2.4 * dot(ripples, view.xz), 0.6, 1.6), view, sunlit);
    let steepness = max(-dot(slope, view.xz), 0.45 * length(slope));
    return mix(body, 0.12 * body + through, ramp(0.03, 0.33, steepness) * ramp(0.1, 0.8, depth));
}

// Eddies gather the foam that a bore leaves into rafts, with clear water between them.
fn rafted(foam: f32, rest: vec2f, footprint: f32) -> f32 {
    let scale = pattern_scale(75.0);
    // In whole thirds of a level, so that neighbouring pixels mostly read the same ones.
    let level = round(3.0 * log2(footprint * scale * f32(textureDimensions(patterns).x))) / 3.0;
    var eddies = vec4f(0.5);
    if foam > 0.0 {
        eddies = textureSampleLevel(patterns, wrapping, (environment.pattern_origin + rest) * scale, BILLOWS, max(level, 0.0));
    }
    return saturate(foam + foam * (1.04 - foam) * (5.5 * (eddies.w - 0.5) - 2.4 * (eddies.x - 0.5)));
}
