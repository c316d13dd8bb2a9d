// What the kernels that pick the water's tiles hand on to each other. `render/tiles` has the mirrors.

// One body's quadtree. Ground points are from the corner of the eye's cell.
struct TreeRecord {
    // The lowest and highest corner of all that it may draw.
    area: vec4f,
    // Its largest tiles: the corner of the first, how many lie along x and z, and their side.
    corner: vec2f,
    roots: vec2u,
    side: f32,
    levels: u32,
    // Its part of the list of nodes.
    first_node: u32,
    room: u32,
    // Nothing farther than this is drawn.
    range: f32,
    eye_height: f32,
    // How far waves move it up or down and sideways, and how far wakes do.
    rise: f32,
    sway: f32,
    added_rise: f32,
    is_last: u32,
}

// What becomes of a node.
const UNUSED: u32 = 0;
const CULLED: u32 = 1;
const SPLIT: u32 = 2;
const WANTED: u32 = 3;

struct TreeNode {
    // A box about all that it may draw, from the eye, with the planet's curve taken in.
    low: vec3f,
    fate: u32,
    high: vec3f,
    body: u32,
    corner: vec2f,
    // A bit for each body whose edge may cut it.
    edges: vec2u,
    side: f32,
    // 0 once no land can reach up to it.
    may_be_dry: u32,
}

// Only sums are made in it, so the order of threads changes nothing.
struct Tally {
    detail: f32,
    // The tiles that the mesh has room for, and the triangles that each takes up in it.
    capacity: u32,
    triangle_stride: u32,
    // In all the trees together.
    nodes: u32,
    drawn: atomic<u32>,
    culled: atomic<u32>,
    dropped: atomic<u32>,
    triangles: atomic<u32>,
    wanted: array<atomic<u32>, 64>,
}
