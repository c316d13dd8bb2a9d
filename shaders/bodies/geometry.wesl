// The shapes of the bodies, in their own frames and from their centres of mass. `bodies::Geometry` writes them.

@group(1) @binding(5) var<storage> geometry: array<vec4f>;

// A convex piece that meets the water as one plane: two entries.
struct Piece {
    center: vec3f,
    // Of a ball that holds it.
    radius: f32,
    // The entries of its triangles. With none, it is that ball.
    first: u32,
    end: u32,
}

// Four entries, measured from the piece's centre.
struct Facet {
    corners: mat3x3f,
    normal: vec3f,
    // Depth of the water that moves with it; 0 for a cut between pieces, which is never wet.
    added_depth: f32,
}

const FACET_ENTRIES: u32 = 4;

fn piece_at(first_piece: u32, index: u32) -> Piece {
    let ball = geometry[first_piece + 2u * index];
    let entries = vec2u(geometry[first_piece + 2u * index + 1u].xy);
    return Piece(ball.xyz, ball.w, entries.x, entries.y);
}

fn facet_at(entry: u32) -> Facet {
    let a = geometry[entry];
    let b = geometry[entry + 1u];
    let c = geometry[entry + 2u];
    return Facet(mat3x3f(a.xyz, b.xyz, c.xyz), vec3f(a.w, b.w, c.w), geometry[entry + 3u].x);
}
