// One tick of the foam's life: born where crests fold, carried by wind and current, and dying away.

import package::constants::{FOAM_SECONDS, HAS_GERSTNER, HAS_TERRAIN, HAS_TILED_WAVES, NO_BODY};
import package::effects::foam_history::{FoamTick, read_foam};
import package::gpu::{features::has, math::{TAU, phasor, ramp}, place::{Place, moved}};
import package::water::{extent::owner_at, gerstner::{eight_along, wave_at}, motion::{Motion, fold_weight}};
import package::water::{records::records, selector::own_motion, shore::shore_at};

// The surface drifts at about this share of the wind (Wu 1983).
const WIND_DRIFT: f32 = 0.03;

@group(1) @binding(0) var<uniform> tick: FoamTick;
@group(1) @binding(1) var history_before: texture_2d_array<f32>;
@group(1) @binding(2) var bilinear: sampler;
@group(1) @binding(3) var history_out: texture_storage_2d_array<rgba16float, write>;

fn table_folds(body: u32, start: Place, stride: f32) -> mat2x4f {
    let index = records.bodies[body].wave_index;
    let first = records.waves[index].first_component;
    var folds = mat2x4f();
    for (var entry = first; entry < first + 2u * records.bodies[body].wave_count; entry += 2u) {
        let wave = wave_at(entry, start);
        let weight = fold_weight(wave.turns_per_metre, records.waves[index].fold_wavelength);
        if weight <= 0.0 {
            break;
        }
        let turn = phasor(wave.turns) * (weight * TAU * wave.turns_per_metre * wave.sideways);
        let onward = phasor(wave.k.x * stride);
        folds += eight_along(turn.x, dot(turn, onward), 2.0 * onward.x);
    }
    return folds * records.waves[index].scale.x;
}

// A thread does eight texels along x, and takes them to belong to one body.
@compute @workgroup_size(8, 8)
fn age_foam(@builtin(global_invocation_id) id: vec3u) {
    let level = tick.levels[id.z];
    let first_texel = vec2u(8u * id.x, id.y);
    let start = Place(tick.cell, level.corner + (vec2f(first_texel) + 0.5) * level.texel);
    let owner = owner_at(moved(start, vec2f(3.5 * level.texel, 0.0)));
    let body = select(owner, 0u, owner == NO_BODY);
    let index = records.bodies[body].wave_index;
    let drift = records.bodies[body].velocity.xz + WIND_DRIFT * records.waves[index].wind;
    let threshold = records.waves[index].foam_threshold;
    var folds = mat2x4f();
    if has(HAS_GERSTNER) {
        folds = table_folds(body, start, level.texel);
    }
    var open = select(1.0, 0.0, owner == NO_BODY);
    if has(HAS_TERRAIN) {
        open *= shore_at(body, moved(start, vec2f(3.5 * level.texel, 0.0))).open;
    }
    for (var texel = 0u; texel < 8u; texel++) {
        let place = moved(start, vec2f(f32(texel) * level.texel, 0.0));
        var fold = folds[texel / 4u][texel % 4u];
        if has(HAS_TILED_WAVES) {
            fold += own_motion(body, place, 0.0, Motion()).fold;
        }
        let born = ramp(threshold.x, threshold.y, fold * open);
        let before = read_foam(history_before, bilinear, tick.levels_before, place.offset - drift * tick.seconds).amounts * tick.kept;
        // Thick foam drains fast and lace lingers; the constant part ends even that within its lifetime.
        let foam = before.y * exp(-0.3 * tick.seconds) - 0.4 * tick.seconds / FOAM_SECONDS;
        let bubbles = before.w * exp(-0.6 * tick.seconds) - 0.125 * tick.seconds / FOAM_SECONDS;
        textureStore(history_out, first_texel + vec2u(texel, 0u), id.z, vec4f(before.y, max(foam, born), before.w, max(bubbles, born)));
    }
}
