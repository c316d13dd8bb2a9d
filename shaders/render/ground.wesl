// Draws the land.

import package::gpu::math::ramp;
import package::render::chunk::{chunk_normal_and_height, first_texels};
import package::render::frame::{frame, projected};
import package::render::ground_material::ground_material;
import package::render::light::{air_between, fresnel, ground_map_at, land_transmission, matt_light, object_transmission, sky_radiance};

struct GroundPoint {
    @builtin(position) clip: vec4f,
    // Position and direct light.
    @location(0) placed: vec4f,
    @location(1) air: vec4f,
    @location(2) in_chunks: vec4f,
    @location(3) morph: f32,
    @location(4) @interpolate(flat) firsts: vec4f,
}

@vertex
fn ground_vertex(@location(0) placed: vec4f, @location(1) in_chunks: vec4f, @location(2) chunks: vec4f) -> GroundPoint {
    return GroundPoint(projected(placed.xyz), placed, air_between(placed.xyz), in_chunks, chunks.x, first_texels(chunks.xyz));
}

@fragment
fn ground_fragment(point: GroundPoint) -> @location(0) vec4f {
    let position = point.placed.xyz;
    let distance = length(position);
    let view = -position / distance;
    let ground = ground_map_at(position);
    let above = position.y + frame.eye.y - frame.sea_level;
    let normal = normalize(chunk_normal_and_height(point.firsts, point.in_chunks, point.morph).xyz);
    let material = ground_material(position, above, normal, distance * frame.pixel_angle, ground.w);

    let sheen = 0.6 * material.film * fresnel(dot(normal, view) + 0.06);
    let sunlit = point.placed.w * material.sunlit * land_transmission(position, ground) * mix(object_transmission(position), 1.0, 0.75 * ramp(0.0, -4.0, above));
    let color = mix(material.albedo * matt_light(material.normal, sunlit, material.openness), sky_radiance(reflect(-view, normal), 0.1), sheen);
    return vec4f(color * point.air.a + point.air.rgb, min(distance, 6e4));
}
