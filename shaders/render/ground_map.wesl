// Bakes the ground's shadow and openness, whenever the land or the sun moves.

import package::gpu::{math::{TAU, ramp, unit_or_zero}, place::Place};
import package::render::frame::frame;
import package::terrain::heights::{ground_at, on_terrain};

@group(2) @binding(0) var ground_map_out: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn map_ground(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(ground_map_out);
    let side = frame.ground_side * f32(1u << (2u * (id.y / size.x)));
    let out = (vec2f(id.xy % size.x) + 0.5) / f32(size.x) - 0.5;
    let point = on_terrain(Place(frame.cell, frame.ground_corner + 0.5 * frame.ground_side + out * side));
    let height = ground_at(point).x;
    // Toward its edge a square grows as coarse as the next, and the last of several fades out, so that no seam shows.
    let edge = select(0.0, ramp(0.35, 0.49, max(abs(out.x), abs(out.y))), size.y > size.x);
    let gone = select(0.0, edge, id.y + size.x >= size.y);
    let texel = side / f32(size.x) * (1.0 + 3.0 * edge);

    var hollow = 0.0;
    for (var quarter = 0u; quarter < 4u; quarter++) {
        let toward = vec2f(cos(TAU * f32(quarter) / 4.0), sin(TAU * f32(quarter) / 4.0));
        hollow += (ground_at(point + toward * (4.0 * texel)).x - height) / (16.0 * texel);
    }

    let toward_light = unit_or_zero(frame.light_direction.xz);
    let climb = frame.light_direction.y / max(length(frame.light_direction.xz), 1e-3);
    let softness = 0.4 + 0.55 * texel;
    var shadow_top = height - 20.0 - 2.0 * softness;
    for (var reach = 2.0 * texel; reach < side * select(1.0, 4.0, size.y > size.x); reach = reach * 1.2 + texel) {
        shadow_top = max(shadow_top, ground_at(point + toward_light * reach).x - climb * reach);
    }
    let shadow = mix(shadow_top - frame.sea_level, -3e4, gone * gone);
    textureStore(ground_map_out, id.xy, vec4f(softness, 0.0, shadow, saturate(0.85 - 1.6 * hollow * (1.0 - gone))));
}
