// Sums the rings into the wake map. Each is the Cauchy-Poisson wave of a patch of pressure that moved and changed, by
// stationary phase (Lamb 1932, art. 255). Along a straight run they cancel everywhere but in Kelvin's V.

import package::constants::{MARK_STEPS, STEPS_PER_SECOND, WAKE_TEXELS};
import package::gpu::math::{PI, TAU, phasor, ramp, square};
import package::render::camera::camera;
import package::render::environment::environment;
import package::render::{ring::Ring, wake_map::wake_coordinates};
import package::water::records::clock;

// Linear theory underrates the waves of a hull that cuts through the surface, most of all when it planes.
const MOVING_GAINS: vec2f = vec2f(1.3, 3.2);
// It overrates those of a plunge, most of which break at once.
const HEAVING_GAIN: f32 = 0.3;

@group(2) @binding(0) var<storage> rings: array<Ring>;

struct RingPoint {
    @builtin(position) clip: vec4f,
    @location(0) coordinates: vec2f,
    @location(1) @interpolate(flat) motion: vec4f,
    @location(2) @interpolate(flat) source: vec4f,
    @location(3) @interpolate(flat) extent: vec4f,
}

@vertex
fn ring_vertex(@builtin(vertex_index) vertex: u32) -> RingPoint {
    let ring = rings[vertex / 6u];
    let corner = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u)) & vec2u(1u)) * 2.0 - 1.0;
    let coordinates = wake_coordinates(ring.center + corner * max(ring.reach, 2.2 * ring.foam_width));
    let pace = length(ring.moved) * f32(STEPS_PER_SECOND / MARK_STEPS) / sqrt(clock.gravity * ring.size + 1e-6);
    let source = vec4f(mix(MOVING_GAINS.x, MOVING_GAINS.y, ramp(0.8, 2.5, pace)) * ring.load, HEAVING_GAIN * ring.added_load, ring.size, ring.age);
    return RingPoint(vec4f(coordinates, 0.0, 1.0), coordinates, vec4f(ring.center, ring.moved), source, vec4f(ring.reach, ring.foam, ring.foam_width, ring.eye_height));
}

@fragment
fn ring_fragment(ring: RingPoint) -> @location(0) vec4f {
    let stretch = 1.0 / max(1.0 - abs(ring.coordinates), vec2f(1e-3));
    let point = environment.wake_center + environment.wake_scale * ring.coordinates * stretch;
    let texel = environment.wake_scale * stretch * stretch * (2.0 / f32(WAKE_TEXELS));
    let offset = point - ring.motion.xy;
    let size = ring.source.z;
    let age = ring.source.w;

    // The waves that are here now are those whose groups travel at r / age.
    let r = sqrt(dot(offset, offset) + 0.3 * size * size);
    let omega = 0.5 * clock.gravity * age / r;
    let k = omega * omega / clock.gravity;
    let wave_vector = offset * (k / r);
    let turn = phasor(-k * r / TAU);
    let along = dot(wave_vector, ring.motion.zw);
    // The mark stands for a stretch of time and of path, over which the phase runs on by twice this.
    let slip = max(abs(0.5 * (omega * f32(MARK_STEPS) / f32(STEPS_PER_SECOND) - along)), 1e-3);
    let distance = length(vec3f(point, ring.extent.w));
    let footprint = max(length(wave_vector * texel), 2.0 * k * distance * camera.pixel_angle);
    let spectrum = ramp(2.4, 1.2, footprint) * ramp(ring.extent.x, 0.6 * ring.extent.x, r) / (1.0 + square(0.4 * k * size) * (1.0 + 0.2 * k * size));
    let amplitude = spectrum * (sin(min(slip, PI)) / slip) * k / (sqrt(2.0) * PI * r) * step(1e-6, ring.extent.x);
    let strengths = vec2f(ring.source.y, ring.source.x * clamp(along, -4.0, 4.0));
    let slope = wave_vector * (amplitude * dot(strengths, vec2f(-turn.y, turn.x)));
    // Only waves that the mesh can hold may move it.
    let height = amplitude * dot(strengths, turn) * ramp(60.0, 25.0, k * distance) * ramp(0.5 * size, 3.0 * size, r);
    let foam = ring.extent.y * max(exp(-min(dot(offset, offset) / square(ring.extent.z), 20.0)) - 0.008, 0.0);
    return vec4f(slope, height, foam);
}
