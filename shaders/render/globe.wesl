// Draws a planet as a cube sphere with a sea, and the space about it.

import package::constants::{MESH_CELLS, PICKED_GROUND};
import package::gpu::math::{PI, ramp, random4, square};
import package::render::camera::{camera, ray_through, screen_corner};
import package::render::environment::environment;
import package::render::chunk::{LandVertex, chunk_normal_and_height, first_texels, land_vertex};
import package::render::globe_air::{air_along, skylight_at, sunlight_at};
import package::render::globe_weather::{weather_at, weathered};
import package::render::{globe_record::globe, ground_material::ground_material, light::fresnel, outputs::{motion_vector, picked}};
import package::render::tile::{TILE_VERTICES, Tile, morph_at};
import package::terrain::sphere::{cube_direction, levelled};

// The glint is drawn tighter and brighter than it is, or it would hardly show beside the clouds.
const GLINT_GAIN: f32 = 1.2;

@group(2) @binding(0) var<storage> tiles: array<Tile>;
@group(2) @binding(1) var<storage, read_write> vertices: array<LandVertex>;

@compute @workgroup_size(TILE_VERTICES)
fn place_globe(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    let tile = tiles[group.x];
    let grid = vec2u(index % (MESH_CELLS + 1u), index / (MESH_CELLS + 1u));
    let spacing = tile.side / f32(MESH_CELLS);
    let point = tile.corner + vec2f(grid) * spacing;
    let morph = morph_at(tile, distance(cube_direction(tile.body, point), globe.detail_eye));
    let slide = vec2f(grid & vec2u(1u)) * morph;
    var vertex = land_vertex(tile, vec2f(grid) - slide, morph);
    let height = max(vertex.placed.y, globe.sea_level);
    vertex.placed = vec4f(cube_direction(tile.body, point - slide * spacing) * (1.0 + height / globe.radius) - globe.eye, height);
    vertices[group.x * TILE_VERTICES + index] = vertex;
}

struct GlobePoint {
    @builtin(position) clip: vec4f,
    // From the eye, and its height in metres.
    @location(0) placed: vec4f,
    @location(1) in_chunks: vec4f,
    @location(2) morph: f32,
    @location(3) @interpolate(flat) firsts: vec4f,
}

// It is blended over the flat world's picture, whose materials stay.
struct GlobeOutputs {
    @location(0) color: vec4f,
    @location(2) motion: vec2f,
}

// `point` is from the eye, or with a w of 0 a direction.
fn blended_in(color: vec3f, pixel: vec2f, point: vec4f) -> GlobeOutputs {
    return GlobeOutputs(vec4f(color, 1.0) * globe.share, motion_vector(pixel, globe.previous_projection * point));
}

@vertex
fn globe_vertex(@location(0) placed: vec4f, @location(1) in_chunks: vec4f, @location(2) chunks: vec4f) -> GlobePoint {
    return GlobePoint(camera.view_projection * (globe.to_eye_axes * vec4f(placed.xyz * globe.radius, 1.0)), placed, in_chunks, chunks.x, first_texels(chunks.xyz));
}

// From the eye, in the flat world.
fn flattened(up: vec3f, height: f32) -> vec3f {
    let ground = up.xz * (2.0 * globe.radius / max(1.0 + up.y, 1e-4)) - globe.flat_eye;
    return vec3f(ground.x, height - camera.eye.y, ground.y);
}

// The sun's reflection per unit of its irradiance (Cox and Munk 1954).
fn glint(up: vec3f, view: vec3f, variance: f32) -> f32 {
    let halfway = normalize(view + globe.sun);
    let rise = square(max(dot(halfway, up), 0.05));
    let share = exp(-min((1.0 - rise) / (rise * variance), 30.0)) / (PI * variance);
    return fresnel(dot(halfway, view)) * share / (4.0 * rise * rise * (max(dot(view, up), 0.0) + 0.1));
}

