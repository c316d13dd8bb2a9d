// From linear radiance to the screen: tone curve, edge filter and dither.

import package::constants::{IS_DEBUG, SEEN_FROM_ABOVE};
import package::gpu::features::has;
import package::render::frame::{frame, luminance, pixel_noise, screen_corner};
import package::render::outlines::{are_apart, neighbours_share, picture_at};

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
fn weighted(texel: vec4f) -> vec4f {
    let radiance = clamp(texel.rgb, vec3f(0.0), vec3f(6e4));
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
        let drawn = picture_at(vec2i(pixel.xy));
        let other = select(srgb(tone_mapped(drawn.rgb)), vec3f(1.0, 0.0, 1.0), drawn.a >= 6e4);
        return vec4f(select(other, drawn.rgb, drawn.a == SEEN_FROM_ABOVE), 1.0);
    }
    let at = vec2i(pixel.xy);
    let own = picture_at(at);
    let beside = mat4x4f(picture_at(at - vec2i(1, 0)), picture_at(at + vec2i(1, 0)), picture_at(at - vec2i(0, 1)), picture_at(at + vec2i(0, 1)));
    let west = weighted(beside[0]);
    let east = weighted(beside[1]);
    let north = weighted(beside[2]);
    let south = weighted(beside[3]);
    var here = weighted(own);
    let apart = vec4(are_apart(own.a, beside[0].a), are_apart(own.a, beside[1].a), are_apart(own.a, beside[2].a), are_apart(own.a, beside[3].a));
    for (var axis = select(2, 0, any(apart)); axis < 2; axis++) {
        let sides = select(apart.zw, apart.xy, axis == 0);
        if any(sides) {
            let across = vec2i(1 - axis, axis) * select(1, -1, sides.x);
            here = mix(here, weighted(picture_at(at + across)), neighbours_share(at, across, own.a));
        }
    }
    let around = 0.25 * (west + east + north + south);
    let change = abs(vec2f(east.g - west.g, south.g - north.g));
    let contrast = (change.x + change.y) / (around.g + 0.12);
    let along = mix(north + south, west + east, (change.y + 1e-6) / (change.x + change.y + 2e-6)) * 0.5;
    let softened = mix(here, mix(along, around, 0.5), saturate(0.9 * contrast - 0.25) * 0.62);
    // What the neighbours have beyond white spills in: a bloom of one pixel, which rounds off glints.
    let spill = 0.12 * max(around.rgb / around.a - 1.2, vec3f(0.0));
    let color = tone_mapped(frame.adaptation * (softened.rgb / softened.a + spill));
    return vec4f(srgb(color) + (pixel_noise(pixel.xy) - 0.5) / 255.0, 1.0);
}
