// Answers `sampleWater` and `sampleTerrain`.

import package::constants::{HAS_TERRAIN, NO_BODY};
import package::gpu::{features::has, place::Place};
import package::terrain::heights::carved_ground;
import package::water::{motion::normal_of, records::records, stream::stream_at, surface::{bed_at, surface_above}};

struct Answer {
    normal: vec3f,
    height: f32,
    velocity: vec3f,
    depth: f32,
    body: u32,
    foam: f32,
}

@group(1) @binding(0) var<storage> questions: array<Place>;
@group(1) @binding(1) var<storage, read_write> answers: array<Answer>;

fn dry_answer(ground: vec3f) -> Answer {
    return Answer(normalize(vec3f(-ground.y, 1.0, -ground.z)), ground.x, vec3f(0.0), 0.0, NO_BODY, 0.0);
}

@compute @workgroup_size(64)
fn sample_terrain(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&questions) {
        answers[id.x] = dry_answer(carved_ground(questions[id.x]));
    }
}

@compute @workgroup_size(64)
fn sample_water(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&questions) {
        return;
    }
    let place = questions[id.x];
    let stream = stream_at(NO_BODY, place);
    let body = stream.owner;
    let bed = bed_at(body, place);
    var answer = dry_answer(select(vec3f(0.0), bed, has(HAS_TERRAIN)));
    if body != NO_BODY {
        let record = records.bodies[body];
        let motion = surface_above(body, place, 0.0, 24u, 1e-4);
        let height = record.level + motion.displacement.y;
        if height > bed.x || !has(HAS_TERRAIN) {
            let depth = select(record.depth, max(stream.level - bed.x, 0.0), has(HAS_TERRAIN) || body == stream.river);
            answer = Answer(normal_of(motion), height, motion.velocity + stream.velocity, depth, body, motion.foam);
        }
    }
    answers[id.x] = answer;
}
