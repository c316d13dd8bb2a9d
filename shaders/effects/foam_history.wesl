// Where foam has been made and how it lingers: the record that the foam's pass writes and the water's pixels read.

import package::constants::FOAM_TEXELS;
import package::gpu::math::to_unit;

// A square of history about the eye, in the water's rest coordinates.
struct FoamLevel {
    // From the corner of the history's cell.
    corner: vec2f,
    texel: f32,
    spare: f32,
}

struct FoamTick {
    levels: array<FoamLevel, 2>,
    // Where the levels lay at the tick before, from the same corner.
    levels_before: array<FoamLevel, 2>,
    cell: vec2i,
    // 0 when there is no history to carry on from.
    kept: f32,
    seconds: f32,
    number: u32,
    first_particle: u32,
    particle_count: u32,
    // For what is random in the tick. It repeats with the scene's loop.
    seed: u32,
}

// Reads the finest level that holds a point, fading to the next toward its edge. The last number says how much of
// the point any level knows.
struct FoamReading {
    // Foam at the last two ticks, then bubbles at them.
    amounts: vec4f,
    known: f32,
}

fn level_share(uv: vec2f) -> f32 {
    let margin = 0.5 - abs(uv - 0.5);
    return to_unit(12.0 * min(margin.x, margin.y) - 0.1);
}

// The levels come one by one, since some compilers copy an array out of a uniform buffer with a loop.
fn read_foam(history: texture_2d_array<f32>, bilinear: sampler, fine: FoamLevel, coarse: FoamLevel, point: vec2f) -> FoamReading {
    let fine_uv = (point - fine.corner) / (fine.texel * f32(FOAM_TEXELS));
    let coarse_uv = (point - coarse.corner) / (coarse.texel * f32(FOAM_TEXELS));
    let shares = vec2f(level_share(fine_uv), level_share(coarse_uv));
    var amounts = vec4f(0.0);
    if shares.x < 1.0 && shares.y > 0.0 {
        amounts = textureSampleLevel(history, bilinear, coarse_uv, 1, 0.0) * shares.y;
    }
    if shares.x > 0.0 {
        amounts = mix(amounts, textureSampleLevel(history, bilinear, fine_uv, 0, 0.0), shares.x);
    }
    return FoamReading(amounts, shares.y);
}
