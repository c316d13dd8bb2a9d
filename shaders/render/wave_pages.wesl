// Evaluates each body's Gerstner waves into pages: one for each tile on screen, so that a level holds
// only the waves that it can resolve, and only where they are seen.

import package::constants::{HAS_CUSTOM_WAVES, IS_LAVISH, PAGE_TEXELS, SYSTEM_CUSTOM};
import package::gpu::{features::has, math::{TAU, phasor, square, unit_or_zero}, place::Place};
import package::render::camera::camera;
import package::render::tile::{Tile, detail_distance, page_corner, page_shortest};
import package::water::{gerstner::{phasors_along, rows_after, wave_at}, motion::{jacobian_weight, normal_of, resolved}, records::records};
import package::water::systems::custom::{graph_motion, typical_wave};

// A thread fills a block of texels, so that it reads a wave and takes its sines only once for them all.
const BLOCK = vec2u(4u, 6u);

// Half a block: three rows of four texels, which are filtered alike.
struct Rows {
    slope_x: mat3x4f,
    slope_z: mat3x4f,
    squeeze: mat3x4f,
    jacobian_loss: mat3x4f,
    lost: f32,
}

@group(2) @binding(0) var<storage> tiles: array<Tile>;
// Slope in x and z, fold, and the slope variance that a slanting pixel averages away.
@group(2) @binding(1) var pages_out: texture_storage_2d_array<rgba16float, write>;

// What can be shown at a point: the shortest wave in any direction (z), and along the line of sight (xy).
fn limits_at(point: vec2f, tile: Tile) -> vec3f {
    let distance = detail_distance(point, tile.eye_height);
    // Faces that lean toward the eye are far less foreshortened than the mean surface.
    let slant = 1.0 / (tile.eye_height / distance + select(0.025, 0.07, has(IS_LAVISH)));
    return vec3f(unit_or_zero(point - camera.eye.xz) * (1.3 * distance * camera.pixel_angle * slant), page_shortest(distance, tile.detail));
}

// `gains` are a wave's for slope in x and z, squeeze and fold.
fn with_wave(rows: Rows, cosines: mat3x4f, sines: mat3x4f, gains: vec4f, held: f32, across: f32) -> Rows {
    let shown = held * across;
    let gain = gains * shown;
    let lost = 0.5 * dot(gains.xy, gains.xy) * (held * held - shown * shown);
    return Rows(rows.slope_x + sines * gain.x, rows.slope_z + sines * gain.y, rows.squeeze + cosines * gain.z, rows.jacobian_loss + cosines * gain.w, rows.lost + lost);
}

// A graph is evaluated at each texel. Its waves have no known direction, so the two limits are met halfway.
fn graph_texel(tile: Tile, point: vec2f) -> vec4f {
    let limits = limits_at(point, tile);
    let shortest = sqrt(limits.z * max(limits.z, length(limits.xy)));
    let typical = typical_wave(tile.body);
    let held = resolved(typical.x * limits.z);
    let shown = resolved(typical.x * shortest);
    let motion = graph_motion(tile.body, Place(camera.cell, point), shortest);
    let normal = normal_of(motion);
    return vec4f(vec3f(-normal.xz / max(normal.y, 0.2), motion.jacobian_loss) * shown, typical.y * (held * held - shown * shown));
}

// Slope in x and z, fold and variance, as a column for each texel of a row. `scale` is upward, then sideways.
fn row_texels(slope_x: vec4f, slope_z: vec4f, squeeze: vec4f, jacobian_loss: vec4f, lost: f32, scale: vec2f) -> mat4x4f {
    // Where the surface is squeezed, the same rise takes less distance.
    let gain = scale.x / max(1.0 - scale.y * squeeze, vec4f(0.3));
    return transpose(mat4x4f(slope_x * gain, slope_z * gain, scale.y * jacobian_loss, vec4f(lost * square(scale.x))));
}

