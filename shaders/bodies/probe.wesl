// Samples the water about each piece of each body, at the start of a step.

import package::bodies::{geometry::piece_at, state::Water, store::{bodies, probes, states, step_job}};
import package::constants::{HAS_RIVERS, NO_BODY};
import package::gpu::{features::has, math::rotate, place::Place};
import package::water::{motion::normal_of, patches::sampling::own_ticket, records::records, stream::stream_at, surface::surface_from};

@compute @workgroup_size(64)
fn probe_water(@builtin(global_invocation_id) in_batch: vec3u) {
    let id = in_batch + step_job.first;
    if id.x >= step_job.probe_count {
        return;
    }
    let owner = probes[id.x].owner;
    own_ticket = states[owner].ticket;
    let piece = piece_at(bodies[owner].solid.first_piece, id.x - bodies[owner].solid.first_probe);
    let arm = rotate(states[owner].rotation, piece.center);
    let position = states[owner].position;
    let place = Place(states[owner].cell, position.xz + arm.xz);
    let stream = stream_at(NO_BODY, place);
    let body = stream.owner;
    var water = Water(vec3f(0.0, 1.0, 0.0), -1e6, vec3f(0.0), 0.0, vec3f(0.0), body);
    if body != NO_BODY {
        // Waves no longer than the piece push it as much one way as the other.
        let size = piece.radius;
        var guess = probes[id.x].to_rest;
        let motion = surface_from(&guess, body, place, 1.2 * size, 3u, 0.2 * size);
        // Measuring must leave nothing that a later step could tell.
        if step_job.substeps > 0u {
            probes[id.x].to_rest = guess;
        }
        let record = records.bodies[body];
        let point = motion.displacement + vec3f(arm.x, record.level - position.y, arm.z);
        let depth = max(point.y - arm.y - size, 0.0);
        let orbit = exp(-min(depth * records.waves[record.wave_index].peak_wavenumber, 30.0));
        water.normal = normal_of(motion);
        water.reach = dot(water.normal, point);
        water.velocity = motion.velocity * orbit + stream.velocity;
        water.density = stream.density;
        water.acceleration = motion.acceleration * orbit + vec3f(stream.acceleration.x, 0.0, stream.acceleration.y);
    }
    probes[id.x].water = water;
    probes[id.x].current = stream.velocity.xz;
    if has(HAS_RIVERS) {
        probes[id.x].heading = stream.heading * stream.share;
        probes[id.x].offset = stream.offset;
    }
}
