// Draws rigid bodies straight from the buffer that moves them.

import package::bodies::state::{Solid, State};
import package::constants::{CELL, HAS_TERRAIN};
import package::gpu::{features::has, math::{ramp, rotate}};
import package::render::{carving::{PLANKS, carve}, clouds::cloud_transmission};
import package::render::frame::{BILLOWS, frame, patterns, projected, unpack_billows, wrapping};
import package::render::light::{air_between, fresnel, ground_map_at, land_transmission, matt_light, object_transmission, sky_radiance};

// `shape::Finish`.
const ROUGH: u32 = 1;
const METAL: u32 = 3;

struct DrawnPart {
    // In the frame of its body's shape.
    rotation: vec4f,
    position: vec3f,
    body: u32,
    scale: vec3f,
    kind: u32,
    color: vec3f,
    finish: u32,
}

@group(3) @binding(0) var<storage> solids: array<Solid>;
@group(3) @binding(1) var<storage> states: array<State>;
@group(3) @binding(2) var<storage> parts: array<DrawnPart>;

struct ModelVertex {
    @builtin(instance_index) part: u32,
    @location(0) position: vec4f,
    @location(1) normal: vec4f,
}

struct SolidPoint {
    @builtin(position) clip: vec4f,
    // Position and direct light.
    @location(0) placed: vec4f,
    // Position in the part's frame, and height over the water.
    @location(1) local: vec4f,
    @location(2) normal: vec3f,
    @location(3) @interpolate(flat) part: u32,
    // The body's attitude.
    @location(4) @interpolate(flat) rotation: vec4f,
}

fn posed(vertex: ModelVertex) -> SolidPoint {
    let part = parts[vertex.part];
    let state = states[part.body];
    let local = vertex.position.xyz * part.scale;
    let rotation = normalize(mix(state.rotation, state.last_rotation, frame.step_lag));
    let arm = rotate(rotation, rotate(part.rotation, local) + part.position - solids[part.body].center_of_mass);
    let cells = vec2f(state.cell - frame.cell) * CELL;
    let position = (vec3f(cells.x, 0.0, cells.y) + state.position - frame.eye) - state.last_move * frame.step_lag + arm;
    return SolidPoint(projected(position), vec4f(position, 1.0), vec4f(local, arm.y - state.water_above), vertex.normal.xyz, vertex.part, rotation);
}

@vertex
fn solid_vertex(vertex: ModelVertex) -> SolidPoint {
    var point = posed(vertex);
    point.placed.w = cloud_transmission(point.placed.xyz);
    if has(HAS_TERRAIN) {
        point.placed.w *= land_transmission(point.placed.xyz, ground_map_at(point.placed.xyz));
    }
    return point;
}

@vertex
fn shadow_vertex(vertex: ModelVertex) -> @builtin(position) vec4f {
    return frame.shadow_projection * vec4f(posed(vertex).placed.xyz, 1.0);
}

@fragment
fn pick_solid(point: SolidPoint) -> @location(0) vec4f {
    return vec4f(point.placed.xyz, -1.0 - f32(parts[point.part].body));
}

@fragment
fn solid_fragment(point: SolidPoint) -> @location(0) vec4f {
    let position = point.placed.xyz;
    let distance = length(position);
    let view = -position / distance;
    let part = parts[point.part];
    let blur = 0.5 * length(fwidth(point.local.xyz));
    let own_normal = normalize(point.normal);
    let carved = carve(part.kind, part.finish, point.local.xyz, own_normal, part.scale, blur, point.part);
    let carving = carved.carving;
    let stretch = select(vec2f(0.5), vec2f(0.12, 1.7), part.finish == PLANKS);
    let level = log2(blur * stretch.y * f32(textureDimensions(patterns).x));
    let mottle = unpack_billows(textureSampleLevel(patterns, wrapping, carving.grain * stretch, BILLOWS, level));
    let is_matt = part.finish <= ROUGH;
    let tilt = carving.tilt + mottle.yz * select(0.015, 0.08, is_matt);
    let tilted = normalize(own_normal + tilt.x * carved.along + tilt.y * cross(own_normal, carved.along));
    let normal = rotate(point.rotation, rotate(part.rotation, tilted));

    let wet = ramp(0.24, 0.14, point.local.w + 0.25 * (mottle.w - 0.5));
    let albedo = part.color * carving.shade * (1.0 + select(0.5, 2.0, is_matt) * (mottle.w - 0.5)) * mix(1.0, select(0.9, 0.48, is_matt), wet);
    let gloss = select(1.0, mix(0.15, 0.8, wet), is_matt);
    let mirrored = reflect(-view, normal);
    let sky = sky_radiance(mirrored, 0.25) * mix(0.25, 1.0, ramp(-0.1, 0.1, mirrored.y));
    let sunlit = point.placed.w * object_transmission(position + 0.1 * normal);
    let highlight = frame.light * sunlit * pow(max(dot(mirrored, frame.light_direction), 1e-4), 50.0) * 4.0;
    let metal = select(0.0, 0.6, part.finish == METAL);
    let reflectance = mix(vec3f(gloss * fresnel(dot(normal, view) + 0.15)), albedo, metal);
    let color = albedo * (1.0 - metal) * matt_light(normal, sunlit, 1.0) + reflectance * (sky + highlight);
    let air = air_between(position);
    return vec4f(color * air.a + air.rgb, -min(distance, 6e4));
}
