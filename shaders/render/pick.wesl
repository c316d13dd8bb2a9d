// Draws the one pixel that `pick` asks about: where it is from the eye, and what.

import package::constants::{HAS_RIVERS, PICKED_GROUND};
import package::gpu::{features::has, place::Place};
import package::render::{frame::{frame, projected}, holds::hold_about, water_look::look};
import package::water::stream::{is_drawn_by, stream_at};

struct PickPoint {
    @builtin(position) clip: vec4f,
    @location(0) placed: vec4f,
}

@vertex
fn pick_vertex(@location(0) placed: vec4f) -> PickPoint {
    return PickPoint(projected(placed.xyz), placed);
}

@fragment
fn pick_water(point: PickPoint) -> @location(0) vec4f {
    let stream = stream_at(look.body, Place(frame.cell, point.placed.xz + frame.eye.xz));
    if point.placed.w < 0.0 || (has(HAS_RIVERS) && !is_drawn_by(look.body, stream)) || hold_about(point.placed.xyz, 0.0) >= 0 {
        discard;
    }
    return vec4f(point.placed.xyz, f32(stream.owner + 1u));
}

@fragment
fn pick_ground(point: PickPoint) -> @location(0) vec4f {
    return vec4f(point.placed.xyz, PICKED_GROUND);
}
