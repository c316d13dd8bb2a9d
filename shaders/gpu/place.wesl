// A ground point that stays exact far from the origin. Mirrors `gpu::Place`.

import package::constants::CELL;

struct Place {
    cell: vec2i,
    offset: vec2f,
}

fn moved(place: Place, by: vec2f) -> Place {
    return Place(place.cell, place.offset + by);
}

fn between_places(start: Place, end: Place) -> vec2f {
    return vec2f((end.cell - start.cell) * i32(CELL)) + (end.offset - start.offset);
}

// The large parts cancel in integers, where no compiler can regroup them with the small ones.
fn relative_to(place: Place, anchor: vec2f) -> vec2f {
    return vec2f(place.cell * i32(CELL) - vec2i(floor(anchor))) + (place.offset - fract(anchor));
}
