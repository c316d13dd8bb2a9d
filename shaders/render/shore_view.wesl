// The `shore` debug view, which is drawn in place of the water. It is apart so that the water's pixels need not bind the coast.

import package::constants::{HAS_TERRAIN, MATERIAL_WATER, NO_BODY};
import package::gpu::{features::has, math::ramp, place::Place};
import package::render::camera::{camera, projected};
import package::render::{outputs::{Outputs, outputs}, water_look::look, water_owner::shown_body};
import package::water::shore::shore_at;

// Metres between the contours of the distance to shore.
const CONTOUR_SPACING: f32 = 10.0;

struct ShorePoint {
    @builtin(position) clip: vec4f,
    @location(0) placed: vec4f,
    @location(1) rest: vec2f,
}

// Yellow at the shore and blue far out; grey where the zone's field has no water for this body.
fn shore_color(rest: vec2f) -> vec3f {
    var distance = -1e4;
    if has(HAS_TERRAIN) {
        let shore = shore_at(look.body, Place(camera.cell, rest));
        distance = select(distance, shore.distance, shore.inside > 0.0);
    }
    let contours = distance / CONTOUR_SPACING;
    let per_pixel = max(fwidth(contours), 1e-6);
    let on_line = ramp(1.0, 0.3, abs(contours - round(contours)) / per_pixel) * ramp(0.4, 0.1, per_pixel);
    let color = mix(vec3f(0.05, 0.2, 0.6), vec3f(1.0, 0.85, 0.2), exp(-max(distance, 0.0) / 40.0));
    return select(vec3f(0.4), color * (1.0 - 0.6 * on_line), distance > -CONTOUR_SPACING);
}

@vertex
fn shore_vertex(@location(0) placed: vec4f, @location(1) mapped: vec4f) -> ShorePoint {
    return ShorePoint(projected(placed.xyz), placed, mapped.xy);
}

@fragment
fn shore_fragment(point: ShorePoint) -> Outputs {
    if shown_body(point.placed) == NO_BODY {
        discard;
    }
    return outputs(shore_color(point.rest), MATERIAL_WATER, point.clip.xy, point.placed.xyz);
}
