// How deep the drawn water is.

import package::constants::{HAS_ENDLESS_LAND, MATERIAL_NONE, MATERIAL_OBJECT};
import package::gpu::{features::has, math::ramp, place::Place};
import package::render::camera::camera;
import package::render::targets::Opaque;
import package::terrain::heights::{carved_ground, on_terrain, outwardness};

// `bed` is what lies behind the pixel.
fn depth_under(position: vec3f, bed: Opaque) -> f32 {
    let place = Place(camera.cell, position.xz + camera.eye.xz);
    var depth = max(position.y + camera.eye.y - carved_ground(place).x, 0.0);
    if has(HAS_ENDLESS_LAND) {
        // Outside the zones the field is coarser than the drawn land, so it is held near the bed that the picture shows.
        let seen = select(max(bed.distance / length(position) - 1.0, 0.0) * abs(position.y), 1e3, bed.material == MATERIAL_NONE);
        // The drawn land is a mesh, and a slanting ray meets the bed somewhere else.
        let doubt = 1e-3 * abs(position.y) + 0.2 * seen;
        let held = clamp(depth, seen - doubt, seen + doubt);
        depth = mix(depth, held, select(0.0, ramp(0.9, 1.6, outwardness(on_terrain(place))), bed.material != MATERIAL_OBJECT));
    }
    // Swash can stand clear of the land's outline, where the picture has no ground for a dry film to show.
    return max(depth, select(0.0, 0.1, bed.material == MATERIAL_NONE));
}
