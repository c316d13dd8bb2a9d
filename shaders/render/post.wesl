// From linear radiance to the screen: bloom, grading, tone curve and dither.

import package::constants::{HAS_HOST, IS_DEBUG, IS_LAVISH, IS_TEMPORAL, MATERIAL_SKY, MATERIAL_WATER};
import package::gpu::features::has;
import package::render::camera::{camera, pixel_noise, screen_corner};
import package::render::environment::{clamping, environment, luminance};
import package::render::targets::material_at;

// The share of the light that a good lens scatters.
const GLARE: f32 = 0.035;
const SHARPENING: f32 = 0.45;
const CLARITY: f32 = 0.13;
const VIGNETTE: f32 = 0.4;
const MIDDLE_GREY: f32 = 0.18;

@group(2) @binding(0) var picture: texture_2d<f32>;
@group(2) @binding(1) var glow: texture_2d<f32>;

// As a camera's: a toe that takes shadows to black, a little more contrast than life, and a shoulder on which sunlit
// foam is nearly white and still has its shading.
fn film(x: vec3f) -> vec3f {
    let lifted = 1.3 * x * (x + 0.03) / (x + 0.07);
    return min(1.04 * lifted * inverseSqrt(lifted * lifted + 0.22 * lifted + 0.95), vec3f(1.0));
}

// The curve acts on the brightest channel, which keeps hue; only highlights run to white, channel by channel.
fn tone_mapped(radiance: vec3f) -> vec3f {
    let peak = max(max(radiance.r, radiance.g), max(radiance.b, 1e-6));
    let each = film(radiance);
    let top = max(max(each.r, each.g), each.b);
    let curved = mix(radiance * (top / peak), each, 0.4 + 0.5 * top * top * top * top);
    return mix(curved, vec3f(top), peak * peak / (peak * peak + 45.0));
}

fn graded(radiance: vec3f) -> vec3f {
    var color = radiance * environment.white_gain * environment.adaptation;
    if environment.contrast != 1.0 || environment.saturation != 1.0 {
        let grey = max(luminance(color), 1e-6);
        color = max(mix(vec3f(grey), color, environment.saturation), vec3f(0.0)) * pow(grey / MIDDLE_GREY, environment.contrast - 1.0);
    }
    return color;
}

// The curve of IEC 61966-2-1, with its power fitted by roots to a tenth of an eight-bit step.
fn srgb(linear: vec3f) -> vec3f {
    let root = sqrt(max(linear, vec3f(0.0)));
    let curve = 0.29811 * sqrt(root) + root * (0.83376 - 0.05532 * root) - 0.0769;
    return select(curve, 12.92 * linear, linear < vec3f(0.0031308));
}

@vertex
fn post_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

@fragment
fn post_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let uv = pixel.xy / camera.viewport;
    let at = vec2i(uv * vec2f(textureDimensions(picture)));
    var own: vec3f;
    if has(IS_TEMPORAL | IS_DEBUG) {
        own = textureLoad(picture, at, 0).rgb;
    } else {
        // It may be smaller than the canvas.
        own = textureSampleLevel(picture, clamping, uv, 0.0).rgb;
    }
    if has(IS_DEBUG) {
        let other = select(srgb(tone_mapped(own)), vec3f(1.0, 0.0, 1.0), material_at(at) == MATERIAL_SKY);
        return vec4f(select(other, own, material_at(at) == MATERIAL_WATER), 1.0);
    }
    var radiance = min(max(own, vec3f(0.0)), vec3f(6e4));
    if has(IS_LAVISH) {
        // A camera sharpens, and its lens passes less light to the corners.
        let last = vec2i(textureDimensions(picture)) - 1;
        var around = 0.0;
        for (var side = 0u; side < 4u; side++) {
            around += luminance(textureLoad(picture, clamp(at + array(vec2i(1, 0), vec2i(-1, 0), vec2i(0, 1), vec2i(0, -1))[side], vec2i(0), last), 0).rgb);
        }
        radiance *= pow(clamp((luminance(radiance) + 0.01) / (0.25 * around + 0.01), 0.5, 2.0), SHARPENING) * (1.13 - VIGNETTE * dot(uv - 0.5, uv - 0.5));
    }
    if has(IS_TEMPORAL) {
        let spread = textureSampleLevel(glow, clamping, uv, 0.0).rgb;
        radiance = mix(radiance, spread, GLARE);
        if has(IS_LAVISH) {
            // It also sets things off from their surroundings.
            radiance *= pow(clamp((luminance(radiance) + 0.02) / (luminance(spread) + 0.02), 0.3, 3.0), CLARITY);
        }
    }
    radiance = graded(radiance);
    if has(HAS_HOST) {
        return vec4f(select(min(radiance, vec3f(6e4)), tone_mapped(radiance), environment.is_tone_mapped != 0u), 1.0);
    }
    return vec4f(srgb(tone_mapped(radiance)) + (pixel_noise(pixel.xy) - 0.5) / 255.0, 1.0);
}
