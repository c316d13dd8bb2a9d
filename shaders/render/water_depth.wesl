// How deep the drawn water is.

import package::constants::HAS_ENDLESS_LAND;
import package::gpu::{features::has, math::ramp, place::Place};
import package::render::frame::frame;
import package::terrain::heights::{carved_ground, on_terrain, outwardness};

// `bed` is the backdrop's alpha at the pixel.
fn depth_under(position: vec3f, bed: f32) -> f32 {
    let place = Place(frame.cell, position.xz + frame.eye.xz);
    var depth = max(position.y + frame.eye.y - carved_ground(place).x, 0.0);
    if has(HAS_ENDLESS_LAND) {
        // Outside the zones the field is coarser than the drawn land, so it is held near the bed that the picture shows.
        let seen = select(max(bed / length(position) - 1.0, 0.0) * abs(position.y), 1e3, bed == 0.0);
        // The picture's distances are half floats, and a slanting ray meets the bed somewhere else.
        let doubt = 1e-3 * abs(position.y) + 0.2 * seen;
        let held = clamp(depth, seen - doubt, seen + doubt);
        depth = mix(depth, held, select(0.0, ramp(0.9, 1.6, outwardness(on_terrain(place))), bed >= 0.0 && bed < 5.9e4));
    }
    // Swash can stand clear of the land's outline, where the picture has no ground for a dry film to show.
    return max(depth, select(0.0, 0.1, bed == 0.0));
}
