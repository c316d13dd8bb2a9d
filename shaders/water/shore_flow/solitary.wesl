// A solitary wave over a flat bed, which keeps its form: Rayleigh's (1876) solution, exact for Serre's equations.

import package::gpu::{math::unit_or_zero, place::{Place, between_places}};
import package::water::shore_flow::record::Solitary;

struct LongWave {
    rise: f32,
    rate: f32,
    slope: vec2f,
    velocity: vec2f,
}

fn with_solitary(sum: LongWave, wave: Solitary, place: Place, gravity: f32) -> LongWave {
    let ahead = dot(between_places(wave.crest, place), wave.wave_vector);
    // sech² and tanh, in forms that cannot overflow.
    let tail = exp(-2.0 * min(abs(ahead), 20.0));
    let rise = wave.height * 4.0 * tail / ((1.0 + tail) * (1.0 + tail));
    let slope = -2.0 * rise * sign(ahead) * (1.0 - tail) / (1.0 + tail) * wave.wave_vector;
    let celerity = sqrt(gravity * (wave.depth + wave.height)) * unit_or_zero(wave.wave_vector);
    let velocity = celerity * rise / max(wave.depth + rise, 1e-6);
    return LongWave(sum.rise + rise, sum.rate - dot(celerity, slope), sum.slope + slope, sum.velocity + velocity);
}
