// The buffers that every kernel of a step reads. Mirrors `bodies/records.rs`.

import package::bodies::{solver_body::SolverBody, state::{Pool, Probe, State}};
import package::constants::CELL;

struct StepJob {
    body_count: u32,
    probe_count: u32,
    // The most that a body may take. 0 measures what is submerged and moves nothing.
    substeps: u32,
    // Of the contact solver.
    sweep: u32,
    contact_slots: u32,
    // Counts the steps since the bodies started.
    number: u32,
    least_speed: f32,
    // A bit for each kind of touch that someone listens to.
    wanted_touches: u32,
    // The body whose helm is held, and the one that is being dragged.
    steered: u32,
    throttle: f32,
    rudder: f32,
    gripped: u32,
    grip_point: vec3f,
    grip_target: vec3f,
    // This many bodies come first in the schedule, and take one thread each.
    simple_count: u32,
    grip_cell: vec2i,
    // The items that this dispatch is limited to, since an expensive kernel takes several.
    first: u32,
    end: u32,
    gravity: f32,
    sheet: f32,
    // At 10 m.
    wind: vec2f,
    pool_count: u32,
    hull_count: u32,
}

@group(1) @binding(0) var<uniform> step_job: StepJob;
@group(1) @binding(1) var<storage, read_write> bodies: array<SolverBody>;
@group(1) @binding(2) var<storage, read_write> states: array<State>;
@group(1) @binding(3) var<storage, read_write> probes: array<Probe>;
@group(1) @binding(14) var<storage, read_write> pools: array<Pool>;

// The probe that stands for the water about the whole body.
fn middle_probe(index: u32) -> u32 {
    return bodies[index].solid.first_probe + bodies[index].solid.piece_count / 2u;
}

// Whether the body has contacts with others, and so is moved by their solver.
fn is_crowded(index: u32) -> bool {
    return bodies[index].contact_count + atomicLoad(&bodies[index].sharers) > 0u;
}

fn turned_by(rotation: vec4f, angle: vec3f) -> vec4f {
    let turn = 0.5 * angle;
    return normalize(rotation + vec4f(rotation.w * turn + cross(turn, rotation.xyz), -dot(turn, rotation.xyz)));
}

// Ends a body's step.
fn move_body(index: u32, shift: vec3f, rotation: vec4f, velocity: vec3f, spin: vec3f) {
    let state = &states[index];
    let position = state.position + shift;
    // Offsets stay within half a cell of zero, where a float is finest.
    let cells = round(position.xz / CELL);
    state.cell += vec2i(cells);
    state.position = position - CELL * vec3f(cells.x, 0.0, cells.y);
    state.last_move = shift;
    state.last_rotation = state.rotation;
    state.last_velocity = state.velocity;
    state.last_spin = state.spin;
    state.rotation = rotation;
    state.velocity = velocity;
    state.spin = spin;
}
