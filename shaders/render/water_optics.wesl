// What the water's surface and body do to light. `docs/waves.md` has the derivations.

import package::constants::{CASCADE_TEXELS, IS_LAVISH};
import package::gpu::{features::has, math::{PI, ramp, random4, square, to_unit}};
import package::render::camera::camera;
import package::render::environment::{environment, wrapping};
import package::render::light::{fresnel, sky_at_level, sky_thirds};
import package::render::water_look::{look, slope_cascades, unpack_slopes};

const REFRACTIVE_INDEX: f32 = 1.333;
// The sun's disc spreads a reflection as much as this slope variance would.
const DISC_VARIANCE: f32 = 2e-5;

fn normal_from(slope: vec2f) -> vec3f {
    return normalize(vec3f(-slope.x, 1.0, -slope.y));
}

// The mean of the facets that the eye can see, which lean toward it the more the lower it looks.
fn visible_normal(normal: vec3f, view: vec3f, variance: f32) -> vec3f {
    let facing = dot(normal, view);
    let deviation = sqrt(0.5 * variance);
    let lean = deviation * deviation / (max(facing, 0.0) + 0.8 * deviation + 1e-4) + max(-facing, 0.0);
    return normalize(normal + (view - facing * normal) * lean);
}

// The sky as the surface mirrors it (rgb), and the surface's reflectance (a).
// The four pixels of a quad read one level, which keeps their reads together.
fn sky_reflection(seen_normal: vec3f, view: vec3f, variance: f32, pixel: vec2f) -> vec4f {
    let mirrored = reflect(-view, seen_normal);
    let odd = vec2f(vec2i(pixel) & vec2i(1));
    var thirds = sky_thirds(1.25 * sqrt(variance));
    thirds += (0.5 - odd.x) * dpdxFine(thirds);
    thirds += (0.5 - odd.y) * dpdyFine(thirds);
    // A ray that would go down meets the next wave and comes up again, dimmed.
    let sky = sky_at_level(normalize(vec3f(mirrored.x, abs(mirrored.y) + 0.01, mirrored.z)), thirds);
    return vec4f(sky * mix(1.0, 0.55, ramp(0.02, -0.15, mirrored.y)), fresnel(dot(seen_normal, view)));
}

// Cosine times Smith's masking factor, for Gaussian slopes.
fn masked_cosine(cosine: f32, variance: f32) -> f32 {
    return 0.5 * (cosine + sqrt(cosine * cosine + variance / PI));
}

// The sun's reflection per unit of its irradiance (Cox and Munk 1954).
fn glitter(slope: vec2f, view: vec3f, variance: f32) -> f32 {
    let sun = environment.light_direction;
    let halfway = normalize(view + sun);
    let rise = max(halfway.y, 0.05);
    let miss = -halfway.xz / rise - slope;
    let spread = variance + DISC_VARIANCE;
    var share = exp(-min(dot(miss, miss) / spread, 30.0)) / (PI * spread);
    if has(IS_LAVISH) {
        // They found more slopes near 0, and more far out, than a Gaussian has. These two have its variance together.
        share = dot(vec2f(0.9 / 0.75, 0.1 / 3.25), exp(-min(dot(miss, miss) / (spread * vec2f(0.75, 3.25)), vec2f(30.0)))) / (PI * spread);
    }
    let to_sun = max(sun.y - dot(slope, sun.xz), 0.0);
    let to_eye = max(view.y - dot(slope, view.xz), 0.0);
    let unshadowed = to_sun / masked_cosine(to_sun, spread);
    return fresnel(dot(halfway, view)) * share * unshadowed / (4.0 * square(rise * rise) * masked_cosine(to_eye, spread + 0.01));
}

