// Finds the depths and the walls that the sea meets in a window, and the shadows that they would cast if it went straight.

import package::constants::HAS_TERRAIN;
import package::gpu::{features::has, math::{TAU, ramp, square}};
import package::water::scattering::overtopping::{spill_out, spilt_over};
import package::terrain::heights::carved_ground;
import package::water::{airy::speed_ratios, obstacles::{blocked_at, least_obstacle}, records::bilinear};
import package::water::scattering::site::{Ground, block_of, ground_texel, light, place_of_cell, scatter_job, side_of};

// Four layers that each carry a quarter of a wave's energy have their middles this far down: as shares of the depth in
// shallow water, and in radians in deep water.
const SHALLOW_LAYERS = vec4f(0.125, 0.375, 0.625, 0.875);
const DEEP_LAYERS = vec4f(0.067, 0.235, 0.49, 1.04);
// Slopes up to which a bank absorbs waves, and from which it sends them all back (after Battjes 1974).
const BANK_SLOPES = vec2f(0.25, 0.8);
// Radians of a wave in a cell at which the grid begins to lose it, and at which it has.
const LOST_RADIANS = vec2f(1.3, 1.9);
// The tangent by which a shadow's edge widens.
const PENUMBRA: f32 = 0.12;

@group(1) @binding(3) var ground_out: texture_storage_2d<rgba32uint, write>;
@group(1) @binding(4) var light_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(5) var wide_light: texture_2d<f32>;
// A bit for each block that has a wall or a steep bank.
@group(1) @binding(6) var<storage, read_write> walls_out: array<atomic<u32>>;

// Depth, and the bed's slope.
fn sounding_at(cell: vec2i) -> vec2f {
    if !has(HAS_TERRAIN) || scatter_job.meets_land == 0u {
        return vec2f(scatter_job.open_depth, 0.0);
    }
    let ground = carved_ground(place_of_cell(cell));
    return vec2f(scatter_job.level - ground.x, length(ground.yz));
}

// How open a face is, and how far toward the neighbour's middle the cell's water reaches.
fn face_toward(cell: vec2i, side: vec2i, depths: vec2f) -> vec2f {
    let shallower = min(depths.x, depths.y);
    if shallower <= 0.0 {
        return vec2f(0.0, saturate(depths.x / max(depths.x - depths.y, 1e-6)));
    }
    let heights = scatter_job.level - min(SHALLOW_LAYERS * shallower, DEEP_LAYERS * scatter_job.wavelength / TAU);
    // The first line is the same from either cell. The rest halve their way to a wall.
    var start = place_of_cell(min(cell, cell + side));
    var way = vec2f(abs(side));
    var face = vec2f(1.0, 0.5);
    for (var stride = 1.0; stride > 0.05 && (stride == 1.0 || face.x < 0.5); stride *= 0.5) {
        let blocked = dot(blocked_at(start, way * scatter_job.cell, heights), vec4f(0.25));
        face = select(face + vec2f(0.0, select(0.5, -0.5, blocked > 0.5) * stride), vec2f(1.0 - blocked, 0.5), stride == 1.0);
        start = place_of_cell(cell);
        way = vec2f(side) * face.y;
    }
    return face;
}

