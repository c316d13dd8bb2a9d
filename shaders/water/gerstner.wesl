// Sums a body's table of Gerstner waves, which is sorted from long to short.

import package::constants::IS_SOUNDING;
import package::gpu::{features::has, math::{TAU, phasor, turns_of}, place::Place};
import package::water::motion::{Motion, jacobian_weight, resolved};
import package::water::records::{clock, records, table, table_floats};
import package::water::sounding::{EVENED_OUT, evened, orbit_shares, sounding};

struct Wave {
    // Turns per metre, and its length.
    k: vec2f,
    turns_per_metre: f32,
    amplitude: f32,
    sideways: f32,
    omega: f32,
    // Phase at the place asked about, now.
    turns: f32,
}

fn wave_at(entry: u32, place: Place) -> Wave {
    let head = table[entry];
    let tail = table_floats(entry + 1u);
    let k = bitcast<vec2f>(head.xy);
    // Turns per cell are fixed point, so whole turns wrap away exactly however far out the cell is.
    let cell = bitcast<vec2u>(place.cell);
    let turns = turns_of(head.z * cell.x + head.w * cell.y) + dot(k, place.offset) + tail.z - tail.w * clock.elapsed;
    return Wave(k, length(k), tail.x, tail.y, TAU * tail.w, turns);
}

// As a body feels them. The orbits are those of real water, however far the table moves the surface sideways.
fn sounded_motion(body: u32, place: Place) -> Motion {
    let first = records.waves[records.bodies[body].wave_index].first_component;
    let end = first + 2u * records.bodies[body].wave_count;
    let water_depth = records.bodies[body].depth;
    var sum = Motion();
    for (var entry = first; entry < end; entry += 2u) {
        let wave = wave_at(entry, place);
        let wavenumber = TAU * wave.turns_per_metre;
        if wavenumber * sounding.radius >= EVENED_OUT {
            break;
        }
        let shares = evened(wavenumber);
        let turn = phasor(wave.turns);
        let way = vec3f(wave.k.x, 0.0, wave.k.y) / wave.turns_per_metre;
        let rise = vec3f(0.0, wave.amplitude, 0.0);
        sum.displacement += (rise * turn.x - way * (wave.sideways * turn.y)) * shares.x;
        let per_metre = (rise * turn.y + way * (wave.sideways * turn.x)) * (-wavenumber * shares.y);
        sum.along_x += per_metre * way.x;
        sum.along_z += per_metre * way.z;

        let orbit = orbit_shares(wavenumber, water_depth) * (wave.amplitude * shares.x);
        // Stokes's drift, less the part that a float gains by moving through a surface whose own orbits differ.
        let drift = 0.5 * wavenumber * (orbit.y * orbit.y + orbit.x * wave.sideways * shares.x * orbit.y / max(wave.amplitude, 1e-12));
        sum.velocity += (way * (orbit.x * turn.x + drift) + vec3f(0.0, orbit.y * turn.y, 0.0)) * wave.omega;
        sum.acceleration += (way * (orbit.x * turn.y) - vec3f(0.0, orbit.y * turn.x, 0.0)) * (wave.omega * wave.omega);
    }
    return sum;
}

fn gerstner_motion(body: u32, place: Place, shortest: f32) -> Motion {
    if has(IS_SOUNDING) {
        return sounded_motion(body, place);
    }
    let index = records.bodies[body].wave_index;
    let first = records.waves[index].first_component;
    let end = first + 2u * records.bodies[body].wave_count;
    let jacobian_wavelength = records.waves[index].jacobian_wavelength;
    var sum = Motion();
    for (var entry = first; entry < end; entry += 2u) {
        let wave = wave_at(entry, place);
        let weight = resolved(wave.turns_per_metre * shortest);
        if weight <= 0.0 {
            break;
        }
        let turn = weight * phasor(wave.turns);
        let reach = wave.k * (wave.sideways / wave.turns_per_metre);
        let displacement = vec3f(-reach.x * turn.y, wave.amplitude * turn.x, -reach.y * turn.y);
        let per_radian = -vec3f(reach.x * turn.x, wave.amplitude * turn.y, reach.y * turn.x);
        sum.displacement += displacement;
        sum.along_x += per_radian * (TAU * wave.k.x);
        sum.along_z += per_radian * (TAU * wave.k.y);
        sum.velocity -= per_radian * wave.omega;
        sum.acceleration -= displacement * (wave.omega * wave.omega);
        sum.jacobian_loss += TAU * wave.turns_per_metre * wave.sideways * turn.x * jacobian_weight(wave.turns_per_metre, jacobian_wavelength);
    }
    return sum;
}

// Four samples of a wave. Two give them all, by cos(a + b) = 2 cos b cos a - cos(a - b).
fn four_along(first: f32, before: f32, twice_cos_step: f32) -> vec4f {
    let second = twice_cos_step * first - before;
    let third = twice_cos_step * second - first;
    return vec4f(first, second, third, twice_cos_step * third - second);
}

// The three rows of samples that follow two, by the same rule.
fn rows_after(before: vec4f, last: vec4f, twice_cos_step: f32) -> mat3x4f {
    let first = twice_cos_step * last - before;
    let second = twice_cos_step * first - last;
    return mat3x4f(first, second, twice_cos_step * second - first);
}

// The cosines and the sines of a wave's phase, at four points that are `spacing` apart along x.
fn phasors_along(wave: Wave, spacing: f32) -> mat2x4f {
    let turn = phasor(wave.turns);
    let along = phasor(wave.k.x * spacing);
    return mat2x4f(four_along(turn.x, dot(turn, along), 2.0 * along.x), four_along(turn.y, turn.y * along.x - turn.x * along.y, 2.0 * along.x));
}