@compute @workgroup_size(PAGE_TEXELS / BLOCK.x, PAGE_TEXELS / BLOCK.y)
fn fill_page(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) block: vec3u) {
    let tile = tiles[group.x];
    let texel_size = tile.side / f32(PAGE_TEXELS - 1u);
    let first_texel = BLOCK * block.xy;
    let start = tile.corner + vec2f(first_texel) * texel_size;
    let upper_limits = limits_at(start + vec2f(1.5, 1.0) * texel_size, tile);
    let lower_limits = limits_at(start + vec2f(1.5, 4.0) * texel_size, tile);

    let index = records.bodies[tile.body].wave_index;
    let first = records.waves[index].first_component;
    // Blocks more than a texel from any triangle are left flat.
    let span = vec4f(vec4u(first_texel, first_texel + BLOCK - 1u)) / f32(PAGE_TEXELS - 1u);
    let may_show = unpack4x8unorm(tile.packed);
    let is_needed = all(span.xy <= may_show.zw + 0.05) && all(span.zw >= may_show.xy - 0.05);
    let end = first + select(0u, 2u * records.bodies[tile.body].wave_count, is_needed);
    let jacobian_wavelength = records.waves[index].jacobian_wavelength;
    // The rule for the rows starts from the one before the block.
    let place = Place(camera.cell, start - vec2f(0.0, texel_size));
    var upper = Rows();
    var lower = Rows();
    for (var entry = first; entry < end; entry += 2u) {
        let wave = wave_at(entry, place);
        let held = vec2f(resolved(wave.turns_per_metre * upper_limits.z), resolved(wave.turns_per_metre * lower_limits.z));
        if held.x + held.y <= 0.0 {
            break;
        }
        let row = phasors_along(wave, texel_size);
        let down = phasor(wave.k.y * texel_size);
        let cosines = rows_after(row * down, row[0], 2.0 * down.x);
        let sines = rows_after(row * vec2f(-down.y, down.x), row[1], 2.0 * down.x);
        let pinch = TAU * wave.turns_per_metre * wave.sideways;
        let gains = vec4f(-TAU * wave.amplitude * wave.k, pinch, pinch * jacobian_weight(wave.turns_per_metre, jacobian_wavelength));
        upper = with_wave(upper, cosines, sines, gains, held.x, resolved(abs(dot(wave.k, upper_limits.xy))));
        let lower_cosines = rows_after(cosines[1], cosines[2], 2.0 * down.x);
        let lower_sines = rows_after(sines[1], sines[2], 2.0 * down.x);
        lower = with_wave(lower, lower_cosines, lower_sines, gains, held.y, resolved(abs(dot(wave.k, lower_limits.xy))));
    }

    let stretch = records.waves[index].scale;
    let scale = vec2f(stretch.y, 0.5 * (stretch.x + stretch.z));
    var rows = array(
        row_texels(upper.slope_x[0], upper.slope_z[0], upper.squeeze[0], upper.jacobian_loss[0], upper.lost, scale),
        row_texels(upper.slope_x[1], upper.slope_z[1], upper.squeeze[1], upper.jacobian_loss[1], upper.lost, scale),
        row_texels(upper.slope_x[2], upper.slope_z[2], upper.squeeze[2], upper.jacobian_loss[2], upper.lost, scale),
        row_texels(lower.slope_x[0], lower.slope_z[0], lower.squeeze[0], lower.jacobian_loss[0], lower.lost, scale),
        row_texels(lower.slope_x[1], lower.slope_z[1], lower.squeeze[1], lower.jacobian_loss[1], lower.lost, scale),
        row_texels(lower.slope_x[2], lower.slope_z[2], lower.squeeze[2], lower.jacobian_loss[2], lower.lost, scale),
    );
    let corner = page_corner(group.x);
    for (var texel = 0u; texel < BLOCK.x * BLOCK.y; texel++) {
        let within = vec2u(texel & 3u, texel >> 2u);
        var page = rows[within.y][within.x];
        if has(HAS_CUSTOM_WAVES) && records.bodies[tile.body].selector == SYSTEM_CUSTOM {
            page += graph_texel(tile, start + vec2f(within) * texel_size);
        }
        textureStore(pages_out, corner.xy + first_texel + within, corner.z, page);
    }
}
