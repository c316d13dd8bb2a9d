// Splits the solved waves into a gain on the sea as it was, and what the modes must add to that.
//
// Of a regular wave they add the exact difference. Of a sea they add what no longer runs with it, as waves of their own:
// all that is reflected, and all that has come round into a lee. The gain then makes up the true variance.

import package::constants::{HAS_TERRAIN, MAX_MODES};
import package::gpu::{features::has, math::{ramp, square}};
import package::water::{beyond_zone::continued_shore, shore::Shore};
import package::water::scattering::incident::{incident_at, settled_handover};
import package::water::scattering::site::{block_of, ground_in, held_in_window, place_of_cell, scatter_job, side_of, sponges_in};

// A departure from the rays, as a share of the height, that is within the solver's own error; and one that is not.
// Over a gentle bed the rays are the better of the two, until they are far out, as at a focus.
const DEPARTURES_BY_WALLS = vec2f(0.05, 0.12);
const DEPARTURES_ELSEWHERE = vec2f(0.28, 0.45);
// Wavelengths from a wall within which the first hold, and beyond which the second do.
const WALL_REACH = vec2f(4.0, 7.0);
// Depths in wave heights at which the breakers' model begins to have the say, and at which it has it all.
const BREAKING_DEPTHS = vec2f(3.2, 1.9);

// The real and the imaginary parts of each group.
@group(1) @binding(6) var amplitudes: texture_2d_array<f32>;
// A layer of gains, and one for each two modes.
@group(1) @binding(7) var resolved_out: texture_storage_2d_array<rgba32float, write>;

@group(1) @binding(8) var<storage> walls: array<u32>;

fn nearness_of_walls(cell: vec2i) -> f32 {
    let block = block_of(cell);
    var nearest = 1e9;
    for (var row = 0u; row < 32u; row++) {
        let bits = walls[row];
        let along = min(countTrailingZeros(bits >> block.x), countLeadingZeros(bits << (31u - block.x)));
        nearest = min(nearest, select(length(vec2f(f32(along), f32(row) - f32(block.y))), 1e9, bits == 0u));
    }
    return ramp(WALL_REACH.y, WALL_REACH.x, nearest * f32(scatter_job.size / 32u) * scatter_job.cell / scatter_job.wavelength);
}

fn amplitude_in(cell: vec2i, number: u32) -> vec2f {
    let lane = vec4f(vec4u(number % 4u) == vec4u(0u, 1u, 2u, 3u));
    let texel = held_in_window(cell);
    return lane * mat2x4f(textureLoad(amplitudes, texel, 2u * (number / 4u), 0), textureLoad(amplitudes, texel, 2u * (number / 4u) + 1u, 0));
}

// The part of a wave that runs against `heading`: half of its difference from its derivative over i k.
fn turned_back(cell: vec2i, number: u32, faces: vec4f, heading: vec2f, wavenumber: f32) -> vec2f {
    let here = amplitude_in(cell, number);
    var along = vec2f(0.0);
    for (var face = 0u; face < 4u; face++) {
        let side = side_of(face);
        let share = dot(vec2f(side), heading);
        // Central differences fall short by sin x / x.
        let x = clamp(abs(share) * wavenumber, 0.01, 1.9);
        along += (amplitude_in(cell + side, number) - here) * (0.5 * faces[face] * share * x / sin(x));
    }
    return 0.5 * (here - vec2f(along.y, -along.x) / wavenumber);
}

