// Whose water a point of the mesh shows.

import package::constants::{HAS_RIVERS, NO_BODY};
import package::gpu::{features::has, place::Place};
import package::render::camera::camera;
import package::render::{holds::hold_about, water_look::look};
import package::water::stream::{is_drawn_by, stream_at};

fn place_under(position: vec3f) -> Place {
    return Place(camera.cell, position.xz + camera.eye.xz);
}

// `placed` is a position and its distance to the edge of the drawn body. It may show none.
fn shown_body(placed: vec4f) -> u32 {
    let stream = stream_at(look.body, place_under(placed.xyz));
    let is_cut = placed.w < 0.0 || (has(HAS_RIVERS) && !is_drawn_by(look.body, stream));
    return select(stream.owner, NO_BODY, is_cut || hold_about(placed.xyz, 0.0) >= 0);
}
