// Sums the wave patches into the wake map, so that a pixel of water reads them all with one sample.

import package::constants::{PATCH_CELLS, WAKE_TEXELS};
import package::gpu::{math::ramp, place::{Place, between_places}};
import package::render::{camera::camera, environment::environment, wake_map::wake_coordinates};
import package::water::{patches::window::patch_window, records::bilinear};

@group(2) @binding(0) var patch_slopes: texture_2d_array<f32>;

struct PatchPoint {
    @builtin(position) clip: vec4f,
    @location(0) coordinates: vec2f,
    // Its corner from the eye, its cell and its slot.
    @location(1) @interpolate(flat) window: vec4f,
}

@vertex
fn patch_vertex(@builtin(vertex_index) vertex: u32) -> PatchPoint {
    let slot = vertex / 6u;
    let window = patch_window(slot);
    let corner = between_places(Place(camera.cell, camera.eye.xz), window.corner);
    let side = f32(window.side - 1) * window.cell;
    let coordinates = wake_coordinates(corner + side * vec2f((vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u)) & vec2u(1u)));
    return PatchPoint(vec4f(coordinates, 0.0, 1.0), coordinates, vec4f(corner, window.cell, f32(slot)));
}

@fragment
fn patch_fragment(given: PatchPoint) -> @location(0) vec4f {
    let stretch = 1.0 / max(1.0 - abs(given.coordinates), vec2f(1e-3));
    let point = environment.wake_center + environment.wake_scale * given.coordinates * stretch;
    let cell = given.window.z;
    let uv = ((point - given.window.xy) / cell + 0.5) / f32(PATCH_CELLS);
    let found = textureSampleLevel(patch_slopes, bilinear, uv, u32(given.window.w), 0.0);
    // Waves that are finer than the map or a pixel would only make noise.
    let texel = environment.wake_scale * stretch * stretch * (2.0 / f32(WAKE_TEXELS));
    let footprint = max(max(texel.x, texel.y), 2.0 * length(point) * camera.pixel_angle);
    return vec4f(found.xy * ramp(7.0, 2.5, footprint / cell), 0.0, found.w);
}
