// A puff of drops that faces the eye: what spray and splashes are drawn with.

import package::gpu::math::{hash, ramp};
import package::render::camera::{camera, card_corner, projected};
import package::render::environment::{BILLOWS, FOAM, environment, patterns, unpack_billows, wrapping};
import package::render::clouds::{cloud_transmission, phase};
import package::render::foam::foam_tint;
import package::render::light::{air_between, ground_map_at, land_transmission, matt_light, object_transmission};

struct PuffPoint {
    @builtin(position) clip: vec4f,
    // Across the puff from -1 to 1, and in the pattern.
    @location(0) mapped: vec4f,
    // Radiance and opacity.
    @location(1) color: vec4f,
    // Its thickness, how deep it lies among others, and the way to the light in the picture.
    @location(2) @interpolate(flat) form: vec4f,
}

const NO_PUFF: PuffPoint = PuffPoint(vec4f(0.0, 0.0, -1.0, 1.0), vec4f(0.0), vec4f(0.0), vec4f(0.0));

const UPRIGHT: vec2f = vec2f(0.0, 1.0);

// `radii` are across and along `axis`, a direction in the picture. `thickness` runs from 0 for mist to 1 for a clot of white water,
// and `buried` from 0 for one in the open to 1 for one at the foot of a heap of others.
fn puff_corner(vertex: u32, seed: u32, middle: vec3f, axis: vec2f, radii: vec2f, opacity: f32, thickness: f32, buried: f32) -> PuffPoint {
    let corner = card_corner(vertex % 3u);
    let offset = radii.x * corner.x * vec2f(axis.y, -axis.x) + radii.y * corner.y * axis;
    let position = middle + offset.x * normalize(camera.right) + offset.y * normalize(camera.up);
    let sunlit = cloud_transmission(middle) * mix(0.3, 1.0, object_transmission(middle + radii.x * environment.light_direction)) * land_transmission(middle, ground_map_at(middle));
    let backlit = environment.light * (mix(0.2, 0.05, thickness) * (1.0 - buried) * sunlit * phase(dot(normalize(middle), environment.light_direction), 0.6));
    let random = unpack4x8unorm(hash(seed));
    let air = air_between(middle);
    let radiance = (0.8 * matt_light(normalize(environment.light_direction + vec3f(0.0, 1.0, 0.0)), sunlit, 1.6) + backlit) * air.a + air.rgb;
    let nearness = ramp(2.0, 6.0, length(middle) / sqrt(radii.x * radii.y));
    // A long streak holds more drops, not longer ones.
    let grain = 0.12 * vec2f(1.0, max(radii.y / (3.0 * radii.x), 1.0));
    // Light comes from the sun and from above, and some clots lie in the shade of others.
    let toward_light = 0.7 * sunlit * vec2f(dot(environment.light_direction, normalize(camera.right)), dot(environment.light_direction, normalize(camera.up))) + 0.5 * UPRIGHT;
    return PuffPoint(projected(position), vec4f(corner, grain * corner + random.xy), vec4f(radiance, opacity * nearness), vec4f(thickness, (0.2 * thickness + 0.8 * buried) * (0.25 + random.z) * mix(0.25, 1.0, saturate(sunlit * environment.light.g)), toward_light));
}

fn puff_color(point: PuffPoint) -> vec4f {
    let pattern = textureSampleBias(patterns, wrapping, point.mapped.zw, FOAM, camera.detail_bias - 0.5);
    let heaps = unpack_billows(textureSampleBias(patterns, wrapping, 1.7 * point.mapped.zw, BILLOWS, camera.detail_bias));
    let thickness = point.form.x;
    let density = saturate(1.0 - dot(point.mapped.xy, point.mapped.xy));
    // Water in the air tears into strands, and those into drops.
    let strands = density * density * (0.02 + 1.5 * pattern.x * pattern.x * pattern.z);
    let drops = ramp(0.0, 0.1, pattern.y + 0.3 * pattern.x * sqrt(density) + 0.7 * (heaps.x - 0.5) - 0.98) * ramp(0.0, 0.2, density);
    let mist = saturate(point.color.a * (strands + 1.4 * drops));
    // A clot does not fade, but is eaten away to rags and drops.
    let body = density * min(0.3 + 0.45 * point.color.a, 1.0) + 1.7 * (heaps.x - 0.5) + 0.4 * pattern.x + 0.8 * pattern.y - 1.17;
    let clot = 0.85 * ramp(-0.05, 0.4, body) * ramp(0.0, 0.25, density) * saturate(4.0 * point.color.a);
    let opacity = mix(mist, max(clot, min(0.6 * mist, 0.7)), thickness);
    let facing = dot(0.55 * point.mapped.xy - 0.6 * heaps.yz, point.form.zw) + 1.6 * (heaps.x - 0.55);
    return vec4f(point.color.rgb * foam_tint(min(1.02 + 0.7 * thickness * facing - 1.05 * point.form.y, 1.1)) * opacity, opacity);
}
