// Draws rain as the streaks that a shutter would catch. The drops fill a box that repeats, of which the eye sees the
// nearest copy, and each falls for one turn of `twinkle`. Rain that is farther off is in the haze.

import package::constants::{RAIN_DROPS, TWINKLE_RATE};
import package::gpu::math::{hash, ramp};
import package::render::camera::{camera, projected};
import package::render::environment::environment;
import package::water::records::clock;

// A whole number of these make a cell.
const RAIN_BOX: f32 = 16.0;
const SHUTTER_SECONDS: f32 = 0.014;

struct RainPoint {
    @builtin(position) clip: vec4f,
    // Across and along the streak, from -1 to 1; and its opacity.
    @location(0) mapped: vec3f,
}

@vertex
fn rain_vertex(@builtin(vertex_index) vertex: u32) -> RainPoint {
    let drop = vertex / 3u;
    let random = vec4f(unpack2x16unorm(hash(drop)), unpack2x16unorm(hash(drop + RAIN_DROPS)));
    // Drops of 1 to 4 mm fall at 4 to 9 m/s (Gunn and Kinzer 1949).
    let size = f32(drop % 16u) / 15.0;
    let wind = 0.7 * select(vec2f(2.0, 0.7), clock.wind, clock.has_wind != 0u);
    let velocity = vec3f(wind.x, -4.0 - 5.0 * sqrt(size), wind.y);
    let age = fract(environment.twinkle + random.w);
    let middle = (fract(random.xyz + (velocity * (age / TWINKLE_RATE) - camera.eye) / RAIN_BOX) - 0.5) * RAIN_BOX;
    let distance = length(middle);
    let radius = mix(0.0005, 0.002, size);
    let width = max(radius, distance * camera.pixel_angle);
    let corner = array(vec2f(-2.0, -1.0), vec2f(2.0, -1.0), vec2f(0.0, 3.0))[vertex % 3u];
    let position = middle + normalize(cross(velocity, middle)) * (width * corner.x) + velocity * (0.5 * SHUTTER_SECONDS * corner.y);
    let opacity = 0.3 * sqrt(radius / width) * ramp(0.5 * RAIN_BOX, 0.3 * RAIN_BOX, distance) * ramp(0.5, 1.5, distance) * ramp(0.5, 0.4, abs(age - 0.5));
    let is_in_air = position.y + camera.eye.y > environment.sea_level && camera.eye.y > environment.sea_level;
    return RainPoint(projected(position), vec3f(corner, select(0.0, opacity, is_in_air)));
}

// A drop is a wide lens, and shows most of the sky.
@fragment
fn rain_fragment(point: RainPoint) -> @location(0) vec4f {
    return vec4f(1.15 * environment.sky_light + 0.03 * environment.light, 1.0) * (point.mapped.z * saturate(1.0 - dot(point.mapped.xy, point.mapped.xy)));
}
