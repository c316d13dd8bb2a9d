// Selector 1: Gerstner waves drawn from a spectrum.

import package::water::{motion::Motion, records::records};

fn spectral_motion(body: u32, sum: Motion) -> Motion {
    var motion = sum;
    motion.displacement.y += records.waves[records.bodies[body].wave_index].lift;
    return motion;
}
