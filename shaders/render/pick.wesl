// Draws the one pixel that `pick` asks about: where it is from the eye, and what. Also draws the selected water's mask.

import package::constants::{HAS_ENDLESS_LAND, HAS_TERRAIN, NO_BODY, PICKED_GROUND};
import package::gpu::features::has;
import package::render::camera::{camera, projected};
import package::render::environment::environment;
import package::render::{outputs::picked, water_owner::{place_under, shown_body}};
import package::terrain::heights::carved_ground;

struct PickPoint {
    @builtin(position) clip: vec4f,
    @location(0) placed: vec4f,
}

@vertex
fn pick_vertex(@location(0) placed: vec4f) -> PickPoint {
    return PickPoint(projected(placed.xyz), placed);
}

// A little nearer than the water was drawn, so that it passes the test against its own depth.
@vertex
fn mask_vertex(@location(0) placed: vec4f) -> PickPoint {
    return PickPoint(projected(placed.xyz) * vec4f(1.0, 1.0, 1.0005, 1.0), placed);
}

@fragment
fn pick_water(point: PickPoint) -> @location(0) vec4f {
    let body = shown_body(point.placed);
    if body == NO_BODY {
        discard;
    }
    return picked(point.placed.xyz, body);
}

@fragment
fn mask_water(point: PickPoint) -> @location(0) vec4f {
    // A grid's far land stands back in depth, behind clear water.
    let is_dry = has(HAS_TERRAIN) && !has(HAS_ENDLESS_LAND) && carved_ground(place_under(point.placed.xyz)).x > point.placed.y + camera.eye.y;
    if is_dry || shown_body(point.placed) != u32(environment.selected - 1) {
        discard;
    }
    return vec4f(1.0);
}

@fragment
fn pick_ground(point: PickPoint) -> @location(0) vec4f {
    return picked(point.placed.xyz, PICKED_GROUND);
}
