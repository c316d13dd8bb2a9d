// Water time in forms that keep their precision for years. Each dispatch is given its own, with where the water fields
// then lay. Mirrors `water/records.rs`.

import package::{constants::MAX_FIELDS, gpu::place::Place, water::shore_flow::record::ShoreFlowRecord};

// A square of a water field, in the water's rest coordinates. All is 0 while the field sleeps.
struct Window {
    corner: Place,
    // Metres a texel, and texture coordinates a metre.
    texel: f32,
    scale: f32,
    // Whether it holds a height, its slopes along x and z, and its rate, for the surface to add.
    is_height: u32,
    spare: u32,
}

struct Field {
    fine: Window,
    coarse: Window,
}

struct Clock {
    // Whole steps since time 0, wrapping, and the part of a step beyond them.
    steps: u32,
    fraction: f32,
    // Seconds since the epoch that the table's phases refer to.
    elapsed: f32,
    gravity: f32,
    body_count: u32,
    // The scene's loop, 0 for none, and how far that has come, in fixed-point turns.
    loop_seconds: f32,
    loop_phase: u32,
    // Runs from 0 to 1 in about `CHURN_SECONDS`.
    churn: f32,
    fields: array<Field, MAX_FIELDS>,
    shore_flow: ShoreFlowRecord,
    // The surf of the camera's sectors fades out toward this distance from this place. It is 0 for other readers.
    focus: Place,
    focus_reach: f32,
    // The wave patches that are of about this time, and the seconds by which it is ahead of them.
    patch_slots: u32,
    patches_ahead: f32,
    // The scene's own wind, if it has one.
    has_wind: u32,
    wind: vec2f,
}
