// Bakes the ground's gradient, shadow and openness, whenever the land or the sun moves.

import package::gpu::{math::{TAU, unit_or_zero}, place::Place};
import package::render::frame::frame;
import package::terrain::heights::{ground_at, on_terrain};

@group(2) @binding(0) var ground_map_out: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn map_ground(@builtin(global_invocation_id) id: vec3u) {
    let texel = frame.ground_side / f32(textureDimensions(ground_map_out).x);
    let point = on_terrain(Place(frame.cell, frame.ground_corner + (vec2f(id.xy) + 0.5) * texel));
    let height = ground_at(point).x;

    var gradient = vec2f(0.0);
    var hollow = 0.0;
    for (var side = 0u; side < 4u; side++) {
        let toward = vec2f(cos(TAU * f32(side) / 4.0), sin(TAU * f32(side) / 4.0));
        gradient += toward * ground_at(point + toward * texel).x / (2.0 * texel);
        hollow += (ground_at(point + toward * (4.0 * texel)).x - height) / (16.0 * texel);
    }

    let toward_light = unit_or_zero(frame.light_direction.xz);
    let climb = frame.light_direction.y / max(length(frame.light_direction.xz), 1e-3);
    var shadow_top = -1e4;
    for (var reach = 2.0 * texel; reach < frame.ground_side; reach = reach * 1.17 + texel) {
        shadow_top = max(shadow_top, ground_at(point + toward_light * reach).x - climb * reach);
    }
    let shadow = max(shadow_top, height - 20.0) - frame.sea_level;
    textureStore(ground_map_out, id.xy, vec4f(gradient, shadow, saturate(0.85 - 1.6 * hollow)));
}
