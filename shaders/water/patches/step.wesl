// One substep of the patches' waves, by leapfrog. The surface's rate is minus the head: its height, with what any body
// presses on it. So a body at rest shows nothing, and one that moves is a source.
//
// A thread runs down a strip of cells, so that it reads each only once.

import package::constants::{NO_BODY, PATCH_FOAM_STEPS, PATCH_STRIP};
import package::gpu::{math::{ramp, square}, place::between_places};
import package::water::patches::column::{THICKNESS, masses_of, rates_of_hump, springs_of, upwelling, whole_potentials};
import package::water::patches::store::{cell_seconds, foam_index, is_in_window, patch_foam, patch_job, store_state, wave_patches};
import package::water::patches::window::{bed_in, head_share, potentials_in, rates_in, sponge_at, texel_of, within};

// The potentials are kept this share of a substep ahead, which damps the modes' own ringing and hardly the waves.
const ANTICIPATION: f32 = 0.08;
// Of the surface (Dias, Dyachenko and Zakharov 2008): always, and where waves break.
const VISCOSITY = vec2f(0.003, 0.3);
// Slopes at which they begin to break, and at which they wholly have.
const BREAKING = vec2f(0.35, 0.7);
// A typical wave squeezes the surface at its slope times this rate.
const TYPICAL_RADIANS: f32 = 0.7;
// The greatest rates at which the sponge and a beach take waves away.
const ABSORPTION = vec2f(0.7, 0.35);
// Of the foam, in `cell_seconds`.
const FOAM_LIFE: f32 = 16.0;

@compute @workgroup_size(32)
fn step_patch(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.z;
    let substeps = wave_patches.list[slot].substeps;
    if patch_job.substep >= substeps || !is_in_window(id) {
        return;
    }
    let first = wave_patches.list[slot].first;
    let side = wave_patches.list[slot].side;
    let size = wave_patches.list[slot].cell;
    let before = wave_patches.list[slot].before;
    let now = wave_patches.list[slot].now;
    let dt = patch_job.seconds / (f32(substeps) * cell_seconds(size));

    var cell = vec2i(vec2u(id.x, PATCH_STRIP * id.y));
    var texel = texel_of(first, side, cell);
    let above = texel_of(first, side, cell - vec2i(0, 1));
    let columns = vec2i(texel_of(first, side, cell - 1).x, texel_of(first, side, cell + 1).x);
    var north = potentials_in(slot, above);
    var here = potentials_in(slot, texel);
    var bed = bed_in(slot, texel);
    let north_bed = bed_in(slot, above);
    var north_face = min(bed.depth, north_bed.depth) * north_bed.open.y;
    for (var row = 0u; row < PATCH_STRIP; row++) {
        let below = texel_of(first, side, cell + vec2i(0, 1));
        let south = potentials_in(slot, below);
        let south_bed = bed_in(slot, below);
        let west_bed = bed_in(slot, vec2i(columns.x, texel.y));
        let depths = vec3f(west_bed.depth, bed_in(slot, vec2i(columns.y, texel.y)).depth, south_bed.depth);
        // The depth of water that each face lets through is the same from either side.
        let faces = vec4f(min(depths, vec3f(bed.depth)) * vec3f(west_bed.open.x, bed.open), north_face);
        let ways = mat4x4f(potentials_in(slot, vec2i(columns.x, texel.y)) - here, potentials_in(slot, vec2i(columns.y, texel.y)) - here, south - here, north - here);
        let inflow = THICKNESS * whole_potentials(ways * faces);
        let risen = upwelling(here, springs_of(bed.depth));
        let on_modes = inflow.yzw + risen;
        let on_surface = inflow.x + dot(0.5 * on_modes - risen, vec3f(1.0));

        let under = vec2f(within(before, vec2f(cell) * size), within(now, vec2f(cell) * size));
        let pressed = dot(vec2f(head_share(under.x), head_share(under.y)), vec2f(-before.peak, now.peak)) / (size * f32(substeps));
        let squeeze = (ways * min(faces / max(bed.depth, 1e-3), vec4f(1.0))).x;
        let breaking = ramp(BREAKING.x, BREAKING.y, abs(squeeze) / TYPICAL_RADIANS) * (1.0 - now.cover * ramp(0.0, 0.3, under.y));
        let smoothing = mix(VISCOSITY.x, VISCOSITY.y, breaking) * squeeze;

        let kept = f32(bed.depth > 0.0) / (1.0 + dt * dot(ABSORPTION, vec2f(square(sponge_at(side, vec2f(cell))), bed.beach)));
        let change = dt * vec4f(on_surface, on_modes) / masses_of(bed.depth, dt) + pressed * rates_of_hump(bed.depth, (now.form.x + now.form.z) * size * size);
        let rates = kept * (rates_in(slot, texel) + change);
        store_state(slot, texel, kept * (here + dt * (rates + ANTICIPATION * change + vec4f(smoothing, 0.0, 0.0, 0.0))), rates);

        north = here;
        here = south;
        north_face = faces.z;
        bed = south_bed;
        texel = below;
        cell.y++;
    }
}

// Foam comes from the hull and from waves that break. It needs only every few steps.
@compute @workgroup_size(32)
fn age_patch_foam(@builtin(global_invocation_id) id: vec3u) {
    let own = &wave_patches.list[id.z];
    if own.life <= 0.0 || !is_in_window(id) {
        return;
    }
    let first = own.first;
    let side = own.side;
    let size = own.cell;
    let now = own.now;
    let seconds = f32(PATCH_FOAM_STEPS) * patch_job.seconds;
    let dt = seconds / cell_seconds(size);
    for (var row = 0u; row < PATCH_STRIP; row++) {
        let cell = vec2i(vec2u(id.x, PATCH_STRIP * id.y + row));
        let texel = texel_of(first, side, cell);
        let rise = rates_in(id.z, texel).x;
        let rises = vec2f(rates_in(id.z, texel_of(first, side, cell + vec2i(1, 0))).x, rates_in(id.z, texel_of(first, side, cell + vec2i(0, 1))).x);
        // Dry cells hold 0.
        let slope = length((rises - rise) * vec2f(rises * rise != vec2f(0.0)));
        let under = within(now, vec2f(cell) * size);
        let made = seconds * now.foam * under + 0.25 * dt * ramp(BREAKING.x, BREAKING.y, slope) * f32(under <= 0.0) * ramp(0.05, 0.2, size);
        let foam = &patch_foam[foam_index(id.z, texel)];
        // Thick foam drains fast, and lace lingers.
        *foam = min(*foam * exp(-dt / FOAM_LIFE * (0.15 + *foam / (*foam + 0.6))) + made, 4.0);
    }
}

// It runs twice, with half of the drop each time, so that the patch ends in the texture that it started in.
@compute @workgroup_size(32, 2)
fn add_drop(@builtin(global_invocation_id) id: vec3u) {
    let slot = wave_patches.dropped_in;
    if slot == NO_BODY {
        return;
    }
    let own = &wave_patches.list[slot];
    let texel = texel_of(own.first, own.side, vec2i(id.xy));
    let way = (vec2f(id.xy) * own.cell - between_places(own.corner, patch_job.drop_place)) / patch_job.drop_radius;
    let depth = bed_in(slot, texel).depth;
    let hump = 0.5 * patch_job.drop_height / own.cell * exp(-min(dot(way, way), 30.0)) * f32(depth > 0.0);
    let added = hump * rates_of_hump(depth, 2.0 * square(own.cell / patch_job.drop_radius));
    store_state(slot, texel, potentials_in(slot, texel), rates_in(slot, texel) + added);
}
