// Cumulus as a volume, marched along each ray (after Schneider 2015). It stands where the flat layer's heaps do, so
// shadows and the lower qualities agree with it.

import package::constants::CLOUD_PERIOD;
import package::gpu::math::{ramp, square};
import package::render::clouds::{CLOUD_BASE, CloudLayer, HEAPS_SIDE, cloud_pattern, cloud_weather, phase};
import package::render::environment::{environment, wrapping};

const TALLEST: f32 = 1500.0;
const FARTHEST_CLOUD: f32 = 7e4;
const MOST_STEPS: u32 = 200;
// Per metre, inside a cloud.
const EXTINCTION: f32 = 0.045;
// Metres by which a cloud's side moves for a change of 1 in the pattern, and in each size of billow.
const PATTERN_METRES: f32 = 3400.0;
const BILLOW_METRES: f32 = 520.0;
const FRAY_METRES: f32 = 210.0;

@group(2) @binding(1) var billow_volume: texture_3d<f32>;

// `point` is level from the eye, and up from the cloud base.
fn billows_about(point: vec3f, side: f32) -> f32 {
    return textureSampleLevel(billow_volume, wrapping, (point + vec3f(environment.cloud_offset, 0.0).xzy) / side, 0.0).x - 0.6;
}

// About how many metres a point is inside its heap, before any billows.
fn inside_heap(point: vec3f, weather: vec2f) -> f32 {
    let height = max(point.y, 0.0) / TALLEST;
    let excess = min(cloud_pattern(point.xz, HEAPS_SIDE, 2.5).x - weather.x, 0.4);
    return PATTERN_METRES * (excess + 0.035 - height * (mix(0.62, 0.2, weather.y) + 0.3 * height));
}

// Vapour condenses at one height, so the base is flat and only what has risen billows.
fn inside_cloud(point: vec3f, in_heap: f32, closed: f32) -> f32 {
    let billows = billows_about(point, CLOUD_PERIOD / 30.0);
    return min(in_heap + BILLOW_METRES * (billows - 0.15) * mix(0.7, 1.0, ramp(0.0, 300.0, point.y)), 1.6 * (point.y - 25.0 + (60.0 + 500.0 * closed) * (billows - 0.2 * closed)));
}

fn depth_toward_light(point: vec3f, weather: vec2f, closed: f32, noise: f32) -> f32 {
    var depth = 0.0;
    var reach = 0.0;
    for (var stride = 28.0; stride < 900.0; stride *= 2.3) {
        let at = point + environment.light_direction * (reach + stride * noise);
        let inside = inside_cloud(at, inside_heap(at, weather), closed) + select(0.0, FRAY_METRES * billows_about(at.zyx, CLOUD_PERIOD / 130.0), stride < 100.0);
        depth += saturate(inside / 60.0) * stride * EXTINCTION;
        reach += stride;
    }
    return depth;
}

// Distance along a ray to a height over the curved Earth.
fn distance_to_shell(rise: f32, height: f32) -> f32 {
    return 2.0 * height / (rise + sqrt(rise * rise + 2.0 * height / environment.planet_radius));
}

// Premultiplied radiance and opacity. `behind` is the clear sky there, and `noise` from 0 to 1 staggers the steps.
fn cumulus_along(layer: CloudLayer, direction: vec3f, noise: f32, behind: vec3f) -> vec4f {
    let rise = max(direction.y, 0.0);
    let end = min(distance_to_shell(rise, CLOUD_BASE + TALLEST), FARTHEST_CLOUD + layer.closed * 2e5);
    let cosine = dot(direction, environment.light_direction);
    let silver = 0.75 * phase(cosine, 0.8) + 0.5 * phase(cosine, 0.3);
    var distance = distance_to_shell(rise, CLOUD_BASE);
    var sum = vec3f(0.0);
    var clear = 1.0;
    var stagger = noise;
    for (var steps = 0u; steps < MOST_STEPS && distance < end && clear > 0.02; steps++) {
        let stride = 14.0 + 0.0035 * distance * (1.0 + 3e-4 * f32(steps * steps));
        let reach = distance + stride * stagger;
        let point = vec3f(direction.x * reach, reach * (rise + 0.5 * reach / environment.planet_radius) - CLOUD_BASE, direction.z * reach);
        let weather = cloud_weather(layer, point.xz);
        var inside = inside_heap(point, weather);
        if inside > -0.35 * (0.6 * BILLOW_METRES + FRAY_METRES) {
            inside = inside_cloud(point, inside, layer.closed);
        }
        if inside > -0.35 * FRAY_METRES {
            // Tops are crisp, and the lower edges evaporate in rags.
            let softness = mix(260.0, 45.0, ramp(60.0, 650.0, point.y)) + 0.004 * reach;
            // Hollows between billows are turned to wisps there.
            let fray = billows_about(point.zyx, CLOUD_PERIOD / 130.0) * mix(-0.7, 1.0, ramp(60.0, 260.0, point.y)) - 0.4 * billows_about(point.yxz, CLOUD_PERIOD / 410.0);
            let density = ramp(0.0, softness, inside + FRAY_METRES * fray);
            if density > 0.0 {
                let depth = depth_toward_light(point, weather, layer.closed, fract(noise + 0.618 * f32(steps)));
                // Light that has scattered many times dies away as in a slab, not exponentially (Bohren 1987).
                let direct = silver * exp(-min(0.7 * depth, 20.0)) + 0.2 / (1.0 + 0.2 * depth + square(0.06 * depth)) * (1.0 - 0.45 * exp(-min(0.6 * depth, 20.0)) * ramp(0.6, -0.4, cosine));
                let ambient = environment.clear_sky_light * mix(0.5, 0.95, ramp(0.0, 700.0, point.y)) + environment.cloud_light * (0.012 * environment.light_direction.y);
                // A closed deck lights the whole scene, so it is as bright on average as that light.
                let deck = environment.sky_light * (0.35 + 1.2 / (1.0 + 0.1 * depth)) * exp(-4.2 * (cloud_pattern(point.xz, HEAPS_SIDE, 1.0).x - 0.5) - 1.1 * billows_about(point, CLOUD_PERIOD / 30.0));
                let radiance = mix(ambient + environment.cloud_light * direct, deck, layer.closed);
                let seen = exp(-min(reach * (min(0.3 * environment.haze, 0.1 * environment.haze + 2e-5) + 3.8e-5), 20.0));
                let opacity = 1.0 - exp(-density * EXTINCTION * stride);
                sum += clear * opacity * mix(behind, radiance, seen);
                clear *= 1.0 - opacity;
            }
        }
        distance += max(stride, -0.55 * inside - 0.25 * FRAY_METRES);
    }
    let opacity = saturate((1.0 - clear) / 0.98);
    return vec4f(sum * (opacity / max(1.0 - clear, 1e-4)), opacity);
}
