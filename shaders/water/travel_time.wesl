// Bakes when one train's crests reach each cell of a zone, and how tall they are there. A pass moves news by one cell, so
// the grid is refined from a coarse one.

import package::constants::HAS_SECTORS;
import package::gpu::{features::has, math::unit_or_zero};
import package::terrain::heights::ground_at;
import package::water::bake::{after, baked_layers, before, cell_index, job, spacing, zone_height};
import package::water::front::{Front, RaySum, advanced, ample_room, depth_octaves, packed, slope_run, summed_texel, unpacked, with_front};
import package::water::outer_front::outer_front;

fn offshore_front(cell: vec2i, depth: f32) -> Front {
    if has(HAS_SECTORS) {
        return outer_front(vec2f(cell) * spacing(), depth);
    }
    return Front(dot(vec2f(cell), job.heading) * spacing() * job.slowness, job.heading, 1.0, ample_room(), depth);
}

fn carried(index: u32) -> vec3f {
    let front = unpacked(before[index]);
    return vec3f(front.time, front.flux, front.least_room);
}

@compute @workgroup_size(8, 8)
fn refine(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size)) {
        return;
    }
    let cell = vec2i(id.xy);
    var front = offshore_front(cell, 0.0);
    if job.coarser_size > 0u {
        let at = vec2f(cell) * f32(job.coarser_size - 1u) / f32(job.size - 1u);
        let corner = min(vec2u(at), vec2u(job.coarser_size - 2u));
        let t = at - vec2f(corner);
        let index = corner.y * job.coarser_size + corner.x;
        let below = index + job.coarser_size;
        let near = mix(carried(index), carried(index + 1u), t.x);
        let between = mix(near, mix(carried(below), carried(below + 1u), t.x), t.y);
        front = Front(between.x, unpacked(before[index]).heading, between.y, between.z, 0.0);
    }
    front.depth = depth_octaves(zone_height(cell) - job.level);
    after[cell_index(cell)] = packed(front);
}

// Beyond the edges that face the swell lies the open sea; through the others, waves only leave.
fn neighbour_front(cell: vec2i, toward: vec2i, depth: f32) -> Front {
    let other = cell + toward;
    if all(other >= vec2i(0)) && all(other < vec2i(i32(job.size))) {
        return unpacked(before[cell_index(other)]);
    }
    if dot(vec2f(toward), job.heading) < 0.01 {
        return offshore_front(other, depth);
    }
    return Front(1e9, vec2f(0.0), 0.0, 0.0, depth);
}

@compute @workgroup_size(8, 8)
fn advance_front(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size)) {
        return;
    }
    let cell = vec2i(id.xy);
    let own = unpacked(before[cell_index(cell)]);
    let west = neighbour_front(cell, vec2i(-1, 0), own.depth);
    let east = neighbour_front(cell, vec2i(1, 0), own.depth);
    let north = neighbour_front(cell, vec2i(0, -1), own.depth);
    let south = neighbour_front(cell, vec2i(0, 1), own.depth);
    after[cell_index(cell)] = packed(advanced(own, west, east, north, south, spacing(), 0.0));
}

// The bed's rise toward `cell`.
fn slope_climbed(cell: vec2i, heading: vec2f) -> f32 {
    let point = job.corner + vec2f(cell) * spacing();
    let run = slope_run();
    return (ground_at(point).x - ground_at(point - run * heading).x) / run;
}

@compute @workgroup_size(8, 8)
fn store_travel(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size)) {
        return;
    }
    let cell = vec2i(id.xy);
    var sum = RaySum();
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let toward = vec2i(neighbour % 3, neighbour / 3) - 1;
        sum = with_front(sum, unpacked(before[cell_index(cell + toward)]), toward);
    }
    textureStore(baked_layers, cell, job.layer, summed_texel(sum, slope_climbed(cell, unit_or_zero(sum.gradient))));
}
