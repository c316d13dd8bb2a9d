// Draws the one pixel that `pick` asks about: where it is from the eye, and what. Also draws the selected water's mask.

import package::constants::{HAS_ENDLESS_LAND, HAS_RIVERS, HAS_TERRAIN, NO_BODY, PICKED_GROUND};
import package::gpu::{features::has, place::Place};
import package::render::{frame::{frame, projected}, holds::hold_about, water_look::look};
import package::terrain::heights::carved_ground;
import package::water::stream::{is_drawn_by, stream_at};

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

fn place_of(point: PickPoint) -> Place {
    return Place(frame.cell, point.placed.xz + frame.eye.xz);
}

// The body whose water the mesh shows here, if any.
fn shown_body(point: PickPoint) -> u32 {
    let stream = stream_at(look.body, place_of(point));
    let is_cut = point.placed.w < 0.0 || (has(HAS_RIVERS) && !is_drawn_by(look.body, stream));
    return select(stream.owner, NO_BODY, is_cut || hold_about(point.placed.xyz, 0.0) >= 0);
}

@fragment
fn pick_water(point: PickPoint) -> @location(0) vec4f {
    let body = shown_body(point);
    if body == NO_BODY {
        discard;
    }
    return vec4f(point.placed.xyz, f32(body + 1u));
}

@fragment
fn mask_water(point: PickPoint) -> @location(0) vec4f {
    // A grid's far land stands back in depth, behind clear water.
    let is_dry = has(HAS_TERRAIN) && !has(HAS_ENDLESS_LAND) && carved_ground(place_of(point)).x > point.placed.y + frame.eye.y;
    if is_dry || shown_body(point) != u32(frame.selected - 1) {
        discard;
    }
    return vec4f(1.0);
}

@fragment
fn pick_ground(point: PickPoint) -> @location(0) vec4f {
    return vec4f(point.placed.xyz, PICKED_GROUND);
}
