// What the surface function reads of the water. Each struct mirrors its namesake in `water/records.rs`.

import package::water::clock::Clock;

struct BodyRecord {
    zone: u32,
    wave_index: u32,
    wave_count: u32,
    mask_depth: f32,
    velocity: vec3f,
    level: f32,
    depth: f32,
    selector: u32,
    density: f32,
    // Where its outline starts in the table.
    outline: u32,
}

struct WaveRecord {
    first_train: u32,
    train_count: u32,
    profile: u32,
    shore_layer: u32,
    // 0 leaves it to the bed.
    slope_range: f32,
    zone_width: f32,
    surf_foam: f32,
    surf_flow: f32,
    // Depth at which the breakers begin to take over.
    handover_depth: f32,
    // The share of that depth at which they have taken over altogether.
    handover_end: f32,
    // Its scattering in the table: the first entry, and one past the last.
    scattering: vec2u,

    first_component: u32,
    cascade_layer: u32,
    // The bands whose cascades move the surface: first, and one past the last.
    moving_bands: vec2u,
    foam_threshold: vec2f,
    // Waves shorter than this make no whitecaps.
    jacobian_wavelength: f32,
    // Gerstner orbits are centred above the mean level by this much.
    lift: f32,
    peak_wavenumber: f32,
    height: f32,
    wind: vec2f,
    // Which of the scene's graphs a custom system runs, and where its numbers start in the table.
    graph: u32,
    graph_entry: u32,
    // A river's number among the channels, or `NO_BODY`.
    channel: u32,
    is_live: u32,

    scale: vec4f,
    offset: vec4f,
    legacy_spare: array<vec4f, 6>,
}

struct ZoneRecord {
    origin: vec2f,
    size: vec2f,
    height_range: vec2f,
    ground_minimum: f32,
    local_only: u32,
}

struct Records {
    bodies: array<BodyRecord, 64>,
    waves: array<WaveRecord, 64>,
    zones: array<ZoneRecord, 8>,
    // Where the baked flows start in the table.
    first_flow: u32,
}

@group(0) @binding(3) var<uniform> clock: Clock;
@group(0) @binding(4) var<storage> records: Records;
// Integers, since some entries hold bit patterns that a float load may not keep.
@group(0) @binding(5) var<storage> table: array<vec4u>;
@group(0) @binding(6) var coast: texture_2d_array<f32>;
@group(0) @binding(7) var motion_cascades: texture_2d_array<f32>;
@group(0) @binding(8) var repeating: sampler;
@group(0) @binding(9) var baked_profiles: texture_2d<f32>;
// Two layers for each water field: its fine window, and its coarse one.
@group(0) @binding(10) var fields: texture_2d_array<f32>;
@group(0) @binding(11) var bilinear: sampler;

fn table_floats(index: u32) -> vec4f {
    return bitcast<vec4f>(table[index]);
}
