// What the kernels that pick the water's tiles hand on to each other. `render/tiles` has the mirrors.

// One body's quadtree. Ground points are from the corner of the eye's cell.
struct TreeRecord {
    // The lowest and highest corner of all that it may draw.
    area: vec4f,
    // The sides of its largest tiles and of its smallest.
    side: f32,
    least_side: f32,
    // Nothing farther than this is drawn.
    range: f32,
    eye_height: f32,
    // How far waves move it up or down and sideways, and how far wakes do.
    rise: f32,
    sway: f32,
    added_rise: f32,
}

// A node that the view may need.
struct Square {
    corner: vec2f,
    parent_corner: vec2f,
    side: f32,
    body: u32,
}

// What is found of a square that is wanted.
struct TreeNode {
    // A box about all that it may draw, from the eye, with the planet's curve taken in.
    low: vec3f,
    body: u32,
    high: vec3f,
    // A bit for each body whose edge may cut it.
    edges: vec2u,
}

// A node's bit, in its word of the list of those that are wanted.
fn node_bit(index: u32) -> u32 {
    return 1u << (index % 32u);
}

// Only sums are made in it, so the order of threads changes nothing.
struct Tally {
    detail: f32,
    // The tiles that the mesh has room for, and the triangles that each takes up in it.
    capacity: u32,
    triangle_stride: u32,
    bodies: u32,
    // In all the trees together.
    nodes: u32,
    drawn: atomic<u32>,
    culled: atomic<u32>,
    dropped: atomic<u32>,
    triangles: atomic<u32>,
    wanted: array<atomic<u32>, 64>,
}
