// Bakes when one train's crests reach each cell of a zone, and how tall they are there. A pass moves news by one cell, so
// the grid is refined from a coarse one.

import package::constants::{HAS_FINE_BED, HAS_SECTORS};
import package::gpu::{features::has, math::unit_or_zero};
import package::terrain::heights::ground_at;
import package::water::bake::{after, baked_layers, before, held_height, job, spacing, zone_height};
import package::water::front::{Front, RaySum, advanced, ample_room, depth_octaves, packed, slope_run, summed_texel, unpacked, with_front};
import package::water::outer_front::outer_front;

const X = vec2i(1, 0);
const Z = vec2i(0, 1);

fn offshore_front(cell: vec2i) -> Front {
    if has(HAS_SECTORS) {
        return outer_front(vec2f(cell) * spacing());
    }
    return Front(dot(vec2f(cell), job.heading) * spacing() * job.slowness, job.heading, 1.0, ample_room(), 0.0);
}

// A ring of cells lies round the grid, so that a pass need not ask where its neighbours are.
fn ringed_index(cell: vec2i, size: u32) -> u32 {
    return u32(cell.y + 1) * (size + 2u) + u32(cell.x + 1);
}

fn held_on_grid(cell: vec2i) -> vec2i {
    return clamp(cell, vec2i(0), vec2i(i32(job.size) - 1));
}

fn front_in(cell: vec2i) -> Front {
    return unpacked(before[ringed_index(cell, job.size)]);
}

fn carried(index: u32) -> vec3f {
    let front = unpacked(before[index]);
    return vec3f(front.time, front.flux, front.least_room);
}

// A bar between two cells still breaks the waves, so a crest on their way through a cell stands for it.
fn felt_height(cell: vec2i) -> f32 {
    let own = zone_height(cell);
    if !has(HAS_FINE_BED) || own > job.level {
        return own;
    }
    let way = job.heading / max(abs(job.heading.x), abs(job.heading.y));
    var crest = own;
    for (var along = -0.5; along <= 0.5; along += 0.125) {
        crest = max(crest, held_height(vec2f(cell) + along * way));
    }
    return select(own, crest, crest > max(held_height(vec2f(cell) - 0.625 * way), held_height(vec2f(cell) + 0.625 * way)));
}

@compute @workgroup_size(8, 8)
fn refine(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size + 2u)) {
        return;
    }
    let cell = vec2i(id.xy) - 1;
    let outward = vec2f(cell - held_on_grid(cell));
    var front = offshore_front(cell);
    if any(outward != vec2f(0.0)) {
        // Beyond the edges that face the swell lies the open sea; through the others, waves only leave.
        if dot(outward, job.heading) >= 0.01 {
            front = Front(1e9, vec2f(0.0), 0.0, 0.0, 0.0);
        }
    } else if job.coarser_size > 0u {
        let at = vec2f(cell) * f32(job.coarser_size - 1u) / f32(job.size - 1u);
        let corner = min(vec2i(at), vec2i(i32(job.coarser_size) - 2));
        let t = at - vec2f(corner);
        let index = ringed_index(corner, job.coarser_size);
        let below = index + job.coarser_size + 2u;
        let near = mix(carried(index), carried(index + 1u), t.x);
        let between = mix(near, mix(carried(below), carried(below + 1u), t.x), t.y);
        front = Front(between.x, unpacked(before[index]).heading, between.y, between.z, 0.0);
    }
    front.depth = depth_octaves(felt_height(held_on_grid(cell)) - job.level);
    after[ringed_index(cell, job.size)] = packed(front);
}

@compute @workgroup_size(8, 8)
fn advance_front(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size + 2u)) {
        return;
    }
    let index = id.y * (job.size + 2u) + id.x;
    let own = before[index];
    let cell = held_on_grid(vec2i(id.xy) - 1);
    let next = advanced(unpacked(own), front_in(cell - X), front_in(cell + X), front_in(cell - Z), front_in(cell + Z), spacing(), 0.0);
    after[index] = select(own, packed(next), all(cell + 1 == vec2i(id.xy)));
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
        sum = with_front(sum, front_in(held_on_grid(cell + toward)), toward);
    }
    textureStore(baked_layers, cell, job.layer, summed_texel(sum, slope_climbed(cell, unit_or_zero(sum.gradient))));
}
