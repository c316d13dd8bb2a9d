// A train's front in one cell of a bake, and how a pass moves it on.
//
// Travel time solves the eikonal equation |∇T| = 1 / c with Godunov's upwind scheme (Rouy and Tourin 1992), and the
// energy flux is carried along ∇T, with the tallest wave that can have come so far unbroken.

import package::gpu::math::{ramp, unit_or_zero};
import package::water::{airy::speed_ratios, bake::job, ray::{Ray, most_slowness, ray_texel}};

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

// Of ground that lies so far above the water.
fn depth_octaves(above: f32) -> f32 {
    return select(log2(max(-above / job.least_depth, 1.0)), -1.0, above > CLIFF);
}

// From the earlier neighbour along each axis, and the time that it takes to cross a cell.
fn arrival(earliest: vec2f, crossing: f32) -> f32 {
    let gap = min(abs(earliest.x - earliest.y), crossing);
    return min(earliest.x, earliest.y) + 0.5 * (gap + sqrt(2.0 * crossing * crossing - gap * gap));
}

// `cell` is in metres, and `excess` is taken off the slowness.
fn advanced(own: Front, west: Front, east: Front, north: Front, south: Front, cell: f32, excess: f32) -> Front {
    let earliest = vec2f(min(west.time, east.time), min(north.time, south.time));
    let is_onward = vec2(west.time < east.time, north.time < south.time);
    // A difference of times is the gradient half a cell back, so the depth is taken there too.
    let upwind = select(vec2f(east.depth, south.depth), vec2f(west.depth, north.depth), is_onward);
    let crossing = cell * (slowness_in(own.depth + 0.5 * dot(own.heading * own.heading, upwind - own.depth)) - excess);
    let time = arrival(earliest, crossing);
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
    return Front(time, heading, flux, least_room, own.depth);
}

// The bed's slope is taken over about half a breaker's length.
fn slope_run() -> f32 {
    return 0.1 * job.deep_wavelength;
}

// A cell's front and those round it, lightly smoothed since the scheme leaves creases.
struct RaySum {
    // Time, flux, and shelter in octaves.
    mean: vec3f,
    gradient: vec2f,
}

fn with_front(sum: RaySum, front: Front, toward: vec2i) -> RaySum {
    let weight = f32((2 - abs(toward.x)) * (2 - abs(toward.y))) / 16.0;
    let values = vec3f(front.time, front.flux, front.least_room - room(front.depth, front.flux));
    return RaySum(sum.mean + weight * values, sum.gradient + weight * front.heading * slowness_in(front.depth));
}

fn summed_texel(sum: RaySum, slope: f32) -> vec4f {
    let gain = sqrt(max(sum.mean.y, LEE_FLUX) * job.group_ratio);
    return ray_texel(Ray(sum.mean.x, exp2(sum.mean.z), sum.gradient / most_slowness(job.gravity, job.least_depth), gain, slope));
}