// The facets inside a pixel do not share its glitter evenly: a few flash and the rest are dark. This has a mean of 1.
// Sparks are a few pixels apart and keep their place among the directions of view, so a turning camera does not stir them.
fn sparks(view: vec3f) -> f32 {
    let point = view.xz / (1.0 + abs(view.y)) / (1.3 * camera.pixel_angle) * mat2x2f(0.8, -0.6, 0.6, 0.8);
    let random = random4(vec2i(floor(point)), 3u);
    let within = fract(point) * (1.0 - fract(point));
    let flash = abs(2.0 * fract(random.x + environment.twinkle * (1.0 + floor(3.0 * random.y))) - 1.0);
    return 0.2 + 0.8 * 36.0 * within.x * within.y * 7.0 * square(flash * flash * flash);
}

// Irradiance just under a level surface, over pi.
fn light_entering(sunlit: f32) -> vec3f {
    return 0.93 * environment.sky_light + environment.light * (sunlit * environment.sun_entering);
}

// Sunlight that enters the far side of a crest and is scattered on toward the eye. It changes slowly enough to be
// found at vertices; `glow_share` is how much of it a facet lets out.
fn crest_glow(height: f32, view: vec3f) -> vec3f {
    let sun = environment.light_direction;
    let tallness = saturate(0.25 + height / (0.75 * look.height + 0.02));
    let backlit = 0.12 + square(square(saturate(0.5 - 0.5 * dot(view.xz, sun.xz))));
    let path = (0.7 + 1.2 * sqrt(look.height)) * (1.9 - tallness);
    let scattered = min(9.0 * (look.backscatter.g + 0.003) * path, 0.3) * exp(-path * look.attenuation * vec3f(1.0, 1.0, 3.0));
    return scattered * square(tallness * (1.0 - view.y)) * (environment.light * (0.22 * backlit) + 0.9 * environment.sky_light);
}

fn glow_share(slope: vec2f, view: vec3f) -> f32 {
    return to_unit(0.25 - 2.2 * dot(slope, view.xz));
}

// The sun's way down through a level surface.
fn sunken_light() -> vec3f {
    return refract(-environment.light_direction, vec3f(0.0, 1.0, 0.0), 1.0 / REFRACTIVE_INDEX);
}

// The share of the light under water that comes straight from the sun.
fn sun_share(sunlit: f32) -> f32 {
    return sunlit * saturate(3.0 * environment.light_direction.y) * environment.light.g / (environment.light.g + 3.0 * environment.sky_light.g + 1e-6);
}

// The curvature of one band where the sunlight entered that is now `depth` under `point`: wavenumber times squeeze.
fn curvature_over(index: u32, point: vec2f, depth: f32, blur: f32) -> f32 {
    let sun = sunken_light();
    let band = look.bands[index];
    let uv = band.origin + (point + sun.xz * (depth / sun.y)) * band.scale;
    let level = round(3.0 * log2(max(blur * band.scale * f32(CASCADE_TEXELS), 1.0))) / 3.0;
    var squeeze = 0.0;
    // Past this level, a texel is as wide as the band's longest wave.
    if level < 4.5 {
        squeeze = unpack_slopes(textureSampleLevel(slope_cascades, wrapping, uv, look.first_layer + index, level), band.range).z;
    }
    return squeeze * sqrt(band.own_gain + band.table_gain) * band.scale * 150.0;
}

// How much the waves concentrate sunlight `depth` under `point`, which is from the corner of the eye's cell.
// A crest is a lens whose power is its curvature times 1 - 1 / n.
fn caustics(point: vec2f, depth: f32, footprint: f32) -> f32 {
    // Ripples that have long passed their focus only blur.
    let blur = max(2.5 * footprint, 0.018 * depth);
    let curvature = curvature_over(1u, point, depth, blur) + 2.0 * curvature_over(2u, point, depth, blur);
    let focus = curvature * 0.28 * depth / (1.0 + 0.16 * depth);
    // The fold of the light sheet is a bright line; its width keeps the mean near 1.
    return 0.4 + 0.53 * inverseSqrt(square(1.0 - focus) + 0.03);
}

// The same lens, for the waves whose beams are wide enough to show as shafts.
fn swell_focus(point: vec2f, depth: f32) -> f32 {
    return 3.0 * curvature_over(2u, point, depth, 0.0);
}
