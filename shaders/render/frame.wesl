// What every drawing pass knows. Positions are relative to the eye; radiances are already exposed.

import package::constants::PATTERN_PERIOD;
import package::effects::foam_history::FoamLevel;

// Mirrors `scene::Ground`.
struct Palette {
    sand: vec3f,
    growth: f32,
    rock: vec3f,
    strata: f32,
    grass: vec3f,
    snow_line: f32,
    forest: vec3f,
    snow: vec3f,
}

struct Frame {
    palette: Palette,
    view_projection: mat4x4f,
    // From the middle of the picture to its right and top edges, at distance 1.
    right: vec3f,
    // Radians across one pixel.
    pixel_angle: f32,
    up: vec3f,
    // Extinction of the air, per metre.
    haze: f32,
    forward: vec3f,
    near: f32,
    // x and z from the corner of `cell`.
    eye: vec3f,
    // How far the drawn moment lies before the latest step, in steps.
    step_lag: f32,
    // Toward the sun, or at night the moon.
    light_direction: vec3f,
    cloud_cover: f32,
    // Its irradiance at sea level, and at the clouds.
    light: vec3f,
    cloud_steps: u32,
    cloud_light: vec3f,
    stars: f32,
    // Irradiance from the sky on level ground, over pi; then the same from a clear sky.
    sky_light: vec3f,
    // Height of the main water body, and how far its swash wets the shore.
    sea_level: f32,
    clear_sky_light: vec3f,
    run_up: f32,
    // The side of the sky's map, and the brightest that it can hold.
    sky_texels: f32,
    sky_range: f32,
    disc: vec3f,
    // Bands shorter than this many pixels are left to roughness.
    detail_pixels: f32,
    cell: vec2i,
    viewport: vec2f,
    sun_heading: vec2f,
    cloud_offset: vec2f,
    // The corner of `cell`, wrapped to the patterns' period.
    pattern_origin: vec2f,
    // The ground map's corner from the corner of `cell`, and its side.
    ground_corner: vec2f,
    ground_side: f32,
    // A turn of this is one period of the sparks' flashing.
    twinkle: f32,
    debug_view: u32,
    shaft_steps: u32,
    // From the eye to the objects' shadow map, where z runs toward the light.
    shadow_projection: mat4x4f,
    foam_levels: array<FoamLevel, 2>,
    has_foam_history: f32,
    // The effects' next tick, and how far the drawn moment has come toward it.
    tick: u32,
    tick_fraction: f32,
    tick_seconds: f32,
    // The share of `light` that passes down through a level surface, over pi.
    sun_entering: f32,
    // A last gain on the exposure, for where the camera looks.
    adaptation: f32,
    // Where the wake map is finest, and the distance over which it coarsens.
    wake_center: vec2f,
    wake_scale: f32,
    // The number of the bodies' latest step.
    body_steps: u32,
    planet_radius: f32,
    // What is highlighted, numbered as a picked pixel is.
    selected: i32,
}

@group(1) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(1) var patterns: texture_2d_array<f32>;
@group(1) @binding(2) var clear_sky: texture_2d<f32>;
@group(1) @binding(3) var wrapping: sampler;
// It does not blend mip levels.
@group(1) @binding(4) var clamping: sampler;
@group(1) @binding(5) var grazing: sampler;

// Layers of `patterns`.
const BILLOWS: u32 = 0;
const FOAM: u32 = 1;

fn unpack_billows(texel: vec4f) -> vec4f {
    return vec4f(0.5 + (texel.x - 0.5) / 1.6, 5.0 * (texel.yz - 0.5), texel.w);
}

// Repeats per metre of a pattern about `size` metres across.
fn pattern_scale(size: f32) -> f32 {
    return round(PATTERN_PERIOD / size) / PATTERN_PERIOD;
}

// The simulated world is flat; the planet's curve only lowers what is drawn.
fn curve_drop(position: vec3f) -> f32 {
    return dot(position.xz, position.xz) / (2.0 * frame.planet_radius);
}

fn projected(position: vec3f) -> vec4f {
    return frame.view_projection * vec4f(position.x, position.y - curve_drop(position), position.z, 1.0);
}

fn screen_uv(position: vec3f) -> vec2f {
    let clip = projected(position);
    return vec2f(0.5, -0.5) * clip.xy / max(clip.w, 1e-4) + 0.5;
}

// Not normalised: it reaches 1 m along the view's axis.
fn ray_through(pixel: vec2f) -> vec3f {
    let ndc = pixel / frame.viewport * 2.0 - 1.0;
    return frame.forward + ndc.x * frame.right - ndc.y * frame.up;
}

fn luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// Corner `index` of a triangle that covers the screen, at infinite depth.
fn screen_corner(index: u32) -> vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// Interleaved gradient noise (Jimenez 2014).
fn pixel_noise(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}
