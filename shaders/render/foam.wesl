// Turns an amount of foam into lace.

import package::gpu::math::ramp;
import package::render::frame::{FOAM, frame, grazing, pattern_scale, patterns, wrapping};

struct Foam {
    cover: f32,
    // Brightness relative to thick foam.
    whiteness: f32,
}

// `amount` is the share of the surface that is covered. `size` is that of the largest holes, in metres.
fn foam_at(rest: vec2f, along_x: vec2f, along_y: vec2f, amount: f32, size: f32) -> Foam {
    let point = frame.pattern_origin + rest;
    let coarse_scale = pattern_scale(7.0 * size);
    let fine_scale = pattern_scale(1.9 * size);
    let coarse = textureSample(patterns, grazing, point * coarse_scale, FOAM);
    let fine = textureSampleBias(patterns, wrapping, point.yx * fine_scale, FOAM, -1.0);
    let order = 0.5 + 0.85 * (coarse.x - 0.5) + 0.45 * (fine.x - 0.5);
    // Far off, the filtered pattern is flat, and the threshold must soften into plain cover.
    let footprint = sqrt(length(along_x) * length(along_y)) / size;
    let softness = 0.14 + 0.36 * ramp(0.05, 1.2, footprint);
    let excess = order - (1.0 + softness) + amount * (1.0 + 2.0 * softness) * mix(1.0, 0.75, ramp(0.14, 0.5, softness));
    let cover = mix(ramp(-softness, softness, excess), amount, 0.25 + 0.75 * ramp(0.3, 2.5, footprint));
    return Foam(cover * ramp(0.0, 0.06, amount), mix(0.62, 1.0, saturate(1.4 * excess + 0.5 * amount)) * (0.86 + 0.25 * fine.y));
}
