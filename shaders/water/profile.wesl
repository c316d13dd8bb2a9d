// A breaker's cross-section. Its curves are closed quadratic B-splines, or textures baked from them.
// `water/profile/mod.rs` lays out both.

import package::constants::{HAS_BAKED_PROFILES, PROFILE_CREST, PROFILE_POINTS};
import package::gpu::{features::has, math::{PI, TAU, phasor}};
import package::water::records::{baked_profiles, table_floats};

// Which shape a wave has.
struct Blend {
    // From 0 to 2: spilling, plunging, surging.
    kind: f32,
    // The shares of its breaking shape and of its bore. The rest is swell.
    stages: vec2f,
    // The swell's sideways reach, in wavelengths.
    orbit: f32,
}

// A profile's first entries: a number for each kind.
const WHITE_WATER: u32 = 0;
const LIP: u32 = 1;
// 1 if the lip's x is in wavelengths, and 0 if in wave heights.
const LIP_UNIT: u32 = 2;
// Then the baked textures' first row and their width, which is 0 for none; then each kind's face and lip.
const BAKED: u32 = 3;
const CURVES: u32 = 4;

fn profile_trait(profile: u32, blend: Blend, which: u32) -> f32 {
    return dot(table_floats(profile + which).xyz, saturate(1.0 - abs(blend.kind - vec3f(0.0, 1.0, 2.0))));
}

// Each curve has two stages, in xy and zw. This gives their point at `u`, and its derivative.
fn spline_at(first: u32, u: f32) -> mat2x4f {
    let along = u * f32(PROFILE_POINTS) + 0.5;
    let t = fract(along);
    let middle = u32(along);
    let a = table_floats(first + (middle + PROFILE_POINTS - 1u) % PROFILE_POINTS);
    let b = table_floats(first + middle % PROFILE_POINTS);
    let c = table_floats(first + (middle + 1u) % PROFILE_POINTS);
    return mat2x4f(0.5 * (a + b) + t * ((b - a) + 0.5 * t * (a - 2.0 * b + c)), mix(b - a, c - b, t) * f32(PROFILE_POINTS));
}

fn baked_at(row: u32, width: f32, u: f32) -> mat2x4f {
    let along = min(u, 0.999999) * (width - 1.0);
    let at = vec2u(u32(along), row);
    return mat2x4f(
        mix(textureLoad(baked_profiles, at, 0), textureLoad(baked_profiles, at + vec2u(1u, 0u), 0), fract(along)),
        mix(textureLoad(baked_profiles, at + vec2u(0u, 1u), 0), textureLoad(baked_profiles, at + 1u, 0), fract(along)),
    );
}

fn curve_at(profile: u32, curve: u32, u: f32) -> mat2x4f {
    if has(HAS_BAKED_PROFILES) {
        let baked = table_floats(profile + BAKED);
        if baked.y > 0.0 {
            return baked_at(u32(baked.x) + 2u * curve, baked.y, u);
        }
    }
    return spline_at(profile + CURVES + curve * PROFILE_POINTS, u);
}

fn blended_curve(profile: u32, part: u32, kind: f32, stages: vec2f, u: f32) -> vec4f {
    let lower = min(floor(kind), 1.0);
    let curve = 2u * u32(lower) + part;
    let both = curve_at(profile, curve, u) * (1.0 + lower - kind) + curve_at(profile, curve + 2u, u) * (kind - lower);
    return vec4f(both[0].xy, both[1].xy) * stages.x + vec4f(both[0].zw, both[1].zw) * stages.y;
}

// The lowest face, for water that rests `ahead` of the crest by that many wavelengths. Gives its shift forward in
// wavelengths and its height in wave heights, then their derivatives by `ahead`.
fn face_at(profile: u32, blend: Blend, ahead: f32) -> vec4f {
    let turn = phasor(ahead);
    // A trochoid, lifted so that it moves no water on balance.
    let swell = vec4f(-blend.orbit * turn.y, 0.5 * (turn.x + PI * blend.orbit), -TAU * blend.orbit * turn.x, -PI * turn.y);
    let u = fract(ahead + f32(PROFILE_CREST) / f32(PROFILE_POINTS));
    return swell * (1.0 - blend.stages.x - blend.stages.y) + blended_curve(profile, 0u, blend.kind, blend.stages, u);
}

// The lip from the crest, and its derivative by `along`. That runs from 0 to 1 out over its top and back underneath.
// `thrown` is 1 as it lands.
fn lip_at(profile: u32, kind: f32, thrown: f32, along: f32) -> vec4f {
    let span = f32(PROFILE_POINTS - 2u) / f32(PROFILE_POINTS);
    let stages = thrown * vec2f(4.0 - 4.0 * thrown, 2.0 * thrown - 1.0);
    return blended_curve(profile, 1u, kind, stages, 0.5 / f32(PROFILE_POINTS) + span * along) * vec4f(1.0, 1.0, span, span);
}
