// From linear radiance to the screen: tone curve, edge filter and dither.

import package::constants::{IS_DEBUG, IS_PLAIN, MATERIAL_SKY, MATERIAL_WATER};
import package::gpu::features::has;
import package::render::camera::{pixel_noise, screen_corner};
import package::render::environment::{environment, luminance};
import package::render::outlines::{are_apart, inside_picture, neighbours_share, surface_at};
import package::render::targets::{color_target, material_at};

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

// The curve of IEC 61966-2-1, with its power fitted by roots to a tenth of an eight-bit step.
fn srgb(linear: vec3f) -> vec3f {
    let root = sqrt(max(linear, vec3f(0.0)));
    let curve = 0.29811 * sqrt(root) + root * (0.83376 - 0.05532 * root) - 0.0769;
    return select(curve, 12.92 * linear, linear < vec3f(0.0031308));
}

fn radiance_of(texel: vec4f) -> vec3f {
    return min(max(texel.rgb, vec3f(0.0)), vec3f(6e4));
}

// Radiance, and a weight that keeps one glint from swamping its neighbours (Karis 2014).
fn weighted(texel: vec4f) -> vec4f {
    let radiance = radiance_of(texel);
    return vec4f(radiance, 1.0) / (1.0 + 0.5 * luminance(radiance));
}

fn color_at(pixel: vec2i) -> vec4f {
    return textureLoad(color_target, inside_picture(pixel), 0);
}

@vertex
fn post_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

// Softens a pixel along its edge, by as much as the edge has contrast (after Lottes 2009).
fn softened(at: vec2i, own: vec4f) -> vec3f {
    // Two neighbours are in this pixel's quad, and derivatives give them with no read.
    let inward = 1 - 2 * (at & vec2i(1));
    let toward = vec2f(inward);
    let outer_x = color_at(at - vec2i(inward.x, 0));
    let outer_y = color_at(at - vec2i(0, inward.y));
    var here = weighted(own);
    let row = mat2x4f(here + toward.x * dpdxFine(here), weighted(outer_x));
    let column = mat2x4f(here + toward.y * dpdyFine(here), weighted(outer_y));
    let surface = surface_at(at);
    let apart = vec4(
        are_apart(surface, surface + toward.x * dpdxFine(surface)), are_apart(surface, surface_at(at - vec2i(inward.x, 0))),
        are_apart(surface, surface + toward.y * dpdyFine(surface)), are_apart(surface, surface_at(at - vec2i(0, inward.y))),
    );
    for (var axis = select(2, 0, any(apart)); axis < 2; axis++) {
        let sides = select(apart.zw, apart.xy, axis == 0);
        if any(sides) {
            let across = vec2i(1 - axis, axis) * select(-inward, inward, sides.x);
            let neighbour = select(select(column[1], column[0], sides.x), select(row[1], row[0], sides.x), axis == 0);
            here = mix(here, neighbour, neighbours_share(at, across, surface));
        }
    }
    let around = 0.25 * (row[0] + row[1] + column[0] + column[1]);
    let change = abs(vec2f(row[1].g - row[0].g, column[1].g - column[0].g));
    let contrast = (change.x + change.y) / (around.g + 0.12);
    let along = mix(column[0] + column[1], row[0] + row[1], (change.y + 1e-6) / (change.x + change.y + 2e-6)) * 0.5;
    let soft = mix(here, mix(along, around, 0.5), saturate(0.9 * contrast - 0.25) * 0.62);
    // What the neighbours have beyond white spills in: a bloom of one pixel, which rounds off glints.
    return soft.rgb / soft.a + 0.12 * max(around.rgb / around.a - 1.2, vec3f(0.0));
}

@fragment
fn post_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = vec2i(pixel.xy);
    let own = color_at(at);
    if has(IS_DEBUG) {
        let other = select(srgb(tone_mapped(own.rgb)), vec3f(1.0, 0.0, 1.0), material_at(at) == MATERIAL_SKY);
        return vec4f(select(other, own.rgb, material_at(at) == MATERIAL_WATER), 1.0);
    }
    var radiance = radiance_of(own);
    if !has(IS_PLAIN) {
        radiance = softened(at, own);
    }
    return vec4f(srgb(tone_mapped(environment.adaptation * radiance)) + (pixel_noise(pixel.xy) - 0.5) / 255.0, 1.0);
}
