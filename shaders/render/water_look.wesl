// What the water's pixels know of the body being drawn. Mirrors `render::water::WaterLook`.

import package::constants::SLOPE_ZERO;
import package::render::surf_page::SurfPages;

struct Band {
    // The cascade's texture coordinates at the corner of the eye's cell.
    origin: vec2f,
    // The slope and the squeeze at either end of its eight bits.
    range: vec2f,
    // Texture coordinates per metre.
    scale: f32,
    // Slope variance of all the shorter bands together.
    finer_variance: f32,
    // See `water::BandDetail`.
    own_gain: f32,
    table_gain: f32,
    jacobian_gain: f32,
    finer_jacobian_variance: f32,
}

struct WaterLook {
    bands: array<Band, 5>,
    // Per metre: light lost on the way, and the part of that which is scattered back.
    attenuation: vec3f,
    body: u32,
    backscatter: vec3f,
    first_layer: u32,
    foam_color: vec3f,
    level: f32,
    wind: vec2f,
    foam_threshold: vec2f,
    height: f32,
    detail: f32,
    eye_height: f32,
    // Bands up to this one are needed however near the eye is.
    last_own_band: f32,
    scattering: vec3f,
    streak_cover: f32,
    deep_reflectance: vec3f,
    // How far under the foam's threshold a crest stands in for old foam.
    trail_margin: f32,
    bubble_color: vec3f,
    // The streaks' texture coordinates at the corner of the eye's cell.
    streak_origin: vec2f,
}

struct LookSlot {
    @size(512) look: WaterLook,
}

@group(2) @binding(0) var<storage> look: WaterLook;
// Every body's.
@group(2) @binding(1) var<storage> looks: array<LookSlot>;
@group(2) @binding(2) var pages: texture_2d_array<f32>;
// See `unpack_slopes`.
@group(2) @binding(3) var slope_cascades: texture_2d_array<f32>;
@group(2) @binding(4) var<storage> surf_pages: SurfPages;
// Slope in x and z, foam, and what is left of the open-water waves.
@group(2) @binding(5) var surf_atlas: texture_2d<f32>;

// Slope in x and z, squeeze, and squared slope, from a texel of a band's cascade.
fn unpack_slopes(texel: vec4f, range: vec2f) -> vec4f {
    return vec4f((texel.xyz - SLOPE_ZERO) * (2.0 * range).xxy, texel.w * range.x * range.x);
}
