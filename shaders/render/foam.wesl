// Turns an amount of foam into lace.

import package::constants::IS_PLAIN;
import package::gpu::{features::has, math::{ramp, to_unit}};
import package::render::environment::{BILLOWS, FOAM, environment, grazing, pattern_scale, patterns, unpack_billows, wrapping};

struct Foam {
    cover: f32,
    // Old foam is a single layer of bubbles, and the water shows through it.
    opacity: f32,
    // Brightness relative to thick foam.
    whiteness: f32,
    // Slope of the heaps in thick foam.
    slope: vec2f,
}

fn opacity_of(thickness: f32) -> f32 {
    return mix(0.27, 1.0, ramp(0.2, 1.45, thickness));
}

// `amount` is the share of the surface that is covered. `size` is that of the largest holes, in metres.
// Most water has no foam, and skips the patterns. A quad that only partly does so has next to none to show.
fn foam_at(rest: vec2f, along_x: vec2f, along_y: vec2f, amount: f32, size: f32) -> Foam {
    let footprint = sqrt(sqrt(dot(along_x, along_x) * dot(along_y, along_y))) / size;
    // A trace of foam is no foam, unless the pixel is so large that a whole whitecap makes no more.
    let shown = ramp(0.01, 0.05, amount * min(max(footprint / 3.0, 1.0), 2.5));
    let point = environment.pattern_origin + rest;
    let coarse_uv = point * pattern_scale(7.0 * size);
    let fine_uv = point.yx * pattern_scale(1.9 * size);
    let heap_uv = point * pattern_scale(8.0 * size);
    var cover = amount;
    var thickness = 2.15 * amount - 0.17;
    var froth = 2.0 * amount - 0.85;
    var shade = 1.0;
    var slope = vec2f(0.0);
    if (shown > 0.0) & (footprint <= 1.6) {
        let coarse = textureSample(patterns, grazing, coarse_uv, FOAM);
        let fine = textureSampleBias(patterns, wrapping, fine_uv, FOAM, -1.0);
        let order = 0.5 + 0.72 * (coarse.x - 0.5) + 0.55 * (fine.x - 0.5);
        // Foam thins to nothing at its edges, so the threshold is wide. Far off, the filtered pattern is flat, and it
        // must give way to plain cover.
        let excess = order - 1.16 + 1.4 * amount + 0.18 * sqrt(amount);
        cover = mix(ramp(-0.24, 0.3, excess), amount, 0.12 + 0.88 * ramp(0.15, 1.6, footprint));
        thickness = amount + 0.75 * excess + 0.3 * ramp(0.3, 1.6, footprint);
        froth = 1.3 * excess;
        shade = 0.86 + 0.25 * fine.y;
        if !has(IS_PLAIN) {
            // Thick foam is heaped, and its hollows are in shade.
            let heaps = unpack_billows(textureSampleBias(patterns, wrapping, heap_uv, BILLOWS, -0.7));
            shade *= mix(1.0, 0.05 + 1.75 * heaps.x, amount);
            slope = heaps.yz * (0.9 * amount * amount);
        }
    }
    return Foam(cover * shown, opacity_of(thickness), mix(0.68, 1.12, to_unit(froth)) * shade, slope);
}
