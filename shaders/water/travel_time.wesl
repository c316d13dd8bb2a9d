// Bakes when one train's crests reach each cell, and how tall they are there.
//
// Travel time solves the eikonal equation |∇T| = 1 / c with Godunov's upwind scheme (Rouy and Tourin 1992), and the
// energy flux is carried along ∇T. A pass moves news by one cell, so the grid is refined from a coarse one.

import package::gpu::math::{ramp, square, unit_or_zero};
import package::water::bake::{after, baked_layers, before, cell_index, job, spacing, zone_height};

// Swash runs up a beach as if in water this deep.
const LEAST_DEPTH: f32 = 0.35;
// Diffraction and directional spread leave about this much of the energy flux in a lee.
const LEE_FLUX: f32 = 0.07;

struct Front {
    time: f32,
    // Energy flux, as a share of that offshore.
    flux: f32,
    heading: vec2f,
    // Seconds per metre; negative on land that no wave crosses.
    slowness: f32,
}

fn unpacked(bits: vec4u) -> Front {
    return Front(bitcast<f32>(bits.x), bitcast<f32>(bits.y), unpack2x16snorm(bits.z), bitcast<f32>(bits.w));
}

fn packed(front: Front) -> vec4u {
    return vec4u(bitcast<u32>(front.time), bitcast<u32>(front.flux), pack2x16snorm(front.heading), bitcast<u32>(front.slowness));
}

// k h for this train, from Eckart's estimate and two rounds of Newton's method.
fn relative_depth(depth: f32) -> f32 {
    let deep = square(job.omega) * depth / job.gravity;
    var kh = deep * inverseSqrt(tanh(min(deep, 10.0)));
    for (var attempt = 0; attempt < 2; attempt++) {
        let t = tanh(min(kh, 10.0));
        kh -= (kh * t - deep) / (t + kh * (1.0 - t * t));
    }
    return kh;
}

fn offshore_front(cell: vec2i) -> Front {
    return Front(dot(vec2f(cell), job.heading) * spacing() * job.slowness, 1.0, job.heading, job.slowness);
}

@compute @workgroup_size(8, 8)
fn refine(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size)) {
        return;
    }
    let cell = vec2i(id.xy);
    var front = offshore_front(cell);
    if job.coarser_size > 0u {
        let at = vec2f(cell) * f32(job.coarser_size - 1u) / f32(job.size - 1u);
        let corner = min(vec2u(at), vec2u(job.coarser_size - 2u));
        let t = at - vec2f(corner);
        let index = corner.y * job.coarser_size + corner.x;
        let below = index + job.coarser_size;
        let near = mix(bitcast<vec2f>(before[index].xy), bitcast<vec2f>(before[index + 1u].xy), t.x);
        let far = mix(bitcast<vec2f>(before[below].xy), bitcast<vec2f>(before[below + 1u].xy), t.x);
        let between = mix(near, far, t.y);
        front = Front(between.x, between.y, unpacked(before[index]).heading, 0.0);
    }
    let above = zone_height(cell) - job.level;
    let depth = max(-above, LEAST_DEPTH);
    front.slowness = relative_depth(depth) / (depth * job.omega) * select(1.0, -1.0, above > 3.0);
    after[cell_index(cell)] = packed(front);
}

// Beyond the edges that face the swell lies the open sea; through the others, waves only leave.
fn neighbour_front(cell: vec2i, toward: vec2i) -> Front {
    let other = cell + toward;
    if all(other >= vec2i(0)) && all(other < vec2i(i32(job.size))) {
        return unpacked(before[cell_index(other)]);
    }
    if dot(vec2f(toward), job.heading) < 0.01 {
        return offshore_front(other);
    }
    return Front(1e9, 0.0, vec2f(0.0), 0.0);
}

@compute @workgroup_size(8, 8)
fn advance_front(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size)) {
        return;
    }
    let cell = vec2i(id.xy);
    let west = neighbour_front(cell, vec2i(-1, 0));
    let east = neighbour_front(cell, vec2i(1, 0));
    let north = neighbour_front(cell, vec2i(0, -1));
    let south = neighbour_front(cell, vec2i(0, 1));
    let slowness = bitcast<f32>(before[cell_index(cell)].w);

    let earliest = vec2f(min(west.time, east.time), min(north.time, south.time));
    let crossing = abs(slowness) * spacing();
    let gap = min(abs(earliest.x - earliest.y), crossing);
    let time = min(earliest.x, earliest.y) + 0.5 * (gap + sqrt(2.0 * crossing * crossing - gap * gap));
    let sides = select(vec2f(-1.0), vec2f(1.0), vec2(west.time < east.time, north.time < south.time));
    let heading = unit_or_zero(max(time - earliest, vec2f(0.0)) * sides);

    let inward = max(vec4f(west.heading.x, -east.heading.x, north.heading.y, -south.heading.y), vec4f(0.0));
    let inflow = dot(inward, vec4f(west.flux, east.flux, north.flux, south.flux));
    // Where two fronts meet, as behind an island, their rays cross: the energy must not pile up along the seam.
    let entry = dot(inward, vec4f(1.0));
    let exit = max(abs(heading.x) + abs(heading.y), 1.0);
    let flux = min(inflow / mix(exit, entry, ramp(1.05, 1.2, entry / exit)), 2.0) * select(1.0, 0.5, slowness < 0.0);
    after[cell_index(cell)] = packed(Front(time, flux, heading, slowness));
}

// Stores travel time, height over the offshore height, and ∇T; lightly smoothed, since the scheme leaves creases.
@compute @workgroup_size(8, 8)
fn store_travel(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size)) {
        return;
    }
    let cell = vec2i(id.xy);
    var mean = vec2f(0.0);
    var gradient = vec2f(0.0);
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let toward = vec2i(neighbour % 3, neighbour / 3) - 1;
        let weight = f32((2 - abs(toward.x)) * (2 - abs(toward.y))) / 16.0;
        let front = unpacked(before[cell_index(cell + toward)]);
        mean += weight * vec2f(front.time, front.flux);
        gradient += weight * front.heading * abs(front.slowness);
    }
    let depth = max(job.level - zone_height(cell), 2.0 * LEAST_DEPTH);
    let kh = relative_depth(depth);
    let t = tanh(min(kh, 10.0));
    let group_speed = 0.5 * job.omega * depth / kh * (1.0 + min(kh, 10.0) * (1.0 - t * t) / t);
    let gain = sqrt(max(mean.y, LEE_FLUX) / (group_speed * job.group_slowness));
    textureStore(baked_layers, cell, job.layer, vec4f(mean.x, gain, gradient));
}
