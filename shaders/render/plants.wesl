// Draws trees, shrubs and grass, and their shadows.

import package::constants::{HAS_PLANT_SHADOWS, MATERIAL_LAND};
import package::gpu::{features::has, math::{PI, hash, phasor, ramp, square}};
import package::render::camera::{camera, projected, sample_noise};
import package::render::environment::{environment, wrapping};
import package::render::light::{matt_light, object_transmission};
import package::render::outputs::{Outputs, outputs};
import package::render::plant_forms::{BARK, spray_of};
import package::render::plant_list::listed;
import package::render::planting_record::{GRASS, Plant, planting, unpack_halves};

const BARK_COLOR = vec3f(0.13, 0.105, 0.08);

@group(2) @binding(6) var leaves: texture_2d_array<f32>;

struct PlantPoint {
    @builtin(position) clip: vec4f,
    // Position, and the radius of its spray.
    @location(0) placed: vec4f,
    // Which way it faces, and its openness.
    @location(1) outward: vec4f,
    // In the leaves' texture, and how far it has swayed since the frame before.
    @location(2) mapped: vec4f,
    @location(3) @interpolate(flat) color: vec4f,
    @location(4) @interpolate(flat) air: vec4f,
    @location(5) @interpolate(flat) layer: u32,
}

// Gusts run through a wood, and each tree has its own beat too.
fn swayed(plant: Plant, rise: f32, turns: f32) -> vec2f {
    let own = f32(plant.seed >> 24u) / 256.0;
    let beat = phasor(turns + own).x + 0.4 * phasor(3.0 * turns + 7.0 * own).x;
    return planting.lean * (rise * rise / plant.height * (1.0 + 0.5 * beat) * select(1.0, 6.0, plant.kind == GRASS));
}

@vertex
fn plant_vertex(@builtin(vertex_index) vertex: u32) -> PlantPoint {
    let item = listed(vertex);
    let plant = item.plant;
    let spray = spray_of(plant, item.triangle, max(item.triangles, 1u), item.corner);
    let sway = swayed(plant, spray.offset.y, planting.sway);
    let position = plant.position + spray.offset + vec3f(sway.x, 0.0, sway.y);
    let color = unpack_halves(plant.color);
    // Each bough has its own tone, and so has each spray on it.
    let tones = vec2f(vec2u(hash(plant.seed + item.triangle % 9u), hash(plant.seed - item.triangle)) & vec2u(255u)) / 255.0;
    let shade = (0.85 + 0.3 * tones.x) * (0.78 + 0.6 * tones.y * tones.y);
    let albedo = select(color.rgb * shade, BARK_COLOR, spray.layer == BARK);
    let mapped = vec4f(spray.mapped, sway - swayed(plant, spray.offset.y, planting.previous_sway));
    let clip = select(projected(position), vec4f(0.0, 0.0, -1.0, 1.0), item.triangles == 0u);
    return PlantPoint(clip, vec4f(position, spray.radius), vec4f(spray.outward, spray.openness), mapped, vec4f(albedo, color.a), unpack_halves(plant.air), spray.layer);
}

fn leaf_at(point: PlantPoint) -> vec4f {
    let leaf = textureSampleBias(leaves, wrapping, 0.5 + 0.5 * point.mapped.xy, min(point.layer, 3u), camera.detail_bias - 1.5);
    let is_inside = max(abs(point.mapped.x), abs(point.mapped.y)) < 1.0;
    return select(vec4f(leaf.xyz, leaf.w * f32(is_inside)), vec4f(0.5, 0.5, 0.6, 1.0), point.layer == BARK);
}

@fragment
fn plant_shadow(point: PlantPoint) {
    if leaf_at(point).w < 0.25 + 0.4 * camera.turn {
        discard;
    }
}

@fragment
fn plant_fragment(point: PlantPoint) -> Outputs {
    let leaf = leaf_at(point);
    let position = point.placed.xyz;
    let distance = length(position);
    // Each frame cuts the leaves at another level, so that their mean has soft edges. What would fill the view is left out.
    if leaf.w * ramp(0.8, 2.0, distance / min(point.placed.w, 2.0)) < 0.12 + 0.5 * sample_noise(point.clip.xy) {
        discard;
    }
    let sun = environment.light_direction;
    let outward = normalize(point.outward.xyz + vec3f(0.0, 0.15, 0.0));
    let normal = normalize(outward + 1.3 * (vec3f(leaf.x, leaf.z - 0.1, leaf.y) - 0.5));
    let openness = saturate(point.outward.w) * (0.25 + 1.25 * leaf.z);
    // With no shadows from its neighbours, a crown is dark where it sees little sky. Some sun gets through any crown.
    let unshaded = select(ramp(0.15, 0.75, openness + 0.3 * dot(outward, sun)), saturate(0.25 + 1.3 * openness), has(HAS_PLANT_SHADOWS));
    let sunlit = point.color.a * unshaded * mix(0.05, 1.0, object_transmission(position + sun * (0.7 * point.placed.w)));
    // A leaf lets about as much light through as it reflects, and yellower.
    let through = environment.light * vec3f(1.1, 1.0, 0.45) * (sunlit / PI * (0.16 + 0.55 * square(saturate(dot(position, sun) / distance))));
    // Waxy leaves mirror the sky, and the sun in sparks.
    let sheen = 0.011 * environment.sky_light * openness + 0.012 * sunlit * environment.light * pow(saturate(dot(normal, normalize(sun - position / distance))), 24.0);
    let color = point.color.rgb * (matt_light(normal, sunlit, 0.3 + 0.95 * openness) + select(through, vec3f(0.0), point.layer == BARK)) + sheen;
    return outputs(color * point.air.a + point.air.rgb, MATERIAL_LAND, point.clip.xy, position - vec3f(point.mapped.z, 0.0, point.mapped.w));
}
