// Finds the crests that are breaking, by marching squares over the waves' phase. The grid is polar about the eye, so
// that its cells look about the same size, and turning the camera changes nothing.

import package::constants::{CREST_BEARINGS, CREST_RINGS, CREST_ROWS, CREST_STRIPS, HAS_RIVERS, MAX_CREST_LENGTHS};
import package::gpu::{features::has, math::{TAU, phasor, ramp}, place::Place};
import package::render::camera::camera;
import package::render::{clouds::cloud_transmission, crest_record::{CrestSection, Crests}};
import package::water::breaker::{Breaker, breaker_at, breaker_height, breaker_weight, sideways_reach};
import package::water::{extent::owner_at, profile::{WHITE_WATER, face_at, profile_trait}, records::records};
import package::water::{shore::shore_at, shore_flow::sampling::surf_left, stream::stream_at, surface::surface, train::main_train};

const WORDS_A_RING: u32 = CREST_BEARINGS / 32;
// No cell beside a node of this phase has a crest.
const NO_PHASE: f32 = 9.0;

struct Search {
    draw: array<u32, 5>,
    workgroups: array<u32, 3>,
    // The cells that a crest crosses, as a count for each ring and a bit for each cell. A list that they were added to
    // would not have the same order every time.
    counts: array<atomic<u32>, CREST_RINGS>,
    crossed: array<atomic<u32>, CREST_RINGS * WORDS_A_RING>,
    // Phase, and whether the nearest crest may show.
    nodes: array<vec2f>,
}

@group(2) @binding(0) var<storage, read_write> crests: Crests;
@group(2) @binding(1) var<storage, read_write> search: Search;

fn still_height() -> f32 {
    return records.bodies[crests.look.body].level - camera.eye.y;
}

// From the eye.
fn node_point(node: vec2u) -> vec2f {
    let radius = max(abs(still_height()), 8.0) * (exp(f32(node.y) * TAU / f32(CREST_BEARINGS)) - 1.0);
    return radius * phasor(f32(node.x % CREST_BEARINGS) / f32(CREST_BEARINGS));
}

fn node_index(node: vec2u) -> u32 {
    return node.y * CREST_BEARINGS + node.x % CREST_BEARINGS;
}

fn may_be_seen(position: vec3f, margin: f32) -> bool {
    let spans = vec2f(length(camera.right), length(camera.up));
    let aside = abs(position * mat2x3f(camera.right, camera.up)) / spans;
    return all(aside < spans * dot(position, camera.forward) + margin * (1.0 + spans));
}

struct Sounding {
    wave: Breaker,
    weight: f32,
    height: f32,
    speed: f32,
    // Its height in pixels.
    size: f32,
}

// About the shortest wave that the water's mesh has there.
fn mesh_shortest(point: vec2f) -> f32 {
    return 0.04 * length(vec3f(point, still_height()));
}

fn sounding_at(point: vec2f) -> Sounding {
    let body = crests.look.body;
    let index = records.bodies[body].wave_index;
    let shore = shore_at(body, Place(camera.cell, camera.eye.xz + point));
    let train = main_train(index);
    let wave = breaker_at(index, train, shore, mesh_shortest(point));
    let weight = breaker_weight(train, wave, shore) * surf_left(body, Place(camera.cell, camera.eye.xz + point));
    let height = weight * breaker_height(wave, shore.depth);
    return Sounding(wave, weight, height, train.frequency * wave.wavelength, height / (length(vec3f(point, still_height())) * camera.pixel_angle + 1e-6));
}

@compute @workgroup_size(8, 8)
fn sample_nodes(@builtin(global_invocation_id) id: vec3u) {
    if id.x < WORDS_A_RING {
        atomicStore(&search.crossed[id.y * WORDS_A_RING + id.x], 0u);
        atomicStore(&search.counts[id.y], 0u);
    }
    let point = node_point(id.xy);
    var node = vec2f(NO_PHASE, 0.0);
    if may_be_seen(vec3f(point.x, still_height(), point.y), 5.0 * crests.look.height + 0.06 * length(point)) {
        let found = sounding_at(point);
        let may_show = found.wave.age > -0.6 && found.wave.churning > 0.0 && found.weight > 0.4 && found.size > 1.8 && found.wave.margins.x > 0.08;
        node = vec2f(found.wave.phase, f32(may_show));
    }
    search.nodes[node_index(id.xy)] = node;
}

// The cell's corners, in order round it.
fn cell_corner(cell: vec2u, corner: u32) -> vec2u {
    return cell + vec2u((corner + 1u) / 2u % 2u, corner / 2u % 2u);
}

fn cell_nodes(cell: vec2u) -> mat2x4f {
    return transpose(mat4x2f(
        search.nodes[node_index(cell)], search.nodes[node_index(cell + vec2u(1u, 0u))],
        search.nodes[node_index(cell + 1u)], search.nodes[node_index(cell + vec2u(0u, 1u))],
    ));
}

