// How much of a pixel's water is foam from breaking crests, new and old.

import package::constants::{FOAM_FIELD, IS_LAVISH, STREAK_LENGTH, STREAK_WIDTH};
import package::gpu::{features::has, math::{ramp, square, to_unit, unit_or_zero}, place::Place};
import package::render::camera::camera;
import package::render::environment::{FOAM, environment, grazing, patterns};
import package::render::water_look::look;
import package::render::water_slopes::Slopes;
import package::water::{fields::sampling::field_at, records::clock};

struct Whitecaps {
    foam: f32,
    bubbles: f32,
}

// The share of a pixel whose fold, which varies inside it by `variance`, is past a soft threshold.
fn share_past(threshold: vec2f, jacobian_loss: f32, variance: f32) -> f32 {
    let width = sqrt(square(0.5 * (threshold.y - threshold.x)) + 2.9 * variance) + 1e-5;
    return 1.0 / (1.0 + exp(min(max(2.9 * (0.5 * (threshold.x + threshold.y) - jacobian_loss) / width, -20.0), 20.0)));
}

// The pattern of foam, drawn out along the wind. `fineness` is a whole number.
fn along_wind(rest: vec2f, fineness: f32) -> vec4f {
    let along = unit_or_zero(look.wind);
    let point = rest * mat2x2f(along, vec2f(-along.y, along.x));
    return textureSample(patterns, grazing, fineness * (look.streak_origin + point / vec2f(STREAK_LENGTH, STREAK_WIDTH)), FOAM);
}

// A gale rolls old foam into streaks along the wind (Langmuir 1938).
fn streaks(rest: vec2f, gust: f32) -> f32 {
    let pattern = along_wind(rest, 1.0);
    return square(pattern.x) * pattern.x * to_unit(2.0 * pattern.z - 0.2) * mix(gust, 1.0, 0.5);
}

fn whitecaps_at(rest: vec2f, distance: f32, slopes: Slopes, gust: f32, open: f32) -> Whitecaps {
    // Ripples tear the edge of a whitecap, but in a light wind they would outdo the fold and make their own.
    let softness = look.foam_threshold.y - look.foam_threshold.x;
    let jacobian_loss = slopes.jacobian_loss + min(max(0.22 * slopes.ripple, -softness), 0.15 * softness);
    let breaking = share_past(look.foam_threshold, jacobian_loss, slopes.jacobian_variance);
    // A crest leaves its foam behind it in trails, some longer than others.
    var trails = vec2f(0.0);
    if has(IS_LAVISH) {
        trails = along_wind(rest, 7.0).xz - 0.5;
    }
    let history = field_at(FOAM_FIELD, Place(camera.cell, rest + unit_or_zero(look.wind) * (dot(trails, vec2f(0.5, 3.0)) * sqrt(look.height))));
    // It gives way gradually with distance, in height too, so that its window never shows as a square.
    let trusted = ramp(0.8, 0.3, distance * clock.fields[FOAM_FIELD].coarse.scale);
    let kept = trusted * mix(history.value.xz, history.value.yw, environment.tick_fraction);
    // Where no history is kept, crests that are close to breaking stand in for the foam of those that broke.
    let stand_in = 0.54 * (1.0 - trusted * history.known) * share_past(look.foam_threshold - look.trail_margin, jacobian_loss, slopes.jacobian_variance);
    // Foam spreads as it thins, so its cover falls more slowly than its amount.
    let thinning = max(kept.x, 0.0);
    var old = max(0.8 * thinning / (thinning + 0.33), stand_in);
    old = to_unit(old + old * (1.0 - old) * dot(trails, vec2f(0.9, 2.0)));
    if look.streak_cover > 0.0 {
        old += (1.0 - old) * look.streak_cover * open * streaks(rest, gust);
    }
    return Whitecaps(max(0.97 * breaking, old), max(kept.y, stand_in));
}
