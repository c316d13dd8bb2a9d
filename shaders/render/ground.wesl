// Draws the land.

import package::constants::{HAS_SHORE_FLOW, IS_LAVISH, MATERIAL_LAND};
import package::gpu::{features::has, math::ramp, place::Place};
import package::render::camera::{camera, projected};
import package::render::environment::environment;
import package::render::chunk::{chunk_normal_and_height, first_texels};
import package::render::{drying::freshly_wet, ground_material::ground_material};
import package::render::light::{air_between, fresnel, ground_map_at, land_transmission, matt_light, object_transmission, sky_radiance};
import package::render::{mirror::mirrored_solids, outputs::{Outputs, outputs}};
import package::water::shore_flow::sampling::tide_at;

struct GroundPoint {
    @builtin(position) clip: vec4f,
    // Position and direct light.
    @location(0) placed: vec4f,
    @location(1) air: vec4f,
    @location(2) in_chunks: vec4f,
    // How far it has morphed, and the share of its height that pixels take from the chunks.
    @location(3) blends: vec2f,
    @location(4) @interpolate(flat) firsts: vec4f,
}

@vertex
fn ground_vertex(@location(0) placed: vec4f, @location(1) in_chunks: vec4f, @location(2) chunks: vec4f) -> GroundPoint {
    var clip = projected(placed.xyz);
    // Where the mesh is in doubt it stands back along the line of sight. Water is clear where the land is really dry,
    // so that gives the true shoreline.
    let distance = length(placed.xyz);
    clip.z /= 1.0 + f32(camera.mirror_height == 0.0) * chunks.w / max(-placed.y, 0.25 * distance);
    return GroundPoint(clip, placed, air_between(placed.xyz), in_chunks, vec2f(chunks.x, ramp(0.0, 2e-3 * distance, chunks.w)), first_texels(chunks.xyz));
}

@fragment
fn ground_fragment(point: GroundPoint) -> Outputs {
    let position = point.placed.xyz;
    let distance = length(position);
    let view = -position / distance;
    let ground = ground_map_at(position);
    let land = chunk_normal_and_height(point.firsts, point.in_chunks, point.blends.x);
    var above = mix(position.y + camera.eye.y, land.w, point.blends.y) - environment.sea_level;
    let freeboard = above - ground.y;
    if has(HAS_SHORE_FLOW) {
        // Land that a dike keeps from the tide is as dry as the top of the beach.
        let held_back = tide_at(Place(camera.cell, position.xz + camera.eye.xz)).rise;
        above = max(above, min(above - held_back, 1.35 * environment.run_up + 0.05));
    }
    let normal = normalize(land.xyz);
    var soaked = 0.0;
    if has(IS_LAVISH) && environment.run_up > 0.1 && abs(above - environment.run_up) < 1.1 * environment.run_up {
        soaked = freshly_wet(environment.sea_body, Place(camera.cell, position.xz + camera.eye.xz), above);
    }
    let material = ground_material(position, above, freeboard, soaked, normal, distance * camera.pixel_angle, ground.w);

    let sheen = 0.9 * material.film * fresnel(dot(normal, view) + 0.02);
    let sunlit = point.placed.w * material.sunlit * land_transmission(position, ground) * mix(object_transmission(position), 1.0, 0.75 * ramp(0.0, -4.0, above));
    var color = material.albedo * matt_light(material.normal, sunlit, material.openness);
    if sheen > 0.0 {
        let glossy = normalize(mix(normal, material.normal, 0.25));
        var mirrored = sky_radiance(reflect(-view, glossy), 0.02);
        if has(IS_LAVISH) && camera.mirror_height == 0.0 && environment.mirror_level == environment.sea_level {
            let solids = mirrored_solids(position + vec3f(0.0, 0.05, 0.0), point.clip.xy, glossy, view, 5e-5);
            mirrored = mix(mirrored, solids.rgb, solids.a);
        }
        color = mix(color, mirrored, sheen);
    }
    return outputs(color * point.air.a + point.air.rgb, MATERIAL_LAND, point.clip.xy, position);
}
