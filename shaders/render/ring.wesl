// The waves that spread from one mark of a body's trail, as of this frame. Mirrors `render::wakes::Ring`.

struct Ring {
    // From the eye.
    center: vec2f,
    moved: vec2f,
    load: f32,
    added_load: f32,
    size: f32,
    age: f32,
    // How far its waves have gone.
    reach: f32,
    foam: f32,
    foam_width: f32,
    // Of the eye over the water.
    eye_height: f32,
}
