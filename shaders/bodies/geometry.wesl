// The shapes of the bodies, in their own frames and from their centres of mass. `bodies/geometry.rs` writes them.

// A group of its own, which drawing binds too.
@group(2) @binding(0) var<storage> geometry: array<vec4f>;

// A piece that meets the water as one plane: two entries.
struct Piece {
    center: vec3f,
    // Of a ball that holds it.
    radius: f32,
    // The entries of its triangles. With none, it is that ball.
    first: u32,
    end: u32,
    // Negative for the air in a hold.
    part: i32,
    // The share of it that such air fills.
    fullness: f32,
}

// Four entries, measured from the piece's centre.
struct Facet {
    corners: mat3x3f,
    normal: vec3f,
    // Depth of the water that moves with it; 0 for a cut between pieces or the inside of a hull, which no flow meets.
    added_depth: f32,
}

const FACET_ENTRIES: u32 = 4;

// The air in an open or a sealed hull: a piece, and a third entry.
struct Hold {
    air: Piece,
    // Points of the rim, each with the number of the piece nearest to it; then the planes about the air.
    first_rim: u32,
    first_plane: u32,
    end_plane: u32,
    capacity: f32,
}

// A convex solid that other bodies touch: two entries.
struct Collider {
    center: vec3f,
    radius: f32,
    // Corners, then edges as pairs of points, then planes.
    first_corner: u32,
    first_edge: u32,
    first_plane: u32,
    end_plane: u32,
    // It reaches this far beyond them.
    rounding: f32,
}

// A mooring line: three entries.
struct Line {
    // From the body's home.
    anchor: vec3f,
    length: f32,
    point: vec3f,
    // In newtons a metre.
    weight: f32,
    // The strain that a newton gives it.
    compliance: f32,
    radius: f32,
}

// A triangle that swings about its luff, from tack to head: four entries.
struct Sail {
    tack: vec3f,
    // Negative if it trims itself.
    sheet: f32,
    head: vec3f,
    area: f32,
    clew: vec3f,
    // Of the whole rig.
    aspect: f32,
    color: vec3f,
}

// What one lane of a body's workgroup does: one entry. It has either whole pieces, or a place in a team of neighbouring
// lanes that take the triangles of one piece in turn.
struct LaneShare {
    first_piece: u32,
    end_piece: u32,
    rank: u32,
    team_size: u32,
}

fn piece_at(first_piece: u32, index: u32) -> Piece {
    let ball = geometry[first_piece + 2u * index];
    let rest = geometry[first_piece + 2u * index + 1u];
    return Piece(ball.xyz, ball.w, u32(rest.x), u32(rest.y), i32(rest.z), rest.w);
}

fn facet_at(entry: u32) -> Facet {
    let a = geometry[entry];
    let b = geometry[entry + 1u];
    let c = geometry[entry + 2u];
    return Facet(mat3x3f(a.xyz, b.xyz, c.xyz), vec3f(a.w, b.w, c.w), geometry[entry + 3u].x);
}

fn hold_at(first_hold: u32, index: u32) -> Hold {
    let rest = geometry[first_hold + 3u * index + 2u];
    return Hold(piece_at(first_hold + 3u * index, 0u), u32(rest.x), u32(rest.y), u32(rest.z), rest.w);
}

fn line_at(first_line: u32, index: u32) -> Line {
    let anchor = geometry[first_line + 3u * index];
    let point = geometry[first_line + 3u * index + 1u];
    let rest = geometry[first_line + 3u * index + 2u];
    return Line(anchor.xyz, anchor.w, point.xyz, point.w, rest.x, rest.y);
}

fn sail_at(first_sail: u32, index: u32) -> Sail {
    let tack = geometry[first_sail + 4u * index];
    let head = geometry[first_sail + 4u * index + 1u];
    let clew = geometry[first_sail + 4u * index + 2u];
    return Sail(tack.xyz, tack.w, head.xyz, head.w, clew.xyz, clew.w, geometry[first_sail + 4u * index + 3u].xyz);
}

fn share_at(entry: u32) -> LaneShare {
    let share = vec4u(geometry[entry]);
    return LaneShare(share.x, share.y, share.z, share.w);
}

fn collider_at(entry: u32) -> Collider {
    let ball = geometry[entry];
    let entries = vec4u(geometry[entry + 1u]);
    return Collider(ball.xyz, ball.w, entries.x, entries.y, entries.z, entries.w, geometry[entries.x].w);
}
