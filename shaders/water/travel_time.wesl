// Bakes when one train's crests reach each cell, and how tall they are there.
//
// Travel time solves the eikonal equation |∇T| = 1 / c with Godunov's upwind scheme (Rouy and Tourin 1992), and the
// energy flux is carried along ∇T, with the tallest wave that can have come so far unbroken. A pass moves news by one
// cell, so the grid is refined from a coarse one.

import package::gpu::math::{ramp, unit_or_zero};
import package::terrain::heights::ground_at;
import package::water::{airy::speed_ratios, ray::{Ray, most_slowness, ray_texel}};
import package::water::bake::{after, baked_layers, before, cell_index, job, spacing, zone_height};

// Diffraction and directional spread leave about this much of the energy flux in a lee.
const LEE_FLUX: f32 = 0.07;
const MAX_FLUX: f32 = 2.0;
// They also fill in the calm behind a reef, by about this share in each period.
const HEALING: f32 = 0.04;
// No wave crosses land this high.
const CLIFF: f32 = 3.0;

// Depths are in octaves over the least depth.
struct Front {
    time: f32,
    heading: vec2f,
    // Energy flux, as a share of that offshore.
    flux: f32,
    // The least that `room` has been on the way here.
    least_room: f32,
    // 0 at the shore, and negative on a cliff.
    depth: f32,
}

fn unpacked(bits: vec4u) -> Front {
    let octaves = 20.0 * unpack2x16unorm(bits.w) - 4.0;
    return Front(bitcast<f32>(bits.x), unpack2x16snorm(bits.z), bitcast<f32>(bits.y), octaves.x, octaves.y);
}

fn packed(front: Front) -> vec4u {
    let octaves = (vec2f(front.least_room, front.depth) + 4.0) / 20.0;
    return vec4u(bitcast<u32>(front.time), bitcast<u32>(front.flux), pack2x16snorm(front.heading), pack2x16unorm(octaves));
}

fn speeds_in(depth: f32) -> vec2f {
    return speed_ratios(job.least_depth * exp2(max(depth, 0.0)) / job.deep_wavelength);
}

fn slowness_in(depth: f32) -> f32 {
    return job.period / (job.deep_wavelength * speeds_in(depth).x);
}

// The depth over the gain on a wave's height, which sets the tallest that can stand here. No wave needs more than a
// fifth of its length.
fn room(depth: f32, flux: f32) -> f32 {
    return min(max(depth, 0.0) + 0.5 * log2(speeds_in(depth).y / max(flux, LEE_FLUX)), ample_room());
}

fn ample_room() -> f32 {
    return log2(0.2 * job.deep_wavelength / job.least_depth);
}

fn offshore_front(cell: vec2i, depth: f32) -> Front {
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
    let above = zone_height(cell) - job.level;
    front.depth = select(log2(max(-above / job.least_depth, 1.0)), -1.0, above > CLIFF);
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

    let earliest = vec2f(min(west.time, east.time), min(north.time, south.time));
    let is_onward = vec2(west.time < east.time, north.time < south.time);
    // A difference of times is the gradient half a cell back, so the depth is taken there too.
    let upwind = select(vec2f(east.depth, south.depth), vec2f(west.depth, north.depth), is_onward);
    let crossing = spacing() * slowness_in(own.depth + 0.5 * dot(own.heading * own.heading, upwind - own.depth));
    let gap = min(abs(earliest.x - earliest.y), crossing);
    let time = min(earliest.x, earliest.y) + 0.5 * (gap + sqrt(2.0 * crossing * crossing - gap * gap));
    let sides = select(vec2f(-1.0), vec2f(1.0), is_onward);
    let heading = unit_or_zero(max(time - earliest, vec2f(0.0)) * sides);

    let inward = max(vec4f(west.heading.x, -east.heading.x, north.heading.y, -south.heading.y), vec4f(0.0));
    let inflows = inward * vec4f(west.flux, east.flux, north.flux, south.flux);
    let inflow = dot(inflows, vec4f(1.0));
    // Where two fronts meet, as behind an island, their rays cross: the energy must not pile up along the seam.
    let entry = dot(inward, vec4f(1.0));
    let exit = max(abs(heading.x) + abs(heading.y), 1.0);
    let flux = min(inflow / mix(exit, entry, ramp(1.05, 1.2, entry / exit)), MAX_FLUX) * select(1.0, 0.5, own.depth < -0.5);

    let shares = inflows * (1e-3 + saturate(vec4f(west.depth, east.depth, north.depth, south.depth))) + 1e-9 * inward;
    let rooms = vec4f(west.least_room, east.least_room, north.least_room, south.least_room);
    let here = room(own.depth, flux);
    let brought = here + dot(shares, rooms - here) / max(dot(shares, vec4f(1.0)), 1e-12);
    let least_room = min(mix(brought, here, saturate(HEALING * crossing / job.period)), here);
    after[cell_index(cell)] = packed(Front(time, heading, flux, least_room, own.depth));
}

// The bed's rise toward `cell` over about half a breaker's length.
fn slope_climbed(cell: vec2i, heading: vec2f) -> f32 {
    let point = job.corner + vec2f(cell) * spacing();
    let run = 0.1 * job.deep_wavelength;
    return (ground_at(point).x - ground_at(point - run * heading).x) / run;
}

// Lightly smoothed, since the scheme leaves creases.
@compute @workgroup_size(8, 8)
fn store_travel(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(job.size)) {
        return;
    }
    let cell = vec2i(id.xy);
    var mean = vec3f(0.0);
    var gradient = vec2f(0.0);
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let toward = vec2i(neighbour % 3, neighbour / 3) - 1;
        let weight = f32((2 - abs(toward.x)) * (2 - abs(toward.y))) / 16.0;
        let front = unpacked(before[cell_index(cell + toward)]);
        mean += weight * vec3f(front.time, front.flux, front.least_room - room(front.depth, front.flux));
        gradient += weight * front.heading * slowness_in(front.depth);
    }
    let gain = sqrt(max(mean.y, LEE_FLUX) * job.group_ratio);
    let slope = slope_climbed(cell, unit_or_zero(gradient));
    let ray = Ray(mean.x, exp2(mean.z), gradient / most_slowness(job.gravity, job.least_depth), gain, slope);
    textureStore(baked_layers, cell, job.layer, ray_texel(ray));
}
