// The sky: on screen, and as a map for everything that it lights.

import package::constants::{HAS_STARS, IS_LAVISH, MATERIAL_SKY};
import package::gpu::{features::has, math::{PI, ramp, random4, unit_or_zero}, rgbm::pack_rgbm};
import package::render::camera::{camera, pixel_noise, ray_through, sample_noise};
import package::render::environment::{clamping, clear_sky, environment, wrapping};
import package::render::clouds::{CloudLayer, behind_cirrus, cloud_layer, clouds_along};
import package::render::cumulus::cumulus_along;
import package::render::outputs::{Outputs, motion_vector};

// A little over the sun's true angular radius, as a lens shows it.
const DISC_RADIUS: f32 = 0.0055;

@group(2) @binding(0) var sky_map_out: texture_storage_2d_array<rgba8unorm, write>;

// The inverse of `atmosphere::table_direction`.
fn clear_sky_radiance(direction: vec3f) -> vec3f {
    let from_sun = acos(clamp(dot(unit_or_zero(direction.xz), environment.sun_heading), -1.0, 1.0)) / PI;
    let size = vec2f(vec2i(textureDimensions(clear_sky)));
    let at = sqrt(vec2f(from_sun, asin(saturate(direction.y)) / (0.5 * PI)));
    return textureSampleLevel(clear_sky, clamping, (at * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

// Averaged over about `angle` radians.
fn panorama_radiance(direction: vec3f, angle: f32) -> vec3f {
    let size = vec2f(textureDimensions(clear_sky));
    let level = max(log2(angle * size.x / (2.0 * PI)), 0.0);
    // Columns wrap, and rows must not.
    let margin = min(exp2(ceil(level)) / size.y, 1.0) * 0.5;
    let row = clamp(acos(saturate(direction.y)) / (0.5 * PI), margin, 1.0 - margin);
    let column = atan2(direction.x, 1e-9 - direction.z) / (2.0 * PI) + 0.5 - environment.panorama_turn;
    return environment.panorama_gain * textureSampleLevel(clear_sky, wrapping, vec2f(column, row), level).rgb;
}

// The clouds in front of the clear sky, and what they leave of it. See `clouds_along` for the arguments.
fn clouded(layer: CloudLayer, direction: vec3f, group_rise: f32, angle: f32, noise: f32) -> vec4f {
    if environment.panorama_gain > 0.0 {
        return vec4f(panorama_radiance(direction, angle), 1.0);
    }
    let behind = clear_sky_radiance(direction);
    var clouds = vec4f(0.0);
    var far = behind;
    if environment.cloud_cover > 0.0 {
        if has(IS_LAVISH) {
            clouds = cumulus_along(layer, direction, noise, behind);
            far = behind_cirrus(direction, group_rise, angle, behind);
        } else {
            clouds = clouds_along(layer, direction, group_rise, angle, behind);
        }
    }
    return vec4f(clouds.rgb + far * (1.0 - clouds.a), 1.0 - clouds.a);
}

@compute @workgroup_size(8, 8)
fn map_sky(@builtin(global_invocation_id) id: vec3u) {
    let size = f32(textureDimensions(sky_map_out).x);
    // Stereographic, with a margin past the horizon so that small mip levels stay true there.
    let point = ((vec2f(id.xy) + 0.5) / size * 2.0 - 1.0) * 1.1;
    let disc = point / max(length(point), 1.0);
    let direction = vec3f(2.0 * disc.x, 1.0 - dot(disc, disc), 2.0 * disc.y) / (1.0 + dot(disc, disc));
    let sky = clouded(cloud_layer(), direction, round(direction.y * 24.0) / 24.0, 4.0 / size, pixel_noise(vec2f(id.xy)));
    textureStore(sky_map_out, id.xy, 0, pack_rgbm(sky.rgb / environment.sky_range));
}

fn starlight(direction: vec3f) -> f32 {
    let point = direction.xz / (1.0 + direction.y) * 110.0;
    let star = random4(vec2i(floor(point)), 11u);
    let miss = length(fract(point) - 0.2 - 0.6 * star.xy) * (1.0 + direction.y) / (110.0 * max(camera.pixel_angle, 6e-4));
    return exp(-min(2.0 * miss * miss, 20.0)) * pow(star.z * star.w, 7.0) * ramp(0.02, 0.3, direction.y);
}

// Under the horizon, a gap between waters shows dark ground and not more sky. One fades to the other between these
// descents.
fn sky_ends() -> vec2f {
    return sqrt(2.0 * (max(camera.eye.y - environment.sea_level, 0.0) + 20.0) / environment.planet_radius) + vec2f(0.0, 0.05);
}

fn dark_ground() -> vec3f {
    return 0.05 * environment.sky_light;
}

struct SkyPoint {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) gap: vec4f,
    // The clouds' threshold and how closed they are, then `sky_ends`.
    @location(1) @interpolate(flat) limits: vec4f,
}

// Two triangles for the rows of the picture that may show sky, and two for the rest. Not every device tests depth
// before it shades.
@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> SkyPoint {
    let ends = sky_ends();
    let longest_ray = length(camera.forward + camera.right + camera.up);
    let lowest_row = -(ends.y * longest_ray + camera.forward.y + abs(camera.right.y)) / max(camera.up.y, 1e-6);
    let border = select(-1.0, clamp(lowest_row, -1.0, 1.0), camera.up.y >= 0.0);
    let corner = index % 3u + index / 3u % 2u;
    let row = select(border, select(1.0, -1.0, index >= 6u), corner >= 2u);
    let layer = cloud_layer();
    return SkyPoint(vec4f(f32(corner & 1u) * 2.0 - 1.0, row, 0.0, 1.0), layer.gap, vec4f(layer.threshold, layer.closed, ends));
}

fn infinitely_far(color: vec3f, pixel: vec2f) -> Outputs {
    return Outputs(vec4f(color, 1.0), MATERIAL_SKY, motion_vector(pixel, camera.previous_projection * vec4f(ray_through(pixel), 0.0)));
}

@fragment
fn under_sky_fragment(@builtin(position) pixel: vec4f) -> Outputs {
    return infinitely_far(dark_ground(), pixel.xy);
}

@fragment
fn sky_fragment(point: SkyPoint) -> Outputs {
    let pixel = point.clip;
    let direction = normalize(ray_through(pixel.xy));
    let group_rise = max(normalize(ray_through(floor(pixel.xy / 2.0) * 2.0 + 1.0)).y, 0.0);
    let sky = clouded(CloudLayer(point.gap, point.limits.x, point.limits.y), direction, group_rise, camera.pixel_angle, sample_noise(pixel.xy));
    let from_light = distance(direction, environment.light_direction);
    let disc = ramp(DISC_RADIUS + camera.pixel_angle, DISC_RADIUS - camera.pixel_angle, from_light);
    // The glare of a lens, and the part of the aureole that is too narrow for the table.
    let glare = 0.2 * exp(-from_light * 85.0) + 0.008 * exp(-from_light * 18.0);
    var far = environment.disc * (disc * sky.a + glare);
    if has(HAS_STARS) {
        far += environment.stars * starlight(direction);
    }
    let gap = ramp(point.limits.z, point.limits.w, -direction.y);
    return infinitely_far(mix(sky.rgb + far * sky.a, dark_ground(), gap), pixel.xy);
}
