// Routes a body to its wave system. A new system is one more case here.

import package::constants::{HAS_CUSTOM_WAVES, HAS_GERSTNER, HAS_FFT_WAVES, SYSTEM_CUSTOM, SYSTEM_FFT, SYSTEM_LEGACY, SYSTEM_SPECTRAL};
import package::gpu::{features::has, place::Place};
import package::water::{gerstner::gerstner_motion, motion::{Motion, combined}, records::records};
import package::water::systems::{custom::custom_motion, fft::fft_motion, legacy::legacy_motion, spectral::spectral_motion};

// Open-water motion, leaving out waves shorter than `shortest`.
fn system_motion(body: u32, place: Place, shortest: f32) -> Motion {
    // Any body may have table waves: its own, or those still fading out after a change of system.
    var sum = Motion();
    if has(HAS_GERSTNER) {
        sum = gerstner_motion(body, place, shortest);
    }
    return own_motion(body, place, shortest, sum);
}

// What the body's system makes of `sum`, the motion of its table waves.
fn own_motion(body: u32, place: Place, shortest: f32, sum: Motion) -> Motion {
    switch records.bodies[body].selector {
        case SYSTEM_SPECTRAL: { return spectral_motion(body, sum); }
        case SYSTEM_LEGACY: { return legacy_motion(body, sum); }
        case SYSTEM_FFT: {
            if has(HAS_FFT_WAVES) { return fft_motion(body, place, shortest, sum); }
            return spectral_motion(body, sum);
        }
        case SYSTEM_CUSTOM: {
            if !has(HAS_CUSTOM_WAVES) { return sum; }
            // What lies under the graph is another system that is fading in or out.
            var under = legacy_motion(body, sum);
            if has(HAS_FFT_WAVES) { under = fft_motion(body, place, shortest, under); }
            return combined(under, custom_motion(body, place, shortest));
        }
        default: { return sum; }
    }
}
