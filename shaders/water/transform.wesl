// Turns each band's Fourier modes into a periodic cascade (Tessendorf 2001), four real fields at a time.
//
// An axis takes two radix-16 passes, with no workgroup memory or barriers. Only the middle `MODES` of the
// `CASCADE_TEXELS` frequencies are in use, which halves the rows of the first axis and the reads of each first pass.

import package::constants::{OUTPUT_DISPLACEMENT, OUTPUT_SLOPES, MODES, SLOPE_ZERO, STEPS_PER_SECOND, CASCADE_TEXELS};
import package::gpu::math::{PI, TAU, complex_product, hash, phasor, turns_of};
import package::water::{clock::Clock, motion::jacobian_weight};

// Surface tension over density, m³/s².
const CAPILLARITY: f32 = 7.4e-5;

struct Generation {
    first_amplitude: u32,
    seed: u32,
    gain: f32,
    choppiness: f32,
    gravity: f32,
    depth: f32,
    jacobian_wavelength: f32,
    // In turns. It keeps a sea and its edited twin from adding up while they cross-fade.
    phase_shift: f32,
}

struct TransformJob {
    // The sea, and the one that it is fading from.
    generations: array<Generation, 2>,
    // Per band: the cascade's side in metres, and the greatest slope and squeeze that a slope cascade can hold.
    bands: array<vec4f, 5>,
    generation_count: u32,
    output: u32,
    first_band: u32,
    first_layer: u32,
}

@group(0) @binding(0) var<uniform> transform: TransformJob;
@group(0) @binding(1) var<uniform> now: Clock;
@group(0) @binding(2) var<storage> amplitudes: array<f32>;
@group(0) @binding(3) var<storage, read_write> lines: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> halfway: array<vec4f>;
@group(1) @binding(0) var motion_out: texture_storage_2d_array<rgba16float, write>;
@group(1) @binding(0) var slopes_out: texture_storage_2d_array<rgba8unorm, write>;

fn line_start(id: vec3u) -> u32 {
    return (id.z * CASCADE_TEXELS + id.y) * MODES;
}

fn halfway_start(id: vec3u) -> u32 {
    return (id.z * CASCADE_TEXELS + id.y) * CASCADE_TEXELS;
}

// The complex amplitude of the wave that travels along one mode.
fn travelling(generation: Generation, band: u32, mode: vec2u, turns: f32) -> vec2f {
    let index = (band * MODES + mode.y) * MODES + mode.x;
    let amplitude = 0.5 * generation.gain * amplitudes[generation.first_amplitude + index];
    return amplitude * phasor(turns_of(hash(index + generation.seed)) + generation.phase_shift - turns);
}

fn conjugate(z: vec2f) -> vec2f {
    return vec2f(z.x, -z.y);
}