@compute @workgroup_size(8, 8)
fn survey_ground(@builtin(global_invocation_id) id: vec3u) {
    least_obstacle = 0.5 * scatter_job.cell;
    let cell = vec2i(id.xy);
    var own = vec2f(0.0);
    var faces = vec4f(0.0);
    var reaches = vec4f(0.0);
    var meets_object = false;
    var steepest = 0.0;
    var passed_or_spilt = 1.0;
    for (var turn = 0u; turn < 5u; turn++) {
        let side = side_of((turn + 3u) % 4u) * i32(turn > 0u);
        let sounding = sounding_at(cell + side);
        if turn == 0u {
            own = sounding;
            continue;
        }
        let face = face_toward(cell, side, vec2f(own.x, sounding.x));
        let lane = vec4f(vec4u(turn) == vec4u(1u, 2u, 3u, 4u));
        meets_object |= face.x < 1.0 && sounding.x > 0.0;
        // A coarse grid may step right over a cliff.
        steepest = max(steepest, select(0.0, max(own.y, (own.x - sounding.x) / scatter_job.cell), sounding.x <= 0.0));
        var spilt = 0.0;
        if scatter_job.spilling_height > 0.0 && face.x < 1.0 && min(own.x, sounding.x) > 0.0 {
            spilt = spilt_over(place_of_cell(min(cell, cell + side)), vec2f(abs(side)) * scatter_job.cell);
        }
        passed_or_spilt = min(passed_or_spilt, mix(spilt, 1.0, face.x));
        faces += lane * face.x;
        reaches += lane * face.y;
    }
    let depth = select(scatter_job.open_depth, max(own.x, 1e-4), scatter_job.feels_bed != 0u);
    let deep_wavelength = scatter_job.modes[0].deep_wavelength;
    let wavelength = scatter_job.wavelength * speed_ratios(depth / deep_wavelength).x / speed_ratios(scatter_job.open_depth / deep_wavelength).x;
    let ashore = square(saturate(1.0 - own.x / (max(0.7 * wavelength, 4.0 * scatter_job.cell) * own.y + 1e-6)));
    let lost = ramp(LOST_RADIANS.x, LOST_RADIANS.y, TAU * scatter_job.cell / wavelength);
    let absorption = max(ashore, lost) * ramp(BANK_SLOPES.y, BANK_SLOPES.x, max(own.y, steepest));
    let is_wet = any(faces > vec4f(0.0));
    textureStore(ground_out, cell, ground_texel(Ground(select(0.0, depth, is_wet), faces, reaches.xz + reaches.yw, absorption)));
    let passed = min(min(faces.x, faces.y), min(faces.z, faces.w));
    textureStore(light_out, cell, vec4f(passed));
    textureStore(spill_out, cell, vec4f(passed_or_spilt, passed, 0.0, f32(!is_wet)));
    if is_wet && (meets_object || (passed < 1.0 && steepest > 0.5 * (BANK_SLOPES.x + BANK_SLOPES.y))) {
        atomicOr(&walls_out[block_of(cell).y], 1u << block_of(cell).x);
    }
}

// Beyond the window is open water, whose last channel is `open`.
fn light_from(cell: vec2f, heading: vec2f, open: f32) -> vec4f {
    var sum = vec4f(0.0);
    for (var side = -1.0; side <= 1.0; side += 2.0) {
        let uv = (cell + 0.5 + scatter_job.jump * (side * PENUMBRA * vec2f(-heading.y, heading.x) - heading)) / f32(scatter_job.size);
        sum += select(vec4f(1.0, 1.0, 1.0, open), textureSampleLevel(light, bilinear, uv, 0.0), all(abs(uv - 0.5) < vec2f(0.5)));
    }
    return 0.5 * sum;
}

// Each pass doubles how far back a cell has looked.
@compute @workgroup_size(8, 8)
fn spread_shadows(@builtin(global_invocation_id) id: vec3u) {
    let own = textureLoad(light, id.xy, 0);
    let cell = vec2f(id.xy);
    let upwind = light_from(cell, scatter_job.wind, scatter_job.jump);
    let lit = own.xyz * vec3f(light_from(cell, scatter_job.headings.xy, 0.0).x, light_from(cell, scatter_job.headings.zw, 0.0).y, upwind.z);
    textureStore(light_out, id.xy, vec4f(lit, own.w + own.z * upwind.w));
}

// The same for what spills, whose texels `overtopping.wesl` describes. Here `light` holds those.
@compute @workgroup_size(8, 8)
fn spread_spill(@builtin(global_invocation_id) id: vec3u) {
    let own = textureLoad(light, id.xy, 0);
    let upwave = light_from(vec2f(id.xy), scatter_job.headings.xy, 0.0);
    textureStore(light_out, id.xy, vec4f(min(own.xy, upwave.xy), 0.0, own.w + upwave.w));
}

// What the wide window has where the way back from a cell leaves this one.
fn light_entering(cell: vec2f, heading: vec2f) -> vec4f {
    let room = select(f32(scatter_job.size - 1u) - cell, cell, heading > vec2f(0.0)) / max(abs(heading), vec2f(1e-6));
    return textureSampleLevel(wide_light, bilinear, scatter_job.in_wide.xy + (cell - heading * min(room.x, room.y)) * scatter_job.in_wide.z, 0.0);
}

@compute @workgroup_size(8, 8)
fn shade_from_afar(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2f(id.xy);
    let entering = vec3f(light_entering(cell, scatter_job.headings.xy).x, light_entering(cell, scatter_job.headings.zw).y, light_entering(cell, scatter_job.wind).z);
    textureStore(light_out, id.xy, textureLoad(light, id.xy, 0) * vec4f(entering, 1.0));
}
