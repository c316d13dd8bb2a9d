// What is kept of each rigid body. Each struct mirrors its namesake in `bodies/records.rs`.

struct Solid {
    half_size: vec3f,
    mass: f32,
    inertia: vec3f,
    solidity: f32,
    center_of_mass: vec3f,
    is_fixed: u32,
    drag: f32,
    added_mass: f32,
    damping: f32,
    first_piece: u32,
    // Pieces along each axis; each piece meets the water as a plane of its own.
    splits: vec3u,
    finish: u32,
    color: vec3f,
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

fn piece_count(solid: Solid) -> u32 {
    return solid.splits.x * solid.splits.y * solid.splits.z;
}

fn piece_index(solid: Solid, piece: u32) -> vec3u {
    return vec3u(piece, piece / solid.splits.x, piece / (solid.splits.x * solid.splits.y)) % solid.splits;
}

// In the body's frame, from its centre of mass.
fn piece_center(solid: Solid, index: vec3u) -> vec3f {
    return solid.half_size * ((2.0 * vec3f(index) + 1.0) / vec3f(solid.splits) - 1.0) - solid.center_of_mass;
}
