// How far the wave at a point has come in its life, from swell to swash. `docs/coasts.md` explains the model.

import package::constants::SWASH_SOAKING;
import package::gpu::math::{TAU, phasor, ramp, square};
import package::water::{airy::speed_ratios, motion::resolved, profile::{Blend, LIP, profile_trait}};
import package::water::{ray::most_slowness, records::{clock, records}, shore::Shore};
import package::water::train::{Train, crest_axes, ray_at, set_height, turns_at};

// Height over depth at which a wave breaks (McCowan 1894), and that of the bore it becomes.
const BREAKER_INDEX: f32 = 0.78;
const BORE_INDEX: f32 = 0.48;
// The waves of a sea stand less than that, and end at 0.4 of the depth (Thornton and Guza 1982).
const SEA_SHARE: f32 = 0.84;
// A lip lands after its crest has gone this many wave heights.
const PLUNGE_LENGTH: f32 = 3.0;
// The swash's thickness over the height that it has still to climb.
const SWASH_THICKNESS: f32 = 0.19;

struct Breaker {
    // Turns since the nearest crest passed, from -0.5 to 0.5; and those by which it lags the open sea's.
    phase: f32,
    lag: f32,
    // It shrinks where two fronts meet.
    heading: vec2f,
    wavelength: f32,
    // The depth of water that its crest moves: all of it, unless that is deep.
    moved_depth: f32,
    slope: f32,
    shelter: f32,
    // The share of the depth that counts toward the height it can have.
    room: f32,
    // Its height if it had not broken, and how high it will run up the beach.
    unbroken: f32,
    run_up: f32,
    // The depth over that at which it breaks: for the nearest wave, the last one, and the train's mean.
    margins: vec3f,
    // 0 as its crest starts to break, and 1 as its lip lands. Then the same for the last crest when it was here.
    age: f32,
    last_age: f32,
    // 1 once it has broken; but `churning` falls to 0 where the water deepens and it re-forms.
    collapsed: f32,
    churning: f32,
    // How much of a lip its profile throws.
    pitching: f32,
    blend: Blend,
}

