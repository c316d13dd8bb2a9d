// What land and fixed objects do to the standing sea. It is a function of the time alone, as that sea is.
// `water/scattering/mod.rs` writes what it reads in the table.

import package::constants::{HAS_SCATTERING, SCATTER_CELLS};
import package::gpu::{features::has, math::{TAU, complex_product, phasor, ramp}, place::{Place, between_places}};
import package::water::{motion::{Motion, resolved}, records::{bilinear, clock, records, table, table_floats}};

// For each bake: gains in its fine window and in its wide one; and for each two modes their amplitudes, and the gradient
// of either.
@group(0) @binding(15) var scattering: texture_2d_array<f32>;

struct Exposure {
    // On the height of the open-water waves and of the breakers, and on the ripples' variance.
    gains: vec3f,
    // Whether the modes add anything.
    has_modes: bool,
}

// Texture coordinates in one of a bake's two windows, and a share that falls to 0 at its edge.
fn in_window(entry: u32, place: Place) -> vec3f {
    let corner = table[entry];
    // Cell, cells along it, and those over which it fades.
    let shape = table_floats(entry + 1u);
    let point = between_places(Place(bitcast<vec2i>(corner.xy), bitcast<vec2f>(corner.zw)), place) / shape.x;
    let margin = min(point, shape.y - 1.0 - point);
    return vec3f((point + 0.5) / f32(SCATTER_CELLS), ramp(0.0, shape.z, min(margin.x, margin.y)));
}

// A bake's entries: its sea's share, its first layer, its number of modes and the further bakes of that sea, which follow
// it; two for each window; and one for each mode.
fn bake_length(entry: u32) -> u32 {
    return 5u + u32(table_floats(entry).z);
}

fn next_sea(entry: u32) -> u32 {
    return entry + bake_length(entry) * (1u + u32(table_floats(entry).w));
}

// Of a sea. Where its fine windows overlap, the earlier counts.
fn gains_of(first: u32, place: Place) -> vec4f {
    var sum = vec4f(0.0);
    var left = 1.0;
    let end = next_sea(first);
    for (var entry = first; entry < end; entry += bake_length(first)) {
        let fine = in_window(entry + 1u, place);
        if fine.z > 0.0 {
            sum += left * fine.z * textureSampleLevel(scattering, bilinear, fine.xy, u32(table_floats(entry).y), 0.0);
            left *= 1.0 - fine.z;
        }
    }
    let wide = in_window(first + 3u, place);
    var afar = vec4f(1.0, 1.0, 1.0, 0.0);
    if wide.z > 0.0 && left > 0.0 {
        afar = mix(afar, textureSampleLevel(scattering, bilinear, wide.xy, u32(table_floats(first).y) + 1u, 0.0), wide.z);
    }
    return sum + left * afar;
}

fn exposure_at(body: u32, place: Place) -> Exposure {
    var exposure = Exposure(vec3f(1.0), false);
    if !has(HAS_SCATTERING) {
        return exposure;
    }
    let span = records.waves[records.bodies[body].wave_index].scattering;
    for (var entry = span.x; entry < span.y; entry = next_sea(entry)) {
        let found = gains_of(entry, place);
        exposure.gains += table_floats(entry).x * (found.xyz - 1.0);
        exposure.has_modes |= found.w > 0.0;
    }
    return exposure;
}

fn modes_motion(body: u32, place: Place, shortest: f32) -> Motion {
    var sum = Motion();
    let span = records.waves[records.bodies[body].wave_index].scattering;
    var left = 1.0;
    for (var entry = span.x; entry < span.y; entry += bake_length(entry)) {
        let head = table_floats(entry);
        let fine = in_window(entry + 1u, place);
        let share = head.x * left;
        left = select(1.0, left * (1.0 - fine.z), head.w > 0.0);
        let per_metre = 1.0 / table_floats(entry + 2u).x;
        for (var number = 0u; number < u32(head.z) && fine.z > 0.0; number++) {
            // Amplitude, phase at the epoch, frequency, and turns per metre.
            let mode = table_floats(entry + 5u + number);
            let turn = phasor(mode.y - mode.z * clock.elapsed) * (share * mode.x * resolved(mode.w * shortest));
            let layer = u32(head.y) + 2u + 3u * (number / 2u);
            let pair = textureSampleLevel(scattering, bilinear, fine.xy, layer, 0.0);
            let gradient = textureSampleLevel(scattering, bilinear, fine.xy, layer + 1u + number % 2u, 0.0) * per_metre;
            let wave = complex_product(select(pair.xy, pair.zw, number % 2u == 1u), turn);
            let along_x = complex_product(gradient.xy, turn);
            let along_z = complex_product(gradient.zw, turn);
            let omega = TAU * mode.z;
            sum.displacement.y += wave.x;
            sum.along_x.y += along_x.x;
            sum.along_z.y += along_z.x;
            sum.velocity += vec3f(along_x.y * clock.gravity / omega, wave.y * omega, along_z.y * clock.gravity / omega);
            sum.acceleration -= vec3f(along_x.x * clock.gravity, wave.x * omega * omega, along_z.x * clock.gravity);
        }
    }
    return sum;
}
