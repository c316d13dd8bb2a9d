// Draws the spray that the wind takes from crests, and the splashes of bodies.

import package::bodies::{marks::Marks, state::between};
import package::constants::{IS_LAVISH, SPLASH_DROPS, SPRAY_TICKS, STEPS_PER_SECOND};
import package::effects::particle::{Particle, flown};
import package::gpu::{features::has, math::{hash, phasor, ramp, square}};
import package::render::camera::camera;
import package::render::environment::environment;
import package::render::puff::{Puff, PuffPoint, UPRIGHT, casts_shadow, puff_color, puff_corner, unlit_corner};
import package::water::records::clock;

@group(2) @binding(0) var<storage> particles: array<Particle>;
@group(2) @binding(1) var<storage> marks: Marks;

fn spray_puff(number: u32, part: u32) -> Puff {
    var particle = particles[number];
    let seed = number + 8191u * part;
    var shaded = 0.0;
    if has(IS_LAVISH) {
        // It is drawn as several smaller parts, which fly apart.
        let random = unpack4x8unorm(hash(seed + particle.tick)) - 0.5;
        particle.position += 3.0 * particle.size * random.zwx * vec3f(1.0, 0.5, 1.0);
        particle.velocity += random.xyz * (0.5 * abs(particle.velocity.y) + 1.5 * sqrt(particle.size));
        shaded = 0.2 - 1.3 * dot(random.xyz, environment.light_direction);
        particle.size *= 0.6 + 0.6 * random.w;
    }
    let ticks = f32(bitcast<i32>(environment.tick - particle.tick)) + environment.tick_fraction - 1.0 - particle.delay;
    let life = ticks / (f32(SPRAY_TICKS - 1u) - particle.delay);
    if particle.size <= 0.0 || life <= 0.0 || life >= 1.0 {
        return Puff();
    }
    let age = ticks * environment.tick_seconds;
    let flight = flown(particle, age, clock.gravity);
    let middle = between(camera.cell, camera.eye, particle.cell, particle.position) + flight;
    let size = particle.size * (0.7 + 2.4 * life);
    let opacity = particle.opacity * ramp(0.0, 0.1, life) * square(1.0 - life);
    if any(particle.trailed_by != vec2f(0.0)) {
        // Drops that left the same spot of the lip later lie along this one's path, as seen from the crest.
        let path = flight - vec3f(particle.trailed_by.x, 0.0, particle.trailed_by.y) * age;
        let seen = vec2f(dot(path, normalize(camera.right)), dot(path, normalize(camera.up))) + 1e-3 * UPRIGHT;
        return Puff(seed, middle - 0.35 * path, normalize(seen), vec2f(size, size + 0.65 * length(seen)), 0.6 * opacity, 0.0, 0.0);
    }
    let thickness = ramp(0.7, 1.3, particle.opacity);
    // The wind draws mist out sideways, and their own flight draws clots up.
    return Puff(seed, middle, UPRIGHT, mix(vec2f(1.3, 0.8), vec2f(1.05, 1.35), thickness) * size, opacity, thickness * ramp(0.75, 0.25, life), thickness * saturate(ramp(3.5 * sqrt(particle.size), 0.0, flight.y) + shaded));
}

@vertex
fn spray_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) part: u32) -> PuffPoint {
    return puff_corner(spray_puff(vertex / 3u, part), vertex);
}

@vertex
fn spray_shadow_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) part: u32) -> PuffPoint {
    return unlit_corner(spray_puff(vertex / 3u, part), vertex);
}

@fragment
fn spray_shadow(point: PuffPoint) {
    if !casts_shadow(point) {
        discard;
    }
}

// A crown of drops that leaves the body's waterline, and leans the way that the body was going.
@vertex
fn splash_vertex(@builtin(vertex_index) vertex: u32) -> PuffPoint {
    let splash = marks.splashes[vertex / (3u * SPLASH_DROPS)];
    let drop = vertex / 3u % SPLASH_DROPS;
    let random = unpack4x8unorm(hash(drop + SPLASH_DROPS * splash.step));
    // The first drops are the fastest, and slower ones draw a sheet up behind them.
    let age = (f32(environment.body_steps - splash.step) + 1.0 - environment.step_lag) / f32(STEPS_PER_SECOND) - 0.12 * random.w;
    let outward = phasor((f32(drop) + random.y) / f32(SPLASH_DROPS));
    let fingers = 0.8 + 0.2 * phasor(f32(drop) * 9.0 / f32(SPLASH_DROPS) + f32(splash.step % 7u) / 7.0).x;
    let pace = (0.15 + 0.85 * random.x * (1.0 - 0.5 * random.w)) * fingers;
    let rise = splash.vigour * pace;
    let life = age / (2.0 * rise / clock.gravity + 0.2);
    if splash.step == 0u || life <= 0.0 || life >= 1.0 {
        return puff_corner(Puff(), vertex);
    }
    let glancing = ramp(1.0, 4.0, length(splash.velocity.xz) / (abs(splash.velocity.y) + 0.1));
    let spread = rise * (0.2 + 0.25 * random.z) * (1.0 + 3.0 * glancing);
    let aside = outward * (splash.radius + spread * age) + splash.velocity.xz * (0.35 * age + 0.1 * glancing * random.z);
    let middle = between(camera.cell, camera.eye, splash.cell, splash.position) + vec3f(aside.x, (rise - 0.5 * clock.gravity * age) * age, aside.y);
    // The sheet's foot is broad, and its top breaks into drops.
    let radius = splash.radius * mix(0.3, 0.05 + 0.17 * glancing, ramp(0.1, 0.75, pace)) * (1.0 + 0.6 * life);
    let stretch = 1.0 + min(0.5 * abs(rise - clock.gravity * age), 2.0);
    return puff_corner(Puff(vertex / 3u, middle, UPRIGHT, radius * vec2f(1.0, stretch), mix(0.45, 1.1, pace) * ramp(0.0, 0.05, life) * (1.0 - life * life) * (1.0 + glancing), 0.8 * glancing, 0.3), vertex);
}

@fragment
fn spray_fragment(point: PuffPoint) -> @location(0) vec4f {
    return puff_color(point);
}
