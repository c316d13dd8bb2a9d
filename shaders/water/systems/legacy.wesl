// Selector 2: Gerstner waves set by hand, scaled and shifted as a whole.

import package::water::{motion::{Motion, scaled}, records::records};

fn legacy_motion(body: u32, sum: Motion) -> Motion {
    let index = records.bodies[body].wave_index;
    var motion = scaled(sum, records.waves[index].scale.xyz);
    motion.displacement += records.waves[index].offset.xyz;
    // Only while a spectral sea fades in or out.
    motion.displacement.y += records.waves[index].lift;
    return motion;
}
