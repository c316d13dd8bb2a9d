// What wind and water leave on sand: ripples, the marks of the swash, a line of wrack, and the trodden top of the beach.

import package::constants::{IS_LAVISH, IS_PLAIN};
import package::gpu::{features::has, math::{phasor, ramp}};
import package::render::camera::camera;
import package::render::environment::{BILLOWS, EDDIES, FOAM, LACE, environment, grazing, pattern_scale, patterns, unpack_billows, wrapping};
import package::render::{ground_cover::{Heaps, wet_line}, slanted::slanted};

struct Sand {
    color: vec3f,
    slope: vec2f,
}

// The slope of ripples about `length` metres long, which wander and fork. They fade before a pixel would alias them.
fn ripples(at: vec2f, length: f32, heaps: Heaps, footprint: f32) -> vec2f {
    let turns = dot(at, vec2f(pattern_scale(length / 0.6), pattern_scale(length / 0.8))) + (1.5 * heaps.middle.w + 0.2 * heaps.fine.w) / length;
    return vec2f(0.6, 0.8) * (phasor(turns).y * ramp(0.3 * length, 0.08 * length, footprint) * ramp(0.38, 0.55, heaps.fine.x));
}

// `per_pixel` is how much a pixel rises, in heights of the wet line.
fn marked(plain: Sand, at: vec2f, above: f32, heaps: Heaps, footprint: f32, per_pixel: f32) -> Sand {
    var sand = plain;
    let reach = above / wet_line(heaps);
    // Each swash has lobes of its own.
    let lobed = reach + 0.7 * (heaps.middle.x - 0.5);
    // Two sizes that never come round together.
    let finer = slanted(at.yx * pattern_scale(1.9), BILLOWS);
    let grain = unpack_billows(0.5 + 0.75 * (finer + slanted(at.yx * pattern_scale(4.3), BILLOWS) - 1.0));
    // The swash sorts grains into streaks along the shore.
    let sorted = textureSampleBias(patterns, wrapping, vec2f(0.16 * lobed, (at.x + at.y) * pattern_scale(300.0)), BILLOWS, camera.detail_bias).w - 0.5;
    let washed = ramp(-0.6, 0.0, reach) * ramp(2.0, 1.3, lobed);
    let dry = ramp(1.15, 1.7, lobed);
    let trodden = dry * ramp(0.45, 0.62, heaps.middle.w + 0.6 * (heaps.fine.w - 0.5));
    sand.color *= 1.0 + washed * sorted * vec3f(1.1, 1.25, 1.35) + (grain.w - 0.5) * (0.45 + 0.5 * trodden) + 0.5 * trodden * (grain.x - 0.5);

    if has(IS_LAVISH) {
        // Wind sorts dark grains into drifts, and the swash leaves grit and bits of shell.
        let drifts = textureSample(patterns, wrapping, at * pattern_scale(61.0), EDDIES).zw - 0.5;
        let grit = textureSampleBias(patterns, grazing, at * pattern_scale(5.0), FOAM, camera.detail_bias - 0.5).y;
        sand.color *= 1.0 + dry * (drifts.x * vec3f(0.45, 0.5, 0.6) + 0.3 * drifts.y) + 0.25 * (grit - 0.57) + ramp(0.8, 0.9, grit) * ramp(0.03, 0.15, abs(grain.w - 0.5)) * sign(grain.w - 0.5) * 0.8;
    }

    // Earlier swashes have each left a lobe, with a thread of fine debris round it.
    let marks = vec3f(lobed - 0.82, reach + 1.5 * (heaps.middle.w - 0.5) - 0.6, reach - 0.9 * (heaps.middle.x - 0.5) + 0.12 * heaps.fine.x - 0.45);
    let threads = max(1.0 - abs(marks) / per_pixel, vec3f(0.0)) * min(0.007 / per_pixel, 1.0);
    let lobes = saturate(0.5 - marks / per_pixel) * exp(min(marks, vec3f(0.0)) * 7.0);
    sand.color *= 1.0 + washed * (dot(threads, vec3f(-0.35, 0.2, 0.25)) * ramp(0.45, 0.6, grain.x) - dot(lobes, vec3f(0.07, 0.09, 0.09)) * ramp(0.35, 0.6, heaps.fine.w));

    // Wrack is a tangle of strands, along the last two high waters.
    let tangle = textureSampleBias(patterns, wrapping, (at + 0.7 * grain.xw) * pattern_scale(0.7), LACE, camera.detail_bias - 0.5);
    let strand = max(ramp(0.12, 0.0, abs(lobed - 1.12)), 0.8 * ramp(0.2, 0.0, abs(reach + 1.6 * (heaps.middle.w - 0.5) - 1.55)));
    let thick = saturate(0.85 * strand + 0.12 * dry + 3.0 * (heaps.fine.x + heaps.middle.w + 0.5 * grain.w - 1.3)) * ramp(0.02, 0.3, environment.run_up) * ramp(0.8, 1.05, lobed);
    let wrack = dot(tangle.xyz, vec3f(ramp(0.0, 0.3, thick), ramp(0.3, 0.7, thick), ramp(0.7, 1.0, thick))) * ramp(0.48, 0.56, grain.w);
    sand.color = mix(sand.color, vec3f(0.07, 0.045, 0.022), min(0.9 * wrack, 0.9));

    sand.slope += trodden * (0.35 * heaps.fine.yz + grain.zy) + dry * (0.15 * heaps.middle.zy + 0.08 * heaps.fine.yz + 0.16 * ripples(at, 0.14, heaps, footprint));
    sand.slope += 0.13 * ramp(-0.3, -0.9, above) * ramp(0.06, 0.3, environment.run_up) * ripples(at, 0.45, heaps, footprint) + 0.05 * grain.zy;
    return sand;
}

// `at` is the place in the patterns, and `above` the height over sea level. `share` is how much of the pixel is sand.
fn sand_at(at: vec2f, above: f32, heaps: Heaps, footprint: f32, share: f32) -> Sand {
    var sand = Sand(environment.palette.sand * (0.3 + 0.3 * heaps.fine.w + 0.5 * heaps.middle.w + 0.4 * heaps.broad.w), 0.04 * heaps.fine.yz);
    // Under water it lies in banks, with darker hollows where weed and shell collect.
    sand.color *= 1.0 + ramp(-0.3, -1.5, above) * (1.3 * (heaps.middle.x - 0.55) + 0.9 * (heaps.broad.x - 0.55));
    let per_pixel = fwidth(above / wet_line(heaps)) + 0.002;
    if !has(IS_PLAIN) && share > 0.0 && footprint < 3.0 {
        sand = marked(sand, at, above, heaps, footprint, per_pixel);
    }
    return sand;
}
