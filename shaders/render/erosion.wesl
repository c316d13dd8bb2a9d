// The gullies that rain cuts down a slope. They are finer than the land's heights, and only shade it.

import package::gpu::math::{ramp, unit_or_zero};
import package::render::furrows::furrows;

struct Gullies {
    slope: vec2f,
    // From about -1 in a gully's bed to 1 on a rib.
    height: f32,
}

// Smaller gullies run down the sides of larger ones, so they branch.
fn gullies_at(at: vec2f, land_slope: vec2f, footprint: f32) -> Gullies {
    var found = Gullies();
    var weight = 0.6;
    for (var size = 16.0; size >= 1.0 && size > 2.5 * footprint; size *= 0.5) {
        let across = unit_or_zero(land_slope + 0.7 * found.slope).yx * vec2f(1.0, -1.0);
        let wave = furrows(at, across, size) * ramp(2.5 * footprint, 5.0 * footprint, size);
        // Its sides are plane, and meet in an edge.
        found.slope -= across * (0.62 * weight * wave.y / (abs(wave.y) + 0.15) * length(wave) * length(land_slope));
        found.height += weight * wave.x;
        weight *= 0.75;
    }
    return found;
}
