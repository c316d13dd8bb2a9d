// Breaking waves, on top of any wave system. `docs/waves.md` explains the model.

import package::constants::{REGULAR_HANDOVER, SET_PERIOD};
import package::gpu::math::{TAU, phasor, ramp, square};
import package::water::{motion::{Motion, combined, resolved}, profile::profile_at};
import package::water::{records::{clock, records, table_floats}, shore::{Shore, coast_at}};

// Height over depth at which a wave breaks (McCowan 1894), and that of the bore it becomes.
const BREAKER_INDEX: f32 = 0.78;
const BORE_INDEX: f32 = 0.5;
// Where along the profile its crest and the foot of its face lie.
const CREST: f32 = 0.583;
const TOE: f32 = 0.76;

// One sea field on its way to the shore. Mirrors `Train::write`.
struct Train {
    // Height of all the body's fields together, and this one's share of it.
    height: f32,
    share: f32,
    turns: f32,
    frequency: f32,
    heading: vec2f,
    wavelength: f32,
    irregular: f32,
    // Turns of the crest line's wander: per metre, its size, and its phase now.
    sway: vec3f,
    // The frequency that its travel times were baked for.
    baked_frequency: f32,
    layer: u32,
}

fn train_at(entry: u32) -> Train {
    let a = table_floats(entry);
    let b = table_floats(entry + 1u);
    let c = table_floats(entry + 2u);
    let d = table_floats(entry + 3u);
    let sway = vec3f(c.xy, c.z - c.w * clock.elapsed);
    return Train(a.x, a.y, a.z + a.w * clock.elapsed, a.w, b.xy, b.z, b.w, sway, d.x, u32(d.y));
}

// Sets: three beats that drift along the crest, with a mean square near 1.
fn set_height(turns: f32, along: vec2f) -> f32 {
    let beats = vec3f(29.0, 71.0, 107.0) / SET_PERIOD * turns + along * mat3x2f(0.21, 0.0, -0.53, 0.17, 0.91, -0.67);
    return 0.94 + dot(vec3f(0.34, 0.24, 0.16), sin(TAU * fract(beats)));
}

