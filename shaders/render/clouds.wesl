// A layer of heaped cloud: flat bases, and tops that rise with a pattern.

import package::constants::{CLOUD_PERIOD, IS_LAVISH, PATTERN_TEXELS};
import package::gpu::{features::has, math::{PI, ramp, square}};
import package::render::environment::{BILLOWS, environment, patterns, unpack_billows, wrapping};

const CLOUD_BASE: f32 = 1300.0;
const CLOUD_THICKNESS: f32 = 330.0;
// Towers hide more of the sky than their bases do, so there are fewer of them.
const TOWERING: f32 = 0.06;
const CIRRUS_HEIGHT: f32 = 8000.0;
const HEAPS_SIDE: f32 = CLOUD_PERIOD / 10.0;

// Distance along a rising ray to a height. The layer is bent down like a dome, more than the Earth would bend it:
// far heaps then show their sides with few steps, where a flat layer would thin them to lines.
fn distance_to_height(rise: f32, height: f32) -> f32 {
    return 1.1 * height / (rise + 0.1);
}

// What follows from the cover and the sun alone.
struct CloudLayer {
    // Until the sky closes over, the sun keeps a gap: a scene should not go dull by the luck of its seed.
    // This is its middle, one over its squared width, and how open it is.
    gap: vec4f,
    // The pattern's height above which there is cloud, on average.
    threshold: f32,
    closed: f32,
}

fn cloud_layer() -> CloudLayer {
    let cover = environment.cloud_cover;
    let rise = max(environment.light_direction.y, 0.0);
    // The volume of `cumulus.wesl` is not bent.
    let to_sun = select(distance_to_height(rise, CLOUD_BASE + 0.2 * CLOUD_THICKNESS), (CLOUD_BASE + CLOUD_THICKNESS) / (rise + 0.02), has(IS_LAVISH));
    let at_sun = environment.light_direction.xz * to_sun;
    let threshold = 0.66 - 0.31 * cover + 0.3 * ramp(0.12, 0.0, cover) - 0.3 * ramp(0.75, 1.0, cover) + select(0.0, TOWERING, has(IS_LAVISH));
    return CloudLayer(vec4f(at_sun, 1.0 / (4e5 + 0.07 * dot(at_sun, at_sun)), ramp(0.9, 0.6, cover)), threshold, ramp(0.6, 1.0, cover));
}

// The mip level for a footprint in metres, of a pattern that repeats after `side`.
fn cloud_level(footprint: f32, side: f32) -> f32 {
    return log2(footprint * (f32(PATTERN_TEXELS) / side));
}

fn cloud_pattern(point: vec2f, side: f32, level: f32) -> vec4f {
    return unpack_billows(textureSampleLevel(patterns, wrapping, (point + environment.cloud_offset) / side, BILLOWS, level));
}

// The pattern's height above which there is cloud, at a point measured from the eye; and how strongly the air rises there.
fn cloud_weather(layer: CloudLayer, point: vec2f) -> vec2f {
    let weather = cloud_pattern(point, CLOUD_PERIOD, 2.0).wx - 0.5;
    let gap = layer.gap.w * exp(-min(dot(point - layer.gap.xy, point - layer.gap.xy) * layer.gap.z, 20.0));
    // Heaps gather into banks, with wide clear lanes between.
    let banks = cloud_pattern(point, CLOUD_PERIOD / 3.0, 4.0).x - 0.5;
    let threshold = layer.threshold - (0.7 * weather.x + 0.85 * banks) * (1.0 - 0.6 * layer.closed) + 0.3 * gap;
    return vec2f(threshold, ramp(-0.1, 0.15, weather.y));
}

// The share of direct light that gets through to a point.
fn cloud_transmission(position: vec3f) -> f32 {
    let layer = cloud_layer();
    let point = position.xz + layer.gap.xy;
    return 1.0 - 0.85 * ramp(0.0, 0.07, cloud_pattern(point, HEAPS_SIDE, cloud_level(90.0, HEAPS_SIDE)).x - cloud_weather(layer, point).x);
}

// How far inside the cloud a sample is, `height` of the way up the layer. Then the cloud between it and the sun: what
// lies overhead, and more on the side that faces away.
fn cloud_depths(heap: vec4f, fray: vec4f, threshold: f32, height: f32) -> vec2f {
    let sun = environment.light_direction;
    return vec2f(heap.x - threshold - 0.15 * height * height, 0.05 * (dot(heap.yz + 0.55 * fray.yz, sun.xz) + (1.0 - height) * (sun.y + 0.3)));
}

// Henyey and Greenstein 1941.
fn phase(cosine: f32, g: f32) -> f32 {
    let spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * spread * sqrt(spread));
}

