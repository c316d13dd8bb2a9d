// Darkens the land and objects where what stands near by hides the sky from them.

import package::gpu::math::{phasor, ramp};
import package::render::camera::{camera, inside_picture, sample_noise, screen_corner};
import package::render::{environment::environment, targets::depth_target};

const PAIRS: f32 = 6.0;
// The widest that it looks, as a share of the picture's height.
const WIDEST: f32 = 0.045;

@vertex
fn hollow_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

// Reversed depth is linear across a plane, so two opposite samples tell a hollow from a slope with no normal
// (after Loos and Sloan 2010).
@fragment
fn hollow_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = vec2i(pixel.xy);
    let own = textureLoad(depth_target, at, 0);
    if own == 0.0 {
        return vec4f(0.0);
    }
    let noise = sample_noise(pixel.xy);
    let per_pixel = 2.0 * length(camera.up) / camera.viewport.y;
    var hidden = 0.0;
    for (var pair = 0.0; pair < PAIRS; pair += 1.0) {
        let out = (pair + fract(7.0 * noise)) / PAIRS;
        let reach = 1.5 + WIDEST * camera.viewport.y * out * out;
        let offset = vec2i(round(reach * phasor(0.5 * noise + 0.382 * pair)));
        let depths = vec2f(textureLoad(depth_target, inside_picture(at + offset), 0), textureLoad(depth_target, inside_picture(at - offset), 0));
        // How far each stands in front, over how far it is to the side.
        let rises = (depths / own - 1.0) / (reach * per_pixel);
        let sines = rises * inverseSqrt(1.0 + rises * rises);
        // What is far in front is another thing altogether, and shades nothing.
        hidden += saturate(sines.x + sines.y - 0.12) * ramp(14.0, 4.0, max(rises.x, rises.y));
    }
    let through = exp(-min(camera.near / own * environment.haze * 4.0, 20.0));
    return vec4f(0.0, 0.0, 0.0, 0.75 * through * hidden / PAIRS);
}
