// What bodies leave on the water, for the picture alone. Mirrors `bodies/traces.rs`.

import package::constants::SPLASHES;

struct Splash {
    // On the surface, with x and z from the corner of `cell`.
    position: vec3f,
    radius: f32,
    // Of the body through the water.
    velocity: vec3f,
    // The step in which it happened; 0 for none.
    step: u32,
    cell: vec2i,
    // The speed that drops are thrown up with.
    vigour: f32,
}

struct Marks {
    // A ring, and the place in it of the next.
    splashes: array<Splash, SPLASHES>,
    next_splash: u32,
}
