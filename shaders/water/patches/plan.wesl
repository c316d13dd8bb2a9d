// Moves the patches' windows, and works out what a step has to dispatch.

import package::constants::{CELL, MAX_PATCH_SUBSTEPS, MAX_PATCHES, NO_BODY, PATCH_CELLS, PATCH_STRIP};
import package::gpu::{math::ramp, place::{Place, between_places, moved}};
import package::water::patches::store::{beds_out, full_life, open_patch, patch_job, substeps_for, wave_patches};
import package::water::patches::window::{PatchWindow, window_texels};
import package::water::{records::records, stream::stream_at};

// A drop joins the patch of others that are at most this many cells from its middle.
const JOINING_CELLS: f32 = 50.0;
// The bed is surveyed again after so many steps, for a tide's sake; and no sooner than these for a current's.
const SURVEY_STEPS = vec2u(120u, 8u);

// For each substep, and then for the survey.
@group(1) @binding(12) var<storage, read_write> patch_dispatches: array<vec4u, MAX_PATCH_SUBSTEPS + 1>;

// For each patch, a bit for each of those dispatches that it needs.
var<workgroup> dispatches_needed: array<u32, MAX_PATCHES>;

fn dispatch_over(slot: u32) -> vec4u {
    let side = u32(wave_patches.list[slot].side);
    return vec4u(side / 32u, side / PATCH_STRIP, slot + 1u, 0u);
}

fn publish(slot: u32) {
    let own = &wave_patches.list[slot];
    let presence = ramp(0.0, 0.3 * full_life(slot), own.life);
    let velocity = (own.now.center - own.before.center) / max(patch_job.seconds, 1e-3);
    var texels = window_texels(PatchWindow(own.now, own.corner, own.first, own.side, select(0.0, own.cell, own.life > 0.0), own.ticket, presence, own.max_rise, velocity));
    for (var column = 0u; column < select(1u, 5u, own.life > 0.0); column++) {
        textureStore(beds_out, vec2u(column, PATCH_CELLS), slot, texels[column]);
    }
}

// Keeps a maker within its lead of the middle, and widens the window if it needs that.
fn follow_maker(slot: u32) {
    let own = &wave_patches.list[slot];
    let astray = own.now.center / own.cell - 0.5 * f32(own.side);
    let following = select(vec2f(0.0), round(astray - clamp(astray, vec2f(-own.lead), vec2f(own.lead))), own.lead > 0.0);
    let slide = following - 0.5 * f32(own.needed_side - own.side);
    own.side = own.needed_side;
    let corner = moved(own.corner, slide * own.cell + own.current * patch_job.seconds);
    let cells = round(corner.offset / CELL);
    own.corner = Place(corner.cell + vec2i(cells), corner.offset - cells * CELL);
    own.first = vec2i(vec2u(own.first + vec2i(slide) + i32(PATCH_CELLS)) % PATCH_CELLS);
    own.before.center -= slide * own.cell;
    own.now.center -= slide * own.cell;
    own.slide = vec2i(slide);
}

// Returns the dispatches that it needs.
fn plan_patch(slot: u32) -> u32 {
    let own = &wave_patches.list[slot];
    // An edit may have taken away the maker that such short substeps were kept for.
    own.life = select(0.0, own.life - patch_job.seconds, own.life > 0.0 && substeps_for(own.cell) <= patch_job.max_substeps);
    own.substeps = 0u;
    if own.life <= 0.0 {
        own.ticket = 0u;
        return 0u;
    }
    // A patch that has just been opened has yet to be cleared.
    own.last_side = select(own.side, 0, own.steps == 0u);
    own.steps++;
    follow_maker(slot);
    own.drifted += own.current * patch_job.seconds;
    let is_due = own.steps % SURVEY_STEPS == vec2u(0u);
    let is_stale = patch_job.has_banks != 0u && (is_due.x || (is_due.y && length(own.drifted) > 0.5 * own.cell));
    own.needs_survey = u32(is_stale || patch_job.has_new_banks != 0u);
    own.drifted *= f32(own.needs_survey == 0u && patch_job.has_banks != 0u);
    own.substeps = substeps_for(own.cell);
    let is_surveyed = own.needs_survey != 0u || any(own.slide != vec2i(0)) || own.last_side < own.side;
    return ((1u << own.substeps) - 1u) | (u32(is_surveyed) << MAX_PATCH_SUBSTEPS);
}

// A thread for each patch, and then for each dispatch.
@compute @workgroup_size(MAX_PATCHES)
fn plan_step(@builtin(local_invocation_index) thread: u32) {
    if thread < patch_job.slots {
        dispatches_needed[thread] = plan_patch(thread);
        publish(thread);
    }
    storageBarrier();
    workgroupBarrier();
    if thread <= MAX_PATCH_SUBSTEPS {
        var workgroups = vec4u(0u);
        for (var slot = 0u; slot < patch_job.slots; slot++) {
            workgroups = max(workgroups, dispatch_over(slot) * ((dispatches_needed[slot] >> thread) & 1u));
        }
        patch_dispatches[thread] = workgroups;
    }
}

// Finds the job's drop a patch: one of like cells that is there already, or else the one that is nearest to its end.
@compute @workgroup_size(1)
fn plan_drop() {
    var slot = 0u;
    var joins = false;
    for (var other = 0u; other < patch_job.slots; other++) {
        let own = &wave_patches.list[other];
        own.slide = vec2i(0);
        own.last_side = own.side;
        own.needs_survey = 0u;
        if other < patch_job.drop_slots && !joins {
            let astray = between_places(own.corner, patch_job.drop_place) / own.cell - 0.5 * f32(PATCH_CELLS);
            let ratio = patch_job.drop_cell / own.cell;
            joins = own.life > 0.0 && ratio > 0.7 && ratio < 2.0 && all(abs(astray) < vec2f(JOINING_CELLS));
            slot = select(slot, other, joins || own.life < wave_patches.list[slot].life);
        }
    }
    let stream = stream_at(NO_BODY, patch_job.drop_place);
    let is_live = stream.owner != NO_BODY && records.waves[stream.owner & 63u].is_live != 0u;
    wave_patches.dropped_in = select(NO_BODY, slot, is_live);
    patch_dispatches[MAX_PATCH_SUBSTEPS] = vec4u(0u);
    if !is_live {
        return;
    }
    if !joins {
        open_patch(slot, patch_job.drop_place, patch_job.drop_cell, i32(PATCH_CELLS));
        patch_dispatches[MAX_PATCH_SUBSTEPS] = dispatch_over(slot);
        wave_patches.list[slot].current = stream.velocity.xz;
        wave_patches.list[slot].steps = 1u;
    }
    let own = &wave_patches.list[slot];
    own.life = full_life(slot);
    own.max_rise = max(own.max_rise, 2.0 * abs(patch_job.drop_height));
    publish(slot);
}

@compute @workgroup_size(1)
fn put_to_sleep() {
    for (var slot = 0u; slot < patch_job.slots; slot++) {
        wave_patches.list[slot].life = 0.0;
        wave_patches.list[slot].ticket = 0u;
        publish(slot);
    }
}
