// What a step found of each part of a body, and how the body passes through the water as a whole.

import package::bodies::{geometry::piece_at, state::Water, store::{bodies, middle_probe, probes, states, step_job}};
import package::constants::NO_BODY;
import package::gpu::math::{ramp, rotate};

// One part of a body, summed over its pieces.
struct Part {
    number: u32,
    // Of what is under water, or of its last piece.
    arm: vec3f,
    volume: f32,
    // Those of its wettest piece.
    water: Water,
    radius: f32,
    // The piece after its last.
    end: u32,
}

// All zero for a body that is out of the water.
struct Passage {
    water: Water,
    // Through the water.
    velocity: vec3f,
    // Its Froude number by `half_beam`.
    pace: f32,
    // From the centre of mass to where the body presses on the water.
    bow: vec2f,
    half_beam: f32,
    // 1 at the surface, and less for a body that is deep enough to leave it alone.
    nearness: f32,
    is_wet: bool,
}

// The air in holds comes after the parts' pieces.
fn starts_part(index: u32, piece: u32) -> bool {
    return piece < bodies[index].solid.piece_count && piece_at(bodies[index].solid.first_piece, piece).part >= 0;
}

fn part_from(index: u32, first: u32) -> Part {
    let first_piece = bodies[index].solid.first_piece;
    let number = piece_at(first_piece, first).part;
    var part = Part(u32(number), vec3f(0.0), 0.0, Water(), 0.0, first);
    var moment = vec3f(0.0);
    var wettest = 0.0;
    for (; part.end < bodies[index].solid.piece_count && piece_at(first_piece, part.end).part == number; part.end++) {
        let probe = probes[bodies[index].solid.first_probe + part.end];
        moment += probe.buoyancy_arm * probe.submerged_volume;
        part.volume += probe.submerged_volume;
        if probe.submerged_volume >= wettest {
            let piece = piece_at(first_piece, part.end);
            wettest = probe.submerged_volume;
            part.water = probe.water;
            part.radius = piece.radius;
            part.arm = rotate(states[index].rotation, piece.center);
        }
    }
    part.arm = select(part.arm, moment / max(part.volume, 1e-30), part.volume > 0.0);
    return part;
}

fn part_bit(part: Part) -> vec2u {
    return select(vec2u(1u << (part.number % 32u), 0u), vec2u(0u, 1u << (part.number % 32u)), part.number >= 32u);
}

// A part's velocity as it came to the water, which has slowed it since.
fn arrival_of(index: u32, part: Part) -> vec3f {
    return states[index].last_velocity + cross(states[index].last_spin, part.arm) - part.water.velocity;
}

fn passage_of(index: u32) -> Passage {
    let solid = &bodies[index].solid;
    let water = probes[middle_probe(index)].water;
    if water.body == NO_BODY || states[index].submerged_volume <= 0.0 {
        return Passage();
    }
    let half_beam = 0.5 * solid.beam;
    let velocity = states[index].velocity - water.velocity;
    let speed = length(velocity.xz);
    let pace = speed / sqrt(step_job.gravity * half_beam);
    let bow = velocity.xz / max(speed, 1e-6) * (0.45 * max(solid.radius - half_beam, 0.0) * ramp(0.0, 0.4, pace));
    let nearness = exp(-clamp((states[index].water_above - 0.5 * solid.radius) / half_beam, 0.0, 30.0));
    return Passage(water, velocity, pace, bow, half_beam, nearness, true);
}
