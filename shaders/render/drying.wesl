// How lately the swash has left a point of the beach.

import package::gpu::{math::ramp, place::Place};
import package::water::{breaker::{breaker_at, breaker_weight}, records::records, shore::shore_at, train::main_train};

// The film that a wave leaves soaks into sand in about this many seconds.
const SOAKING_SECONDS: f32 = 7.0;

// 1 where the last wave has only just drained off, and 0 where it never came. `above` is the height over the still level.
fn freshly_wet(body: u32, place: Place, above: f32) -> f32 {
    let index = records.bodies[body].wave_index;
    if records.waves[index].train_count == 0u {
        return 0.0;
    }
    let shore = shore_at(body, place);
    let train = main_train(index);
    let wave = breaker_at(index, train, shore, 0.0);
    // A margin goes as a wave's size to the power -0.8, so this is the run-up of the last one.
    let reach = above / max(breaker_weight(train, wave, shore) * wave.run_up * pow(wave.margins.x / wave.margins.y, 1.25), 1e-3);
    let since = fract(wave.phase);
    // It dries from the top down.
    return ramp(1.0, 0.94, reach) * ramp(0.0, 0.03, since) * ramp(1.0, 0.8, since) * ramp(0.5, 0.0, since / (train.frequency * SOAKING_SECONDS) + reach - 1.2);
}
