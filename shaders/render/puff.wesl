// A soft puff of drops that faces the eye: what spray and splashes are drawn with.

import package::gpu::math::{hash, ramp, square};
import package::render::camera::{camera, projected};
import package::render::environment::{FOAM, environment, patterns, wrapping};
import package::render::clouds::{cloud_transmission, phase};
import package::render::light::{air_between, matt_light};

struct PuffPoint {
    @builtin(position) clip: vec4f,
    // Across the puff from -1 to 1, and in the pattern.
    @location(0) mapped: vec4f,
    // Radiance and opacity.
    @location(1) color: vec4f,
    @location(2) thickness: f32,
}

const NO_PUFF: PuffPoint = PuffPoint(vec4f(0.0, 0.0, -1.0, 1.0), vec4f(0.0), vec4f(0.0), 0.0);

const UPRIGHT: vec2f = vec2f(0.0, 1.0);

// `radii` are across and along `axis`, a direction in the picture. `thickness` runs from 0 for mist to 1 for a clot of white water.
fn puff_corner(vertex: u32, middle: vec3f, axis: vec2f, radii: vec2f, opacity: f32, thickness: f32) -> PuffPoint {
    // One triangle about the unit circle.
    let corner = array(vec2f(-1.732, -1.0), vec2f(1.732, -1.0), vec2f(0.0, 2.0))[vertex % 3u];
    let offset = radii.x * corner.x * vec2f(axis.y, -axis.x) + radii.y * corner.y * axis;
    let position = middle + offset.x * normalize(camera.right) + offset.y * normalize(camera.up);
    let sunlit = cloud_transmission(middle);
    let backlit = environment.light * (mix(0.25, 0.07, thickness) * sunlit * phase(dot(normalize(middle), environment.light_direction), 0.6));
    // A clot shades its own underside, and some lie in the shade of others.
    let random = unpack2x16unorm(hash(vertex / 3u));
    let lit = sunlit * (1.0 - thickness * (0.3 - 0.3 * corner.y + 0.4 * random.x));
    let air = air_between(middle);
    let radiance = (0.85 * matt_light(normalize(environment.light_direction + vec3f(0.0, 1.5, 0.0)), lit, 1.0) + backlit) * air.a + air.rgb;
    let nearness = ramp(2.0, 6.0, length(middle) / sqrt(radii.x * radii.y));
    // A long streak holds more drops, not longer ones.
    let grain = 0.11 * vec2f(1.0, max(radii.y / (3.0 * radii.x), 1.0));
    return PuffPoint(projected(position), vec4f(corner, grain * corner + random), vec4f(radiance, opacity * nearness), thickness);
}

fn puff_color(point: PuffPoint) -> vec4f {
    let pattern = textureSample(patterns, wrapping, point.mapped.zw, FOAM);
    let density = square(saturate(1.0 - dot(point.mapped.xy, point.mapped.xy)));
    let drops = ramp(0.95 - 0.35 * density, 1.0 - 0.25 * density, pattern.y);
    let mist = saturate(point.color.a * (density * (0.04 + 1.3 * pattern.x * pattern.z) + drops * sqrt(density)));
    // A clot does not fade, but is eaten away to rags and drops.
    let rags = sqrt(density) * (0.35 * pattern.z + 0.5 * pattern.x + 0.55 * pattern.y) * min(0.35 + 0.5 * point.color.a, 1.0);
    let opacity = mix(mist, max(0.62 * ramp(0.36, 0.85, rags), min(0.45 * mist, 0.3)) * saturate(4.0 * point.color.a), point.thickness);
    return vec4f(point.color.rgb * opacity, opacity);
}
