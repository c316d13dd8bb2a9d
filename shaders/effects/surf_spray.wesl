// What a breaker throws into the air: a veil off its lip, a burst where that lands, clots off its roller, and a
// plume where it strikes a steep shore.

import package::effects::particle::Particle;
import package::gpu::{math::ramp, place::{Place, moved}};
import package::water::breaker::{Breaker, breaker_at, breaker_height, breaker_weight};
import package::water::{records::{clock, records}, shore::shore_at, shore_flow::sampling::surf_left, train::main_train};

struct Crest {
    wave: Breaker,
    height: f32,
    speed: f32,
    // The chances that it throws each of the four.
    throws: vec4f,
}

// The crest nearest to `place`, as far as can be told from there.
fn crest_near(body: u32, place: Place) -> Crest {
    let index = records.bodies[body].wave_index;
    if records.waves[index].train_count == 0u {
        return Crest();
    }
    let shore = shore_at(body, place);
    let train = main_train(index);
    let wave = breaker_at(index, train, shore, 0.0);
    let height = surf_left(body, place) * breaker_weight(train, wave, shore) * breaker_height(wave, shore.depth);
    // A wind against the wave tears more off it.
    let wind = select(records.waves[index].wind, clock.wind, clock.has_wind != 0u);
    let veil = (0.08 + 0.35 * ramp(2.0, 9.0, -dot(wind, wave.heading))) * ramp(-0.35, 0.0, wave.age) * ramp(1.0, 0.6, wave.age);
    let burst = wave.pitching * ramp(0.8, 1.0, wave.age) * ramp(2.1, 1.3, wave.age);
    let clots = 0.22 * ramp(0.3, 1.0, wave.age);
    let vigour = wave.churning * ramp(0.2, 0.7, height) * min(records.waves[index].surf_foam, 1.0) * ramp(2.0, 1.0, wave.blend.kind);
    // Against rock it has had no room to break, and arrives whole.
    let arriving = surf_left(body, place) * breaker_weight(train, wave, shore) * wave.unbroken;
    let plume = ramp(0.15, 0.35, wave.slope) * ramp(1.6 * arriving, 0.6 * arriving, shore.depth) * ramp(-1.0, 0.0, shore.depth) * ramp(0.3, 0.9, arriving) * min(records.waves[index].surf_foam, 1.0);
    return Crest(wave, mix(height, arriving, plume), train.frequency * wave.wavelength, vec4f(vigour * vec3f(veil, burst, clots), plume));
}

fn onto_crest(crest: Crest, place: Place) -> Place {
    return moved(place, crest.wave.heading * (crest.wave.phase * crest.wave.wavelength));
}

// `particle` lies on top of the crest, and has the wind. `random` and `more` are from 0 to 1.
fn thrown_by(crest: Crest, particle: Particle, tick_seconds: f32, random: vec4f, more: vec4f) -> Particle {
    let pick = more.x * dot(crest.throws, vec4f(1.0));
    let forward = vec3f(crest.wave.heading.x, 0.0, crest.wave.heading.y);
    // In wave heights forward and up; in the crest's speeds forward, and in those of a fall from it upward.
    var start = vec2f(0.2 + 1.3 * random.x, -0.05 - 0.6 * random.x);
    var pace = vec2f(1.05, 0.35 + 0.6 * random.y);
    // Size in wave heights, opacity, and how far the wave's own draught carries it.
    var looks = vec3f(0.11, mix(2.2, 0.8, random.y), 0.9);
    var thrown = particle;
    if pick < crest.throws.x {
        let out = random.x * saturate(crest.wave.age + 0.25) * crest.wave.pitching;
        start = vec2f(1.2 * out, -0.55 * out * out);
        pace = vec2f(0.55 + 0.3 * random.z, 0.25 + 0.55 * random.y * random.y);
        looks = vec3f(0.055, 0.24, 0.25);
        thrown.trailed_by = crest.wave.heading * crest.speed;
    } else if pick < crest.throws.x + crest.throws.y {
        start = vec2f(1.1 + 1.1 * random.x, -0.55);
        pace = vec2f(0.7 + 0.6 * random.z, 0.7 + 1.25 * random.y * random.y);
        looks = vec3f(mix(0.24, 0.11, random.y), mix(2.6, 0.6, sqrt(random.y)), 0.7);
    } else if pick > dot(crest.throws.xyz, vec3f(1.0)) {
        start = vec2f(random.x, -0.3);
        pace = vec2f(0.5 * random.z - 0.1, 0.5 + 1.5 * random.y * random.y);
        looks = vec3f(mix(0.34, 0.16, random.y), mix(2.6, 0.6, sqrt(random.y)), 0.0);
    }
    // Neighbours go up together, in plumes about a wave's height apart.
    let along = dot(particle.position.xz, vec2f(-forward.z, forward.x)) / max(crest.height, 0.1);
    pace.y *= 0.9 + 0.2 * sin(2.9 * along + 1.5 * sin(1.1 * along)) + 0.15 * sin(0.83 * along);
    let fall_speed = sqrt(2.0 * clock.gravity * crest.height);
    thrown.delay = more.y;
    thrown.position += forward * (start.x * crest.height + more.y * tick_seconds * crest.speed) + vec3f(0.0, start.y * crest.height, 0.0);
    thrown.velocity = forward * (pace.x * crest.speed) + fall_speed * vec3f(0.35 * (more.z - 0.5), pace.y, 0.35 * (more.w - 0.5));
    thrown.wind += forward.xz * (looks.z * crest.speed);
    thrown.size = looks.x * crest.height * (0.6 + 0.8 * random.w) * step(1e-3, dot(crest.throws, vec4f(1.0)));
    thrown.opacity = looks.y;
    return thrown;
}
