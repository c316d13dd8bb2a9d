// Gathers a pixel's slope from every scale of wave. What is too fine for the pixel becomes roughness
// (Bruneton, Neyret and Holzschuch 2010).

import package::constants::{BAND_COUNT, BAND_RATIO, CLOUD_PERIOD, HAS_GERSTNER, IS_LAVISH, SHORTEST_WAVE};
import package::gpu::{features::has, math::{ramp, to_unit}};
import package::render::camera::camera;
import package::render::environment::{BILLOWS, clamping, environment, grazing, patterns};
import package::render::tile::{detail_distance, page_shortest};
import package::render::water_look::{look, pages, slope_cascades, unpack_slopes};

struct Slopes {
    slope: vec2f,
    // Of the slopes inside the pixel, both axes together.
    variance: f32,
    jacobian_loss: f32,
    // Of the fold inside the pixel.
    jacobian_variance: f32,
    // Squeeze by the ripples alone.
    ripple: f32,
    // The part of `slope` from waves only a few pixels long.
    fine: vec2f,
}

fn band_position(wavelength: f32) -> f32 {
    return log2(wavelength / SHORTEST_WAVE) / log2(BAND_RATIO);
}

// Where among the bands lie the shortest wave that a pixel shows, and the shortest that the pages hold.
fn band_limits(rest: vec2f) -> vec2f {
    let distance = detail_distance(rest, look.eye_height);
    let finest = band_position(environment.detail_pixels * distance * camera.pixel_angle);
    return vec2f(clamp(finest, 0.0, f32(BAND_COUNT) - 0.5), band_position(1.3 * page_shortest(distance, look.detail)));
}

// The first and last band whose cascade has anything to add.
fn bands_needed(limits: vec2f) -> vec2u {
    return min(vec2u(vec2f(limits.x, max(max(limits.y - 0.1, look.last_own_band), limits.x))), vec2u(BAND_COUNT - 1u));
}

// A gain on the ripples' variance, with a mean of 1: the cat's paws that puffs of wind drive over the water.
fn cats_paws(position: vec2f) -> f32 {
    let uv = (position + environment.cloud_offset) / CLOUD_PERIOD;
    let puffs = textureSample(patterns, grazing, 331.0 * uv, BILLOWS).w + textureSample(patterns, grazing, 47.0 * uv.yx, BILLOWS).w;
    return clamp(1.0 + 4.5 * (puffs - 1.0), 0.2, 1.8);
}

// `open` scales the waves that fade in the shallows, and `gust` the ripples, which do not.
// The bands are the same over a whole triangle, so a quad's pixels do sample together.
fn gather_slopes(rest: vec2f, texel: vec3f, limits: vec2f, bands: vec2u, open: f32, gust: f32) -> Slopes {
    var page = vec4f(0.0);
    if has(HAS_GERSTNER) {
        page = textureSampleLevel(pages, clamping, texel.xy / vec2f(vec2i(textureDimensions(pages))), i32(texel.z), 0.0) * open;
    }
    let finest = limits.x;
    let paged_from = limits.y;
    let first = bands.x;
    let last = bands.y;

    let calm = mix(open * open, gust, ramp(2.5, 1.5, finest));
    let unseen = look.bands[first].finer_variance * mix(gust, calm, 0.5);
    var slopes = Slopes(page.xy, page.w * open + unseen, page.z, look.bands[first].finer_jacobian_variance, 0.0, vec2f(0.0));
    let first_layer = look.first_layer;
    var index = first;
    loop {
        // Not a copy, which would read all the fields.
        let band = &look.bands[index];
        let position = f32(i32(index));
        let cascade = unpack_slopes(textureSampleBias(slope_cascades, grazing, band.origin + rest * band.scale, first_layer + index, camera.detail_bias - select(0.0, 0.4, has(IS_LAVISH))), band.range);
        let unpaged = ramp(0.1, 1.0, paged_from - position);
        // Chop of a few metres lives on in the surf zone, where the swell has handed over.
        let exposure = select(select(open * open, mix(0.65, 1.0, open * open), index == 2u), gust, index < 2u);
        let table_gain = band.table_gain;
        let gain = (band.own_gain + table_gain * unpaged) * exposure;
        let fade = ramp(0.98, 0.6, finest - position);
        let shown = cascade.xyz * (sqrt(gain) * fade);
        slopes.slope += shown.xy / max(1.0 - shown.z, 0.5);
        slopes.fine += shown.xy * to_unit(finest + 0.75 - position);
        let lost = max(cascade.w - dot(cascade.xy, cascade.xy) * fade * fade, 0.0);
        slopes.variance += gain * lost;
        slopes.ripple += shown.z;
        let jacobian_gain = band.jacobian_gain * select(unpaged, 1.0, table_gain == 0.0) * open * open;
        slopes.jacobian_loss += cascade.z * sqrt(jacobian_gain) * fade;
        slopes.jacobian_variance += jacobian_gain * lost;
        continuing {
            index++;
            break if index > last;
        }
    }
    return slopes;
}
