// Joins a frame to those before it, at the canvas's size: the mean of a still's samples, or a moving picture's temporal
// anti-aliasing and upscaling (Karis 2014).

import package::constants::{HAS_HOST, HAS_SOLIDS, IS_LAVISH, MATERIAL_LAND, MATERIAL_OBJECT};
import package::gpu::{features::has, math::{ramp, square, to_unit}};
import package::render::camera::{camera, inside_picture, screen_corner};
import package::render::environment::{clamping, environment, luminance};
import package::render::targets::{color_target, depth_target, material_at};

struct Joining {
    is_still: u32,
    has_history: u32,
}

// How strongly brightness is compressed for averaging, so that one glint does not swamp its pixel.
const STILL_COMPRESSION: f32 = 0.12;
const MOVING_COMPRESSION: f32 = 0.6;
// Over the sun's disc. A stray pixel beyond it would bloom into a blot.
const BRIGHTEST: f32 = 250.0;

@group(2) @binding(0) var<uniform> joining: Joining;
// Radiance, and for a still the sum of its weights.
@group(2) @binding(1) var history: texture_2d<f32>;
@group(2) @binding(2) var motion_target: texture_2d<f32>;

fn radiance_at(pixel: vec2i) -> vec3f {
    return min(max(textureLoad(color_target, inside_picture(pixel), 0).rgb, vec3f(0.0)), vec3f(BRIGHTEST));
}

fn summed(pixel: vec2i) -> vec4f {
    let own = radiance_at(pixel);
    let weight = 1.0 / (1.0 + STILL_COMPRESSION * luminance(own));
    let before = select(vec4f(0.0), textureLoad(history, pixel, 0), joining.has_history != 0u);
    return vec4f(mix(before.rgb, own, weight / (before.a + weight)), before.a + weight);
}

fn compression(radiance: vec3f) -> f32 {
    return 1.0 / (1.0 + MOVING_COMPRESSION * radiance.g);
}

// A Catmull-Rom filter without its corners, in five reads (Jimenez 2016). A bilinear one would blur more with each frame.
fn history_at(uv: vec2f, size: vec2f) -> vec3f {
    let middle = floor(uv * size - 0.5) + 0.5;
    let f = uv * size - middle;
    let before = f * (f * (1.0 - 0.5 * f) - 0.5);
    let after = 0.5 * f * f * (f - 1.0);
    let inner = 1.0 - before - after;
    let at = (middle + f * (0.5 + f * (2.0 - 1.5 * f)) / inner) / size;
    let low = (middle - 1.0) / size;
    let high = (middle + 2.0) / size;
    let weights = vec4f(before, after) * inner.yxyx;
    let arms = mat4x3f(
        textureSampleLevel(history, clamping, vec2f(low.x, at.y), 0.0).rgb, textureSampleLevel(history, clamping, vec2f(at.x, low.y), 0.0).rgb,
        textureSampleLevel(history, clamping, vec2f(high.x, at.y), 0.0).rgb, textureSampleLevel(history, clamping, vec2f(at.x, high.y), 0.0).rgb,
    );
    let sum = textureSampleLevel(history, clamping, at, 0.0).rgb * (inner.x * inner.y) + arms * weights;
    return max(sum / (inner.x * inner.y + dot(weights, vec4f(1.0))), vec3f(0.0));
}

// The pixel near by that is closest to the eye, so that an outline moves with its object.
fn foremost(pixel: vec2i) -> vec2i {
    var best = pixel;
    if has(HAS_SOLIDS) {
        var nearest = textureLoad(depth_target, pixel, 0) * 1.1;
        for (var corner = 0; corner < 4; corner++) {
            let other = inside_picture(pixel + vec2i(corner & 1, corner >> 1u) * 2 - 1);
            let depth = textureLoad(depth_target, other, 0);
            best = select(best, other, depth > nearest);
            nearest = max(nearest, depth);
        }
    }
    return best;
}

fn blended_with_past(pixel: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(history));
    let point = pixel / size * camera.viewport + camera.jitter;
    let nearest = inside_picture(vec2i(point));
    let away = point - vec2f(nearest) - 0.5;
    let own = radiance_at(nearest);
    // The neighbours on the side of the point that the canvas's pixel shows, and then the others.
    let side = select(vec2i(-1), vec2i(1), away > vec2f(0.0));
    let beside = mat2x3f(radiance_at(nearest + vec2i(side.x, 0)), radiance_at(nearest + vec2i(0, side.y)));
    let opposite = mat2x3f(radiance_at(nearest - vec2i(side.x, 0)), radiance_at(nearest - vec2i(0, side.y)));
    let weights = vec3f(1.0 - abs(away.x) - abs(away.y), abs(away)) * vec3f(compression(own), compression(beside[0]), compression(beside[1]));
    let smoothed = (own * weights.x + beside * weights.yz) / dot(weights, vec3f(1.0));

    let front = foremost(nearest);
    let was = pixel / size - textureLoad(motion_target, front, 0).xy;
    var shown = smoothed;
    if joining.has_history != 0u && all(was == saturate(was)) {
        // The light on water runs with the waves and not with the water, so its past soon goes stale.
        let is_solid = has(HAS_SOLIDS) && material_at(front) >= MATERIAL_LAND;
        // So does that of a host's objects, whose own motion is not known.
        let is_tracked = is_solid && !(has(HAS_HOST) && material_at(front) == MATERIAL_OBJECT && environment.elapsed != 0.0);
        let stale = select(0.2 + 0.4 * ramp(0.0, 0.1, abs(environment.elapsed)), 0.0, is_tracked);
        // So short a past has no time to blur.
        var past: vec3f;
        if has(IS_LAVISH) || is_solid {
            past = history_at(was, size);
        } else {
            past = textureSampleLevel(history, clamping, was, 0.0).rgb;
        }
        past = clamp(past, min(min(min(beside[0], beside[1]), min(opposite[0], opposite[1])), own), max(max(max(beside[0], beside[1]), max(opposite[0], opposite[1])), own));
        // Each frame's share is weighed by how near it looked, so the sum is as sharp as the canvas's own pixels.
        let nearness = square(to_unit(1.0 - dot(away, away) * square(size.x / camera.viewport.x)));
        let present = mix(smoothed, own, nearness);
        let share = 0.03 + 0.14 * nearness + stale;
        let shares = vec2f((1.0 - share) * compression(past), share * compression(present));
        shown = mix(past, present, shares.y / (shares.x + shares.y));
    }
    return shown;
}

@vertex
fn resolve_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

@fragment
fn resolve_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    if joining.is_still != 0u {
        return summed(vec2i(pixel.xy));
    }
    return vec4f(blended_with_past(pixel.xy), 1.0);
}
