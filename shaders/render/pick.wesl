// Draws the one pixel that `pick` asks about: where it is from the eye, and what.

import package::constants::PICKED_GROUND;
import package::render::{frame::projected, holds::hold_about, water_look::look};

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
    if point.placed.w < 0.0 || hold_about(point.placed.xyz, 0.0) >= 0 {
        discard;
    }
    return vec4f(point.placed.xyz, f32(look.body + 1u));
}

@fragment
fn pick_ground(point: PickPoint) -> @location(0) vec4f {
    return vec4f(point.placed.xyz, PICKED_GROUND);
}
