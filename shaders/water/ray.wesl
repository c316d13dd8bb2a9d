// What the coast's bake knows of a train at one point, and how that fits in a texel.

import package::constants::{MAX_GAIN, STEEPEST_BED};

struct Ray {
    // Seconds that a crest takes to get here.
    time: f32,
    // The tallest wave that arrives unbroken, over the tallest that this depth allows: under 1 behind a bar.
    shelter: f32,
    // The gradient of `time`, over `most_slowness`.
    gradient: vec2f,
    // What refraction and lees make of the height in deep water.
    gain: f32,
    // Of the bed that the wave has just climbed.
    slope: f32,
}

// Seconds per metre, with a little to spare.
fn most_slowness(gravity: f32, least_depth: f32) -> f32 {
    return 1.02 * inverseSqrt(gravity * least_depth);
}

// A float holds 24 bits exactly, so each of the last two channels has two numbers of 12.
fn ray_texel(ray: Ray) -> vec4f {
    let codes = round(4094.0 * saturate(vec4f(0.5 + 0.5 * ray.gradient, ray.gain / MAX_GAIN, ray.slope / STEEPEST_BED)));
    return vec4f(ray.time, ray.shelter, 4096.0 * codes.xy + codes.zw);
}

fn ray_codes(texel: vec4f) -> vec4f {
    let high = floor(texel.zw * (1.0 / 4096.0));
    return vec4f(high, texel.zw - 4096.0 * high);
}

// The ray at `t` between four texels. `crossing` is the most seconds that a crest takes over one.
fn ray_between(texels: mat4x4f, t: vec2f, crossing: f32) -> Ray {
    let codes = mat4x4f(ray_codes(texels[0]), ray_codes(texels[1]), ray_codes(texels[2]), ray_codes(texels[3]));
    let weights = vec2f(1.0 - t.x, t.x).xyxy * vec2f(1.0 - t.y, t.y).xxyy;
    let plain = mix(mix(texels[0].xy, texels[1].xy, t.x), mix(texels[2].xy, texels[3].xy, t.x), t.y);
    let mean = codes * weights / 4094.0;
    // The gradients bend the time between texels, so that crests slow smoothly on a coarse field.
    let slowing = vec2f(mix(codes[1].x - codes[0].x, codes[3].x - codes[2].x, t.y), mix(codes[2].y - codes[0].y, codes[3].y - codes[1].y, t.x));
    let time = plain.x - dot(t * (1.0 - t), slowing) * crossing / 4094.0;
    return Ray(time, plain.y, 2.0 * mean.xy - 1.0, MAX_GAIN * mean.z, STEEPEST_BED * mean.w);
}

fn mixed_rays(a: Ray, b: Ray, t: f32) -> Ray {
    let values = mix(vec4f(a.time, a.shelter, a.gain, a.slope), vec4f(b.time, b.shelter, b.gain, b.slope), t);
    return Ray(values.x, values.y, mix(a.gradient, b.gradient, t), values.z, values.w);
}
