// Takes a host's surfaces into the frame, and gives it the frame's depth and light.

import package::constants::MATERIAL_OBJECT;
import package::gpu::math::PI;
import package::render::camera::{camera, ray_through, screen_corner};
import package::render::light::{air_between, surroundings};
import package::render::{outputs::outputs, targets::depth_target};

struct HostRecord {
    // A depth z of the host's lies y / (z + x) along the camera's axis.
    depth_terms: vec2f,
    // Of what is drawn into.
    size: vec2f,
}

@group(2) @binding(0) var<uniform> host: HostRecord;
@group(2) @binding(1) var host_color: texture_2d<f32>;
@group(2) @binding(2) var host_depth: texture_depth_2d;

// `Outputs`, and then the depth.
struct HostSurface {
    @location(0) color: vec4f,
    @location(1) material: u32,
    @location(2) motion: vec2f,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn host_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

@fragment
fn take_surfaces(@builtin(position) pixel: vec4f) -> HostSurface {
    let at = vec2i(pixel.xy / host.size * vec2f(textureDimensions(host_depth)));
    let depth = textureLoad(host_depth, at, 0);
    // The far plane, which reversed depth has at 0.
    if depth == f32(host.depth_terms.y < 0.0) {
        discard;
    }
    let along = host.depth_terms.y / (depth + host.depth_terms.x);
    let position = ray_through(pixel.xy) * along;
    let air = air_between(position);
    let surface = outputs(max(textureLoad(host_color, at, 0).rgb, vec3f(0.0)) * air.a + air.rgb, MATERIAL_OBJECT, pixel.xy, position);
    return HostSurface(surface.color, surface.material, surface.motion, min(camera.near / along, 1.0));
}

@fragment
fn give_depth(@builtin(position) pixel: vec4f) -> @builtin(frag_depth) f32 {
    let nearness = textureLoad(depth_target, vec2i(pixel.xy / host.size * camera.viewport), 0) / camera.near;
    return saturate(host.depth_terms.y * nearness - host.depth_terms.x);
}

// Equirectangular: the first row looks down, and the middle column along +x, with +z to its right.
@fragment
fn give_surroundings(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let angles = (pixel.xy / host.size - 0.5) * vec2f(2.0 * PI, PI);
    let direction = vec3f(cos(angles.x) * cos(angles.y), sin(angles.y), sin(angles.x) * cos(angles.y));
    return vec4f(surroundings(direction, PI / host.size.y), 1.0);
}