// A thread does a mode and its opposite, which are made of the same two waves.
@compute @workgroup_size(8, 8)
fn evolve(@builtin(global_invocation_id) id: vec3u) {
    let band = transform.first_band + id.z;
    let own = vec2u(id.x, id.y + 1u);
    let opposite = (MODES - own) & vec2u(MODES - 1u);
    let mode = vec2f(vec2i(own)) - f32(MODES / 2u);
    let k = TAU * mode / transform.bands[band].x;
    let wavenumber = max(length(k), 1e-9);
    // Bilinear sampling dims each mode by sinc² along each axis; this makes up for it.
    let angle = max(PI * abs(mode) / f32(CASCADE_TEXELS), vec2f(1e-3));
    let dimming = 1.0 - angle * angle * (1.0 / 3.0 - angle * angle * (2.0 / 45.0));
    var sum = vec4f(0.0);
    var opposite_sum = vec4f(0.0);
    // A silent sea has one generation of no gain.
    var index = 0u;
    loop {
        let generation = transform.generations[index];
        let shallowness = tanh(min(wavenumber * generation.depth, 10.0));
        var omega = sqrt((generation.gravity + CAPILLARITY * wavenumber * wavenumber) * wavenumber * shallowness);
        // Turns per step in fixed point: multiplied by the step count, whole turns wrap away exactly.
        let per_step = omega / (TAU * f32(STEPS_PER_SECOND));
        var turns = turns_of(u32(fract(per_step) * 2147483648.0) * 2u * now.steps) + per_step * now.fraction;
        if now.loop_seconds > 0.0 {
            let cycles = max(round(omega * now.loop_seconds / TAU), 1.0);
            omega = TAU * cycles / now.loop_seconds;
            turns = turns_of(u32(cycles) * now.loop_phase);
        }
        let onward = travelling(generation, band, own, turns);
        let back = conjugate(travelling(generation, band, opposite, turns));
        let squeeze = generation.choppiness / max(shallowness, 0.2);
        // Two real fields a and b share one transform as a + i b.
        let slopes = vec2f(-k.y, k.x);
        var height = onward + back;
        var first = slopes * (squeeze / wavenumber);
        var second = vec2f(1.0, squeeze * wavenumber * jacobian_weight(wavenumber / TAU, generation.jacobian_wavelength));
        var acceleration = vec2f(0.0);
        if transform.output == OUTPUT_SLOPES {
            first = slopes;
            second = vec2f(squeeze * wavenumber, 0.0);
        } else if transform.output != OUTPUT_DISPLACEMENT {
            height = complex_product(back - onward, vec2f(0.0, omega));
            second = vec2f(1.0, 0.0);
            // The fourth field is the vertical acceleration.
            acceleration = -omega * omega * (onward + back);
        }
        sum += vec4f(complex_product(height, first), complex_product(height, second) + vec2f(-acceleration.y, acceleration.x));
        opposite_sum += vec4f(complex_product(conjugate(height), -first), complex_product(conjugate(height), second) + acceleration.yx);
        continuing {
            index++;
            break if index >= transform.generation_count;
        }
    }
    let gain = 1.0 / (dimming.x * dimming.y);
    lines[line_start(vec3u(own, id.z)) + own.x] = sum * gain;
    // The middle row is its own opposite, so its threads clear the first, which no band reaches.
    let is_middle = own.y == opposite.y;
    lines[line_start(vec3u(0u, select(opposite.y, 0u, is_middle), id.z)) + opposite.x] = opposite_sum * select(gain, 0.0, is_middle);
}

// Each vec4 is two complex numbers.
fn turned(pair: vec4f, by: vec2f) -> vec4f {
    return pair * by.x + pair.yxwz * vec4f(-by.y, by.y, -by.y, by.y);
}

fn dft4(a: vec4f, b: vec4f, c: vec4f, d: vec4f) -> mat4x4f {
    let odd = (b - d).yxwz * vec4f(-1.0, 1.0, -1.0, 1.0);
    return mat4x4f((a + c) + (b + d), (a - c) + odd, (a + c) - (b + d), (a - c) - odd);
}

// Column j of the result is column j of `m` turned by `start` and then j times by `by`.
fn twiddled(m: mat4x4f, start: vec2f, by: vec2f) -> mat4x4f {
    let once = complex_product(start, by);
    let twice = complex_product(once, by);
    return mat4x4f(turned(m[0], start), turned(m[1], once), turned(m[2], twice), turned(m[3], complex_product(twice, by)));
}

// Finishes a 16-point transform. Argument r is the 4-point transform of inputs r, r + 4, r + 8 and r + 12;
// column j of result i is output i + 4 j.
fn dft16(a: mat4x4f, unturned_b: mat4x4f, unturned_c: mat4x4f, unturned_d: mat4x4f) -> array<mat4x4f, 4> {
    let b = twiddled(unturned_b, vec2f(1.0, 0.0), vec2f(0.92387953, 0.38268343));
    let c = twiddled(unturned_c, vec2f(1.0, 0.0), vec2f(0.70710678, 0.70710678));
    let d = twiddled(unturned_d, vec2f(1.0, 0.0), vec2f(0.38268343, 0.92387953));
    return array(dft4(a[0], b[0], c[0], d[0]), dft4(a[1], b[1], c[1], d[1]), dft4(a[2], b[2], c[2], d[2]), dft4(a[3], b[3], c[3], d[3]));
}

// Frequency 0 lies mid-line, and the negative frequencies before it wrap to the end.
fn low_frequencies(start: u32) -> mat4x4f {
    return dft4(lines[start + MODES / 2u], vec4f(0.0), vec4f(0.0), lines[start]);
}

fn store_halfway(start: u32, m: mat4x4f) {
    halfway[start] = m[0];
    halfway[start + 64u] = m[1];
    halfway[start + 128u] = m[2];
    halfway[start + 192u] = m[3];
}

