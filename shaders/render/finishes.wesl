// The coats that an object's own material gives it.

import package::constants::{KIND_BARREL, KIND_FLOAT, KIND_LOG};
import package::gpu::math::ramp;
import package::render::environment::{BILLOWS, patterns, unpack_billows, wrapping};
import package::render::{carving::carve, coat::{Coat, blended}};

// `shape::Finish`.
const PLANKS: u32 = 0;
const ROUGH: u32 = 1;
const METAL: u32 = 3;
const PAINTED: u32 = 4;

// A point of a part, in the part's frame.
struct Spot {
    local: vec3f,
    normal: vec3f,
    // Half a pixel, in metres.
    blur: f32,
    // Makes copies differ.
    salt: u32,
}

fn mottle_at(point: vec2f, stretch: vec2f, blur: f32) -> vec4f {
    let level = log2(blur * stretch.y * f32(textureDimensions(patterns).x));
    return unpack_billows(textureSampleLevel(patterns, wrapping, point * stretch, BILLOWS, level));
}

fn finished(color: vec3f, finish: u32, kind: u32, size: vec3f, spot: Spot) -> Coat {
    let is_wood = finish == PLANKS;
    let is_matt = finish <= ROUGH;
    let is_side = abs(spot.normal.y) < 0.7;
    let is_bark = kind == KIND_LOG && is_side;
    let carved = carve(kind, is_wood, spot.local, spot.normal, size, spot.blur, spot.salt);
    let mottle = mottle_at(carved.carving.grain, select(vec2f(0.5), vec2f(0.12, 1.7), is_wood), spot.blur);
    let tilt = carved.carving.tilt + mottle.yz * select(select(0.006, 0.08, is_matt), 0.5, is_bark);
    var coat = Coat(
        color * carved.carving.shade * (1.0 + select(0.3, 2.0, is_matt) * (mottle.w - 0.5)),
        normalize(spot.normal + tilt.x * carved.along + tilt.y * cross(spot.normal, carved.along)),
        select(0.3, 0.85, is_matt) + 0.5 * (mottle.w - 0.5),
        select(0.0, 0.8, finish == METAL),
    );
    if is_bark {
        coat.albedo = mix(coat.albedo, vec3f(0.085, 0.07, 0.058), 0.75) * (0.25 + 0.6 * ramp(0.3, 0.6, mottle.x));
    }
    if kind == KIND_BARREL && is_side {
        let from_hoop = abs(abs(abs(spot.local.y) / size.y - 0.3) - 0.13) * size.y;
        let hoop = ramp(spot.blur, -spot.blur, from_hoop - 0.034 * size.y);
        coat = blended(coat, Coat(vec3f(0.07, 0.062, 0.058), spot.normal, 0.45, 0.6), hoop);
    }
    if kind == KIND_FLOAT {
        coat.albedo = mix(coat.albedo, vec3f(0.75), ramp(spot.blur, -spot.blur, abs(spot.local.y) - 0.1 * size.y));
    }
    if finish == PAINTED {
        let rust = ramp(0.56, 0.64, mottle.w + 0.25 * (0.5 - mottle.x));
        coat.albedo = mix(coat.albedo, vec3f(0.13, 0.045, 0.02), 0.75 * rust);
        coat.roughness += 0.08 + 0.4 * rust;
    }
    return coat;
}

// Stone is green with weed as high as the tide reaches, and streaked above that.
fn weedy(stone: Coat, spot: Spot, over_sea: f32) -> Coat {
    let streaks = mottle_at(vec2f(spot.local.y, spot.local.x + spot.local.z), vec2f(0.03, 0.17), spot.blur).w;
    var coat = stone;
    coat.albedo *= (0.2 + 1.6 * streaks) * mix(vec3f(1.0), vec3f(0.16, 0.2, 0.1), ramp(0.85, 0.35, over_sea + 2.0 * (streaks - 0.5)));
    return coat;
}

// A hull's side is stained by scum over its waterline, and by what runs down from its deck. `up` runs from 0 there to 1 at its rail.
fn worn(paint: Coat, spot: Spot, up: f32) -> Coat {
    let runs = mottle_at(vec2f(spot.local.y, spot.local.x + spot.local.z), vec2f(0.04, 0.6), spot.blur);
    let scuffs = mottle_at(vec2f(spot.local.z, spot.local.y), vec2f(0.2, 1.5), spot.blur).x;
    let scum = ramp(0.3, 0.0, up + 0.9 * (runs.w - 0.5));
    let salt = 0.5 * ramp(0.52, 0.68, runs.w) + ramp(0.68, 0.76, scuffs);
    let albedo = mix(paint.albedo * mix(vec3f(1.0), vec3f(0.6, 0.52, 0.33), scum), vec3f(0.3, 0.29, 0.26), 0.13 * salt);
    return Coat(albedo, paint.normal, min(paint.roughness + 0.3 * max(scum, salt), 1.0), paint.metalness);
}

// Narrow boards along z with pale seams, as on a boat's deck.
fn laid_deck(plain: Coat, spot: Spot) -> Coat {
    let width = 0.085;
    let across = select(spot.local.x, spot.local.y + 0.5 * width, abs(spot.normal.y) < 0.6) / width;
    let mottle = mottle_at(vec2f(spot.local.z + 3.7 * floor(across), across * width), vec2f(0.15, 2.5), spot.blur);
    let gap = 0.004;
    let seam = gap / (gap + spot.blur) * ramp(gap + spot.blur, 0.0, (0.5 - abs(fract(across) - 0.5)) * width - 0.5 * gap);
    // Varnished decks are caulked in white, and bare ones in black.
    let caulk = select(vec3f(0.55, 0.46, 0.33), vec3f(0.02), plain.roughness > 0.5);
    return Coat(mix(plain.albedo * (1.0 + 2.4 * (mottle.w - 0.5)), caulk, seam), plain.normal, plain.roughness, 0.0);
}
