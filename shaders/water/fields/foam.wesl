// One tick of the foam's life: born where crests fold, carried by wind and current, and dying away.
// A texel holds the foam at the last two ticks, and then the bubbles at them.

import package::constants::{FOAM_SECONDS, HAS_GERSTNER, HAS_TERRAIN, HAS_FFT_WAVES, NO_BODY};
import package::gpu::{features::has, math::{TAU, phasor, ramp}, place::{Place, moved}};
import package::water::{extent::owner_at, gerstner::{phasors_along, rows_after, wave_at}, motion::{Motion, jacobian_weight}};
import package::water::fields::{sampling::field_at, tick::{next_state, place_of_texel, tick}};
import package::water::{records::records, scattering::sampling::exposure_at, selector::own_motion, shore::shore_at};

// The surface drifts at about this share of the wind (Wu 1983).
const WIND_DRIFT: f32 = 0.03;

// Four texels along x, in eight rows along z.
fn table_jacobian_losses(body: u32, start: Place, spacing: f32) -> array<vec4f, 8> {
    let index = records.bodies[body].wave_index;
    let first = records.waves[index].first_component;
    let end = first + 2u * records.bodies[body].wave_count;
    let jacobian_wavelength = records.waves[index].jacobian_wavelength;
    let scale = TAU * records.waves[index].scale.x;
    var top = mat2x4f();
    var middle = mat3x4f();
    var bottom = mat3x4f();
    for (var entry = first; entry < end; entry += 2u) {
        let wave = wave_at(entry, start);
        let weight = jacobian_weight(wave.turns_per_metre, jacobian_wavelength);
        if weight <= 0.0 {
            break;
        }
        let row = phasors_along(wave, spacing) * (scale * weight * wave.turns_per_metre * wave.sideways);
        let down = phasor(wave.k.y * spacing);
        let second = row * vec2f(down.x, -down.y);
        let next = rows_after(row[0], second, 2.0 * down.x);
        top += mat2x4f(row[0], second);
        middle += next;
        bottom += rows_after(next[1], next[2], 2.0 * down.x);
    }
    return array(top[0], top[1], middle[0], middle[1], middle[2], bottom[0], bottom[1], bottom[2]);
}

// A thread does a block of 4 x 8 texels, and takes them to belong to one body.
@compute @workgroup_size(8, 4)
fn age_foam(@builtin(global_invocation_id) id: vec3u) {
    let window = tick.windows[id.z];
    let first_texel = vec2u(4u, 8u) * id.xy;
    let start = place_of_texel(vec3u(first_texel, id.z));
    let middle = moved(start, vec2f(1.5, 3.5) * window.texel);
    let owner = owner_at(middle);
    let body = select(owner, 0u, owner == NO_BODY);
    let index = records.bodies[body].wave_index;
    let drift = records.bodies[body].velocity.xz + WIND_DRIFT * records.waves[index].wind;
    let threshold = records.waves[index].foam_threshold;
    var jacobian_losses = array<vec4f, 8>();
    if has(HAS_GERSTNER) {
        jacobian_losses = table_jacobian_losses(body, start, window.texel);
    }
    var open = select(min(exposure_at(body, middle).gains.x, 1.0), 0.0, owner == NO_BODY);
    if has(HAS_TERRAIN) {
        open *= shore_at(body, middle).open;
    }
    let drifted = drift * tick.seconds;
    // Thick foam drains fast and lace lingers; the constant part ends even that within its lifetime.
    let lasting = exp(vec2f(-0.3, -0.6) * tick.seconds);
    let drained = vec2f(0.4, 0.125) * (tick.seconds / FOAM_SECONDS);
    for (var texel = 0; texel < 32; texel++) {
        let within = vec2i(texel & 3, texel >> 2u);
        let place = moved(start, vec2f(within) * window.texel);
        var jacobian_loss = jacobian_losses[within.y][within.x];
        if has(HAS_FFT_WAVES) {
            jacobian_loss += own_motion(body, place, 0.0, Motion()).jacobian_loss;
        }
        let born = ramp(threshold.x, threshold.y, jacobian_loss * open);
        let before = field_at(tick.field, moved(place, -drifted)).value.yw;
        let after = max(before * lasting - drained, vec2f(born));
        textureStore(next_state, vec2i(first_texel) + within, id.z, vec4f(before.x, after.x, before.y, after.y));
    }
}