@compute @workgroup_size(16, 4)
fn first_half(@builtin(global_invocation_id) id: vec3u) {
    let start = line_start(id) + id.x;
    let out = dft16(low_frequencies(start), low_frequencies(start + 16u), low_frequencies(start + 32u), low_frequencies(start + 48u));
    let once = phasor(f32(id.x) / f32(CASCADE_TEXELS));
    let twice = complex_product(once, once);
    let four_times = complex_product(twice, twice);
    let to = halfway_start(id) + id.x;
    store_halfway(to, twiddled(out[0], vec2f(1.0, 0.0), four_times));
    store_halfway(to + 16u, twiddled(out[1], once, four_times));
    store_halfway(to + 32u, twiddled(out[2], twice, four_times));
    store_halfway(to + 48u, twiddled(out[3], complex_product(twice, once), four_times));
}

fn every_fourth(start: u32) -> mat4x4f {
    return dft4(halfway[start], halfway[start + 4u], halfway[start + 8u], halfway[start + 12u]);
}

fn second_half(id: vec3u) -> array<mat4x4f, 4> {
    let start = halfway_start(id) + 16u * id.x;
    return dft16(every_fourth(start), every_fourth(start + 1u), every_fourth(start + 2u), every_fourth(start + 3u));
}

fn store_transposed(id: vec3u, along: u32, m: mat4x4f) {
    let start = line_start(vec3u(0u, id.x + along, id.z)) + id.y;
    lines[start] = m[0];
    lines[start + 64u * MODES] = m[1];
    lines[start + 128u * MODES] = m[2];
    lines[start + 192u * MODES] = m[3];
}

@compute @workgroup_size(16, 4)
fn finish_rows(@builtin(global_invocation_id) id: vec3u) {
    let out = second_half(id);
    store_transposed(id, 0u, out[0]);
    store_transposed(id, 16u, out[1]);
    store_transposed(id, 32u, out[2]);
    store_transposed(id, 48u, out[3]);
}

fn store_motion(texel: vec2u, layer: u32, m: mat4x4f) {
    textureStore(motion_out, texel, layer, m[0]);
    textureStore(motion_out, texel + vec2u(0u, 64u), layer, m[1]);
    textureStore(motion_out, texel + vec2u(0u, 128u), layer, m[2]);
    textureStore(motion_out, texel + vec2u(0u, 192u), layer, m[3]);
}

@compute @workgroup_size(16, 4)
fn finish_motion(@builtin(global_invocation_id) id: vec3u) {
    let out = second_half(id);
    let layer = transform.first_layer + transform.first_band + id.z;
    store_motion(id.yx, layer, out[0]);
    store_motion(id.yx + vec2u(0u, 16u), layer, out[1]);
    store_motion(id.yx + vec2u(0u, 32u), layer, out[2]);
    store_motion(id.yx + vec2u(0u, 48u), layer, out[3]);
}

// The squared slope goes along, so that what a filter averages away can be put back as roughness.
// `render::water_look::unpack_slopes` undoes this.
fn pack_slopes(fields: vec4f, per_range: vec2f) -> vec4f {
    let share = fields.xyz * per_range.xxy;
    return vec4f(SLOPE_ZERO + 0.5 * share, dot(share.xy, share.xy));
}

fn store_slopes(texel: vec2u, layer: u32, per_range: vec2f, m: mat4x4f) {
    textureStore(slopes_out, texel, layer, pack_slopes(m[0], per_range));
    textureStore(slopes_out, texel + vec2u(0u, 64u), layer, pack_slopes(m[1], per_range));
    textureStore(slopes_out, texel + vec2u(0u, 128u), layer, pack_slopes(m[2], per_range));
    textureStore(slopes_out, texel + vec2u(0u, 192u), layer, pack_slopes(m[3], per_range));
}

@compute @workgroup_size(16, 4)
fn finish_slopes(@builtin(global_invocation_id) id: vec3u) {
    let out = second_half(id);
    let layer = transform.first_layer + id.z;
    let per_range = 1.0 / transform.bands[id.z].yz;
    store_slopes(id.yx, layer, per_range, out[0]);
    store_slopes(id.yx + vec2u(0u, 16u), layer, per_range, out[1]);
    store_slopes(id.yx + vec2u(0u, 32u), layer, per_range, out[2]);
    store_slopes(id.yx + vec2u(0u, 48u), layer, per_range, out[3]);
}
