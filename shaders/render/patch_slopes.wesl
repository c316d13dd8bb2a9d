// Turns each wave patch into a texture of slopes and foam, which can be filtered.

import package::constants::PATCH_STRIP;
import package::gpu::math::held_within;
import package::water::patches::store::{foam_index, patch_foam};
import package::water::patches::window::{patch_surface, patch_window, shares_shown, texel_of};

@group(2) @binding(1) var slopes_out: texture_storage_2d_array<rgba16float, write>;

// Beside a dry cell the water is level, as it is at a wall.
fn half_rise(start: vec4f, end: vec4f) -> f32 {
    return 0.5 * (end.x - start.x) * start.w * end.w;
}

@compute @workgroup_size(32)
fn find_patch_slopes(@builtin(global_invocation_id) id: vec3u) {
    let window = patch_window(id.z);
    if i32(max(id.x, PATCH_STRIP * id.y)) >= window.side {
        return;
    }
    var cell = vec2i(vec2u(id.x, PATCH_STRIP * id.y));
    var north = patch_surface(id.z, window, cell - vec2i(0, 1));
    var here = patch_surface(id.z, window, cell);
    for (var row = 0u; row < PATCH_STRIP; row++) {
        let south = patch_surface(id.z, window, cell + vec2i(0, 1));
        let west = patch_surface(id.z, window, cell - vec2i(1, 0));
        let east = patch_surface(id.z, window, cell + vec2i(1, 0));
        let slope = vec3f(half_rise(west, here) + half_rise(here, east), half_rise(north, here) + half_rise(here, south), 0.0);
        let shown = shares_shown(window, vec2f(cell));
        let foam = patch_foam[foam_index(id.z, texel_of(window.first, window.side, cell))];
        textureStore(slopes_out, cell, id.z, vec4f(held_within(slope, 1.0) * shown.y, foam * shown.x));
        north = here;
        here = south;
        cell.y++;
    }
}
