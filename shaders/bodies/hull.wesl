// A floating hull's record, which `bodies/hull_record.rs` writes once its panels are solved. Points and axes are in the
// body's frame, from its centre of mass.

import package::bodies::geometry::geometry;
import package::constants::{HULL_SOUNDINGS, HULL_SPEEDS};
import package::gpu::math::ramp;

// Entries from its start: the planing bottom, the wave resistance, the soundings, the implicit mass, and the terms.
const BOTTOM_AT: u32 = 5;
const RESISTANCE_AT: u32 = BOTTOM_AT + 3u;
const SOUNDINGS_AT: u32 = RESISTANCE_AT + HULL_SPEEDS;
const MASS_AT: u32 = SOUNDINGS_AT + HULL_SOUNDINGS;
const TERMS_AT: u32 = MASS_AT + 12u;
// A term's half angle a step, the columns of its matrix, and three more columns for each sounding.
const TERM_ENTRIES: u32 = 13u + 6u * HULL_SOUNDINGS;

struct Hull {
    // As it floats at rest.
    up: vec3f,
    // 0 until it is solved.
    volume: f32,
    aft: vec3f,
    // 1 for a log, which is the same however it has rolled, and 2 for a ball.
    roundness: f32,
    length: f32,
    // The greatest speed that couples heave and pitch, and the share of the impulse for that which a step keeps.
    coupling_speed: f32,
    retention: f32,
    sounding_count: u32,
    // Viscous damping in pitch and roll.
    damping: vec2f,
    // Its side force over the dynamic pressure and the leeway.
    keel_area: f32,
    // Where that acts, and how far it is spread fore and aft.
    keel: vec3f,
    keel_spread: f32,
}

fn hull_at(entry: u32) -> Hull {
    let up = geometry[entry];
    let aft = geometry[entry + 1u];
    let sizes = geometry[entry + 2u];
    let viscous = geometry[entry + 3u];
    let keel = geometry[entry + 4u];
    return Hull(up.xyz, up.w, aft.xyz, aft.w, sizes.x, sizes.y, sizes.z, u32(sizes.w), viscous.xy, viscous.z, keel.xyz, keel.w);
}

fn is_solved(entry: u32) -> bool {
    return entry != 0u && geometry[entry].w > 0.0;
}

// Two entries: the part of a column for moves, and that for turns.
fn column_at(entry: u32) -> mat2x3f {
    return mat2x3f(geometry[entry].xyz, geometry[entry + 1u].xyz);
}

// Three columns times a vector.
fn columns_times(entry: u32, vector: vec3f) -> mat2x3f {
    return column_at(entry) * vector.x + column_at(entry + 2u) * vector.y + column_at(entry + 4u) * vector.z;
}

// Starboard, up and aft in the world. They turn with the hull's heading, and stay level.
fn level_frame(entry: u32, axes: mat3x3f) -> mat3x3f {
    let aft = geometry[entry + 1u];
    let heading = select((axes * aft.xyz).xz, vec2f(0.0), aft.w == 2.0) + vec2f(0.0, 1e-6);
    let way = normalize(heading);
    return mat3x3f(way.y, 0.0, -way.x, 0.0, 1.0, 0.0, way.x, 0.0, way.y);
}

// 1 while the hull lies within these angles of its rest, falling to 0 at the second. `up` is the world's.
fn uprightness(hull: Hull, up: vec3f, degrees: vec2f) -> f32 {
    let pitched = sqrt(max(1.0 - dot(up, hull.aft) * dot(up, hull.aft), 0.0));
    let cosine = select(select(dot(up, hull.up), pitched, hull.roundness == 1.0), 1.0, hull.roundness == 2.0);
    return ramp(cos(radians(degrees.y)), cos(radians(degrees.x)), cosine);
}
