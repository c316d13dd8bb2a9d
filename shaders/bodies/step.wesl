// One fixed step of every rigid body: probe the water about each piece, then apply forces and integrate.

import package::bodies::{fluid::add_piece, ground::rest_on_ground};
import package::bodies::state::{Probe, Solid, State, piece_center, piece_count, piece_index};
import package::bodies::system::{System, Twist, diagonal, factored, respond};
import package::constants::{CELL, NO_BODY, STEPS_PER_SECOND};
import package::gpu::{math::rotate, place::Place};
import package::water::{extent::owner_at, motion::normal_of, records::{clock, records}, surface::surface_above};

// Bounds that keep a step stable whatever a scene starts a body with.
const MAX_SPEED: f32 = 400.0;
const MAX_SPIN: f32 = 70.0;

struct StepJob {
    body_count: u32,
    piece_count: u32,
    // 0 measures what is submerged and moves nothing.
    substeps: u32,
}

@group(1) @binding(0) var<uniform> step_job: StepJob;
@group(1) @binding(1) var<storage> solids: array<Solid>;
@group(1) @binding(2) var<storage> piece_owners: array<u32>;
@group(1) @binding(3) var<storage, read_write> states: array<State>;
@group(1) @binding(4) var<storage, read_write> probes: array<Probe>;

@compute @workgroup_size(64)
fn probe_water(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= step_job.piece_count {
        return;
    }
    let owner = piece_owners[id.x];
    let solid = solids[owner];
    let arm = rotate(states[owner].rotation, piece_center(solid, piece_index(solid, id.x - solid.first_piece)));
    let position = states[owner].position;
    let place = Place(states[owner].cell, position.xz + arm.xz);
    let body = owner_at(place);
    var probe = Probe(vec3f(0.0, 1.0, 0.0), -1e6, vec3f(0.0), 0.0, vec3f(0.0), body);
    if body != NO_BODY {
        // Waves no longer than the piece push it as much one way as the other.
        let size = length(solid.half_size / vec3f(solid.splits));
        let motion = surface_above(body, place, 1.2 * size, 3u, 0.2 * size);
        let record = records.bodies[body];
        let point = motion.displacement + vec3f(arm.x, record.level - position.y, arm.z);
        let depth = max(point.y - arm.y - size, 0.0);
        let orbit = exp(-min(depth * records.waves[record.wave_index].peak_wavenumber, 30.0));
        probe.normal = normal_of(motion);
        probe.reach = dot(probe.normal, point);
        probe.velocity = motion.velocity * orbit + record.velocity;
        probe.density = record.density;
        probe.acceleration = motion.acceleration * orbit;
    }
    probes[id.x] = probe;
}

fn axes_of(q: vec4f) -> mat3x3f {
    return mat3x3f(rotate(q, vec3f(1.0, 0.0, 0.0)), rotate(q, vec3f(0.0, 1.0, 0.0)), rotate(q, vec3f(0.0, 0.0, 1.0)));
}

fn capped(v: vec3f, most: f32) -> vec3f {
    return v * (most / max(length(v), most));
}

@compute @workgroup_size(64)
fn integrate(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= step_job.body_count {
        return;
    }
    let solid = solids[id.x];
    var state = states[id.x];
    let moves = step_job.substeps > 0u && solid.is_fixed == 0u;
    let substeps = select(1u, step_job.substeps, moves);
    let dt = 1.0 / f32(STEPS_PER_SECOND * substeps);
    var twist = Twist(state.velocity, state.spin);
    var rotation = state.rotation;
    var shift = vec3f(0.0);
    for (var substep = 0u; substep < substeps; substep++) {
        let axes = axes_of(rotation);
        let inertia = axes * diagonal(solid.inertia) * transpose(axes);
        var system = System(diagonal(vec3f(solid.mass)), mat3x3f(), inertia, vec3f(0.0, -clock.gravity * solid.mass, 0.0), vec3f(0.0));
        var submerged = vec4f(0.0);
        for (var piece = 0u; piece < piece_count(solid); piece++) {
            var water = probes[solid.first_piece + piece];
            water.reach += dot(water.normal, water.velocity * (f32(substep) * dt) - shift);
            water.velocity += water.acceleration * (f32(substep) * dt);
            submerged += add_piece(&system, solid, piece_index(solid, piece), axes, twist, water, clock.gravity, dt);
        }
        // A box that only grazes the surface is left with rounding error, whose centroid could be anywhere.
        let is_wet = submerged.w > 1e-7 * solid.half_size.x * solid.half_size.y * solid.half_size.z;
        state.submerged_volume = select(0.0, submerged.w, is_wet);
        state.center_of_buoyancy = submerged.xyz / max(submerged.w, 1e-15);
        if moves {
            // The gyroscopic term is explicit and would feed on itself, so it may turn the spin but not speed it up.
            let momentum = inertia * twist.spin;
            let precessed = capped(momentum - dt * cross(twist.spin, momentum), max(length(momentum), 1e-20));
            let response = factored(system);
            let change = respond(response, dt * system.force, dt * system.torque + precessed - momentum);
            twist = Twist(capped(twist.velocity + change.velocity, MAX_SPEED), capped(twist.spin + change.spin, MAX_SPIN));
            let at = state.position + shift;
            twist = rest_on_ground(twist, response, solid, axes, Place(state.cell, at.xz), at.y, probes[solid.first_piece].body, dt);
            shift += dt * twist.velocity;
            let turn = 0.5 * dt * twist.spin;
            rotation = normalize(rotation + vec4f(rotation.w * turn + cross(turn, rotation.xyz), -dot(turn, rotation.xyz)));
        }
    }
    let middle = probes[solid.first_piece + piece_count(solid) / 2u];
    state.water_above = middle.reach / middle.normal.y;
    if moves {
        let position = state.position + shift;
        // Offsets stay within half a cell of zero, where a float is finest.
        let cells = round(position.xz / CELL);
        state.cell += vec2i(cells);
        state.position = position - CELL * vec3f(cells.x, 0.0, cells.y);
        state.last_move = shift;
        state.last_rotation = state.rotation;
        state.rotation = rotation;
        state.velocity = twist.velocity;
        state.spin = twist.spin;
    }
    states[id.x] = state;
}