fn breaker_motion(index: u32, train: Train, shore: Shore, shortest: f32, handover: f32) -> Motion {
    let baked = coast_at(shore.texel, train.layer);
    let along = vec2f(dot(shore.point, vec2f(-train.heading.y, train.heading.x)), dot(shore.point, train.heading));
    let wander = sin(TAU * fract(along * train.sway.x * mat3x2f(1.0, 0.0, -0.37, 0.61, 2.3, 1.4) - train.sway.z));
    // A regular train takes over in step with the open-water wave that it continues, and only then falls behind.
    let handover_depth = records.waves[index].handover_depth;
    let slowed = max(train.irregular, ramp(REGULAR_HANDOVER * handover_depth, 0.2 * handover_depth, shore.depth));
    let travelled = mix(vec3f(along.y, train.heading) / train.wavelength, train.baked_frequency * baked.xzw, slowed);
    let turns = train.turns - travelled.x + train.sway.y * dot(wander, vec3f(0.55, 0.45, 0.14));
    let u = fract(CREST - turns);
    let k = travelled.yz;
    let turns_per_metre = max(length(k), 1e-5);

    let offshore_height = train.height * mix(1.0, set_height(turns, along / train.wavelength), train.irregular);
    let shoaled = offshore_height * baked.y;
    let depth = max(shore.depth, 0.0);
    let breaking_depth = shoaled / BREAKER_INDEX;
    let slope = clamp((abs(shore.depth) + 0.05) / (abs(shore.distance) + 1.0), 0.012, 0.5);
    let steepened = ramp(records.waves[index].slope_range, 0.0, (depth - breaking_depth) / slope);
    let collapsed = ramp(breaking_depth, 0.62 * breaking_depth, depth);
    // At the waterline the bore keeps the height that carries it up the beach.
    let swash = 0.3 * shoaled * ramp(0.4 * breaking_depth, 0.0, depth);
    let height = min(shoaled, mix(BREAKER_INDEX, BORE_INDEX, collapsed) * depth + swash);

    // Battjes 1974: spilling under 0.5, plunging up to 3.3, surging above.
    let given = records.waves[index].iribarren;
    let iribarren = select(slope * sqrt(train.wavelength / max(offshore_height, 1e-3)), given, given > 0.0);
    let plunging = ramp(0.4, 0.6, iribarren);
    let breaks = 1.0 - 0.7 * ramp(2.8, 3.8, iribarren);
    // A face too narrow for the mesh or the pixel would crawl, so it relaxes to a swell first.
    let sharp = breaks * resolved(2.5 * turns_per_metre * shortest);
    let peak = sharp * steepened * (1.0 - collapsed);
    let shapes = vec4f(1.0 - peak - sharp * collapsed, peak * (1.0 - plunging), peak * plunging, sharp * collapsed);
    let profile = profile_at(records.waves[index].profile, shapes, u);

    // Sets are unrelated to the open-water waves, so their variances add; a regular train continues its own wave.
    let weight = train.share * mix(1.0 - sqrt(1.0 - handover), sqrt(handover), train.irregular);
    let shown = weight * resolved(turns_per_metre * shortest);
    let reach = k / square(turns_per_metre) * min(breaking_depth / max(depth, 1e-3), 1.0) * saturate(shoaled * turns_per_metre * 30.0);
    let set_up = 0.1 * shoaled * ramp(1.5 * breaking_depth, 0.0, depth);
    let per_turn = shown * vec3f(reach.x * profile.z, height * profile.w, reach.y * profile.z);

    var motion = Motion();
    motion.displacement = shown * vec3f(reach.x * profile.x, height * profile.y, reach.y * profile.x);
    // A bore is a tumbling heap, lumpy along its length.
    let lumps = sin(TAU * fract(shore.point * mat3x2f(0.23, 0.11, -0.17, 0.31, 0.47, -0.39) / max(train.height, 0.3) + 5.0 * turns));
    let tumbling = collapsed * ramp(0.2, 0.0, abs(u - CREST - 0.03)) * resolved(0.4 * shortest / max(train.height, 0.3));
    motion.displacement.y += shown * height * 0.06 * tumbling * (lumps.x + lumps.y * lumps.z);
    motion.displacement.y += weight * train.share * set_up;
    motion.along_x = per_turn * k.x;
    motion.along_z = per_turn * k.y;
    let flow = records.waves[index].surf_flow;
    let onshore = -shore.seaward * (0.15 * weight * collapsed * sqrt(clock.gravity * height));
    motion.velocity = (vec3f(onshore.x, 0.0, onshore.y) - per_turn * train.frequency) * vec3f(flow, 1.0, flow);
    // The pressure is all but hydrostatic, so the water runs down the slope of its surface.
    let downhill = -flow * clock.gravity * clamp(per_turn.y * k, vec2f(-0.6), vec2f(0.6));
    motion.acceleration = vec3f(downhill.x, 0.0, downhill.y);

    // White water starts at the crest, spreads down the face, and thins out behind.
    let tipped = ramp(1.12 * breaking_depth, 0.9 * breaking_depth, depth);
    let front = mix(CREST + 0.04, TOE, collapsed);
    let behind = fract(front - u);
    let fresh = ramp(0.0, 0.035, behind) * exp(-behind * mix(9.0, 3.6, collapsed)) * 1.2 * tipped;
    let left_over = (0.14 + 0.24 * square(1.0 - behind) * ramp(0.0, 0.03, behind)) * ramp(1.0, 0.6, depth * BREAKER_INDEX / (train.height * baked.y * (1.0 + 0.5 * train.irregular) + 1e-4));
    let vigour = breaks * saturate(1.6 * weight) * ramp(0.0, 0.25, shoaled);
    // Bands of foam finer than a pixel would make dots, so they give way to their mean.
    let white = mix(0.2 * tipped, max(fresh, left_over), resolved(turns_per_metre * shortest));
    motion.foam = saturate(records.waves[index].surf_foam * vigour * white);
    return motion;
}

fn surf_motion(body: u32, shore: Shore, shortest: f32) -> Motion {
    let index = records.bodies[body].wave_index;
    let zone_width = records.waves[index].zone_width;
    // The breakers carry the energy that the mask takes from the open-water waves.
    let open = ramp(records.waves[index].handover_end, 1.0, shore.depth / records.waves[index].handover_depth);
    let handover = (1.0 - open * open) * square(shore.inside * ramp(zone_width, 0.6 * zone_width, shore.distance));
    let first = records.waves[index].first_train;
    let end = first + select(0u, 4u * records.waves[index].train_count, handover > 0.0);
    var sum = Motion();
    for (var entry = first; entry < end; entry += 4u) {
        sum = combined(sum, breaker_motion(index, train_at(entry), shore, shortest, saturate(handover)));
    }
    return sum;
}
