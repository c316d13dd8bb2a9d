// Cloud, deserts and ice: what shows only from far above. The origin has a clear sky.

import package::gpu::math::{ramp, square};
import package::render::environment::{BILLOWS, environment, luminance, patterns, unpack_billows, wrapping};
import package::render::globe_record::globe;

// Puts the origin 35 degrees north.
const POLE: vec3f = vec3f(0.0, 0.574, -0.819);

// Heaps (x) and smooth noise (w), both about 0.
fn noise_over(place: vec3f, scale: f32, up: vec3f, footprint: f32) -> vec4f {
    let point = place * scale;
    let level = log2(0.7 * footprint * scale * f32(textureDimensions(patterns).x));
    let facing = up * up * up * up;
    let weights = normalize(facing * facing);
    let middle = vec4f(0.5, 0.0, 0.0, 0.5);
    return weights.x * (unpack_billows(textureSampleLevel(patterns, wrapping, point.yz, BILLOWS, level)) - middle)
        + weights.y * (unpack_billows(textureSampleLevel(patterns, wrapping, point.zx + 0.37, BILLOWS, level)) - middle)
        + weights.z * (unpack_billows(textureSampleLevel(patterns, wrapping, point.xy + 0.71, BILLOWS, level)) - middle);
}

struct Weather {
    cloud: f32,
    // The height of the cloud's top, about 0.
    relief: f32,
    dryness: f32,
    ice: f32,
    // Gain on the sea's roughness.
    wind: f32,
}

// Winds each point about the axis through the middle of a storm, the more the nearer it is.
fn stirred(up: vec3f) -> vec3f {
    var point = up;
    for (var storm = 0.0; storm < 9.0; storm += 1.0) {
        let north = 0.85 - 0.21 * storm;
        let axis = vec3f(vec2f(cos(2.4 * storm + 0.4), sin(2.4 * storm + 0.4)) * sqrt(1.0 - north * north), north);
        let angle = sign(north) * 2.6 / square(1.0 + 22.0 * (1.0 - dot(point, axis)));
        point = mix(axis * dot(axis, point), point, cos(angle)) + cross(axis, point) * sin(angle);
    }
    return point;
}

// `footprint` is a pixel's width in radii.
fn weather_at(direction: vec3f, above: f32, footprint: f32) -> Weather {
    let abroad = ramp(0.995, 0.96, direction.y);
    let up = vec3f(direction.x, cross(direction, POLE).x, dot(direction, POLE));
    let climate = noise_over(up, 0.21, up, footprint);
    let blown = stirred(up) * vec3f(1.0, 1.0, 1.5);
    let fronts = noise_over(blown + 1.36, 0.22, up, 1.5 * footprint);
    let heaps = noise_over(mix(up, blown, 0.65), 0.8, up, 1.3 * footprint);
    let puffs = noise_over(up, 2.3, up, footprint);
    let latitude = abs(up.z);

    let density = fronts.w + 0.22 * heaps.x + 0.45 * heaps.w + 0.16 * puffs.x + 0.3 * environment.cloud_cover - 0.105 + 0.03 * cos(9.0 * latitude) - 0.16 * (1.0 - abroad);
    // Painted on the ground, it would look wrong from near by.
    let shown = ramp(0.04, 0.25, length(globe.eye) - 1.0) * ramp(0.0, 0.1, environment.cloud_cover);
    let cloud = shown * (1.0 - exp(-4.0 * max(density, 0.0) - 60.0 * square(max(density, 0.0))));
    let dryness = abroad * ramp(-0.04, 0.14, climate.w + 0.25 * climate.x + 0.25 * heaps.w + 0.1 * puffs.w - 0.07 * cos(8.0 * latitude) - 0.2 * latitude * latitude);
    let ice = abroad * ramp(0.93, 0.95, latitude + 0.25 * climate.w + 0.1 * heaps.w + 0.05 * puffs.x + 14.0 * max(above, 0.0) / globe.radius);
    return Weather(cloud, 0.5 * heaps.x + 0.3 * puffs.x, dryness, ice, 1.0 + 2.0 * abroad * clamp(fronts.w, -0.25, 0.4));
}

// Drought pales and reddens whatever the land is made of.
fn weathered(albedo: vec3f, weather: Weather) -> vec3f {
    return mix(albedo, (0.6 * luminance(albedo) + 0.15) * vec3f(1.35, 0.98, 0.5), 0.9 * weather.dryness);
}
