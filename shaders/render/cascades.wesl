// Evaluates each body's Gerstner waves into the cascades: one page for each tile on screen, so that a level holds
// only the waves that it can resolve, and only where they are seen.

import package::constants::{HAS_CUSTOM_WAVES, PAGE_TEXELS, SYSTEM_CUSTOM};
import package::gpu::{features::has, math::{TAU, phasor, square, unit_or_zero}, place::Place};
import package::render::frame::frame;
import package::render::tile::{Tile, detail_distance, page_corner, page_shortest};
import package::water::{gerstner::{eight_along, wave_at}, motion::{fold_weight, normal_of, resolved}, records::records};
import package::water::systems::custom::{graph_motion, typical_wave};

const RUNS_PER_ROW: u32 = PAGE_TEXELS / 8u;

@group(2) @binding(0) var<storage> tiles: array<Tile>;
// Slope in x and z, fold, and the slope variance that a slanting pixel averages away.
@group(2) @binding(1) var pages_out: texture_storage_2d<rgba16float, write>;

// What can be shown at a point: the shortest wave in any direction (z), and along the line of sight (xy).
fn limits_at(point: vec2f, tile: Tile) -> vec3f {
    let distance = detail_distance(point, tile.eye_height);
    // Faces that lean toward the eye are far less foreshortened than the mean surface.
    let slant = 1.0 / (tile.eye_height / distance + 0.025);
    return vec3f(unit_or_zero(point - frame.eye.xz) * (1.3 * distance * frame.pixel_angle * slant), page_shortest(distance, tile.detail));
}

fn by_halves(samples: mat2x4f, weights: vec2f) -> mat2x4f {
    return mat2x4f(samples[0] * weights.x, samples[1] * weights.y);
}

// A graph is evaluated at each texel. Its waves have no known direction, so the two limits are met halfway.
fn graph_texel(tile: Tile, point: vec2f) -> vec4f {
    let limits = limits_at(point, tile);
    let shortest = sqrt(limits.z * max(limits.z, length(limits.xy)));
    let typical = typical_wave(tile.body);
    let held = resolved(typical.x * limits.z);
    let shown = resolved(typical.x * shortest);
    let motion = graph_motion(tile.body, Place(frame.cell, point), shortest);
    let normal = normal_of(motion);
    return vec4f(vec3f(-normal.xz / max(normal.y, 0.2), motion.fold) * shown, typical.y * (held * held - shown * shown));
}

@compute @workgroup_size(RUNS_PER_ROW, PAGE_TEXELS)
fn fill_page(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) run: vec3u) {
    let tile = tiles[group.x];
    let texel_size = tile.side / f32(PAGE_TEXELS - 1u);
    let first_texel = vec2u(8u * run.x, run.y);
    let start = tile.corner + vec2f(first_texel) * texel_size;
    // Each half of the run is filtered for its middle.
    let near = limits_at(start + vec2f(1.5 * texel_size, 0.0), tile);
    let far = limits_at(start + vec2f(5.5 * texel_size, 0.0), tile);

    let index = records.bodies[tile.body].wave_index;
    let first = records.waves[index].first_component;
    // Runs more than a texel from any triangle are left flat.
    let run_span = vec4f(first_texel.xyxy + vec4u(0u, 0u, 7u, 0u)) / f32(PAGE_TEXELS - 1u);
    let may_show = unpack4x8unorm(tile.packed);
    let is_needed = all(run_span.xy <= may_show.zw + 0.05) && all(run_span.zw >= may_show.xy - 0.05);
    let end = first + select(0u, 2u * records.bodies[tile.body].wave_count, is_needed);
    let fold_wavelength = records.waves[index].fold_wavelength;
    var slope_x = mat2x4f();
    var slope_z = mat2x4f();
    var squeeze = mat2x4f();
    var fold = mat2x4f();
    var lost = vec2f(0.0);
    for (var entry = first; entry < end; entry += 2u) {
        let wave = wave_at(entry, Place(frame.cell, start));
        let held = vec2f(resolved(wave.turns_per_metre * near.z), resolved(wave.turns_per_metre * far.z));
        if all(held <= vec2f(0.0)) {
            break;
        }
        let shown = held * vec2f(resolved(abs(dot(wave.k, near.xy))), resolved(abs(dot(wave.k, far.xy))));
        let turn = phasor(wave.turns);
        let stride = phasor(wave.k.x * texel_size);
        let cosines = eight_along(turn.x, turn.x * stride.x + turn.y * stride.y, 2.0 * stride.x);
        let sines = eight_along(turn.y, turn.y * stride.x - turn.x * stride.y, 2.0 * stride.x);
        let steepness = -TAU * wave.amplitude * wave.k;
        let pinch = shown * (TAU * wave.turns_per_metre * wave.sideways);
        slope_x += by_halves(sines, shown * steepness.x);
        slope_z += by_halves(sines, shown * steepness.y);
        squeeze += by_halves(cosines, pinch);
        fold += by_halves(cosines, pinch * fold_weight(wave.turns_per_metre, fold_wavelength));
        lost += 0.5 * dot(steepness, steepness) * (held * held - shown * shown);
    }

    let scale = records.waves[index].scale;
    let sideways_scale = 0.5 * (scale.x + scale.z);
    for (var texel = 0u; texel < 8u; texel++) {
        let half = texel / 4u;
        let lane = texel % 4u;
        // Where the surface is squeezed, the same rise takes less distance.
        let slope = vec2f(slope_x[half][lane], slope_z[half][lane]) * scale.y / max(1.0 - sideways_scale * squeeze[half][lane], 0.3);
        let variance = lost[half] * square(scale.y);
        var page = vec4f(slope, sideways_scale * fold[half][lane], variance);
        if has(HAS_CUSTOM_WAVES) && records.bodies[tile.body].selector == SYSTEM_CUSTOM {
            page += graph_texel(tile, start + vec2f(f32(texel) * texel_size, 0.0));
        }
        textureStore(pages_out, page_corner(group.x) + first_texel + vec2u(texel, 0u), page);
    }
}
