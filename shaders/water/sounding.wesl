// The waves as a part of a body feels them: weaker with depth, and evened out over its width. Only a pipeline that has
// `IS_SOUNDING` knows of it.

import package::constants::IS_SOUNDING;
import package::gpu::features::has;
import package::water::motion::Motion;

// A level disc of water.
struct SoundedDisc {
    // Of its middle; and half its thickness.
    depth: f32,
    half_height: f32,
    radius: f32,
}

var<private> sounding: SoundedDisc;

// The wavenumber times the radius at which a disc's mean of a wave has come to nothing.
const EVENED_OUT: f32 = 4.9;

// What the disc's mean leaves of a wave's height and of its slope: about 2 J1(x) / x and 8 J2(x) / x².
fn evened(wavenumber: f32) -> vec2f {
    let x = wavenumber * sounding.radius;
    let roots = max(1.0 - x * x / vec2f(24.0, 36.0), vec2f(0.0));
    return roots * roots * roots;
}

// The half width and the half height of the orbits there, over the wave's amplitude (Airy 1845).
fn orbit_shares(wavenumber: f32, water_depth: f32) -> vec2f {
    let depth = min(sounding.depth, water_depth);
    let decays = exp(-min(wavenumber * vec2f(depth, 2.0 * water_depth - depth), vec2f(40.0)));
    let thickness = min(wavenumber * sounding.half_height, 4.0);
    let mean = 1.0 + thickness * thickness * (1.0 / 6.0 + thickness * thickness / 120.0);
    return min((decays.x + vec2f(decays.y, -decays.y)) * (mean / max(1.0 - decays.x * decays.y, 1e-4)), vec2f(5.0));
}

// For waves that are known only as a sum, about a typical wavenumber.
fn at_depth(motion: Motion, wavenumber: f32) -> Motion {
    if !has(IS_SOUNDING) {
        return motion;
    }
    var felt = motion;
    let decay = exp(-min(wavenumber * sounding.depth, 40.0));
    // Stokes's drift is twice the mean of minus the rise times the slope.
    let drift = -2.0 * decay * motion.velocity.y * clamp(vec3f(motion.along_x.y, 0.0, motion.along_z.y), vec3f(-0.3), vec3f(0.3));
    felt.velocity = (motion.velocity + drift) * decay;
    felt.acceleration *= decay;
    return felt;
}