// The profile relaxes to a swell where its face would be too narrow for a mesh or pixel that can show `shortest`.
fn breaker_at(index: u32, train: Train, shore: Shore, shortest: f32) -> Breaker {
    let ray = ray_at(train, shore);
    let axes = crest_axes(train, shore.point);
    let turns = turns_at(train, ray, axes);
    let speeds = speed_ratios(max(shore.depth, train.least_depth) / train.deep_wavelength);
    var wave: Breaker;
    wave.phase = turns - round(turns);
    wave.lag = train.baked_frequency * ray.time - dot(shore.point, train.k);
    wave.wavelength = train.deep_wavelength * speeds.x;
    let course = ray.gradient * (train.baked_frequency * wave.wavelength * most_slowness(clock.gravity, train.least_depth));
    wave.heading = course / max(length(course), 0.5);
    wave.moved_depth = wave.wavelength * speeds.x / TAU;
    wave.slope = ray.slope;
    wave.shelter = ray.shelter;

    let last_size = set_height(train, floor(turns), axes);
    let size = mix(last_size, set_height(train, floor(turns) + 1.0, axes), ramp(0.3, 0.75, fract(turns)));
    let deep_height = max(train.height * ray.gain * shore.exposure.gains.y, 1e-4);
    let shoaled = deep_height * inverseSqrt(speeds.y);
    // Crests peak up before they break, and stand taller than linear theory has them. That takes a regular wave to
    // Komar and Gaughan's (1972) height. A sea's crests peak enough to keep its variance.
    let is_sea = train.sets.x > 0.0;
    let peaking = select(0.08, 0.27, is_sea);
    wave.room = max(ray.shelter, 1e-4) * select(1.0, SEA_SHARE, is_sea);
    let depth = max(shore.depth, 0.02 * deep_height);
    // Height goes as depth^-1/4 here (Green's law), so height over depth as depth^-5/4.
    wave.margins = pow(BREAKER_INDEX * depth * wave.room / ((1.0 + peaking) * shoaled * vec3f(size, last_size, 1.0)), vec3f(0.8));

    // The whole of a crest is at one stage, which the depth under its top decides.
    let climb = ray.slope * wave.wavelength * phasor(wave.phase).y / (TAU * depth);
    let margin = wave.margins.x * (1.0 - clamp(climb, -0.5, 0.5));
    let ages = (1.0 - vec2f(margin, wave.margins.y)) / (PLUNGE_LENGTH * BREAKER_INDEX * clamp(ray.slope, 0.02, 0.1));
    // Past the top of a bar the depth no longer tells the time, and a wave that has begun to break must finish.
    let hurried = ages + max(ages, vec2f(0.0)) * 25.0 * saturate(0.99 - ray.shelter);
    wave.age = hurried.x;
    wave.last_age = hurried.y;
    wave.collapsed = ramp(0.8, 2.2, wave.age);
    wave.churning = ramp(0.6, 0.9, ray.shelter);

    let given_range = records.waves[index].slope_range * max(ray.slope, 0.004) * wave.margins.x / depth;
    let steepened = square(saturate(1.0 - max(margin - 1.0, 0.0) / select(select(0.7, 1.9, is_sea), given_range, given_range > 0.0)));
    let peaked = steepened * mix(wave.churning, 1.0, 0.3 * (1.0 - wave.collapsed));
    wave.unbroken = size * shoaled * (1.0 + peaking * peaked);

    // Battjes 1974: spilling under 0.5, plunging up to 3.3, surging above. A sea counts by its significant height.
    let iribarren = ray.slope * sqrt(train.deep_wavelength / (deep_height * select(1.0, 1.414, is_sea)));
    let sharp = peaked * resolved(2.5 * shortest / wave.wavelength);
    // The orbits of linear theory, in wavelengths.
    let orbit = min(0.5 * size * shoaled / (speeds.x * wave.wavelength), 0.04);
    wave.blend = Blend(ramp(0.46, 0.56, iribarren) + ramp(3.0, 3.6, iribarren), sharp * vec2f(1.0 - wave.collapsed, wave.collapsed), orbit);
    wave.pitching = profile_trait(records.waves[index].profile, wave.blend, LIP);
    // After Hunt (1959), run-up grows with the Iribarren number. Flat land soaks it up.
    wave.run_up = max(size * deep_height * min(0.2 + 0.5 * iribarren, 1.0) + SWASH_SOAKING * min(shore.distance, 0.0), 0.0);
    return wave;
}

// The most height over depth that a wave has at this margin, which falls as it turns into a bore.
fn height_index(margin: f32) -> f32 {
    return mix(BORE_INDEX, 0.84, ramp(0.5, 0.95, margin));
}

// Crest to trough, where the still water has this depth.
fn breaker_height(wave: Breaker, depth: f32) -> f32 {
    let most = height_index(wave.margins.x) * wave.room * max(depth, 0.0);
    return min(wave.unbroken, length(vec2f(most, SWASH_THICKNESS * wave.run_up * ramp(0.6, 0.1, wave.margins.x))));
}

// The share of its height that a train shows. With what is left of the open-water waves, it keeps the variance: sets are
// unrelated to those, and a regular train continues its own wave for as long as the two are in step.
fn breaker_weight(train: Train, wave: Breaker, shore: Shore) -> f32 {
    let open = 1.0 - shore.handed_over;
    let in_step = open * select(max(phasor(wave.lag).x, 0.0), 0.0, train.sets.x > 0.0);
    return train.share * (sqrt(max(1.0 - open * open + in_step * in_step, 0.0)) - in_step);
}

// Metres that the profile's shift of one wavelength moves the water. A lesser train must not drag the greater one's
// crests about, and a swash is too thin to carry its water as far as a bore does.
fn sideways_reach(wave: Breaker, weight: f32) -> f32 {
    return weight * min(1.25 * weight, 1.0) * wave.wavelength * mix(0.55, 1.0, ramp(0.0, 0.4, wave.margins.x));
}

// The age at which white water appears: at once on a spilling crest, and under a lip when that lands.
fn white_age(wave: Breaker) -> f32 {
    return 1.15 * wave.pitching;
}
