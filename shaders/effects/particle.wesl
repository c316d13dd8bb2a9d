// A puff of spray, from its birth on. Its flight is a formula, so it needs no stepping. Mirrors `effects::Particle`.

struct Particle {
    // x and z from the corner of `cell`.
    position: vec3f,
    // 0 for a slot that found no breaking crest.
    size: f32,
    velocity: vec3f,
    tick: u32,
    wind: vec2f,
    cell: vec2i,
    opacity: f32,
    // The part of a tick by which it is born late.
    delay: f32,
    // The velocity of a crest that trails it as a streak. 0 for a round puff.
    trailed_by: vec2f,
}

// The air brings a drop to its own speed in about this many seconds.
const DRAG_SECONDS: f32 = 0.9;

fn flown(particle: Particle, age: f32, gravity: f32) -> vec3f {
    let terminal = vec3f(particle.wind.x, -0.5 * gravity * DRAG_SECONDS, particle.wind.y);
    return terminal * age + (particle.velocity - terminal) * (DRAG_SECONDS * (1.0 - exp(-age / DRAG_SECONDS)));
}
