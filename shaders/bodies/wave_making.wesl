// How a body presses on the water, and which bodies get a wave patch.

import package::bodies::{parts::{Passage, passage_of}, store::{bodies, middle_probe, probes, states, step_job}};
import package::constants::{MAX_PATCHES, PATCH_CELLS, PATCH_RISE};
import package::gpu::{math::{PI, axes_of, ramp, square}, place::{Place, between_places}};
import package::water::patches::{store::{full_life, open_patch, patch_job, wave_patches}, window::{Footprint, MEAN_HEAD, SPONGE_CELLS}};

// The bits of a candidate that hold its index.
const INDEX_BITS: u32 = 0x1ffffu;
// A candidate takes the patch of waves that are this many times lower than its own.
const OUTBIDDING: f32 = 3.0;
// A maker that moves by more cells in a step has been put somewhere else.
const JUMP_CELLS: f32 = 30.0;

// Among more bodies than this, the sea is always tossing one, whose rings would be lost among the rest.
const CROWD: f32 = 30.0;

// Waves are followed until they are this share of the sea's height.
const LOST_IN_THE_SEA: f32 = 0.03;

// The sea's own motion past a fixed object is the steady scattering's affair.
fn velocity_through_water(index: u32) -> vec3f {
    let probe = &probes[middle_probe(index)];
    return states[index].velocity - select(probe.water.velocity, vec3f(probe.current.x, 0.0, probe.current.y), bodies[index].solid.is_fixed != 0u);
}

// About the height of the waves that it makes, or 0 if they would not be noticed.
fn vigour_of(index: u32, passage: Passage, velocity: vec3f) -> f32 {
    // A river's rocks are in its baked flow.
    let is_rock = bodies[index].solid.is_fixed != 0u && any(probes[middle_probe(index)].heading != vec2f(0.0));
    if !passage.is_wet || bodies[index].solid.patch_cell <= 0.0 || is_rock {
        return 0.0;
    }
    let draft = pow(states[index].submerged_volume, 1.0 / 3.0);
    let vigour = passage.nearness * draft * min(dot(velocity, velocity) / (step_job.gravity * passage.half_beam), 4.0);
    let crowding = select(max(f32(step_job.body_count) / CROWD, 1.0), 1.0, bodies[index].solid.rudder_area > 0.0);
    return select(0.0, vigour, vigour > 0.04 * passage.half_beam + 0.1 * crowding * patch_job.sea_height);
}

// The cells along a patch that holds those waves until they are lost. Rings fall off inversely with distance.
fn side_for(index: u32, vigour: f32) -> i32 {
    let solid = &bodies[index].solid;
    let reach = solid.radius + 0.5 * solid.beam * vigour / max(LOST_IN_THE_SEA * patch_job.sea_height, 1e-3 * vigour + 1e-12);
    return 32 * i32(min(ceil((SPONGE_CELLS + reach / solid.patch_cell) / 16.0), f32(PATCH_CELLS / 32u)));
}

// Tells the body's patch who its maker now is, or else bids for one.
fn call_in(index: u32) {
    let ticket = states[index].ticket;
    for (var slot = patch_job.drop_slots; slot < patch_job.slots && ticket != 0u; slot++) {
        if wave_patches.list[slot].ticket == ticket {
            wave_patches.list[slot].maker = index + 1u;
            return;
        }
    }
    let vigour = vigour_of(index, passage_of(index), velocity_through_water(index));
    if vigour > 0.0 {
        atomicMax(&wave_patches.candidate, (bitcast<u32>(vigour) & ~INDEX_BITS) | (INDEX_BITS - index));
    }
}

// Where the water under its middle rests.
fn rest_of(index: u32) -> Place {
    let state = &states[index];
    return Place(state.cell, state.position.xz + state.center_of_buoyancy.xz + probes[middle_probe(index)].to_rest);
}

