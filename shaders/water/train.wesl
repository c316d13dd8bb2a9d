// One sea field on its way to the shore.

import package::constants::{HAS_SECTORS, SET_PERIOD};
import package::gpu::{features::has, math::TAU};
import package::water::{ray::{Ray, most_slowness, mixed_rays, ray_between}, records::{clock, coast, records, table_floats}};
import package::water::shore::{SECTOR_SPACING, Shore, sector_cell};

// Mirrors `Train::write`.
struct Train {
    // Height of all the body's fields together, and this one's share of it.
    height: f32,
    share: f32,
    turns: f32,
    frequency: f32,
    // Turns per metre in the open sea.
    k: vec2f,
    // Sets in `SET_PERIOD` waves, 0 for waves that are all alike; and their turns per metre along a crest.
    sets: vec2f,
    // Turns of the crest line's wander: per metre, its size, and its phase now.
    sway: vec3f,
    // What its rays were baked for. Swash runs up a beach as if in water of the least depth.
    baked_frequency: f32,
    layer: u32,
    deep_wavelength: f32,
    least_depth: f32,
}

fn train_at(entry: u32) -> Train {
    let a = table_floats(entry);
    let b = table_floats(entry + 1u);
    let c = table_floats(entry + 2u);
    let d = table_floats(entry + 3u);
    let sway = vec3f(c.xy, c.z - c.w * clock.elapsed);
    return Train(a.x, a.y, a.z + a.w * clock.elapsed, a.w, b.xy, b.zw, sway, d.x, u32(d.y), d.z, d.w);
}

// The one with the largest share, of a body that has any.
fn main_train(index: u32) -> Train {
    let first = records.waves[index].first_train;
    var best = first;
    for (var entry = first + 4u; entry < first + 4u * records.waves[index].train_count; entry += 4u) {
        best = select(best, entry, table_floats(entry).y > table_floats(best).y);
    }
    return train_at(best);
}

fn zone_ray(train: Train, shore: Shore) -> Ray {
    let corner = min(floor(shore.texel), vec2f(textureDimensions(coast) - 2u));
    let at = vec2i(corner);
    let texels = mat4x4f(
        textureLoad(coast, at, train.layer, 0), textureLoad(coast, at + vec2i(1, 0), train.layer, 0),
        textureLoad(coast, at + vec2i(0, 1), train.layer, 0), textureLoad(coast, at + 1, train.layer, 0),
    );
    return ray_between(texels, shore.texel - corner, shore.spacing * most_slowness(clock.gravity, train.least_depth));
}

// Seconds that a train has lost outside its zone, by where it enters that on its way to the middle.
fn entry_lag(train: Train, shore: Shore) -> f32 {
    let half = 0.5 * f32(textureDimensions(coast).x - 1u);
    let texel = round(half - (half - 1.0) * train.k / max(abs(train.k.x), abs(train.k.y)));
    return textureLoad(coast, vec2u(texel), train.layer, 0).x - dot(texel * shore.spacing, train.k) / train.baked_frequency;
}

fn ray_at(train: Train, shore: Shore) -> Ray {
    var ray = Ray();
    if !has(HAS_SECTORS) || shore.sector_share < 1.0 {
        ray = zone_ray(train, shore);
    }
    if has(HAS_SECTORS) && shore.sector_share > 0.0 {
        let cell = sector_cell(shore.sector, train.layer);
        let crossing = SECTOR_SPACING * most_slowness(clock.gravity, train.least_depth);
        ray = mixed_rays(ray, ray_between(cell.texels, cell.t, crossing), shore.sector_share);
    }
    // A sea's sets are timed from there, so that land far away does not move them. A regular train continues its own wave.
    if has(HAS_SECTORS) && train.sets.x > 0.0 {
        ray.time -= entry_lag(train, shore);
    }
    return ray;
}

// Metres along the open sea's crests, and across them.
fn crest_axes(train: Train, point: vec2f) -> vec2f {
    let heading = normalize(train.k);
    return vec2f(dot(point, vec2f(-heading.y, heading.x)), dot(point, heading));
}

// How many crests have passed: a whole number under one.
fn turns_at(train: Train, ray: Ray, axes: vec2f) -> f32 {
    let wander = sin(TAU * fract(axes * train.sway.x * mat3x2f(1.0, 0.0, -0.37, 0.61, 2.3, 1.4) - train.sway.z));
    return train.turns - train.baked_frequency * ray.time + train.sway.y * dot(wander, vec3f(0.55, 0.45, 0.14));
}

// The height of one crest over the train's: three beats that drift along it, with a mean square near 1.
fn set_height(train: Train, crest: f32, axes: vec2f) -> f32 {
    let period = select(SET_PERIOD, max(round(train.frequency * clock.loop_seconds), 1.0), clock.loop_seconds > 0.0);
    let beats = round(train.sets.x * (period / SET_PERIOD) * vec3f(1.0, 2.45, 3.7)) / period * crest + axes * train.sets.y * mat3x2f(0.9, 0.0, -1.6, 0.5, 2.6, -1.9);
    return select(1.0, 0.95 + dot(vec3f(0.34, 0.22, 0.15), sin(TAU * fract(beats))), train.sets.x > 0.0);
}
