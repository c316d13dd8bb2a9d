// Bakes the ground's shadow, openness and nearest water, whenever the land, a shore or the sun moves.

import package::gpu::{math::{TAU, ramp, unit_or_zero}, place::{Place, moved}};
import package::render::camera::camera;
import package::render::environment::environment;
import package::terrain::{channels::{channel_count, section_at}, heights::carved_ground};
import package::water::{extent::{inside_by, is_endless}, records::{clock, records}};

@group(2) @binding(0) var ground_map_out: texture_storage_2d<rgba16float, write>;

// The level of a lake or a river near by. It falls away from their edges, and is never far under the ground.
fn inland_level(place: Place, height: f32, texel: f32) -> f32 {
    var level = height - 4.0;
    for (var body = 0u; body < clock.body_count; body++) {
        if !is_endless(body) {
            level = max(level, records.bodies[body].level + 0.7 * min(inside_by(body, place, 30.0) + texel, 0.0));
        }
    }
    for (var channel = 0u; channel < channel_count(); channel++) {
        let section = section_at(channel, place, false);
        level = max(level, select(level, section.level + 0.7 * min(section.half_width + texel - section.distance, 0.0), section.is_found));
    }
    return level;
}

@compute @workgroup_size(8, 8)
fn map_ground(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(ground_map_out);
    let side = environment.ground_side * f32(1u << (2u * (id.y / size.x)));
    let out = (vec2f(id.xy % size.x) + 0.5) / f32(size.x) - 0.5;
    let place = Place(camera.cell, environment.ground_corner + 0.5 * environment.ground_side + out * side);
    let height = carved_ground(place).x;
    // Toward its edge a square grows as coarse as the next, and the last of several fades out, so that no seam shows.
    let edge = select(0.0, ramp(0.35, 0.49, max(abs(out.x), abs(out.y))), size.y > size.x);
    let gone = select(0.0, edge, id.y + size.x >= size.y);
    let texel = side / f32(size.x) * (1.0 + 3.0 * edge);

    var hollow = 0.0;
    for (var quarter = 0u; quarter < 4u; quarter++) {
        let toward = vec2f(cos(TAU * f32(quarter) / 4.0), sin(TAU * f32(quarter) / 4.0));
        hollow += (carved_ground(moved(place, toward * (4.0 * texel))).x - height) / (16.0 * texel);
    }

    let toward_light = unit_or_zero(environment.light_direction.xz);
    let climb = environment.light_direction.y / max(length(environment.light_direction.xz), 1e-3);
    let softness = 0.4 + 0.55 * texel;
    var shadow_top = height - 20.0 - 2.0 * softness;
    for (var reach = 2.0 * texel; reach < side * select(1.0, 4.0, size.y > size.x); reach = reach * 1.2 + texel) {
        shadow_top = max(shadow_top, carved_ground(moved(place, toward_light * reach)).x - climb * reach);
    }
    let shadow = mix(shadow_top - environment.sea_level, -3e4, gone * gone);
    textureStore(ground_map_out, id.xy, vec4f(softness, max(inland_level(place, height, texel) - environment.sea_level, -3e4), shadow, saturate(0.85 - 1.6 * hollow * (1.0 - gone))));
}
