// A puff of drops that faces the eye: what spray and splashes are drawn with.

import package::constants::IS_LAVISH;
import package::gpu::{features::has, math::{PI, hash, ramp}};
import package::render::camera::{camera, card_corner, projected};
import package::render::environment::{BILLOWS, FOAM, environment, patterns, unpack_billows, wrapping};
import package::render::clouds::{cloud_transmission, phase};
import package::render::foam::foam_tint;
import package::render::light::{air_between, ground_map_at, land_transmission, matt_light, object_transmission};

struct Puff {
    seed: u32,
    middle: vec3f,
    // A direction in the picture, and its radii across and along that. They are 0 for no puff.
    axis: vec2f,
    radii: vec2f,
    opacity: f32,
    // From 0 for mist to 1 for a clot of white water.
    thickness: f32,
    // From 0 for one in the open to 1 for one at the foot of a heap of others.
    buried: f32,
}

struct PuffPoint {
    @builtin(position) clip: vec4f,
    // Across the puff from -1 to 1, and in the pattern.
    @location(0) mapped: vec4f,
    // Radiance in the shade, and opacity.
    @location(1) @interpolate(flat) color: vec4f,
    // Its thickness, how deep it lies among others, and the way to the light in the picture.
    @location(2) @interpolate(flat) form: vec4f,
    // What the sun adds.
    @location(3) @interpolate(flat) direct: vec3f,
    // Position and radius.
    @location(4) placed: vec4f,
}

const UPRIGHT: vec2f = vec2f(0.0, 1.0);
// The share of the sun that is scattered into a shadow among the drops.
const SCATTERED: f32 = 0.3;

fn unlit_corner(puff: Puff, vertex: u32) -> PuffPoint {
    if puff.radii.x <= 0.0 {
        return PuffPoint(vec4f(0.0, 0.0, -1.0, 1.0), vec4f(), vec4f(), vec4f(), vec3f(), vec4f());
    }
    let corner = card_corner(vertex % 3u);
    let offset = puff.radii.x * corner.x * vec2f(puff.axis.y, -puff.axis.x) + puff.radii.y * corner.y * puff.axis;
    let position = puff.middle + offset.x * normalize(camera.right) + offset.y * normalize(camera.up);
    let nearness = ramp(2.0, 6.0, length(puff.middle) / sqrt(puff.radii.x * puff.radii.y));
    // A long streak holds more drops, not longer ones.
    let grain = select(0.12, 0.2, has(IS_LAVISH)) * vec2f(1.0, max(puff.radii.y / (3.0 * puff.radii.x), 1.0));
    let mapped = vec4f(corner, grain * corner + unpack4x8unorm(hash(puff.seed)).xy);
    return PuffPoint(projected(position), mapped, vec4f(vec3f(), puff.opacity * nearness), vec4f(puff.thickness, vec3f()), vec3f(), vec4f(position, puff.radii.x));
}

fn puff_corner(puff: Puff, vertex: u32) -> PuffPoint {
    var point = unlit_corner(puff, vertex);
    if puff.radii.x <= 0.0 {
        return point;
    }
    let middle = puff.middle;
    let sun = environment.light_direction;
    var sunlit = cloud_transmission(middle) * land_transmission(middle, ground_map_at(middle));
    if !has(IS_LAVISH) {
        sunlit *= mix(SCATTERED, 1.0, object_transmission(middle));
    }
    let air = air_between(middle);
    let facing = normalize(sun + vec3f(0.0, 1.0, 0.0));
    let backlit = mix(0.2, 0.05, puff.thickness) * (1.0 - puff.buried) * phase(dot(normalize(middle), sun), 0.6);
    point.color = vec4f(matt_light(facing, 0.0, 1.25) * air.a + air.rgb, point.color.a);
    point.direct = environment.light * (sunlit * air.a * (0.8 * dot(facing, sun) / PI + backlit));
    // Light comes from the sun and from above, and some clots lie in the shade of others.
    let toward_light = 0.7 * sunlit * vec2f(dot(sun, normalize(camera.right)), dot(sun, normalize(camera.up))) + 0.5 * UPRIGHT;
    let depth = (0.2 * puff.thickness + 0.8 * puff.buried) * (0.25 + unpack4x8unorm(hash(puff.seed)).z) * mix(0.25, 1.0, saturate(sunlit * environment.light.g));
    point.form = vec4f(puff.thickness, depth * select(1.0, 0.6, has(IS_LAVISH)), toward_light);
    return point;
}

// Whether it stops the sun there. Only the heart of a clot does.
fn casts_shadow(point: PuffPoint) -> bool {
    return point.form.x * saturate(point.color.a) * (1.0 - dot(point.mapped.xy, point.mapped.xy)) > 0.4 + 0.3 * camera.turn;
}

fn puff_color(point: PuffPoint) -> vec4f {
    let pattern = textureSampleBias(patterns, wrapping, point.mapped.zw, FOAM, camera.detail_bias - 0.5);
    let heaps = unpack_billows(textureSampleBias(patterns, wrapping, 1.7 * point.mapped.zw, BILLOWS, camera.detail_bias));
    let thickness = point.form.x;
    let density = saturate(1.0 - dot(point.mapped.xy, point.mapped.xy));
    // Water in the air tears into strands, and those into drops.
    let strands = density * density * (0.1 + 1.2 * pattern.x * pattern.x * pattern.z);
    let drops = ramp(0.0, 0.1, pattern.y + 0.3 * pattern.x * sqrt(density) + 0.7 * (heaps.x - 0.5) - 0.98) * ramp(0.0, 0.2, density);
    let mist = saturate(point.color.a * (strands + 1.4 * drops));
    // A clot does not fade, but is eaten away to rags and drops.
    let body = density * min(0.3 + 0.45 * point.color.a, 1.0) + 1.7 * (heaps.x - 0.5) + 0.4 * pattern.x + 0.8 * pattern.y - 1.17;
    let clot = 0.85 * ramp(-0.15, 0.6, body) * ramp(0.0, 0.25, density) * saturate(4.0 * point.color.a);
    let opacity = mix(mist, max(clot, min(0.6 * mist, 0.7)), thickness);
    let facing = dot(0.55 * point.mapped.xy - 0.6 * heaps.yz, point.form.zw) + 1.6 * (heaps.x - 0.55);
    var sunlit = 1.0;
    if has(IS_LAVISH) {
        // Its heaps stand out toward the eye, and the sun reaches some way in.
        let skin = point.placed.xyz + point.placed.w * ((0.3 + 1.5 * heaps.x) * environment.light_direction - 2.0 * (heaps.x - 0.5) * camera.forward);
        sunlit = mix(SCATTERED, 1.0, object_transmission(skin));
    }
    return vec4f((point.color.rgb + sunlit * point.direct) * foam_tint(min(1.02 + 0.7 * thickness * facing - 1.05 * point.form.y, 1.1)) * opacity, opacity);
}
