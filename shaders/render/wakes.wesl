// Sums the wave patches into the wake map, so that a pixel of water reads them all with one sample.

import package::constants::{PATCH_CELLS, WAKE_TEXELS};
import package::gpu::{math::{ramp, unit_or_zero}, place::{Place, between_places}};
import package::render::{bow_wave::hull_waves, camera::camera, environment::environment, wake_map::wake_coordinates};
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
    let window = patch_window(u32(given.window.w));
    let in_patch = point - given.window.xy;
    // Turbulence widens a trail as the root of its age. Its bubbles spread further, and outlast its foam.
    let astern = distance(in_patch, window.footprint.center);
    let aside = unit_or_zero(window.velocity.yx * vec2f(1.0, -1.0)) * (0.13 * sqrt(astern * cell) / (cell * f32(PATCH_CELLS)));
    var foam = vec2f(found.w);
    for (var tap = -3.0; tap < 4.0; tap += 2.0) {
        foam += textureSampleLevel(patch_slopes, bilinear, uv + tap * aside, u32(given.window.w), 0.0).w * vec2f(1.9 - 0.5 * abs(tap), 1.0);
    }
    let bow = hull_waves(window, in_patch, footprint);
    return vec4f(found.xy * ramp(7.0, 2.5, footprint / cell) + bow.xy, sqrt(0.2 * foam.y) + 0.3 * bow.z, 0.3 * foam.x + bow.z);
}
