// What is kept of each rigid body. Each struct mirrors its namesake in `bodies/records.rs`.

struct Solid {
    // About the centre of mass, in the body's frame.
    inertia: mat3x3f,
    center_of_mass: vec3f,
    mass: f32,
    solidity: f32,
    drag: f32,
    lift: f32,
    added_mass: f32,
    damping: f32,
    // Of a ball about the centre of mass that holds the shape.
    radius: f32,
    is_fixed: u32,
    first_probe: u32,
    // Entries of the geometry: the pieces that meet the water, and the balls and corners that meet the ground.
    first_piece: u32,
    piece_count: u32,
    first_support: u32,
    end_support: u32,
    // A mooring line, if its length is not negative. The anchor's x and z are from the corner of `anchor_cell`.
    anchor: vec3f,
    line_length: f32,
    line_point: vec3f,
    anchor_cell: vec2i,
}

struct State {
    // The centre of mass, with x and z from the corner of `cell`.
    position: vec3f,
    submerged_volume: f32,
    rotation: vec4f,
    velocity: vec3f,
    spin: vec3f,
    // From the centre of mass.
    center_of_buoyancy: vec3f,
    // The last step's move and the attitude before it, for drawing between steps.
    last_move: vec3f,
    last_rotation: vec4f,
    cell: vec2i,
    // Height of the water over the centre of mass.
    water_above: f32,
}

// The water about one piece, at the start of a step.
struct Probe {
    // A point p from the centre of mass is dot(normal, p) - reach above the surface.
    normal: vec3f,
    reach: f32,
    velocity: vec3f,
    // 0 where there is no water.
    density: f32,
    acceleration: vec3f,
    body: u32,
}
