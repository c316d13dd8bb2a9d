// What all the views of a frame share: the light, the weather and the time. Radiances are already exposed.

import package::constants::{PATTERN_PERIOD, SHADOW_CASCADES};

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

struct Environment {
    palette: Palette,
    // From the eye to each shadow map, where z runs toward the light.
    shadow_projections: array<mat4x4f, SHADOW_CASCADES>,
    // From the eye to the view from its mirror image.
    mirror_projection: mat4x4f,
    // The white balance.
    white_gain: vec3f,
    contrast: f32,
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
    disc: vec3f,
    // Bands shorter than this many pixels are left to roughness.
    detail_pixels: f32,
    // The side of the sky's map, and the brightest that it can hold.
    sky_texels: f32,
    sky_range: f32,
    sun_heading: vec2f,
    cloud_offset: vec2f,
    // The corner of the eye's cell, wrapped to the patterns' period.
    pattern_origin: vec2f,
    // The ground map's corner from the corner of the eye's cell, and its side.
    ground_corner: vec2f,
    ground_side: f32,
    // Extinction of the air, per metre.
    haze: f32,
    // Where the wake map is finest, and the distance over which it coarsens.
    wake_center: vec2f,
    wake_scale: f32,
    // A turn of this is one period of the sparks' flashing.
    twinkle: f32,
    debug_view: u32,
    shaft_steps: u32,
    // The foam's next tick, and how far the drawn moment has come toward it.
    tick: u32,
    tick_fraction: f32,
    tick_seconds: f32,
    // The share of `light` that passes down through a level surface, over pi.
    sun_entering: f32,
    // A last gain on the exposure, for where the camera looks.
    adaptation: f32,
    // The number of the bodies' latest step, and how far the drawn moment lies before it, in steps.
    body_steps: u32,
    step_lag: f32,
    // Seconds of water time since the frame before.
    elapsed: f32,
    planet_radius: f32,
    // What is highlighted: 1 + a water body's index, -1 - an object's, or 0.
    selected: i32,
    // That of the water which has the mirror.
    mirror_level: f32,
    // The main body.
    sea_body: u32,
    saturation: f32,
    // A host may bring its own tone curve.
    is_tone_mapped: u32,
    // Over 0 if `clear_sky` is the upper half of a panorama; and the bearing of its middle, in turns.
    panorama_gain: f32,
    panorama_turn: f32,
}

// Storage, because a fourth uniform buffer crashes lavapipe 22, which the tests run on.
@group(1) @binding(1) var<storage> environment: Environment;
@group(1) @binding(2) var patterns: texture_2d_array<f32>;
@group(1) @binding(3) var clear_sky: texture_2d<f32>;
@group(1) @binding(4) var wrapping: sampler;
// It does not blend mip levels.
@group(1) @binding(5) var clamping: sampler;
@group(1) @binding(6) var grazing: sampler;

// Layers of `patterns`.
const BILLOWS: u32 = 0;
const FOAM: u32 = 1;
const LACE: u32 = 2;
const EDDIES: u32 = 3;

fn unpack_billows(texel: vec4f) -> vec4f {
    return vec4f(0.5 + (texel.x - 0.5) / 1.6, 5.0 * (texel.yz - 0.5), texel.w);
}

// Repeats per metre of a pattern about `size` metres across.
fn pattern_scale(size: f32) -> f32 {
    return round(PATTERN_PERIOD / size) / PATTERN_PERIOD;
}

fn luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}
