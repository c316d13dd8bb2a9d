// The force of the water that a solved hull sets moving, and of the waves that it turns aside. Both are the rate of one
// impulse, which is a matrix times the hull's velocity through the water, and the same through each of some resonators.
// Only changes are kept, so a steady speed leaves nothing. All is in the hull's level frame.

import package::bodies::{geometry::geometry, store::{bodies, probes, states, step_job}, substep::Substep};
import package::bodies::hull::{Hull, MASS_AT, TERMS_AT, TERM_ENTRIES, column_at, columns_times, hull_at, is_solved, level_frame};
import package::bodies::system::{System, outer};
import package::constants::{HULL_TERMS, RESONATOR_DAMPING, STEPS_PER_SECOND};
import package::gpu::math::{axes_of, held_within};

// Each is a move and a turn. The first of a hull's has no resonator, and keeps the whole impulse as its `lag`.
struct Resonator {
    // By how much its output falls short of its input, and the output's rate over its own frequency.
    lag: mat2x3f,
    rate: mat2x3f,
    // What its output will gain in this step, if the hull's velocity stays as it is.
    gain: mat2x3f,
}

// From here on a panel solve counts for nothing.
const TOO_AGITATED: f32 = 0.5;

@group(1) @binding(15) var<storage, read_write> resonators: array<Resonator>;

// A matrix times what the hull's velocity gained in the last step.
fn times_last_gain(entry: u32, index: u32, frame: mat3x3f) -> mat2x3f {
    let state = &states[index];
    return columns_times(entry, (state.velocity - state.last_velocity) * frame) + columns_times(entry + 6u, (state.spin - state.last_spin) * frame);
}

// Its speed astern through the current. A hull that pitches at speed also heaves through the water, and its heave turns
// it (Salvesen, Tuck and Faltinsen 1970).
fn coupling_speed(index: u32, hull: Hull, frame: mat3x3f) -> f32 {
    let speed = dot(states[index].velocity.xz - probes[bodies[index].solid.first_probe].current, frame[2].xz);
    return clamp(speed, -hull.coupling_speed, hull.coupling_speed);
}

// A thread for each term of each hull. A resonator is stepped by the trapezoid rule, which keeps it passive.
@compute @workgroup_size(64)
fn ring_resonators(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= step_job.hull_count * HULL_TERMS {
        return;
    }
    let index = bodies[id.x / HULL_TERMS].hull_owner;
    let solid = &bodies[index].solid;
    if !is_solved(solid.hull) {
        return;
    }
    let hull = hull_at(solid.hull);
    let frame = level_frame(solid.hull, axes_of(states[index].rotation));
    let entry = solid.hull + TERMS_AT + id.x % HULL_TERMS * TERM_ENTRIES;
    var input = column_at(entry + 3u) * (coupling_speed(index, hull, frame) * dot(states[index].spin, frame[0]));
    for (var sounding = 0u; sounding < hull.sounding_count; sounding++) {
        input -= columns_times(entry + 13u + 6u * sounding, probes[solid.first_probe + solid.piece_count + sounding].water.acceleration * frame);
    }
    input *= 1.0 / f32(STEPS_PER_SECOND);

    var own = resonators[id.x];
    if states[index].has_stepped == 0u || states[index].agitation > TOO_AGITATED {
        own = Resonator();
    }
    let angle = geometry[entry].x;
    let share = 1.0 / (1.0 + angle * (2.0 * RESONATOR_DAMPING + angle));
    if angle > 0.0 {
        // The last step took the hull's own gain implicitly, and only now is it known.
        let missed = times_last_gain(entry + 1u, index, frame);
        own.lag += missed * (share * angle * angle - 1.0);
        own.rate += missed * (share * angle);
        let rates = (own.rate * 2.0 + (input - own.lag * 2.0) * angle) * share;
        own = Resonator(own.lag + rates * angle - input, rates - own.rate, rates * angle);
    } else {
        own.gain = input;
    }
    resonators[id.x] = own;
}

// `weight` is the water's density times the trust.
fn add_hull_radiation(system: ptr<function, System>, index: u32, hull: Hull, weight: f32, substep: Substep) {
    let entry = bodies[index].solid.hull;
    let first = bodies[index].solid.hull_number * HULL_TERMS;
    let frame = level_frame(entry, substep.axes);
    var gain = mat2x3f();
    for (var term = 0u; term < HULL_TERMS; term++) {
        gain += resonators[first + term].gain;
    }
    let heaving = hull.retention * resonators[first].lag[0].y + times_last_gain(entry + MASS_AT, index, frame)[0].y;
    resonators[first].lag[0].y = heaving + gain[0].y;
    let munk = vec3f(coupling_speed(index, hull, frame) * heaving, 0.0, 0.0);

    let turn = transpose(substep.axes) * frame;
    system.force += turn * held_within(gain[0] * (-weight * f32(STEPS_PER_SECOND)), 1e30);
    system.torque += turn * held_within((munk - gain[1] * f32(STEPS_PER_SECOND)) * weight, 1e30);
    for (var axis = 0u; axis < 3u; axis++) {
        let moved = turn * column_at(entry + MASS_AT + 2u * axis);
        let turned = turn * column_at(entry + MASS_AT + 6u + 2u * axis);
        system.linear += outer(moved[0] * weight, turn[axis]);
        system.coupling += outer(turned[0] * weight, turn[axis]);
        system.angular += outer(turned[1] * weight, turn[axis]);
    }
}
