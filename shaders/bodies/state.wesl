// What is kept of each rigid body. Each struct mirrors its namesake in `bodies/records.rs`.

import package::constants::CELL;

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
    // Entries of the geometry: what meets the water, the ground and other bodies; and the air in open hulls.
    first_piece: u32,
    piece_count: u32,
    first_support: u32,
    end_support: u32,
    first_collider: u32,
    end_collider: u32,
    first_hold: u32,
    hold_count: u32,
    // A mooring line, if its length is not negative. The anchor's x and z are from the corner of `anchor_cell`.
    anchor: vec3f,
    line_length: f32,
    line_point: vec3f,
    // Its least width, seen from above.
    beam: f32,
    anchor_cell: vec2i,
    // A motor, if its rudder has an area.
    throttle: f32,
    rudder: f32,
    propeller: vec3f,
    propeller_piece: u32,
    thrust: f32,
    rudder_area: f32,
    // Mirrors `scene::RiverBehaviour`.
    downstream_push: f32,
    shore_push: f32,
    long_axis: vec3f,
    path_width: f32,
    alignment_stiffness: f32,
    alignment_damping: f32,
    linear_drag: f32,
    angular_drag: f32,
    // Of all its colliders.
    edge_count: u32,
    // The entries that give each lane its work, if a workgroup steps it.
    first_share: u32,
    // Of its bounds; and the cell of its wave patch, which is 0 if it makes no waves.
    half_size: vec3f,
    patch_cell: f32,
}

struct State {
    // The centre of mass, with x and z from the corner of `cell`.
    position: vec3f,
    submerged_volume: f32,
    rotation: vec4f,
    velocity: vec3f,
    has_stepped: u32,
    spin: vec3f,
    // A bit for each hold that the sea has filled.
    awash: u32,
    // From the centre of mass.
    center_of_buoyancy: vec3f,
    // Height of the water over the centre of mass.
    water_above: f32,
    // The point of the shape that `position` is of, so that an edit can move it.
    center_of_mass: vec3f,
    // That of its wave patch.
    ticket: u32,
    // The last step's move, and how the body lay and moved before it.
    last_move: vec3f,
    last_rotation: vec4f,
    last_velocity: vec3f,
    last_spin: vec3f,
    water_normal: vec3f,
    buoyant_force: vec3f,
    // Drag, lift, damping, added mass and the motor.
    fluid_force: vec3f,
    // The volume of water in each hold, and its height over the centre of mass.
    flooded: vec4f,
    pool_levels: vec4f,
    cell: vec2i,
    // A bit for each part that is in the water, and for each whose begin awaits its end.
    wet_parts: vec2u,
    announced_parts: vec2u,
}

// The water about one piece, at the start of a step.
struct Water {
    // A point p from the centre of mass is dot(normal, p) - reach above the surface.
    normal: vec3f,
    reach: f32,
    velocity: vec3f,
    // 0 where there is no water.
    density: f32,
    acceleration: vec3f,
    body: u32,
}

struct Probe {
    water: Water,
    // What the step found of the piece under that water, from the centre of mass.
    buoyancy_arm: vec3f,
    submerged_volume: f32,
    // From the piece to where its water rests, as of the last step.
    to_rest: vec2f,
    owner: u32,
    // As in `Stream`, but `heading` is as long as the rivers' share there.
    offset: f32,
    heading: vec2f,
    current: vec2f,
}

// From one point to another, each with its x and z from the corner of its cell.
fn between(from_cell: vec2i, start: vec3f, to_cell: vec2i, end: vec3f) -> vec3f {
    let cells = vec2f(to_cell - from_cell) * CELL;
    return (vec3f(cells.x, 0.0, cells.y) + end) - start;
}
