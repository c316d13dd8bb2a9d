// The motion of breaking waves, on top of any wave system.

import package::gpu::math::{TAU, ramp, square};
import package::water::breaker::{Breaker, SWASH_THICKNESS, breaker_at, breaker_height, breaker_weight, sideways_reach, white_age};
import package::water::{motion::{Motion, combined, resolved}, profile::{WHITE_WATER, face_at, profile_trait}};
import package::water::{records::{clock, records}, shore::Shore, train::{Train, train_at}};

struct Surf {
    motion: Motion,
    // The still depth where it has carried the water.
    depth: f32,
}

// White water on the crest and down its face, and what is left of it behind.
fn white_water(wave: Breaker, shortest: f32) -> vec2f {
    let onset = white_age(wave);
    let tipped = ramp(onset - 0.2, onset + 0.3, wave.age);
    let toe = -mix(0.03, 0.2, max(wave.collapsed, wave.pitching));
    let fresh = 0.97 * tipped * ramp(toe, toe + 0.035, wave.phase) * ramp(0.45, 0.0, wave.phase);
    let since = fract(wave.phase);
    let trail = 0.72 * ramp(onset, onset + 0.6, wave.last_age) * ramp(0.0, 0.06, since) * (1.0 - since) * (1.0 - 0.35 * since);
    let lingering = 0.13 * ramp(1.15, 0.7, wave.margins.z) * ramp(0.3, 0.8, wave.shelter);
    let left = mix(lingering, 1.0, trail * mix(wave.churning, 1.0, 0.3 * ramp(0.4, 0.6, wave.shelter)) * 0.8);
    // Bands of foam finer than a pixel would make dots, so they give way to their mean.
    return mix(vec2f(0.0, 2.4 * lingering), vec2f(fresh * wave.churning, left), resolved(shortest / wave.wavelength));
}

fn surf_of_train(index: u32, train: Train, shore: Shore, shortest: f32) -> Surf {
    let wave = breaker_at(index, train, shore, shortest);
    let face = face_at(records.waves[index].profile, wave.blend, -wave.phase);
    let weight = breaker_weight(train, wave, shore);
    let shown = weight * resolved(shortest / wave.wavelength);
    let reach = sideways_reach(wave, shown);
    let depth = shore.depth - wave.slope * reach * face.x;
    let height = shown * breaker_height(wave, depth);
    let rise = height * face.y;
    // On the beach it is a sheet that lies on the sand, and thins to nothing at the top of its run.
    let set_up = 0.36 * SWASH_THICKNESS * wave.run_up * ramp(1.0, 0.0, wave.margins.x);
    let lift = shown * weight * (set_up + (1.0 - SWASH_THICKNESS) * clamp(-depth, 0.0, wave.run_up));

    var motion = Motion();
    let forward = vec3f(wave.heading.x, 0.0, wave.heading.y);
    motion.displacement = forward * (reach * face.x) + vec3f(0.0, rise + lift, 0.0);
    let per_metre = (forward * (reach * face.z) + vec3f(0.0, height * face.w, 0.0)) / wave.wavelength;
    motion.along_x = per_metre * wave.heading.x;
    motion.along_z = per_metre * wave.heading.y;

    let white = white_water(wave, shortest) * profile_trait(records.waves[index].profile, wave.blend, WHITE_WATER);
    motion.foam = saturate(records.waves[index].surf_foam * ramp(0.15, 0.7, weight) * ramp(0.0, 0.12, wave.unbroken) * max(white.x, white.y));

    // The water that passes under a wave of fixed form is its speed times its rise. A roller carries more along.
    let speed = train.frequency * wave.wavelength;
    let column = max(min(wave.moved_depth, max(depth, 0.0)), 0.9 * height) + 1e-4;
    // Up the beach only the top of the wave arrives, and as much runs back as came.
    let surplus = rise - 0.6 * height * saturate(-depth / (wave.run_up + 1e-4));
    let onward = speed * (surplus / max(column + surplus, 0.5 * column) + weight * (0.3 * white.x + 0.08 * wave.collapsed * wave.churning));
    let tilt = clamp(height * face.w / max(wave.wavelength + reach * face.z, 0.1 * wave.wavelength), -0.7, 0.7);
    let flow = records.waves[index].surf_flow;
    motion.velocity = forward * (flow * onward) + vec3f(0.0, min(onward - speed, 0.0) * tilt, 0.0);
    // Water runs down the slope of its surface.
    motion.acceleration = forward * (-flow * clock.gravity * tilt) - vec3f(0.0, square(TAU * train.frequency) * rise, 0.0);
    return Surf(motion, depth);
}

fn surf_on(body: u32, shore: Shore, shortest: f32) -> Surf {
    let index = records.bodies[body].wave_index;
    let first = records.waves[index].first_train;
    let end = first + select(0u, 4u * records.waves[index].train_count, shore.handed_over > 0.0);
    var sum = Surf(Motion(), shore.depth);
    var entry = first;
    if entry < end {
        loop {
            let own = surf_of_train(index, train_at(entry), shore, shortest);
            sum = Surf(combined(sum.motion, own.motion), sum.depth + own.depth - shore.depth);
            continuing {
                entry += 4u;
                break if entry >= end;
            }
        }
    }
    return sum;
}
