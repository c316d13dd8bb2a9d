// Tints and outlines what is selected, over the finished picture.

import package::constants::{MATERIAL_OBJECT, MATERIAL_SKY};
import package::render::camera::{camera, inside_picture, screen_corner};
import package::render::environment::environment;
import package::render::targets::material_at;
import package::water::{extent::is_endless, records::records};

// As it is on the screen. Amber stands out from any water.
const HIGHLIGHT = vec3f(1.0, 0.78, 0.3);
const TINT: f32 = 0.13;

// 1 where the selected thing shows.
@group(1) @binding(19) var mask: texture_2d<f32>;

// The frame may be drawn smaller than the canvas.
fn drawn_pixel(pixel: vec2i) -> vec2i {
    return vec2i((vec2f(inside_picture(pixel)) + 0.5) / camera.viewport * vec2f(textureDimensions(mask)));
}

// How much of the selected thing a pixel has. The horizon and what floats in a body are no edge of it, and so count as
// `own` does.
fn cover_at(pixel: vec2i, own: f32) -> f32 {
    let cover = textureLoad(mask, drawn_pixel(pixel), 0).x;
    if environment.selected < 0 {
        return cover;
    }
    let body = u32(environment.selected - 1);
    let reaches_horizon = is_endless(body) && records.zones[records.bodies[body].zone].local_only == 0u;
    let material = material_at(drawn_pixel(pixel));
    return select(cover, own, material == MATERIAL_OBJECT || (reaches_horizon && material == MATERIAL_SKY));
}

@vertex
fn highlight_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

// The line lies inside a body's edge and outside an object's, where it is not lost on something small.
@fragment
fn highlight_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let own = textureLoad(mask, drawn_pixel(vec2i(pixel.xy)), 0).x;
    let width = max(camera.viewport.y / 360.0, 1.6);
    var unlike = 0.0;
    for (var tap = 0.0; tap < 12.0; tap += 1.0) {
        let offset = width * vec2f(cos(0.5236 * tap), sin(0.5236 * tap));
        unlike += abs(cover_at(vec2i(floor(pixel.xy + offset)), own) - own);
    }
    let line = saturate(unlike / 3.0) * select(own, 1.0 - own, environment.selected < 0);
    let opacity = mix(TINT * own, 0.92, line);
    return vec4f(HIGHLIGHT, 1.0) * opacity;
}
