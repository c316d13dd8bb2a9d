// Selector 3: Tessendorf's method. The surface is the sum of one periodic cascade for each band that moves it.

import package::constants::{BAND_COUNT, BAND_RATIO, CELL, IS_SOUNDING, SHORTEST_WAVE, REPEATS_0, REPEATS_1, REPEATS_2, REPEATS_3, REPEATS_4, CASCADE_PERIOD, CASCADE_TEXELS};
import package::gpu::{features::has, math::TAU, place::Place};
import package::water::{motion::Motion, records::{clock, motion_cascades, records, repeating}, sounding::at_depth};

const REPEATS = array(REPEATS_0, REPEATS_1, REPEATS_2, REPEATS_3, REPEATS_4);

fn cascade_motion(uv: vec2f, layer: u32, level: f32) -> vec4f {
    return textureSampleLevel(motion_cascades, repeating, uv, layer, level);
}

fn fft_motion(body: u32, place: Place, shortest: f32, sum: Motion) -> Motion {
    let index = records.bodies[body].wave_index;
    let bands = records.waves[index].moving_bands;
    var motion = sum;
    motion.displacement.y += records.waves[index].lift;
    for (var band = bands.x; band < bands.y; band++) {
        let scale = f32(REPEATS[band]) / (CELL * f32(CASCADE_PERIOD));
        let texel = 1.0 / f32(CASCADE_TEXELS);
        // Whole repeats are dropped in integers, which keeps the rest exact in any cell.
        let uv = vec2f((bitcast<vec2u>(place.cell) * REPEATS[band]) % CASCADE_PERIOD) / f32(CASCADE_PERIOD) + fract(place.offset * scale);
        let layer = records.waves[index].cascade_layer + band;
        let level = log2(max(0.33 * shortest * scale / texel, 1.0));
        // Cascades hold x, z, y and then the fold.
        let here = cascade_motion(uv, layer, level);
        let half = vec2f(0.5 * texel, 0.0);
        let along_x = (cascade_motion(uv + half, layer, level) - cascade_motion(uv - half, layer, level)).xzy * (scale / texel);
        let along_z = (cascade_motion(uv + half.yx, layer, level) - cascade_motion(uv - half.yx, layer, level)).xzy * (scale / texel);
        let velocity = cascade_motion(uv, layer + BAND_COUNT, 0.0);
        motion.displacement += here.xzy;
        motion.along_x += along_x;
        motion.along_z += along_z;
        // Velocity cascades have no mip levels, so a band that is filtered away takes its velocity with it.
        let kept = saturate(1.0 - 0.25 * level);
        var own = Motion(here.xzy, along_x, along_z, velocity.xzy * kept, vec3f(-clock.gravity * along_x.y, velocity.w * kept, -clock.gravity * along_z.y), 0.0, 0.0);
        if has(IS_SOUNDING) {
            // Most of a band's motion lies at the end that is nearer to the peak.
            let greatest = TAU / (SHORTEST_WAVE * pow(BAND_RATIO, f32(band)));
            own = at_depth(own, clamp(1.3 * records.waves[index].peak_wavenumber, 1.8 * greatest / BAND_RATIO, 0.8 * greatest));
        }
        motion.velocity += own.velocity;
        motion.acceleration += own.acceleration;
        motion.jacobian_loss += here.w;
    }
    return motion;
}
