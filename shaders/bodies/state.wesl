// What is kept of each rigid body. Each struct mirrors its namesake in `bodies/records.rs`.

import package::constants::{CELL, MAX_LINES};

struct Solid {
    // About the centre of mass, in the body's frame.
    inertia: mat3x3f,
    center_of_mass: vec3f,
    mass: f32,
    solidity: f32,
    // Negative where the shape gives it.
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
    // Where the origin of its shape started, with x and z from the corner of `home_cell`. Anchors and marks count from it.
    home: vec3f,
    first_pool: u32,
    // The middle of its bounds, and its least width, seen from above.
    middle: vec3f,
    beam: f32,
    home_cell: vec2i,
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
    // The entry of its `hull.wesl` record, or 0; and its number among the bodies that have one.
    hull: u32,
    hull_number: u32,
    // Of its bounds; and the cell of its wave patch, which is 0 if it makes no waves.
    half_size: vec3f,
    patch_cell: f32,
    // How blunt it is when it moves along each axis, and against it.
    bluntness: vec3f,
    windage: f32,
    bluntness_astern: vec3f,
    // The pieces after `piece_count`, which only the wind meets.
    aloft_count: u32,
    // What its held modes keep: along the world's axes, and in pitch, yaw and roll. A bit for each says that it is held.
    held_velocity: vec3f,
    held: u32,
    held_rates: vec3f,
    // Whether `whole.wesl` has anything to add.
    is_fitted: u32,
    // Each a first entry and a count.
    lines: vec2u,
    sails: vec2u,
    marks: vec2u,
}

struct State {
    // The centre of mass, with x and z from the corner of `cell`.
    position: vec3f,
    submerged_volume: f32,
    rotation: vec4f,
    velocity: vec3f,
    has_stepped: u32,
    spin: vec3f,
    // The water in all its holds.
    flooded_volume: f32,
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
    throttle: f32,
    last_rotation: vec4f,
    last_velocity: vec3f,
    rudder: f32,
    last_spin: vec3f,
    // Negative while the sails trim themselves.
    sheet: f32,
    water_normal: vec3f,
    // The one that it steers for.
    mark: u32,
    buoyant_force: vec3f,
    // The height of the ground under a moored body.
    bed: f32,
    // All else that the water does to it.
    fluid_force: vec3f,
    // The wind that its sails feel, in its own frame.
    air: vec3f,
    tensions: array<f32, MAX_LINES>,
    cell: vec2i,
    // A bit for each part that is in the water, and for each whose begin awaits its end.
    wet_parts: vec2u,
    announced_parts: vec2u,
    // 1 as it falls in or leaps out, and dying away as the eddies of that do.
    agitation: f32,
}

// The water in one hold.
struct Pool {
    // Volume times its centroid, from the centre of mass.
    moment: vec3f,
    volume: f32,
    // Its height over the centre of mass, and the area of its surface.
    level: f32,
    area: f32,
    // Whether the sea is over the rim, and the pool has nearly risen to it.
    is_awash: u32,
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
    // The waves' share of the velocity. Both are means about `depth`, and it decays at `wavenumber` from there.
    orbit: vec3f,
    wavenumber: f32,
    depth: f32,
}

// A hull's soundings come after its pieces. Each has the velocity of the step's end, and the acceleration that it
// meets on its way.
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
    // Of the middle of what the last step found submerged.
    wet_depth: f32,
    // What `to_rest` gained in that step.
    to_rest_gain: vec2f,
}

// From one point to another, each with its x and z from the corner of its cell.
fn between(from_cell: vec2i, start: vec3f, to_cell: vec2i, end: vec3f) -> vec3f {
    let cells = vec2f(to_cell - from_cell) * CELL;
    return (vec3f(cells.x, 0.0, cells.y) + end) - start;
}
