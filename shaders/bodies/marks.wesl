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

// What one body did to the water since its mark before.
struct Mark {
    cell: vec2i,
    offset: vec2f,
    // How far it went through the water.
    moved: vec2f,
    current: vec2f,
    // The volume of water whose weight it pressed with, and how much that grew.
    load: f32,
    added_load: f32,
    // Half its width.
    size: f32,
    foam: f32,
    step: u32,
    level: f32,
}

struct Marks {
    // A ring, and the place in it of the next.
    splashes: array<Splash, SPLASHES>,
    next_splash: u32,
    // A ring of `TRAIL_MARKS` for each body.
    trails: array<Mark>,
}
