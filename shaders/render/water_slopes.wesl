// Gathers a pixel's slope from every scale of wave. What is too fine for the pixel becomes roughness
// (Bruneton, Neyret and Holzschuch 2010).

import package::constants::{BAND_COUNT, BAND_RATIO, HAS_GERSTNER, SHORTEST_WAVE};
import package::gpu::{features::has, math::ramp};
import package::render::frame::{clamping, frame, grazing};
import package::render::tile::{detail_distance, page_shortest};
import package::render::water_look::{look, pages, slope_tiles};

struct Slopes {
    slope: vec2f,
    // Of the slopes inside the pixel, both axes together.
    variance: f32,
    fold: f32,
    // Of the fold inside the pixel.
    fold_variance: f32,
    // Squeeze by the ripples alone.
    ripple: f32,
}

fn band_position(wavelength: f32) -> f32 {
    return log2(wavelength / SHORTEST_WAVE) / log2(BAND_RATIO);
}

// `open` scales the waves that fade in the shallows, and `gust` the ripples, which do not.
fn gather_slopes(rest: vec2f, along_x: vec2f, along_y: vec2f, texel: vec2f, open: f32, gust: f32) -> Slopes {
    var page = vec4f(0.0);
    if has(HAS_GERSTNER) {
        page = textureSampleLevel(pages, clamping, texel / vec2f(textureDimensions(pages)), 0.0) * open;
    }
    let distance = detail_distance(rest, look.eye_height);
    let finest = clamp(band_position(frame.detail_pixels * distance * frame.pixel_angle), 0.0, f32(BAND_COUNT) - 0.001);
    let paged_from = band_position(1.3 * page_shortest(distance, look.detail));
    let first = u32(finest);
    let last = min(u32(max(max(paged_from, look.last_own_band), finest)), BAND_COUNT - 1u);

    let unseen = look.bands[first];
    let calm = mix(open * open, gust, ramp(2.5, 1.5, finest));
    var slopes = Slopes(page.xy, page.w * open + unseen.finer_variance * mix(gust, calm, 0.5), page.z, unseen.finer_fold_variance, 0.0);
    for (var index = first; index <= last; index++) {
        let band = look.bands[index];
        let tile = textureSampleGrad(slope_tiles, grazing, band.origin + rest * band.scale, look.first_layer + index, along_x * band.scale, along_y * band.scale);
        let unpaged = saturate(paged_from - f32(index));
        // Chop of a few metres lives on in the surf zone, where the swell has handed over.
        let exposure = select(select(open * open, mix(0.3, 1.0, open * open), index == 2u), gust, index < 2u);
        let gain = (band.own_gain + band.table_gain * unpaged) * exposure;
        let fade = select(1.0, ramp(1.0, 0.6, fract(finest)), index == first);
        let slope = tile.xy * (sqrt(gain) * fade);
        let squeeze = tile.z * sqrt(gain) * fade;
        slopes.slope += slope / max(1.0 - squeeze, 0.5);
        let lost = max(tile.w - dot(tile.xy, tile.xy) * fade * fade, 0.0);
        slopes.variance += gain * lost;
        slopes.ripple += squeeze;
        let fold_gain = band.fold_gain * select(unpaged, 1.0, band.table_gain == 0.0) * open * open;
        slopes.fold += tile.z * sqrt(fold_gain) * fade;
        slopes.fold_variance += fold_gain * lost;
    }
    return slopes;
}
