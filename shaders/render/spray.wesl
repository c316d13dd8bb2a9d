// Draws spray as soft puffs of drops that face the eye.

import package::constants::{CELL, SPRAY_TICKS};
import package::effects::particle::{Particle, flown};
import package::gpu::math::{hash, ramp, square};
import package::render::clouds::{cloud_transmission, phase};
import package::render::frame::{FOAM, frame, patterns, projected, wrapping};
import package::render::light::{air_between, matt_light};
import package::water::records::clock;

@group(3) @binding(0) var<storage> particles: array<Particle>;

struct SprayPoint {
    @builtin(position) clip: vec4f,
    // Across the puff from -1 to 1, and in the pattern.
    @location(0) mapped: vec4f,
    // Radiance and opacity.
    @location(1) color: vec4f,
}

@vertex
fn spray_vertex(@builtin(vertex_index) vertex: u32) -> SprayPoint {
    let particle = particles[vertex / 3u];
    let ticks = f32(bitcast<i32>(frame.tick - particle.tick)) + frame.tick_fraction - 1.0;
    let life = ticks / f32(SPRAY_TICKS - 1u);
    if particle.size <= 0.0 || life <= 0.0 || life >= 1.0 {
        return SprayPoint(vec4f(0.0, 0.0, -1.0, 1.0), vec4f(0.0), vec4f(0.0));
    }
    let cells = vec2f(particle.cell - frame.cell) * CELL;
    let middle = vec3f(cells.x, 0.0, cells.y) + particle.position - frame.eye + flown(particle, ticks * frame.tick_seconds, clock.gravity);
    // One triangle about the unit circle.
    let corner = array(vec2f(-1.732, -1.0), vec2f(1.732, -1.0), vec2f(0.0, 2.0))[vertex % 3u];
    let radius = particle.size * (0.7 + 2.4 * life);
    let position = middle + radius * (1.3 * corner.x * normalize(frame.right) + 0.8 * corner.y * normalize(frame.up));

    let sunlit = cloud_transmission(middle);
    let backlit = frame.light * (0.25 * sunlit * phase(dot(normalize(middle), frame.light_direction), 0.6));
    let air = air_between(middle);
    let radiance = (0.85 * matt_light(normalize(frame.light_direction + vec3f(0.0, 1.5, 0.0)), sunlit, 1.0) + backlit) * air.a + air.rgb;
    let opacity = 0.62 * ramp(0.0, 0.1, life) * square(1.0 - life) * ramp(2.0, 6.0, length(middle) / radius);
    return SprayPoint(projected(position), vec4f(corner, 0.11 * corner + unpack2x16unorm(hash(vertex / 3u))), vec4f(radiance, opacity));
}

@fragment
fn spray_fragment(point: SprayPoint) -> @location(0) vec4f {
    let pattern = textureSample(patterns, wrapping, point.mapped.zw, FOAM);
    let density = square(saturate(1.0 - dot(point.mapped.xy, point.mapped.xy)));
    let drops = ramp(0.95 - 0.35 * density, 1.0 - 0.25 * density, pattern.y);
    let opacity = saturate(point.color.a * (density * (0.04 + 1.3 * pattern.x * pattern.z) + drops * sqrt(density)));
    return vec4f(point.color.rgb * opacity, opacity);
}
