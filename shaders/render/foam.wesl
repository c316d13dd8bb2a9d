// Turns an amount of foam into lace, and thick foam into heaps.

import package::constants::{IS_LAVISH, IS_PLAIN};
import package::gpu::{features::has, math::{ramp, to_unit, unit_or_zero}};
import package::render::{camera::camera, slanted::slanted};
import package::render::environment::{BILLOWS, EDDIES, LACE, environment, grazing, pattern_scale, patterns, unpack_billows, wrapping};

// The shares of the surface that the four channels of the lace cover.
const LACE_COVERS = vec4f(0.06, 0.2, 0.45, 0.75);

struct Foam {
    cover: f32,
    // Old foam is a single layer of bubbles, and the water shows through it.
    opacity: f32,
    // 1 on top of thick foam, and less in its hollows.
    whiteness: f32,
    // Slope of the heaps in thick foam.
    slope: vec2f,
    // The share of the sun that gets past the heaps round it.
    sunlit: f32,
    // How much of the water under it is clouds of bubbles.
    milk: f32,
}

// Its mean is `amount`, at any mip level, so foam is as much from far as from near.
fn laced(lace: vec4f, amount: f32) -> f32 {
    let below = vec4f(0.0, LACE_COVERS.xyz);
    let filled = min(max((amount - below) / (LACE_COVERS - below), vec4f(0.0)), vec4f(1.0));
    return dot(filled, lace - vec4f(0.0, lace.xyz)) + (1.0 - lace.w) * to_unit((amount - LACE_COVERS.w) / (1.0 - LACE_COVERS.w));
}

// Light that goes down into a hollow comes back bluer.
fn foam_tint(whiteness: f32) -> vec3f {
    return 0.88 * exp((whiteness - 1.0) * vec3f(1.42, 1.14, 0.95));
}

// In shade, a good part of its light has come up through the water.
fn shade_tint(sunlit: f32) -> vec3f {
    return mix(vec3f(1.0, 1.16, 1.08), vec3f(1.0), max(sunlit, ramp(0.3, 0.0, environment.light.g)));
}

fn heaps_of(point: vec2f, size: f32) -> vec4f {
    return unpack_billows(slanted(point * pattern_scale(size), BILLOWS));
}

// `amount` is the share of the surface that is covered. `size` is that of the usual holes, in metres.
// Most water has no foam, and skips the patterns. A quad that only partly does so has next to none to show.
fn foam_at(rest: vec2f, along_x: vec2f, along_y: vec2f, amount: f32, size: f32) -> Foam {
    let footprint = sqrt(sqrt(dot(along_x, along_x) * dot(along_y, along_y))) / size;
    // A trace of foam is no foam, unless the pixel is so large that a whole whitecap makes no more.
    let shown = ramp(0.01, 0.05, amount * min(max(footprint / 3.0, 1.0), 2.5));
    var point = environment.pattern_origin + rest;
    var foam = Foam(amount, 0.5 + 0.5 * amount, 0.85, vec2f(0.0), 1.0, 0.6 * amount * amount);
    if (shown > 0.0) & (footprint <= 5.0) {
        var heaped = amount;
        var height = 0.5;
        var coarseness = 0.5;
        var tearing = 0.0;
        if !has(IS_PLAIN) {
            var heaps = heaps_of(point, 11.0 * size);
            // The edge of thick foam is lobed, where its heaps tumble forward.
            heaped = to_unit(amount + 5.0 * (heaps.x - 0.5) * amount * (1.0 - amount) * ramp(0.1, 0.6, amount));
            if has(IS_LAVISH) {
                // Heaps have smaller ones on them, and stand in each other's light.
                let sun = environment.light_direction;
                let sunward = heaps_of(point + unit_or_zero(sun.xz) * (0.3 * size), 11.0 * size).x - heaps.x;
                foam.sunlit = 1.0 - 0.6 * heaped * ramp(0.0, 0.1, sunward - 0.03 * sun.y / max(length(sun.xz), 0.1));
                let small = heaps_of(point.yx, 3.7 * size).xzyw - vec4f(0.5, 0.0, 0.0, 0.5);
                heaps += small * vec4f(0.7, 0.9, 0.9, 0.0);
                tearing = 5.0 * (small.w + heaps.w - 0.5);
            }
            height = heaps.x;
            foam.slope = heaps.yz * (1.6 * heaped * sqrt(heaped));
            // The older and thinner it is, the further eddies have drawn it out.
            let eddies = textureSample(patterns, wrapping, point * pattern_scale(47.0 * size), EDDIES) - 0.5;
            point += eddies.xy * (size * (9.0 - 3.0 * amount));
            // Here it lies in rafts, and there as an even net.
            coarseness = to_unit(0.6 + 3.0 * eddies.w);
        }
        let coarse = textureSampleBias(patterns, grazing, point * pattern_scale(23.0 * size), LACE, camera.detail_bias);
        let fine = textureSampleBias(patterns, grazing, point.yx * pattern_scale(6.1 * size), LACE, camera.detail_bias);
        let gathered = mix(heaped, laced(coarse, heaped), coarseness);
        foam.cover = laced(fine, gathered);
        // Threads break.
        foam.cover = to_unit(foam.cover * (1.0 + clamp(tearing, -1.0, 1.0) * (1.0 - gathered)));
        // From near by, even a thread is a raft of bubbles with holes in it.
        let narrowest = sqrt(min(dot(along_x, along_x), dot(along_y, along_y))) / size;
        if has(IS_LAVISH) && narrowest < 0.07 {
            let finest = textureSampleBias(patterns, grazing, point * pattern_scale(1.7 * size), LACE, camera.detail_bias);
            foam.cover = mix(foam.cover, laced(finest, foam.cover * (0.75 + 0.25 * gathered)) * 1.1, 0.9 * ramp(0.07, 0.03, narrowest));
            height += 0.07 * (finest.z + finest.y - 0.65);
        }
        foam.opacity = min(0.16 + 0.45 * ramp(0.1, 0.8, gathered) + 0.4 * dot(fine.xy, vec2f(0.5, 0.5)) + 0.3 * ramp(0.6, 0.95, gathered), 1.0);
        foam.milk = 0.75 * heaped * to_unit(0.55 * heaped + 0.25 * (coarse.z + coarse.w) + 0.12 * fine.w + 1.2 * (height - 0.55));
        foam.whiteness = min(0.62 + dot(fine, vec4f(0.11)) + dot(coarse, vec4f(0.08)) + 2.4 * (height - 0.5) * sqrt(heaped), 1.12);
    }
    foam.cover *= shown;
    foam.milk *= shown;
    return foam;
}
