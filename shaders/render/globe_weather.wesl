// Cloud, deserts and ice: what shows only from far above. The origin lies on the equator, under a clear sky.

import package::gpu::math::{ramp, square};
import package::render::frame::{BILLOWS, frame, luminance, patterns, unpack_billows, wrapping};
import package::render::globe_record::globe;

// Heaps (x) and smooth noise (w) about 0, with the heaps' gradient (yz) turned to noise of its own.
fn noise_over(point: vec3f, up: vec3f) -> vec4f {
    let facing = up * up * up * up;
    let weights = normalize(facing * facing);
    let middle = vec4f(0.5, 0.0, 0.0, 0.5);
    return weights.x * (unpack_billows(textureSample(patterns, wrapping, point.yz, BILLOWS)) - middle)
        + weights.y * (unpack_billows(textureSample(patterns, wrapping, point.zx + 0.37, BILLOWS)) - middle)
        + weights.z * (unpack_billows(textureSample(patterns, wrapping, point.xy + 0.71, BILLOWS)) - middle);
}

struct Weather {
    cloud: f32,
    // The lie of the cloud's top toward the sun, about 0.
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

fn weather_at(up: vec3f, above: f32) -> Weather {
    let abroad = ramp(0.995, 0.96, up.y);
    let climate = noise_over(0.21 * up, up);
    let blown = stirred(up) * vec3f(1.0, 1.0, 1.5);
    let fronts = noise_over(0.17 * blown + 0.3, up);
    let heaps = noise_over(1.1 * mix(up, blown, 0.6), up);
    let latitude = abs(up.z);

    let density = fronts.w + 0.42 * heaps.x + 0.3 * heaps.w + 0.3 * frame.cloud_cover - 0.13 + 0.03 * cos(9.0 * latitude) - 0.16 * (1.0 - abroad);
    // Painted on the ground, it would look wrong from near by.
    let shown = ramp(0.04, 0.25, length(globe.eye) - 1.0) * ramp(0.0, 0.1, frame.cloud_cover);
    let cloud = shown * (1.0 - exp(-9.0 * max(density, 0.0) - 40.0 * square(max(density, 0.0))));
    let dryness = abroad * ramp(-0.04, 0.14, climate.w + 0.25 * climate.x + 0.1 * heaps.w - 0.07 * cos(8.0 * latitude) - 0.2 * latitude * latitude);
    let ice = abroad * ramp(0.9, 0.915, latitude + 0.3 * climate.w + 0.05 * heaps.x + 45.0 * max(above, 0.0) / globe.radius);
    return Weather(cloud, heaps.x, dryness, ice, 1.0 + 2.0 * abroad * clamp(fronts.w, -0.25, 0.4));
}

// Drought pales and reddens whatever the land is made of.
fn weathered(albedo: vec3f, weather: Weather) -> vec3f {
    return mix(albedo, (0.6 * luminance(albedo) + 0.15) * vec3f(1.4, 0.95, 0.52), 0.9 * weather.dryness);
}
