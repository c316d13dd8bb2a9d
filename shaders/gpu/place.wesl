// A ground point that stays exact far from the origin. Mirrors `gpu::Place`.

import package::constants::CELL;

struct Place {
    cell: vec2i,
    offset: vec2f,
}

fn moved(place: Place, by: vec2f) -> Place {
    return Place(place.cell, place.offset + by);
}

// The large parts cancel first, which is exact when `anchor` is in whole metres.
fn relative_to(place: Place, anchor: vec2f) -> vec2f {
    return (vec2f(place.cell) * CELL - anchor) + place.offset;
}
