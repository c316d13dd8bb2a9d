// From linear radiance to the screen: tone curve, edge filter and dither.

import package::constants::{IS_DEBUG, SEEN_FROM_ABOVE};
import package::gpu::features::has;
import package::render::frame::{frame, luminance, pixel_noise, screen_corner};

@group(2) @binding(0) var picture: texture_2d<f32>;

// A gentle toe and a long shoulder.
fn film(x: vec3f) -> vec3f {
    let lifted = x * (x + 0.012) / (x + 0.03);
    return lifted * inverseSqrt(lifted * lifted + 0.25 * lifted + 0.72);
}

// The curve acts on the brightest channel, which keeps hue; only highlights run to white, channel by channel.
fn tone_mapped(radiance: vec3f) -> vec3f {
    let peak = max(max(radiance.r, radiance.g), max(radiance.b, 1e-6));
    let each = film(radiance);
    let top = max(max(each.r, each.g), each.b);
    let curved = mix(radiance * (top / peak), each, 0.22 + 0.6 * top * top * top * top);
    return mix(curved, vec3f(top), peak * peak / (peak * peak + 90.0));
}

fn srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(max(linear, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear < vec3f(0.0031308));
}

// Radiance, and a weight that keeps one glint from swamping its neighbours (Karis 2014).
fn weighted_at(pixel: vec2i) -> vec4f {
    let radiance = max(textureLoad(picture, clamp(pixel, vec2i(0), vec2i(frame.viewport) - 1), 0).rgb, vec3f(0.0));
    return vec4f(radiance, 1.0) / (1.0 + 0.5 * luminance(radiance));
}

@vertex
fn post_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

// Softens a pixel along its edge, by as much as the edge has contrast (after Lottes 2009).
@fragment
fn post_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    if has(IS_DEBUG) {
        let drawn = textureLoad(picture, vec2i(pixel.xy), 0);
        let other = select(srgb(tone_mapped(drawn.rgb)), vec3f(1.0, 0.0, 1.0), drawn.a >= 6e4);
        return vec4f(select(other, drawn.rgb, drawn.a == SEEN_FROM_ABOVE), 1.0);
    }
    let at = vec2i(pixel.xy);
    let here = weighted_at(at);
    let west = weighted_at(at - vec2i(1, 0));
    let east = weighted_at(at + vec2i(1, 0));
    let north = weighted_at(at - vec2i(0, 1));
    let south = weighted_at(at + vec2i(0, 1));
    let around = 0.25 * (west + east + north + south);
    let change = abs(vec2f(east.g - west.g, south.g - north.g));
    let contrast = (change.x + change.y) / (around.g + 0.12);
    let along = mix(north + south, west + east, (change.y + 1e-6) / (change.x + change.y + 2e-6)) * 0.5;
    let softened = mix(here, mix(along, around, 0.5), saturate(0.9 * contrast - 0.25) * 0.62);
    // What the neighbours have beyond white spills in: a bloom of one pixel, which rounds off glints.
    let spill = 0.12 * max(around.rgb / around.a - 1.2, vec3f(0.0));
    let color = tone_mapped(softened.rgb / softened.a + spill);
    return vec4f(srgb(color) + (pixel_noise(pixel.xy) - 0.5) / 255.0, 1.0);
}
