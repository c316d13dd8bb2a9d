// The one surface function that drawing, buoyancy and queries share: a function of scene and time, and of the
// water that is stepped.

import package::constants::{HAS_HEIGHT_FIELDS, HAS_LONG_WAVES, HAS_PATCHES, HAS_RIVERS, HAS_SCATTERING, HAS_SHORE_FLOW, HAS_TERRAIN, NO_BODY};
import package::gpu::{features::has, math::ramp, place::{Place, moved, relative_to}};
import package::terrain::{channels::{carved, section_at}, sectors::finest_ground};
import package::water::{fields::sampling::height_fields_at, motion::{Motion, combined, scaled}, records::records, selector::system_motion};
import package::water::{patches::sampling::patches_motion, scattering::sampling::{Exposure, exposure_at, modes_motion}};
import package::water::{shore::shore_at, sounding::at_depth, stream::{is_river, stream_at}, surf::surf_on};
import package::water::shore_flow::sampling::with_shore_flow;

// The motion of the water that rests at `place`, leaving out waves shorter than `shortest`. Its height counts from the
// level in the body's record, and its velocity leaves out the stream's.
fn surface(body: u32, place: Place, shortest: f32) -> Motion {
    if !has(HAS_RIVERS) {
        return waves_on(body, place, shortest);
    }
    let stream = stream_at(body, place);
    var motion = Motion();
    for (var side = u32(stream.share >= 1.0); side < 1u + u32(stream.share > 0.0); side++) {
        let share = select(1.0 - stream.share, stream.share, side == 1u);
        var waves = scaled(waves_on(select(stream.still, stream.river, side == 1u) & 63u, place, shortest), vec3f(share));
        waves.foam *= share;
        motion = combined(motion, waves);
    }
    // The mesh of a lake or an ocean must not follow a river up into the hills.
    let rise = stream.level - records.bodies[body].level;
    motion.displacement.y += select(clamp(rise, -1.0, 1.0), rise, stream.mingles || is_river(body));
    motion.along_x.y += stream.slope.x;
    motion.along_z.y += stream.slope.y;
    motion.foam = max(motion.foam, stream.foam);
    return motion;
}

fn waves_on(body: u32, place: Place, shortest: f32) -> Motion {
    var motion = Motion();
    var open = 1.0;
    var depth = 1e4;
    var exposure: Exposure;
    if has(HAS_TERRAIN) {
        let shore = shore_at(body, place);
        let surf = surf_on(body, shore, shortest);
        motion = surf.motion;
        depth = surf.depth;
        open = shore.open;
        exposure = shore.exposure;
    } else {
        exposure = exposure_at(body, place);
    }
    open *= exposure.gains.x;
    if has(HAS_SCATTERING) && exposure.has_modes {
        motion = combined(motion, at_depth(modes_motion(body, place, shortest), records.waves[records.bodies[body].wave_index].peak_wavenumber));
    }
    // Where the breakers have taken over, no wave is long enough to be summed.
    motion = combined(motion, scaled(system_motion(body, place, select(1e9, shortest, open > 0.0)), vec3f(open)));
    if has(HAS_HEIGHT_FIELDS) {
        let raised = height_fields_at(place);
        motion.displacement.y += raised.x;
        motion.along_x.y += raised.y;
        motion.along_z.y += raised.z;
        motion.velocity.y += raised.w;
    }
    if has(HAS_SHORE_FLOW | HAS_LONG_WAVES) {
        motion = with_shore_flow(motion, body, place, depth);
    }
    if has(HAS_PATCHES) {
        motion = combined(motion, patches_motion(place, shortest));
    }
    let threshold = records.waves[records.bodies[body].wave_index].foam_threshold;
    motion.foam = max(motion.foam, ramp(threshold.x, threshold.y, motion.jacobian_loss / max(exposure.gains.x, 1.0)));
    return motion;
}

// The surface over `place`, with the sideways displacement undone by Newton's method. What is left of that
// displacement is in the result, so it is a true point of the surface even when `rounds` run out.
fn surface_above(body: u32, place: Place, shortest: f32, rounds: u32, tolerance: f32) -> Motion {
    var guess = vec2f(0.0);
    return surface_from(&guess, body, place, shortest, rounds, tolerance);
}

// The same, given a `guess` at the way from `place` to where that water rests. It is left with a better one.
fn surface_from(guess: ptr<function, vec2f>, body: u32, place: Place, shortest: f32, rounds: u32, tolerance: f32) -> Motion {
    var best = Motion();
    var best_rest = *guess;
    var best_miss = 1e30;
    var stride = vec2f(0.0);
    for (var attempt = 0u; attempt < rounds && best_miss > tolerance; attempt++) {
        let rest = best_rest + stride;
        var motion = surface(body, moved(place, rest), shortest);
        motion.displacement += vec3f(rest.x, 0.0, rest.y);
        let miss = motion.displacement.xz;
        if length(miss) >= best_miss {
            stride *= 0.4;
            continue;
        }
        best = motion;
        best_rest = rest;
        best_miss = length(miss);
        let a = motion.along_x.xz + vec2f(1.0, 0.0);
        let b = motion.along_z.xz + vec2f(0.0, 1.0);
        let area = a.x * b.y - a.y * b.x;
        // Near a fold the Jacobian misleads, and a plain step does better.
        stride = select(-2.0 * miss, vec2f(b.x * miss.y - b.y * miss.x, a.y * miss.x - a.x * miss.y) / area, area > 0.2);
    }
    *guess = best_rest + stride;
    return best;
}

// Height and gradient of what things come to rest on.
fn bed_at(body: u32, place: Place) -> vec3f {
    var ground = vec3f(select(records.bodies[body & 63u].level - records.bodies[body & 63u].depth, -1e5, body == NO_BODY), 0.0, 0.0);
    if has(HAS_TERRAIN) {
        ground = carved(place, finest_ground(place));
    } else if is_river(body) {
        let section = section_at(records.waves[records.bodies[body].wave_index].channel, place, true);
        ground = vec3f(section.level - section.depth, section.rise * section.heading);
    }
    let zone = records.zones[select(records.bodies[body & 63u].zone, 0u, body == NO_BODY)];
    let point = relative_to(place, zone.origin);
    let is_floored = all(point >= vec2f(0.0)) && all(point <= zone.size) && ground.x < zone.ground_minimum;
    return select(ground, vec3f(zone.ground_minimum, 0.0, 0.0), is_floored);
}
