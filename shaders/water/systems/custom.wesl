// Selector 255: the displacement that a node graph gives. `water/systems/custom.rs` writes what it reads in the table.

import package::gpu::{math::{TAU, held_within}, place::{Place, relative_to}};
import package::water::{motion::{Motion, resolved, scaled}, records::{clock, records, table_floats}, sounding::at_depth, systems::graph_stand_in::graph_waves};

// Noise shorter than `shortest` is left out.
fn graph_motion(body: u32, place: Place, shortest: f32) -> Motion {
    let index = records.bodies[body].wave_index;
    let graph = records.waves[index].graph;
    let entry = records.waves[index].graph_entry;
    // Gain, greatest displacement, time at the epoch, and the time after which it repeats.
    let head = table_floats(entry);
    var time = head.z + clock.elapsed;
    time -= head.w * floor(time / max(head.w, 1e-3));
    let point = relative_to(place, vec2f(0.0));
    let position = vec3f(point.x, 0.0, point.y);
    let now = graph_waves(graph, entry + 2u, position, time, shortest);
    // Graphs carry first derivatives only, so acceleration is a difference of exact velocities.
    let moment = max(1.0 / 256.0, exp2(ceil(log2(abs(time) + 1.0)) - 22.0));
    let next = graph_waves(graph, entry + 2u, position, time + moment, shortest);

    var motion = Motion();
    motion.displacement = held_within(now[0], head.y);
    let is_free = vec3f(abs(motion.displacement) < vec3f(head.y));
    motion.along_x = held_within(now[1], 20.0) * is_free;
    motion.velocity = held_within(now[2], 100.0) * is_free;
    motion.along_z = held_within(now[3], 20.0) * is_free;
    motion.acceleration = held_within((next[2] - now[2]) / moment, 100.0) * is_free;
    motion.jacobian_loss = -motion.along_x.x - motion.along_z.z;
    return scaled(motion, vec3f(head.x));
}

// Turns per metre and slope variance of the graph's typical wave.
fn typical_wave(body: u32) -> vec2f {
    return table_floats(records.waves[records.bodies[body].wave_index].graph_entry + 1u).xy;
}

// Only noise can be left out wave by wave. The rest goes all together, once the typical wave is too short.
fn custom_motion(body: u32, place: Place, shortest: f32) -> Motion {
    let turns_per_metre = typical_wave(body).x;
    return at_depth(scaled(graph_motion(body, place, shortest), vec3f(resolved(turns_per_metre * shortest))), TAU * turns_per_metre);
}
