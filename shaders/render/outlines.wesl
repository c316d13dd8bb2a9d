// Smooths the stairs along outlines: the horizon, hills and objects (after Reshetov 2009).
// They are found from what the picture's alpha says each pixel is, so the water's fine detail is left sharp.

import package::render::frame::frame;

@group(2) @binding(0) var picture: texture_2d<f32>;

const LONGEST_STAIR: i32 = 12;

fn picture_at(pixel: vec2i) -> vec4f {
    return textureLoad(picture, clamp(pixel, vec2i(0), vec2i(frame.viewport) - 1), 0);
}

fn are_apart(a: f32, b: f32) -> bool {
    return abs(a - b) > 0.25 * min(abs(a), abs(b));
}

// Pixels to the end of the stair along `way`; negated if the outline then crosses this pixel's row and not the other.
fn stair_length(pixel: vec2i, across: vec2i, way: vec2i, own: f32) -> f32 {
    var reach = 0;
    var crosses = false;
    var has_ended = false;
    loop {
        reach++;
        crosses = are_apart(own, picture_at(pixel + way * reach).a);
        has_ended = crosses | !are_apart(own, picture_at(pixel + way * reach + across).a);
        continuing {
            break if has_ended | (reach == LONGEST_STAIR);
        }
    }
    return select(f32(LONGEST_STAIR), (f32(reach) - 0.5) * select(1.0, -1.0, crosses), has_ended);
}

// The share of a pixel that belongs to its neighbour `across` an outline, if a straight line were drawn over the stair.
fn neighbours_share(pixel: vec2i, across: vec2i, own: f32) -> f32 {
    let ends = vec2f(stair_length(pixel, across, across.yx, own), stair_length(pixel, across, -across.yx, own));
    let shares = select(vec2f(0.0), 0.5 + ends / (abs(ends.x) + abs(ends.y)), ends < vec2f(0.0));
    return max(max(shares.x, shares.y), 0.0);
}
