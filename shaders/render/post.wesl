// From linear radiance to the screen: tone curve, edge filter and dither.

import package::constants::{IS_DEBUG, SEEN_FROM_ABOVE};
import package::gpu::features::has;
import package::render::frame::{clamping, frame, luminance, pixel_noise, screen_corner};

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

fn radiance_at(pixel: vec2f) -> vec3f {
    return max(textureSampleLevel(picture, clamping, pixel / frame.viewport, 0.0).rgb, vec3f(0.0));
}

fn brightness(radiance: vec3f) -> f32 {
    return sqrt(luminance(radiance) / (1.0 + luminance(radiance)));
}

@vertex
fn post_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

// Blurs along the local edge, found from the four corners of the pixel (after Lottes 2009).
@fragment
fn post_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    if has(IS_DEBUG) {
        let drawn = textureLoad(picture, vec2i(pixel.xy), 0);
        let other = select(srgb(tone_mapped(drawn.rgb)), vec3f(1.0, 0.0, 1.0), drawn.a >= 6e4);
        return vec4f(select(other, drawn.rgb, drawn.a == SEEN_FROM_ABOVE), 1.0);
    }
    var color = tone_mapped(radiance_at(pixel.xy));
    let north_west = radiance_at(pixel.xy - 0.5);
    let south_east = radiance_at(pixel.xy + 0.5);
    let north_east = radiance_at(pixel.xy + vec2f(0.5, -0.5));
    let south_west = radiance_at(pixel.xy + vec2f(-0.5, 0.5));
    let falling = brightness(south_east) - brightness(north_west);
    let rising = brightness(south_west) - brightness(north_east);
    let along = vec2f(falling + rising, rising - falling);
    let contrast = length(along);
    let strength = saturate(contrast * 9.0 - 0.6);
    if strength > 0.0 {
        let stride = along / contrast * 0.9;
        color = mix(color, 0.5 * (tone_mapped(radiance_at(pixel.xy + stride)) + tone_mapped(radiance_at(pixel.xy - stride))), 0.6 * strength);
    }
    // What the corners have beyond white spills in: a bloom of one pixel, which rounds off glints.
    let spill = max(0.25 * (north_west + south_east + north_east + south_west) - 1.5, vec3f(0.0));
    color += (1.0 - color) * spill / (spill + 14.0);
    return vec4f(srgb(color) + (pixel_noise(pixel.xy) - 0.5) / 255.0, 1.0);
}