// For each side of a cell: 1 where the phase rises through 0 along it, and -1 where it falls. Troughs jump by a turn.
fn crossings(phases: vec4f) -> vec4f {
    return (step(vec4f(0.0), phases.yzwx) - step(vec4f(0.0), phases)) * step(abs(phases.yzwx - phases), vec4f(0.5));
}

@compute @workgroup_size(8, 8)
fn mark_cells(@builtin(global_invocation_id) id: vec3u) {
    if id.y + 1u < CREST_RINGS {
        let nodes = cell_nodes(id.xy);
        let sides = crossings(nodes[0]);
        if any(nodes[1] > vec4f(0.0)) && any(sides > vec4f(0.0)) && any(sides < vec4f(0.0)) {
            atomicOr(&search.crossed[id.y * WORDS_A_RING + id.x / 32u], 1u << (id.x % 32u));
            atomicAdd(&search.counts[id.y], 1u);
        }
    }
}

// The marked cell that has `number` others before it, from the eye outward.
fn marked_cell(number: u32) -> vec2u {
    var left = number;
    var ring = 0u;
    for (; left >= atomicLoad(&search.counts[ring]); ring++) {
        left -= atomicLoad(&search.counts[ring]);
    }
    var word = ring * WORDS_A_RING;
    for (; left >= countOneBits(atomicLoad(&search.crossed[word])); word++) {
        left -= countOneBits(atomicLoad(&search.crossed[word]));
    }
    var bits = atomicLoad(&search.crossed[word]);
    for (; left > 0u; left--) {
        bits &= bits - 1u;
    }
    return vec2u(word % WORDS_A_RING * 32u + firstTrailingBit(bits), ring);
}

// Where the crest enters a cell, or with a `way` of -1 where it leaves. Neighbours work it out from the same numbers.
fn crossing_point(cell: vec2u, way: f32) -> vec2f {
    let phases = cell_nodes(cell)[0];
    let sides = crossings(phases) * way;
    let side = select(select(select(3u, 2u, sides.z > 0.0), 1u, sides.y > 0.0), 0u, sides.x > 0.0);
    let ends = select(vec2u(side + 1u, side), vec2u(side, side + 1u), way > 0.0) % 4u;
    let share = phases[ends.x] / (phases[ends.x] - phases[ends.y]);
    return mix(node_point(cell_corner(cell, ends.x)), node_point(cell_corner(cell, ends.y)), share);
}

fn section_through(point: vec2f) -> CrestSection {
    let body = crests.look.body;
    let index = records.bodies[body].wave_index;
    let place = Place(camera.cell, camera.eye.xz + point);
    let found = sounding_at(point);
    let wave = found.wave;
    let reach = sideways_reach(wave, found.weight);
    let own = face_at(records.waves[index].profile, wave.blend, -wave.phase);
    let aside = point + wave.heading * (wave.phase * wave.wavelength - reach * own.x);
    let position = vec3f(aside.x, still_height() - found.height * own.y, aside.y) + surface(body, place, mesh_shortest(point)).displacement;

    var presence = f32(owner_at(place) == body) * wave.churning * ramp(0.45, 0.7, found.weight) * ramp(2.0, 4.0, found.size);
    // It ends before the grid does, and before the swash.
    presence *= ramp(1.0, 0.8, length(point) / length(node_point(vec2u(0u, CREST_RINGS - 1u)))) * ramp(0.1, 0.22, wave.margins.x);
    if has(HAS_RIVERS) {
        presence *= ramp(0.3, 0.0, stream_at(body, place).share);
    }
    let white = saturate(records.waves[index].surf_foam * profile_trait(records.waves[index].profile, wave.blend, WHITE_WATER));
    let shown = vec3f(presence, white, cloud_transmission(position));
    return CrestSection(position, found.height, wave.heading, wave.wavelength, reach, wave.blend, min(wave.age, 6.0), wave.pitching, found.speed, shown);
}

@compute @workgroup_size(64)
fn cut_sections(@builtin(global_invocation_id) id: vec3u) {
    var count = 0u;
    for (var ring = 0u; ring < CREST_RINGS; ring++) {
        count += atomicLoad(&search.counts[ring]);
    }
    count = min(count, MAX_CREST_LENGTHS);
    if id.x == 0u {
        search.draw[0] = count * 6u * CREST_STRIPS * (CREST_ROWS - 1u);
        search.draw[1] = 1u;
        search.workgroups = array(count, 1u, 1u);
    }
    // The farthest are drawn first.
    if id.x < 2u * count {
        let cell = marked_cell(count - 1u - id.x / 2u);
        crests.sections[id.x] = section_through(crossing_point(cell, select(1.0, -1.0, id.x % 2u == 1u)));
    }
}
