// Samples the water about each piece of each body, and at each sounding of a solved hull, at the start of a step.

import package::bodies::geometry::{geometry, piece_at};
import package::bodies::hull::{SOUNDINGS_AT, is_solved, level_frame};
import package::bodies::{state::Water, store::{bodies, probes, states, step_job}};
import package::constants::{HAS_RIVERS, NO_BODY, STEPS_PER_SECOND};
import package::gpu::{features::has, math::{axes_of, capped, square}, place::Place};
import package::water::{motion::normal_of, patches::sampling::own_ticket, records::records, stream::stream_at};
import package::water::{sounding::{SoundedDisc, sounding}, surface::{bed_at, surface_from}};

// Of the ball about a piece: the radius of a disc that is as spread out, and half of its height.
const PIECE_SHARES = vec2f(0.72, 0.58);

// What a sounding keeps of its water. Its acceleration is that which it meets on its way through the waves.
fn sounded(water: Water, last: Water, has_stepped: bool) -> Water {
    var kept = water;
    kept.velocity += water.acceleration / f32(STEPS_PER_SECOND);
    if has_stepped && last.density > 0.0 {
        // A seek is no acceleration.
        kept.acceleration = capped((kept.velocity - last.velocity) * f32(STEPS_PER_SECOND), 3.0 * step_job.gravity);
    }
    return kept;
}

@compute @workgroup_size(64)
fn probe_water(@builtin(global_invocation_id) in_batch: vec3u) {
    let id = in_batch + step_job.first;
    if id.x >= step_job.probe_count {
        return;
    }
    let owner = probes[id.x].owner;
    let solid = &bodies[owner].solid;
    let number = id.x - solid.first_probe;
    let axes = axes_of(states[owner].rotation);
    let is_piece = number < solid.piece_count;
    var arm: vec3f;
    if is_piece {
        let piece = piece_at(solid.first_piece, number);
        let depth = max(probes[id.x].wet_depth, 0.0) * f32(states[owner].has_stepped);
        arm = axes * piece.center;
        sounding = SoundedDisc(depth, min(PIECE_SHARES.y * piece.radius, depth), piece.radius * select(PIECE_SHARES.x, 1.0, piece.first == piece.end));
    } else if is_solved(solid.hull) && step_job.substeps > 0u {
        let spot = geometry[solid.hull + SOUNDINGS_AT + number - solid.piece_count];
        arm = level_frame(solid.hull, axes) * spot.xyz;
        sounding = SoundedDisc(-spot.y, 0.0, spot.w);
    } else {
        return;
    }

    own_ticket = states[owner].ticket;
    let position = states[owner].position;
    let place = Place(states[owner].cell, position.xz + arm.xz);
    let stream = stream_at(NO_BODY, place);
    let body = stream.owner;
    var water = Water(vec3f(0.0, 1.0, 0.0), -1e6, vec3f(0.0), 0.0, vec3f(0.0), body, vec3f(0.0), 0.0, sounding.depth);
    if body != NO_BODY {
        // Waves no longer than the piece push it as much one way as the other.
        let size = sounding.radius / PIECE_SHARES.x;
        // A guess that lagged by a step would be near enough for the height, but would bias a float's drift.
        var guess = probes[id.x].to_rest + probes[id.x].to_rest_gain;
        let motion = surface_from(&guess, body, place, 1.2 * size, 3u, 0.2 * size);
        // Measuring must leave nothing that a later step could tell.
        if step_job.substeps > 0u {
            probes[id.x].to_rest_gain = (guess - probes[id.x].to_rest) * f32(distance(guess, probes[id.x].to_rest) < 0.2 * size);
            probes[id.x].to_rest = guess;
        }
        water.normal = normal_of(motion);
        water.reach = dot(water.normal, motion.displacement + vec3f(arm.x, records.bodies[body].level - position.y, arm.z));
        water.velocity = motion.velocity + stream.velocity;
        water.density = stream.density;
        water.acceleration = motion.acceleration + vec3f(stream.acceleration.x, 0.0, stream.acceleration.y);
        water.orbit = motion.velocity;
        // That of a wave whose round orbits have this speed and this acceleration.
        water.wavenumber = min(square(length(motion.acceleration) / (length(motion.velocity) + 1e-6)) / step_job.gravity, 1.0 / size);
    }
    if !is_piece {
        water = sounded(water, probes[id.x].water, states[owner].has_stepped != 0u);
    }
    probes[id.x].water = water;
    probes[id.x].current = stream.velocity.xz;
    if has(HAS_RIVERS) {
        probes[id.x].heading = stream.heading * stream.share;
        probes[id.x].offset = stream.offset;
    }
    if number == 0u && solid.lines.y > 0u {
        states[owner].bed = bed_at(body, place).x;
    }
}
