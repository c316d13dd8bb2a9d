// The crests that are breaking in view, as short lengths between two sections. Mirrors `render/breakers.rs`.

import package::water::profile::Blend;

struct CrestLook {
    attenuation: vec3f,
    body: u32,
    foam_color: vec3f,
    // Of the body's breakers offshore, which sets the size of the heaps in their white water.
    height: f32,
}

struct CrestSection {
    // From the eye: where the crest would lie without its own wave.
    position: vec3f,
    height: f32,
    heading: vec2f,
    wavelength: f32,
    // Metres that a shift of one wavelength moves the water.
    reach: f32,
    blend: Blend,
    age: f32,
    pitching: f32,
    speed: f32,
    // From 0 to 1: how much of it shows, its white water, and the sun on it.
    shown: vec3f,
}

struct Crests {
    look: CrestLook,
    sections: array<CrestSection>,
}