@fragment
fn globe_fragment(point: GlobePoint) -> GlobeOutputs {
    let distance = length(point.placed.xyz);
    let view = -point.placed.xyz / distance;
    let position = globe.eye + point.placed.xyz;
    let up = normalize(position);
    let land = chunk_normal_and_height(point.firsts, point.in_chunks, point.morph);
    let above = land.w - environment.sea_level;
    let emerged = land.w - globe.sea_level;
    let pixel_rise = fwidth(above) + 1e-3;
    let dry = saturate(0.5 + emerged / pixel_rise);
    // A beach or a shoal narrower than a pixel would show as a row of bright specks.
    let material = ground_material(flattened(up, land.w), select(above, max(above, 0.6 * pixel_rise), dry > 0.0), 1e3, 0.0, normalize(levelled(land.xyz, up)), distance * globe.radius * camera.pixel_angle, 0.85);
    let weather = weather_at(up, above, distance * camera.pixel_angle * inverseSqrt(max(dot(view, up), 0.05)));

    let sun = levelled(globe.sun, up);
    let direct = globe.sunlight * sunlight_at(position) * ramp(-0.03, 0.02, sun.y);
    let sky = skylight_at(up);
    let level_light = direct * (max(sun.y, 0.0) / PI) + sky;
    let slope_light = direct * (max(dot(material.normal, sun), 0.0) / PI);
    let ground = weathered(material.albedo, weather) * (slope_light * material.sunlit + sky * material.openness);

    let depth = max(-emerged, 0.5 * pixel_rise);
    let bed_share = 0.72 * exp(-min(globe.attenuation * (2.3 * depth), vec3f(30.0)));
    // Silt and plankton brighten the water over a shelf.
    let open_water = globe.deep_reflectance * mix(vec3f(1.0), vec3f(1.5, 5.0, 2.6), exp(-min(depth / 130.0, 20.0)) * ramp(0.01, 0.1, distance));
    let body = mix(open_water, material.albedo, bed_share) * level_light;
    let sea = mix(body, 1.5 * sky, fresnel(dot(view, up) + 0.15)) + direct * (GLINT_GAIN * glint(up, view, 0.5 * globe.slope_variance * weather.wind + 1e-3));

    var color = mix(sea, ground, dry);
    color = mix(color, vec3f(0.6, 0.64, 0.68) * mix(level_light, slope_light + sky, dry), weather.ice);
    let cloud_light = globe.sunlight * sunlight_at(1.012 * up) * (max(sun.y + 0.1, 0.0) / PI) + sky;
    color = mix(color * (1.0 - 0.5 * weather.cloud), (0.85 + 0.7 * weather.relief) * cloud_light, weather.cloud);
    let air = air_along(-view, distance, 6u);
    // Seen from straight above, the air is kept as clear as the flat world's.
    return blended_in(color * air.through + air.added * mix(1.0, 0.45, ramp(0.05, 0.55, dot(view, up))), point.clip.xy, vec4f(point.placed.xyz, 1.0));
}

@fragment
fn pick_globe(point: GlobePoint) -> @location(0) vec4f {
    let is_sea = chunk_normal_and_height(point.firsts, point.in_chunks, point.morph).w < globe.sea_level;
    let position = flattened(normalize(globe.eye + point.placed.xyz), select(point.placed.w, globe.sea_level, is_sea));
    return picked(position, PICKED_GROUND + select(0u, globe.sea + 1u, is_sea));
}

fn stars_toward(direction: vec3f) -> f32 {
    let point = direction.xz / (1.0 + abs(direction.y)) * 70.0;
    let star = random4(vec2i(floor(point)), select(11u, 12u, direction.y < 0.0));
    let miss = length(fract(point) - 0.25 - 0.5 * star.xy) * (1.0 + abs(direction.y)) / (70.0 * max(camera.pixel_angle, 6e-4));
    return exp(-min(2.0 * miss * miss, 20.0)) * pow(star.z * star.w + 1e-4, 9.0);
}

@vertex
fn space_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

@fragment
fn space_fragment(@builtin(position) pixel: vec4f) -> GlobeOutputs {
    let direction = normalize((vec4f(ray_through(pixel.xy), 0.0) * globe.to_eye_axes).xyz);
    let air = air_along(direction, 1e9, 12u);
    let from_sun = distance(direction, globe.sun);
    let sun = 60.0 * globe.sunlight * (ramp(camera.pixel_angle, -camera.pixel_angle, from_sun - 0.0055) + 0.012 * exp(-110.0 * from_sun));
    // A bright sky drowns the stars.
    let stars = 0.25 * stars_toward(direction) * ramp(0.03, 0.0, air.added.b);
    return blended_in((sun + stars) * air.through + air.added, pixel.xy, vec4f(direction, 0.0));
}