// Premultiplied radiance and opacity along a ray; `behind` is the clear sky there. The ray spans `angle` radians, and
// `group_rise` is its rise rounded to that of its neighbours, so that they all read the same mip levels.
fn clouds_along(layer: CloudLayer, direction: vec3f, group_rise: f32, angle: f32, behind: vec3f) -> vec4f {
    let rise = max(direction.y, 0.0);
    let enter = distance_to_height(rise, CLOUD_BASE);
    let span = distance_to_height(rise, CLOUD_BASE + CLOUD_THICKNESS) - enter;
    let steps = f32(i32(environment.cloud_steps));
    let group_enter = distance_to_height(max(group_rise, 0.0), CLOUD_BASE);
    let level = cloud_level(group_enter * max(angle, 0.028 * (1.0 - group_rise) / steps), HEAPS_SIDE);

    // Detail too fine for the steps is laid on the layer as seen, so that far clouds are not smeared into streaks.
    let base = direction.xz * (enter + 0.25 * span);
    let upright = direction.xz / (rise + 0.25) * 1900.0;
    let fray = cloud_pattern(upright, HEAPS_SIDE / 4.0, cloud_level(1500.0 * angle / (group_rise + 0.25), HEAPS_SIDE / 4.0));
    let threshold = cloud_weather(layer, base).x - 0.2 * (fray.x - 0.5) + 0.07 * ramp(0.05, 0.0, rise) * layer.gap.w;
    let sun = environment.light_direction;
    let silver = phase(dot(direction, sun), 0.72);

    var direct = 0.0;
    var diffuse = 0.0;
    var clear = 1.0;
    let lowest = cloud_pattern(direction.xz * enter, HEAPS_SIDE, level);
    var before = cloud_depths(lowest, fray, threshold, 0.0);
    var sample = 1.0;
    loop {
        let height = sample / steps;
        let here = cloud_depths(cloud_pattern(direction.xz * (enter + height * span), HEAPS_SIDE, level), fray, threshold, height);
        // Depth into the cloud is taken as linear between samples and integrated exactly, so no slices show.
        let deepest = max(max(before.x, here.x), 0.0);
        let shallowest = min(before.x, here.x);
        let mean = select(0.5 * (deepest + shallowest), 0.5 * deepest * deepest / max(deepest - shallowest, 1e-5), shallowest < 0.0);
        let opacity = 1.0 - exp(-min(mean * span / steps * 0.16, 20.0));
        let entered = saturate(-before.x / max(here.x - before.x, 1e-5));
        let buried = max(before.x, 0.0) + 0.25 * mean;
        let shaded = max(buried + mix(before.y, here.y, entered), 0.0);
        direct += clear * opacity * (0.19 / (1.0 + square(15.0 * shaded)) + 0.5 * silver * exp(-min(45.0 * shaded, 20.0)));
        diffuse += clear * opacity / (1.0 + 5.0 * buried);
        clear *= 1.0 - opacity;
        before = here;
        continuing {
            sample += 1.0;
            break if sample > steps;
        }
    }
    // A closed deck shows its thickness as lighter and darker rolls.
    let closed = layer.closed;
    let gloom = (1.0 - 0.6 * closed) * exp(closed * (2.6 * (0.5 - lowest.x) + 1.1 * (0.5 - fray.x) - 0.3 * dot(lowest.yz, sun.xz)));
    let ambient = environment.clear_sky_light * (0.6 * (1.0 - clear) + 0.55 * diffuse);
    let radiance = gloom * (ambient + environment.cloud_light * (direct + vec3f(0.92, 1.0, 1.12) * diffuse * (0.012 + 0.085 * max(sun.y, 0.0))));
    // Far clouds sink into the air in front of them.
    let seen = exp(-min(CLOUD_BASE / (rise + 0.012) * (0.4 * environment.haze + 1.0e-5), 20.0));
    return vec4f(mix(behind * (1.0 - clear), radiance, seen), 1.0 - clear);
}

// The clear sky `behind`, with a veil of ice far over the heaps. The wind up there combs it into fibres.
fn behind_cirrus(direction: vec3f, group_rise: f32, angle: f32, behind: vec3f) -> vec3f {
    let point = direction.xz * (CIRRUS_HEIGHT / (max(direction.y, 0.0) + 0.06));
    let footprint = CIRRUS_HEIGHT * angle * pow(max(group_rise, 0.0) + 0.06, -1.5);
    let bands = cloud_pattern(point, CLOUD_PERIOD, max(cloud_level(footprint, CLOUD_PERIOD), 3.5));
    let combed = (point + environment.cloud_offset) * mat2x2f(1.0, 1.0, -5.0, 7.0) / CLOUD_PERIOD + (bands.xw - 0.5) * vec2f(0.15, 0.5);
    let fibres = textureSampleLevel(patterns, wrapping, combed, BILLOWS, cloud_level(footprint, CLOUD_PERIOD / 6.0)).w;
    let flecks = cloud_pattern(point, CLOUD_PERIOD / 12.0, cloud_level(footprint, CLOUD_PERIOD / 12.0) - 1.0).w - 0.5;
    let thickness = square(saturate(3.6 * (bands.w - 0.5) + 1.7 * (fibres - 0.5) + 1.5 * flecks)) * ramp(0.0, 0.3, environment.cloud_cover) * ramp(0.9, 0.6, environment.cloud_cover);
    let lit = environment.cloud_light * (0.13 + 0.5 * phase(dot(direction, environment.light_direction), 0.65)) + 0.8 * environment.clear_sky_light;
    return mix(behind, lit, 0.35 * thickness * ramp(0.0, 0.14, direction.y));
}
