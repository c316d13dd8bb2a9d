// One fixed step of every rigid body: probe the water about each piece, then apply forces and integrate.

import package::bodies::{fluid::add_piece, geometry::piece_at, restraints::{Pose, restrained}};
import package::bodies::state::{Probe, Solid, State};
import package::bodies::system::{System, Twist, diagonal, factored, respond};
import package::constants::{CELL, NO_BODY, STEPS_PER_SECOND};
import package::gpu::{math::rotate, place::Place};
import package::water::{extent::owner_at, motion::normal_of, records::{clock, records}, surface::surface_above};

// Bounds that keep a step stable whatever a scene starts a body with.
const MAX_SPEED: f32 = 400.0;
const MAX_SPIN: f32 = 70.0;

struct StepJob {
    body_count: u32,
    probe_count: u32,
    // 0 measures what is submerged and moves nothing.
    substeps: u32,
}

@group(1) @binding(0) var<uniform> step_job: StepJob;
@group(1) @binding(1) var<storage> solids: array<Solid>;
@group(1) @binding(2) var<storage> probe_owners: array<u32>;
@group(1) @binding(3) var<storage, read_write> states: array<State>;
@group(1) @binding(4) var<storage, read_write> probes: array<Probe>;

@compute @workgroup_size(64)
fn probe_water(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= step_job.probe_count {
        return;
    }
    let owner = probe_owners[id.x];
    let piece = piece_at(solids[owner].first_piece, id.x - solids[owner].first_probe);
    let arm = rotate(states[owner].rotation, piece.center);
    let position = states[owner].position;
    let place = Place(states[owner].cell, position.xz + arm.xz);
    let body = owner_at(place);
    var probe = Probe(vec3f(0.0, 1.0, 0.0), -1e6, vec3f(0.0), 0.0, vec3f(0.0), body);
    if body != NO_BODY {
        // Waves no longer than the piece push it as much one way as the other.
        let size = piece.radius;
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
        // Forces are worked out in the body's frame, where its triangles and its inertia never change.
        let axes = axes_of(rotation);
        let up = vec3f(0.0, 1.0, 0.0) * axes;
        var own = Twist(twist.velocity * axes, twist.spin * axes);
        var system = System(diagonal(vec3f(solid.mass)), mat3x3f(), solid.inertia, -clock.gravity * solid.mass * up, vec3f(0.0));
        var submerged = vec4f(0.0);
        for (var piece = 0u; piece < solid.piece_count; piece++) {
            let probe = probes[solid.first_probe + piece];
            let since = f32(substep) * dt;
            let reach = probe.reach + dot(probe.normal, probe.velocity * since - shift);
            let water = Probe(probe.normal * axes, reach, (probe.velocity + probe.acceleration * since) * axes, probe.density, probe.acceleration * axes, probe.body);
            submerged += add_piece(&system, solid, piece_at(solid.first_piece, piece), own, water, up, clock.gravity, dt);
        }
        state.submerged_volume = submerged.w;
        state.center_of_buoyancy = axes * submerged.xyz / max(submerged.w, 1e-15);
        if moves {
            // The gyroscopic term is explicit and would feed on itself, so it may turn the spin but not speed it up.
            let momentum = solid.inertia * own.spin;
            let precessed = capped(momentum - dt * cross(own.spin, momentum), max(length(momentum), 1e-20));
            let response = factored(system);
            let change = respond(response, dt * system.force, dt * system.torque + precessed - momentum);
            let free = Twist(capped(own.velocity + change.velocity, MAX_SPEED), capped(own.spin + change.spin, MAX_SPIN));
            let at = state.position + shift;
            own = restrained(free, response, solid, Pose(Place(state.cell, at.xz), at.y, axes), probes[solid.first_probe].body, dt);
            twist = Twist(axes * own.velocity, axes * own.spin);
            shift += dt * twist.velocity;
            let turn = 0.5 * dt * twist.spin;
            rotation = normalize(rotation + vec4f(rotation.w * turn + cross(turn, rotation.xyz), -dot(turn, rotation.xyz)));
        }
    }
    let middle = probes[solid.first_probe + solid.piece_count / 2u];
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
