// How a breaker's face and its foam look, for the water's pixels and the lip's alike.

import package::gpu::math::{ramp, square};
import package::render::environment::{BILLOWS, EDDIES, environment, pattern_scale, patterns, wrapping};

// Light that has come through `path` metres of a wave, scattered by the sand and bubbles that it has stirred up.
fn lit_through(attenuation: vec3f, path: f32, view: vec3f, sunlit: f32) -> vec3f {
    let backlit = 0.25 + square(saturate(0.5 - 0.5 * dot(view, environment.light_direction)));
    let tint = exp(-path * (attenuation * vec3f(1.5, 1.5, 3.2) + 0.05));
    return tint * (0.075 * backlit * sunlit * environment.light + 0.2 * environment.sky_light);
}

// What comes out of a breaker's face in place of `body`. The face is seen through far more water than lies under it,
// so it is dark at its foot, and glows where it thins toward the crest.
fn face_light(body: vec3f, attenuation: vec3f, slope: vec2f, ripples: vec2f, rise: f32, depth: f32, view: vec3f, sunlit: f32) -> vec3f {
    let thinness = ramp(-0.15, 0.42, rise / (depth + 0.2));
    let through = lit_through(attenuation, mix(17.0, 3.6, thinness * sqrt(thinness)) * clamp(1.0 - 7.5 * dot(ripples, view.xz), 0.4, 2.4), view, sunlit);
    let steepness = max(-dot(slope, view.xz), 0.45 * length(slope));
    return mix(body, 0.12 * body + through * mix(0.35, 1.0, thinness), ramp(0.03, 0.33, steepness) * ramp(0.3, 2.0, depth));
}

// A layer of the patterns, at a level in whole thirds, so that neighbouring pixels mostly read the same ones.
fn surf_pattern(layer: u32, size: f32, rest: vec2f, footprint: f32) -> vec4f {
    let scale = pattern_scale(size);
    let level = round(3.0 * log2(footprint * scale * f32(textureDimensions(patterns).x))) / 3.0;
    return textureSampleLevel(patterns, wrapping, (environment.pattern_origin + rest) * scale, layer, max(level, 0.0));
}

struct Churned {
    foam: f32,
    // The share of the water's colour that is stirred sand.
    sand: f32,
    // The depth that shows, which ends in lobes.
    depth: f32,
}

// `shelving` is the slope of the bed. Eddies gather the foam that a bore leaves into rafts, and lift plumes of sand between them.
// On the beach it is a thin, clear sheet with a bead of foam along its edge.
fn churned(foam: f32, rest: vec2f, depth: f32, shelving: f32, footprint: f32) -> Churned {
    var found = Churned(0.0, 0.0, depth);
    if foam > 0.0 {
        let dyes = surf_pattern(EDDIES, 83.0, rest, footprint).zw - 0.5;
        let vigour = ramp(0.0, 0.1, foam);
        found.foam = saturate(foam + foam * (1.04 - foam) * 4.2 * dyes.x);
        found.sand = vigour * saturate(0.3 - 2.4 * dyes.y) * ramp(4.0, 1.0, depth);
        if depth < 0.45 {
            let lobes = surf_pattern(BILLOWS, 31.0, rest, 3.0 * footprint);
            let scallops = surf_pattern(BILLOWS, 5.3, rest, footprint);
            found.depth -= vigour * ramp(0.45, 0.1, depth) * shelving * (1.6 * saturate(2.4 - 3.4 * lobes.x) + 0.7 * saturate(0.8 - scallops.x));
            let width = 0.012 + 0.05 * footprint;
            let bead = vigour * ramp((0.6 + 3.0 * lobes.w * scallops.w) * width, 0.3 * width, found.depth) * 0.012 / width;
            // Later sheets run up over the first, each with a front of its own.
            let behind = (found.depth - vec2f(0.035, 0.09) - vec2f(0.3, -0.45) * (lobes.w - 0.5) - 0.05 * dyes) / width;
            let fronts = min(max(2.0 * behind, vec2f(0.0)), vec2f(1.0)) * exp(-max(behind, vec2f(0.0)) * vec2f(0.7, 0.35));
            let sheet = max(found.foam * mix(0.4, 1.0, ramp(0.03, 0.25, found.depth)), 0.85 * vigour * max(fronts.x, fronts.y) * ramp(0.3, 0.2, depth) * 0.012 / width);
            found.foam = max(sheet, 0.8 * sqrt(bead)) * ramp(0.0, 0.3 * width, found.depth);
            found.depth = max(found.depth, 0.0);
        }
    }
    return found;
}
