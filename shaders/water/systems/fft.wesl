// Selector 3: Tessendorf's method. The surface is the sum of one periodic cascade for each band that moves it.

import package::constants::{BAND_COUNT, CELL, REPEATS_0, REPEATS_1, REPEATS_2, REPEATS_3, REPEATS_4, CASCADE_PERIOD, CASCADE_TEXELS};
import package::gpu::place::Place;
import package::water::{motion::Motion, records::{clock, motion_cascades, records, repeating}};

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
        motion.velocity += velocity.xzy * kept;
        motion.acceleration += vec3f(-clock.gravity * along_x.y, velocity.w * kept, -clock.gravity * along_z.y);
        motion.jacobian_loss += here.w;
    }
    return motion;
}
