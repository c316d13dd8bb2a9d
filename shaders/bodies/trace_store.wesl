// The buffers of the kernels that record what bodies did to the water. Mirrors `bodies/traces.rs`.

import package::bodies::marks::Marks;

struct TouchRecord {
    // From the corner of `cell`.
    center_of_buoyancy: vec3f,
    submerged_volume: f32,
    velocity: vec3f,
    step: u32,
    cell: vec2i,
    body: u32,
    part: u32,
    kind: u32,
    water: u32,
}

// In atomic order; the reader sorts them.
struct Touches {
    count: atomic<u32>,
    // Of this step, until they have been placed.
    splash_count: atomic<u32>,
    @align(64) list: array<TouchRecord>,
}

@group(2) @binding(1) var<storage, read_write> touches: Touches;
@group(2) @binding(2) var<storage, read_write> marks: Marks;
