// How a sail is sewn, and how it creases.

import package::gpu::math::ramp;
import package::render::environment::{BILLOWS, patterns, unpack_billows, wrapping};

// Metres between seams.
const CLOTH_WIDTH: f32 = 0.9;

struct Cloth {
    shade: f32,
    // 1 where it has several layers.
    doubled: f32,
    // The slope of its creases, up the sail.
    crease: f32,
}

// How much of a pixel is covered by lines `width` wide at each whole number.
fn ruled(along: f32, width: f32) -> f32 {
    let blurred = fwidth(along) + width;
    return ramp(blurred, 0.0, abs(along - round(along))) * width / blurred;
}

// `share` runs from luff to leech and from foot to head. `up_luff` is in metres, along the seams' lean.
fn cloth_at(share: vec2f, up_luff: f32) -> Cloth {
    let battens = ruled(5.0 * share.y, 0.035) * ramp(0.5, 0.55, share.x + 0.4 * share.y);
    let from_clew = length(vec2f(1.0 - share.x, 2.5 * share.y));
    let patches = ramp(0.24, 0.22, min(from_clew, min(1.6 * length(share * vec2f(1.0, 2.5)), 2.0 * (1.0 - share.y))));
    // The sheet's pull fans creases out from the clew.
    let fanned = vec2f(0.5 * atan2(2.5 * share.y, 1.001 - share.x), 0.03 * from_clew);
    let creases = unpack_billows(textureSample(patterns, wrapping, fanned, BILLOWS));
    let stains = textureSample(patterns, wrapping, vec2f(0.3 * share.x, 0.02 * floor(up_luff / CLOTH_WIDTH)), BILLOWS).w;
    // Sailors judge its shape by dark stripes.
    let stripes = ruled(3.3 * share.y + 0.1, 0.018);
    let shade = (0.8 + 0.35 * stains) * (1.0 - 0.7 * stripes) * (1.0 - 0.25 * battens);
    return Cloth(shade, max(max(ruled(up_luff / CLOTH_WIDTH, 0.025), battens), max(0.7 * patches, ramp(0.97, 0.985, share.x))), 0.3 * creases.y * exp(-1.2 * from_clew));
}
