// Writes a bake's results as `sampling.wesl` reads them.

import package::gpu::math::{TAU, square};
import package::water::scattering::overtopping::spilt_into;
import package::water::scattering::site::{ground_in, held_in_window, light, scatter_job, side_of};

// Diffraction and the spread of directions leave about this much of the height in a lee that is not solved.
const LEE_HEIGHT: f32 = 0.2;
// Ripples keep this much of their variance right behind a wall, and have grown back by half after so many metres.
const LEE_RIPPLES: f32 = 0.12;
const RIPPLE_FETCH: f32 = 150.0;
// A beach takes its gains from at most this many cells farther out.
const SEAWARD_CELLS: f32 = 32.0;

@group(1) @binding(6) var resolved: texture_2d_array<f32>;
@group(1) @binding(7) var scattering_out: texture_storage_2d_array<rgba16float, write>;

// The cells beside a wall are dark on both its sides, so this looks a little way back.
fn light_at(cell: vec2i, heading: vec2f) -> vec4f {
    return max(textureLoad(light, cell, 0), textureLoad(light, held_in_window(cell - vec2i(round(1.5 * heading))), 0) * f32(any(ground_in(cell).faces < vec4f(1.0))));
}

fn ripples_at(cell: vec2i) -> f32 {
    let lit = light_at(cell, scatter_job.wind);
    let fetch = lit.w * scatter_job.cell;
    return mix(mix(LEE_RIPPLES, 1.0, fetch / (fetch + RIPPLE_FETCH)), 1.0, lit.z);
}

// The rays have the land's lees already.
@compute @workgroup_size(8, 8)
fn store_shadows(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    let gain = sqrt(mix(square(LEE_HEIGHT), 1.0, light_at(cell, scatter_job.headings.xy).x) + spilt_into(cell));
    textureStore(scattering_out, cell, scatter_job.first_layer + 1u, vec4f(gain, 1.0, ripples_at(cell), 0.0));
}

// In a wall, the mean of the water beside it, so that none sags toward the wall between the texels.
fn resolved_about(cell: vec2i, layer: u32) -> vec4f {
    if ground_in(cell).depth > 0.0 {
        return textureLoad(resolved, cell, layer, 0);
    }
    var sum = vec4f(0.0);
    var count = 1e-6;
    for (var near = 0; near < 9; near++) {
        let other = held_in_window(cell + vec2i(near % 3, near / 3) - 1);
        let is_wet = f32(ground_in(other).depth > 0.0);
        sum += is_wet * textureLoad(resolved, other, layer, 0);
        count += is_wet;
    }
    return sum / count;
}

// Where the solver's waves were being absorbed, it is that of the last water which they crossed whole.
fn gain_arriving(cell: vec2i) -> f32 {
    var has_met_water = false;
    for (var back = 1.0; back <= SEAWARD_CELLS; back += 1.0) {
        let other = held_in_window(cell - vec2i(round(back * scatter_job.headings.xy)));
        let found = textureLoad(resolved, other, 0u, 0);
        let is_wet = ground_in(other).depth > 0.0;
        if found.w > 0.99 {
            return found.z;
        }
        if has_met_water && !is_wet {
            break;
        }
        has_met_water |= is_wet;
    }
    return 1.0;
}

@compute @workgroup_size(8, 8)
fn store_modes(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    let faces = ground_in(cell).faces;
    // Filtering between texels, and differences across them, both lose a little of a wave.
    let radians_squared = square(TAU * scatter_job.cell / scatter_job.wavelength);
    var most = 0.0;
    for (var pair = 0u; 2u * pair < scatter_job.mode_count; pair++) {
        let here = resolved_about(cell, 1u + pair);
        var gradients = mat2x4f();
        for (var face = 0u; face < 4u; face++) {
            let rise = (textureLoad(resolved, held_in_window(cell + side_of(face)), 1u + pair, 0) - here) * (0.5 * faces[face]);
            gradients += mat2x4f(rise * f32(side_of(face).x), rise * f32(side_of(face).y));
        }
        gradients *= 1.0 + radians_squared / 5.0;
        let layer = scatter_job.first_layer + 2u + 3u * pair;
        textureStore(scattering_out, cell, layer, here * (1.0 + radians_squared / 12.0));
        textureStore(scattering_out, cell, layer + 1u, vec4f(gradients[0].xy, gradients[1].xy));
        textureStore(scattering_out, cell, layer + 2u, vec4f(gradients[0].zw, gradients[1].zw));
        most = max(most, length(here) + length(gradients[0]) + length(gradients[1]));
    }
    let own = resolved_about(cell, 0u);
    var gains = own.xy;
    if own.w < 1.0 {
        let arriving = gain_arriving(cell);
        let lee = sqrt(mix(square(LEE_HEIGHT), 1.0, light_at(cell, scatter_job.headings.xy).x));
        gains = mix(vec2f(min(arriving, lee), arriving), gains, own.w);
    }
    gains = sqrt(gains * gains + spilt_into(cell));
    textureStore(scattering_out, cell, scatter_job.first_layer, vec4f(gains, ripples_at(cell), f32(most > 1e-3)));
}
