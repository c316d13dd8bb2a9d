// The light that falls on things, and the air between them and the eye.

import package::constants::{HAS_OBJECTS, HAS_PLANT_SHADOWS, IS_LAVISH, SHADOW_CASCADES};
import package::gpu::{features::has, math::{PI, phasor, ramp, to_unit, unit_or_zero}, rgbm::unpack_rgbm};
import package::render::camera::camera;
import package::render::environment::{clamping, environment};

@group(1) @binding(9) var sky_map: texture_2d_array<f32>;
// How soft the land's shadow is (x); over sea level, the level of a lake or river near by (y) and the height under which
// the shadow lies (z); and how open the land is to the sky (w). Endless land has further squares under the first, each four times as wide.
@group(1) @binding(10) var ground_map: texture_2d<f32>;
@group(1) @binding(11) var shadow_map: texture_depth_2d_array;
@group(1) @binding(12) var comparing: sampler_comparison;
@group(1) @binding(13) var blurring: sampler;

// The sky's radiance, averaged over about `blur` radians.
fn sky_radiance(direction: vec3f, blur: f32) -> vec3f {
    return sky_at_level(direction, sky_thirds(blur));
}

// The same, but below the horizon lies the sea, which mirrors the sky less the more steeply it is seen.
fn surroundings(direction: vec3f, blur: f32) -> vec3f {
    let sea = mix(vec3f(0.05, 0.09, 0.12), vec3f(0.45), ramp(-0.35 - blur, 0.0, direction.y));
    return sky_radiance(direction, blur) * mix(sea, vec3f(1.0), ramp(-0.02 - blur, 0.02 + blur, direction.y));
}

// In whole thirds of a level, so that neighbouring pixels mostly read the same ones.
fn sky_thirds(blur: f32) -> f32 {
    return round(3.0 * log2(max(blur * 0.4 * environment.sky_texels, 1.0)));
}

fn sky_at_level(direction: vec3f, thirds: f32) -> vec3f {
    return environment.sky_range * unpack_rgbm(textureSampleLevel(sky_map, blurring, direction.xz / (2.2 + 2.2 * abs(direction.y)) + 0.5, 0, thirds / 3.0));
}

fn ground_map_at(position: vec3f) -> vec4f {
    let size = vec2f(textureDimensions(ground_map));
    let rings = round(size.y / size.x);
    let out = (position.xz + camera.eye.xz - environment.ground_corner) / environment.ground_side - 0.5;
    let ring = min(ceil(0.5 * log2(max(2.02 * max(abs(out.x), abs(out.y)), 0.5))), rings - 1.0);
    let uv = 0.5 + clamp(out * exp2(-2.0 * ring), vec2f(0.5 / size.x - 0.5), vec2f(0.5 - 0.5 / size.x));
    return textureSampleLevel(ground_map, clamping, vec2f(uv.x, (uv.y + ring) / rings), 0.0);
}

// Height over the edge of the land's shadow, which is soft from -1 to 1.
fn land_clearance(position: vec3f, ground: vec4f) -> f32 {
    return (position.y + camera.eye.y - environment.sea_level - ground.z) / ground.x;
}

fn land_transmission(position: vec3f, ground: vec4f) -> f32 {
    return ramp(-1.0, 1.0, land_clearance(position, ground));
}

// The share of direct light that objects, plants and boulders let through.
fn object_transmission(position: vec3f) -> f32 {
    if !has(HAS_OBJECTS | HAS_PLANT_SHADOWS) {
        return 1.0;
    }
    // Each frame looks a little aside, so their mean has a penumbra, and each cascade fades into the next.
    let aside = phasor(3.0 * camera.turn) * sqrt(camera.turn) / f32(textureDimensions(shadow_map).x);
    var cascade = 0u;
    if has(IS_LAVISH) {
        while cascade < SHADOW_CASCADES - 1u && any(abs((environment.shadow_projections[cascade] * vec4f(position, 1.0)).xy) > vec2f(0.99 - 0.15 * camera.turn)) {
            cascade++;
        }
    }
    let at = (environment.shadow_projections[cascade] * vec4f(position, 1.0)).xyz;
    let outward = max(abs(at.x), abs(at.y));
    var lit = 1.0;
    if outward < 1.0 {
        lit = textureSampleCompareLevel(shadow_map, comparing, vec2f(0.5, -0.5) * at.xy + 0.5 + aside, cascade, saturate(at.z));
    }
    return mix(lit, 1.0, select(ramp(0.85, 1.0, outward), 0.0, has(IS_LAVISH) && cascade < SHADOW_CASCADES - 1u));
}

// Radiance of a matt white surface. Light bounced off sea and land fills in what faces down.
fn matt_light(normal: vec3f, sunlit: f32, openness: f32) -> vec3f {
    let direct = environment.light * (sunlit * max(dot(normal, environment.light_direction), 0.0) / PI);
    let bounced = 0.14 * (environment.sky_light + environment.light * environment.light_direction.y / PI);
    return direct + openness * mix(bounced, environment.sky_light, 0.5 + 0.5 * normal.y);
}

// Schlick 1994, for water.
fn fresnel(cosine: f32) -> f32 {
    let grazing = 1.0 - to_unit(cosine);
    let squared = grazing * grazing;
    return 0.02 + 0.98 * squared * squared * grazing;
}

// What the air adds on the way from `position` (rgb), and what it lets through (a).
fn air_between(position: vec3f) -> vec4f {
    // Haze lies low, so a line of sight from high up crosses little of it.
    let thinning = 1.0 / (1.0 + max(camera.eye.y + 0.5 * position.y - environment.sea_level, 0.0) / 500.0);
    let through = exp(-min(length(position) * environment.haze * thinning, 20.0));
    let direction = normalize(position);
    let level = unit_or_zero(direction.xz);
    let horizon = sky_radiance(vec3f(level.x, 0.0, level.y), 0.0);
    return vec4f(mix(horizon, environment.clear_sky_light, ramp(0.1, 0.9, -direction.y)) * (1.0 - through), through);
}
