// A train as it reaches a zone over the graph land outside, from the pyramid that `sector_coast.wesl` has swept about it.
// With these at its edges, a zone's crests go on into the sectors beside it.

import package::constants::SECTOR_TEXELS;
import package::gpu::math::unit_or_zero;
import package::terrain::sector_queue::PYRAMID_REACH;
import package::water::{bake::job, front::{Front, unpacked}};

const FRONT_SIDE: u32 = 2u * PYRAMID_REACH + 1u;
const FRONT_CELLS: u32 = FRONT_SIDE * FRONT_SIDE;

@group(1) @binding(8) var<storage> outer_fronts: array<vec4u>;

// Cells count from the pyramid's middle.
fn front_index(cell: vec2i) -> u32 {
    let at = vec2u(cell + i32(PYRAMID_REACH));
    return at.y * FRONT_SIDE + at.x;
}

fn outer_values(cell: vec2i) -> vec3f {
    let front = unpacked(outer_fronts[front_index(cell)]);
    return vec3f(front.time, front.flux, front.least_room);
}

// `point` and the time count from the zone's corner.
fn outer_front(point: vec2f) -> Front {
    let at = (point - job.outer_middle) / job.outer_cell;
    let corner = clamp(vec2i(floor(at)), vec2i(-i32(SECTOR_TEXELS / 2u)), vec2i(i32(SECTOR_TEXELS / 2u)));
    let t = at - vec2f(corner);
    let values = mat4x3f(outer_values(corner), outer_values(corner + vec2i(1, 0)), outer_values(corner + vec2i(0, 1)), outer_values(corner + 1));
    let near = mix(values[0], values[1], t.x);
    let far = mix(values[2], values[3], t.x);
    let between = mix(near, far, t.y);
    let heading = unit_or_zero(vec2f(mix(values[1] - values[0], values[3] - values[2], t.y).x, far.x - near.x));
    return Front(between.x + dot(job.outer_middle, job.heading) * job.slowness, heading, between.y, between.z, 0.0);
}