fn footprint_of(index: u32, passage: Passage, velocity: vec3f, center: vec2f, cell: f32) -> Footprint {
    let state = &states[index];
    let solid = &bodies[index].solid;
    // The shadow of the ellipsoid in its bounds, no smaller than the cells can hold.
    let axes = axes_of(state.rotation);
    let x = vec3f(axes[0].x, axes[1].x, axes[2].x) * solid.half_size;
    let z = vec3f(axes[0].z, axes[1].z, axes[2].z) * solid.half_size;
    let spread = vec3f(dot(x, x), dot(x, z), dot(z, z)) + vec3f(1.5, 0.0, 1.5) * square(cell);
    let area = spread.x * spread.z - square(spread.y);
    // The water bears whatever it pushes up with, be that a slam or a planing hull's lift.
    let bounds = 8.0 * solid.half_size.x * solid.half_size.y * solid.half_size.z;
    let pushed = f32(solid.is_fixed == 0u) * state.fluid_force.y / (max(passage.water.density, 1.0) * max(solid.solidity, 1.0) * step_job.gravity);
    let load = passage.nearness * clamp(state.submerged_volume + pushed, 0.0, bounds);
    let speed = length(velocity.xz);
    // However small the body, water takes in no air under about 0.8 m/s.
    let churned = ramp(0.25, 1.6, speed * inverseSqrt(step_job.gravity * 0.5 * solid.beam)) * ramp(0.6, 1.4, speed) * speed + ramp(1.0, 5.0, -velocity.y) * 12.0 * solid.radius;
    let foam = passage.nearness * 2.5 * churned / solid.radius;
    return Footprint(vec3f(spread.z, -spread.y, spread.x) / area, load / (MEAN_HEAD * PI * sqrt(area)), center, foam, passage.nearness);
}

fn take_on(slot: u32, index: u32) {
    let own = &wave_patches.list[slot];
    let center = between_places(own.corner, rest_of(index));
    if own.steps > 0u && distance(center, own.now.center) > JUMP_CELLS * own.cell {
        states[index].ticket = 0u;
        return;
    }
    let passage = passage_of(index);
    let velocity = velocity_through_water(index);
    let vigour = vigour_of(index, passage, velocity);
    var footprint = footprint_of(index, passage, velocity, center, own.cell);
    own.now = footprint;
    own.strength = max(own.strength, vigour);
    own.needed_side = max(own.needed_side, side_for(index, vigour));
    own.lead = max(0.5 * f32(own.needed_side) - SPONGE_CELLS - 12.0 - bodies[index].solid.radius / own.cell, 2.0);
    own.life = select(own.life, full_life(slot), vigour > 0.0);
    own.current = probes[middle_probe(index)].current;
    if own.steps == 0u {
        // A body that was afloat already had made room for itself, and one that has just fallen in had not.
        footprint.peak *= ramp(0.6, 0.2, -velocity.y * inverseSqrt(step_job.gravity * passage.half_beam + 1e-9));
        own.before = footprint;
    }
}

// The most vigorous body that has no patch may take the weakest.
fn admit_candidate() {
    var weakest = patch_job.drop_slots;
    var least = 1e30;
    for (var slot = patch_job.drop_slots; slot < patch_job.slots; slot++) {
        let strength = select(0.0, wave_patches.list[slot].strength, wave_patches.list[slot].life > 0.0);
        weakest = select(weakest, slot, strength < least);
        least = min(least, strength);
    }
    let candidate = atomicExchange(&wave_patches.candidate, 0u);
    if candidate != 0u && bitcast<f32>(candidate & ~INDEX_BITS) > OUTBIDDING * least {
        let index = INDEX_BITS - (candidate & INDEX_BITS);
        open_patch(weakest, rest_of(index), bodies[index].solid.patch_cell, side_for(index, 0.0));
        let own = &wave_patches.list[weakest];
        states[index].ticket = own.ticket;
        own.maker = index + 1u;
        own.max_rise = PATCH_RISE * own.cell;
        own.is_unobstructed = bodies[index].solid.is_fixed;
    }
}

// A thread for each patch, after every body has called in. At most one gets a patch in a step.
@compute @workgroup_size(MAX_PATCHES)
fn follow_makers(@builtin(local_invocation_index) slot: u32) {
    if slot == 0u {
        admit_candidate();
    }
    storageBarrier();
    if slot >= patch_job.drop_slots && slot < patch_job.slots {
        let own = &wave_patches.list[slot];
        own.before = own.now;
        own.now.foam = 0.0;
        own.now.cover = 0.0;
        own.strength *= select(0.0, 1.0 - 4.0 * patch_job.seconds / full_life(slot), own.life > 0.0);
        if own.maker != 0u {
            take_on(slot, own.maker - 1u);
        }
        own.maker = 0u;
    }
}

@compute @workgroup_size(64)
fn call_in_makers(@builtin(global_invocation_id) id: vec3u) {
    if id.x < step_job.body_count {
        call_in(id.x);
    }
}
