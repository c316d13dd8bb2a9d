// Finds where the ground may meet a body between its corners: a peak under a face, or a ridge across an edge. Each of a
// body's threads looks at its own part of both, and keeps the deepest.

import package::bodies::{contacts::GROUND, geometry::{Collider, collider_at, geometry}, solver_body::{GROUND_CONTACTS, NO_BANK, Restraint}};
import package::bodies::store::{bodies, middle_probe, probes, states, step_job};
import package::constants::{HAS_SECTORS, SNAGS, STEPS_PER_SECOND};
import package::gpu::{features::has, math::axes_of, place::{Place, moved}};
import package::terrain::{heights::{on_terrain, terrain}, sectors::SECTOR_CELL};
import package::water::surface::bed_at;

// The most samples of the ground along a body's bounds, and along an edge.
const SNAG_SAMPLES: f32 = 48.0;
// The ground is flat under a body whose radius is less than this share of a cell.
const LEAST_SNAGGED: f32 = 0.25;
// Of equally deep ones the outermost is kept, so that they spread under a face.
const OUTWARD_BIAS: f32 = 5e-4;

struct SnagSearch {
    index: u32,
    lane: u32,
    place: Place,
    height: f32,
    axes: mat3x3f,
    cell: f32,
}

fn deeper(a: Restraint, b: Restraint) -> Restraint {
    if b.gap - OUTWARD_BIAS * length(b.arm) < a.gap - OUTWARD_BIAS * length(a.arm) {
        return b;
    }
    return a;
}

// The way out of a collider from a point, and how far outside the point is.
fn way_out(collider: Collider, point: vec3f) -> vec4f {
    let start = geometry[collider.first_edge].xyz;
    let axis = geometry[collider.first_edge + 1u].xyz - start;
    let away = point - start - axis * saturate(dot(point - start, axis) / max(dot(axis, axis), 1e-20)) + vec3f(0.0, -1e-9, 0.0);
    var best = vec4f(normalize(away), select(-1e30, length(away) - collider.rounding, collider.rounding > 0.0));
    for (var entry = collider.first_plane; entry < collider.end_plane; entry++) {
        let plane = geometry[entry];
        let height = dot(plane.xyz, point) - plane.w;
        best = select(best, vec4f(plane.xyz, height), height > best.w);
    }
    return best;
}

// Among the ground's own samples, which are its peaks.
fn under_faces(search: SnagSearch, known: Restraint) -> Restraint {
    let solid = &bodies[search.index].solid;
    let middle = search.axes * solid.middle;
    let reach = mat3x3f(abs(search.axes[0]), abs(search.axes[1]), abs(search.axes[2])) * solid.half_size + known.gap;
    let spacing = search.cell * ceil(2.0 * max(reach.x, reach.z) / (SNAG_SAMPLES * search.cell));
    let phase = on_terrain(search.place) % spacing;
    // Four blocks along the longer side, and two across it.
    let is_wide = reach.x > reach.z;
    let blocks = select(vec2u(2u, SNAGS / 2u), vec2u(SNAGS / 2u, 2u), is_wide);
    let block = vec2f(vec2u(search.lane % blocks.x, search.lane / blocks.x));
    let corner = middle.xz - reach.xz + phase;
    let first = ceil((corner + 2.0 * reach.xz * block / vec2f(blocks)) / spacing);
    let counts = vec2u(ceil((corner + 2.0 * reach.xz * (block + 1.0) / vec2f(blocks)) / spacing) - first);
    var best = known;
    for (var number = 0u; number < counts.x * counts.y; number++) {
        let way = (first + vec2f(vec2u(number % counts.x, number / counts.x))) * spacing - phase;
        let arm = vec3f(way.x, bed_at(probes[middle_probe(search.index)].water.body, moved(search.place, way)).x - search.height, way.y);
        for (var entry = solid.first_collider; entry < solid.end_collider && arm.y > middle.y - reach.y; entry += 2u) {
            let collider = collider_at(entry);
            if distance(arm * search.axes, collider.center) < collider.radius + known.gap {
                let out = way_out(collider, arm * search.axes);
                let normal = -(search.axes * out.xyz);
                // The ground never pulls a body down into itself.
                if normal.y > -0.3 {
                    best = deeper(best, Restraint(arm, out.w, normal, GROUND));
                }
            }
        }
    }
    return best;
}

fn across_edges(search: SnagSearch, known: Restraint) -> Restraint {
    let solid = &bodies[search.index].solid;
    let spacing = max(0.25 * search.cell, solid.radius / SNAG_SAMPLES);
    var best = known;
    var turn = search.lane;
    for (var entry = solid.first_collider; entry < solid.end_collider; entry += 2u) {
        let collider = collider_at(entry);
        for (var edge = collider.first_edge; edge < collider.first_plane; edge += 2u) {
            turn++;
            if turn % SNAGS != 0u {
                continue;
            }
            let ends = search.axes * mat2x3f(geometry[edge].xyz, geometry[edge + 1u].xyz);
            let parts = ceil(distance(ends[0], ends[1]) / spacing);
            for (var part = 1.0; part < parts; part += 1.0) {
                let arm = mix(ends[0], ends[1], part / parts);
                let bed = bed_at(probes[middle_probe(search.index)].water.body, moved(search.place, arm.xz));
                let normal = normalize(vec3f(-bed.y, 1.0, -bed.z));
                let gap = (search.height - bed.x + arm.y) * normal.y - collider.rounding;
                best = deeper(best, Restraint(arm - normal * collider.rounding, gap, normal, GROUND));
            }
        }
    }
    return best;
}

@compute @workgroup_size(64)
fn find_snags(@builtin(global_invocation_id) id: vec3u) {
    let index = (step_job.first + id.x) / SNAGS;
    if index >= step_job.body_count {
        return;
    }
    let state = &states[index];
    let radius = bodies[index].solid.radius;
    let cell = select(terrain.cell, min(terrain.cell, SECTOR_CELL), has(HAS_SECTORS));
    let search = SnagSearch(index, id.x % SNAGS, Place(state.cell, state.position.xz), state.position.y, axes_of(state.rotation), cell);
    let within = 2.0 * (length(state.velocity) + radius * length(state.spin)) / f32(STEPS_PER_SECOND) + 0.02;
    var best = Restraint(vec3f(0.0), within, vec3f(0.0), NO_BANK);
    if bodies[index].solid.is_fixed == 0u && radius > LEAST_SNAGGED * cell {
        best = deeper(under_faces(search, best), across_edges(search, best));
    }
    bodies[index].restraints[GROUND_CONTACTS + search.lane] = best;
}
