// Where a tile's surf lies in the atlas of `surf_pages.wesl`. Mirrors `render/surf_pages.rs`.

// The part of a lattice over the tile that may be seen.
struct SurfPage {
    // In the atlas.
    corner: vec2f,
    // Its first point in the lattice, and its last from there: negative for a tile with no surf to show.
    first: vec2f,
    last: vec2f,
    // Along the whole tile.
    cells: f32,
}

struct SurfPages {
    // Texels from one page to the next.
    stride: u32,
    list: array<SurfPage>,
}
