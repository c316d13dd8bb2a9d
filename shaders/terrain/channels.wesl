// The rivers' splines, and what they carve from the land. `terrain/channels.rs` lays out the texture.

import package::constants::{BANK_REACH, CHANNEL_ROW, HAS_RIVERS};
import package::gpu::{features::has, math::{ramp, unit_or_zero}, place::{Place, relative_to}};

@group(0) @binding(1) var channels: texture_2d<f32>;

// The cross-section of a river that passes through a point.
struct Section {
    is_found: bool,
    body: u32,
    level: f32,
    half_width: f32,
    depth: f32,
    speed: f32,
    heading: vec2f,
    // From the middle of the river to the point, and the length of that.
    outward: vec2f,
    distance: f32,
    // Along the river to its head, and to its mouth; negative beyond them.
    to_ends: vec2f,
    // Per metre downstream: the change of its level, and of its velocity.
    rise: f32,
    veer: vec2f,
}

fn channel_texel(index: u32) -> vec4f {
    return textureLoad(channels, vec2u(index % CHANNEL_ROW, index / CHANNEL_ROW), 0);
}

fn channel_count() -> u32 {
    return u32(channel_texel(0u).x);
}

fn channel_body(channel: u32) -> u32 {
    return u32(channel_texel(2u + 4u * channel).w);
}

// Its lowest and highest level, its steepest slope, and half its greatest width.
fn channel_extremes(channel: u32) -> vec4f {
    return channel_texel(4u + 4u * channel);
}

// Unless it must be found `anywhere`, there is none far from the river.
fn section_at(channel: u32, place: Place, anywhere: bool) -> Section {
    var section = Section();
    let area = channel_texel(1u + 4u * channel);
    let point = relative_to(place, area.xy);
    let inside = clamp(point, vec2f(0.0), 0.9999 * area.zw);
    if !anywhere && any(point != inside) {
        return section;
    }
    let grid = channel_texel(2u + 4u * channel);
    let cell = u32(dot(floor(inside / grid.x), vec2f(1.0, grid.y)));
    let cached = channel_texel(u32(grid.z) + cell / 4u)[cell % 4u];
    if !anywhere && cached < 0.0 {
        return section;
    }

    // Each key's square line bounds a span, so the point's place along the river has no jump on the inside of a bend.
    let keys = channel_texel(3u + 4u * channel);
    let last = keys.y - 2.0;
    var span = min(max(cached, -1.0 - cached), last);
    var start: vec4f;
    var end: vec4f;
    var past: vec2f;
    for (var tries = 8; tries > 0; tries--) {
        start = channel_texel(u32(keys.x + 2.0 * span));
        end = channel_texel(u32(keys.x + 2.0 * span) + 2u);
        past = vec2f(dot(point - start.xy, start.zw), dot(point - end.xy, end.zw));
        let stride = select(select(0.0, ceil(0.6 * past.y / keys.z), past.y > 0.0), floor(0.6 * past.x / keys.z), past.x < 0.0);
        let next = clamp(span + stride, 0.0, last);
        if next == span || tries == 1 {
            break;
        }
        span = next;
    }
    let t = saturate(past.x / max(past.x - past.y, 1e-6));
    let above = channel_texel(u32(keys.x + 2.0 * span) + 1u);
    let below = channel_texel(u32(keys.x + 2.0 * span) + 3u);
    let values = mix(above, below, t);
    let outward = point - mix(start.xy, end.xy, t);
    let to_ends = vec2f(span + t, last + 1.0 - span - t) * keys.z + min(vec2f(past.x, -past.y), vec2f(0.0));
    let rise = select(0.0, (below.x - above.x) / keys.z, all(to_ends >= vec2f(-1e-3)));
    let veer = (end.zw * below.w - start.zw * above.w) / keys.z;
    let heading = unit_or_zero(mix(start.zw, end.zw, t));
    return Section(true, u32(grid.w), values.x, values.y, values.z, values.w, heading, outward, length(outward), to_ends, rise, veer);
}

// The height of the channel and its banks, and its gradient: a flat bed, and sides that go on up from the waterline.
fn channel_bed(section: Section) -> vec3f {
    let beyond = max(section.distance - section.half_width, 0.0);
    let run = min(2.0 * section.depth, 0.5 * section.half_width);
    let t = saturate((section.half_width - section.distance) / run);
    let height = section.level - section.depth * t * (0.5 + t * (2.0 - 1.5 * t)) + beyond * (0.5 + 0.04 * beyond);
    let steepness = select(section.depth / run * (0.5 + t * (4.0 - 4.5 * t)), 0.5 + 0.08 * beyond, beyond > 0.0);
    return vec3f(height, section.rise * section.heading + steepness * unit_or_zero(section.outward));
}

// Lowers `land`, a height and its gradient, to the rivers' beds.
fn carved(place: Place, land: vec3f) -> vec3f {
    if !has(HAS_RIVERS) {
        return land;
    }
    var ground = land;
    for (var channel = 0u; channel < channel_count(); channel++) {
        let section = section_at(channel, place, false);
        if section.is_found {
            let bed = channel_bed(section);
            let beyond = section.distance - section.half_width;
            // A smooth minimum rounds the top of the bank, and not at all at the waterline.
            let rounding = clamp(0.4 * beyond, 1e-4, 4.0);
            let share = saturate(0.5 + 0.5 * (ground.x - bed.x) / rounding);
            let cut = (bed - ground) * share - vec3f(rounding * share * (1.0 - share), 0.0, 0.0);
            let reach = 2.0 * section.half_width + BANK_REACH;
            let t = saturate(2.0 * beyond / reach - 1.0);
            let fading = unit_or_zero(section.outward) * (12.0 * t * (t - 1.0) / reach);
            ground += cut * ramp(1.0, 0.0, t) + vec3f(0.0, cut.x * fading);
        }
    }
    return ground;
}
