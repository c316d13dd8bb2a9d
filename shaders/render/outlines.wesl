// Smooths the stairs along outlines: the horizon, hills and objects (after Reshetov 2009).
// They are found from each pixel's material and depth, so the water's fine detail is left sharp.

import package::constants::{HAS_SOLIDS, MATERIAL_LAND};
import package::gpu::features::has;
import package::render::camera::camera;
import package::render::targets::{depth_target, material_at};

const LONGEST_STAIR: i32 = 12;

fn inside_picture(pixel: vec2i) -> vec2i {
    return clamp(pixel, vec2i(0), vec2i(camera.viewport) - 1);
}

// A pixel's material, and its depth if it is land or an object, which alone have outlines within themselves.
fn surface_at(pixel: vec2i) -> vec2f {
    let material = material_at(inside_picture(pixel));
    var depth = 0.0;
    if has(HAS_SOLIDS) && material >= MATERIAL_LAND {
        depth = textureLoad(depth_target, inside_picture(pixel), 0);
    }
    return vec2f(f32(material), depth);
}

fn are_apart(a: vec2f, b: vec2f) -> bool {
    if !has(HAS_SOLIDS) {
        return a.x != b.x;
    }
    return (a.x != b.x) | (abs(a.y - b.y) > 0.25 * min(a.y, b.y));
}

// Pixels to the end of the stair along `way`; negated if the outline then crosses this pixel's row and not the other.
fn stair_length(pixel: vec2i, across: vec2i, way: vec2i, own: vec2f) -> f32 {
    var reach = 0;
    var crosses = false;
    var has_ended = false;
    loop {
        reach++;
        crosses = are_apart(own, surface_at(pixel + way * reach));
        has_ended = crosses | !are_apart(own, surface_at(pixel + way * reach + across));
        continuing {
            break if has_ended | (reach == LONGEST_STAIR);
        }
    }
    return select(f32(LONGEST_STAIR), (f32(reach) - 0.5) * select(1.0, -1.0, crosses), has_ended);
}

// The share of a pixel that belongs to its neighbour `across` an outline, if a straight line were drawn over the stair.
fn neighbours_share(pixel: vec2i, across: vec2i, own: vec2f) -> f32 {
    let ends = vec2f(stair_length(pixel, across, across.yx, own), stair_length(pixel, across, -across.yx, own));
    let shares = select(vec2f(0.0), 0.5 + ends / (abs(ends.x) + abs(ends.y)), ends < vec2f(0.0));
    return max(max(shares.x, shares.y), 0.0);
}