@compute @workgroup_size(8, 8)
fn resolve_modes(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    let ground = ground_in(cell);
    var shore = Shore();
    var handover = vec2f(1.0, 0.0);
    if has(HAS_TERRAIN) {
        shore = continued_shore(scatter_job.body, place_of_cell(cell), ground.depth);
        handover = settled_handover(shore);
    }
    // For each mode: the whole wave and what of it is turned back; and what the open-water wave and the train show.
    var solved = array<vec4f, MAX_MODES>();
    var shown = array<vec4f, MAX_MODES>();
    // Variances: whole, onward, turned back, and by the rays. Then that of the rays with no shoaling.
    var sums = vec4f(0.0);
    var unshoaled = 0.0;
    var shelter = 1.0;
    for (var number = 0u; number < scatter_job.mode_count; number++) {
        let incident = incident_at(number, cell, ground.depth, shore);
        let whole = amplitude_in(cell, number) / incident.scale;
        let back = turned_back(cell, number, ground.faces, incident.heading, incident.wavenumber) / incident.scale;
        let height = incident.gain * incident.shoaling;
        // As `breaker_weight` has it.
        let open = 1.0 - handover.y;
        let in_step = open * max(dot(incident.open, incident.delayed), 0.0);
        let weight = (sqrt(max(1.0 - open * open + in_step * in_step, 0.0)) - in_step) * f32(incident.has_train);
        solved[number] = vec4f(whole, back);
        shown[number] = vec4f(handover.x * incident.open, weight * height * incident.delayed);
        sums += scatter_job.modes[number].weight * vec4f(dot(whole, whole), dot(whole - back, whole - back), dot(back, back), square(height));
        unshoaled += scatter_job.modes[number].weight * square(incident.gain);
        shelter = min(shelter, select(1.0, incident.shelter, number == 0u));
    }
    let heights = sqrt(sums);
    let by_rays = max(heights.w, 1e-3);
    let is_regular = scatter_job.is_regular != 0u;
    let trust = ramp(0.06, 0.0, ground.absorption) * f32(ground.depth > 0.0);
    let walled = nearness_of_walls(cell);
    let tallest = mix(max(heights.y, by_rays), heights.y, walled);
    // Where the sea breaks, and toward the window's edge, only the gain is left.
    let room = ramp(BREAKING_DEPTHS.y, BREAKING_DEPTHS.x, ground.depth * shelter / (scatter_job.height * max(tallest, 1e-3)));
    let unbroken = mix(1.0, room, max(handover.y, 1.0 - handover.x));
    let limits = mix(DEPARTURES_ELSEWHERE, DEPARTURES_BY_WALLS, walled);
    // The rays have the land's lees, so only a wall may lower the surf.
    let may_lower = max(walled, f32(heights.y > by_rays));
    let departure = ramp(limits.x, limits.y, max(heights.z, abs(heights.y - by_rays)) / by_rays) * max(unbroken, may_lower);
    let linear = departure * trust * unbroken * ramp(0.6, 1.3, sponges_in(cell));
    let sheltered = ramp(0.75, 0.45, heights.x);

    var added_variance = 0.0;
    for (var number = 0u; number < scatter_job.mode_count; number++) {
        let added = mix(solved[number].zw, solved[number].xy, sheltered);
        added_variance += scatter_job.modes[number].weight * dot(added, added);
    }
    let kept = linear * min(heights.x * inverseSqrt(added_variance + 1e-12), 1.0);
    let left = sqrt(max(sums.x - square(kept) * added_variance, 0.0));
    let height = mix(by_rays, select(left, mix(heights.y, min(heights.y, 1.0), linear), is_regular), departure);
    let gains = vec2f(mix(height * sqrt(unshoaled) / by_rays, height, departure), height / by_rays);
    textureStore(resolved_out, cell, 0u, vec4f(gains, mix(1.0, heights.y / by_rays, departure * may_lower), trust));

    var pair = vec4f(0.0);
    for (var number = 0u; number < MAX_MODES; number++) {
        let exact = linear * (solved[number].xy - gains.x * shown[number].xy - gains.y * shown[number].zw);
        pair = vec4f(pair.zw, select(kept * mix(solved[number].zw, solved[number].xy, sheltered), exact, is_regular));
        if number % 2u == 1u {
            textureStore(resolved_out, cell, 1u + number / 2u, pair);
        }
    }
}
