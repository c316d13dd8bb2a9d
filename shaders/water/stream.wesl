// Lays the rivers over the lakes and oceans. Drawing, queries and buoyancy all ask here who owns a point.

import package::constants::{HAS_RIVERS, HAS_TERRAIN, NO_BODY};
import package::gpu::{features::has, math::{ramp, square}, place::Place};
import package::terrain::channels::{Section, channel_body, channel_count, channel_extremes, section_at};
import package::terrain::heights::{ground_at, on_terrain};
import package::water::{extent::{inside_by, is_endless, owner_at}, flow::{BakedFlow, baked_flow_at, baked_levels}, records::{clock, records}};

// A river begins to mingle with a lake or an ocean where its banks are this far above that.
const MINGLING_HEIGHT: f32 = 0.6;

// The water at a point, before any wave.
struct Stream {
    owner: u32,
    // The lake or ocean here, the river, and the rivers' share of the blend.
    still: u32,
    river: u32,
    share: f32,
    // Whether both have water about here.
    mingles: bool,
    // Metres inside the edge of `river`.
    inside: f32,
    level: f32,
    slope: vec2f,
    velocity: vec3f,
    acceleration: vec2f,
    foam: f32,
    density: f32,
    // The way that `river` runs, and how far the point lies to the right of its middle.
    heading: vec2f,
    offset: f32,
}

// One river's own water.
struct RiverWater {
    // Metres inside its edge; and 1 where it is all river, falling to 0 at its edges and ends.
    inside: f32,
    hold: f32,
    level: f32,
    slope: vec2f,
    velocity: vec2f,
    acceleration: vec2f,
    foam: f32,
}

fn is_river(body: u32) -> bool {
    return has(HAS_RIVERS) && body != NO_BODY && records.waves[records.bodies[body].wave_index].channel != NO_BODY;
}

fn hold_of(section: Section, inside: f32) -> f32 {
    let half_width = section.half_width;
    return ramp(0.0, 0.8 * half_width, inside) * ramp(0.0, 4.0 * half_width, min(section.to_ends.x, section.to_ends.y) + half_width);
}

fn spline_water(section: Section) -> RiverWater {
    let half_width = section.half_width;
    let inside = half_width - section.distance;
    // The banks hold the water back.
    let pace = 1.0 - 0.65 * square(square(min(section.distance / half_width, 1.0)));
    let froude = section.speed * inverseSqrt(clock.gravity * section.depth);
    let foam = max(0.7 * ramp(0.02, 0.2, -section.rise) * ramp(0.0, 1.5, section.speed), 0.4 * ramp(0.6, 1.4, froude));
    let speed = section.speed * pace;
    return RiverWater(inside, hold_of(section, inside), section.level, section.rise * section.heading, speed * section.heading, speed * pace * section.veer, foam);
}

fn river_water(section: Section, baked: BakedFlow) -> RiverWater {
    let spline = spline_water(section);
    if baked.share <= 0.0 {
        return spline;
    }
    // Where the area's side cuts through the river, the bake meets the spline that goes on outside.
    let share = baked.share * mix(1.0, ramp(0.0, baked.half_cell, baked.margin), ramp(0.0, baked.half_cell, spline.inside - baked.margin));
    // With no land, the channel's walls stand at the spline's edges.
    let inside = min(mix(spline.inside, baked.inside, share), select(spline.inside, 1e9, has(HAS_TERRAIN)));
    return RiverWater(
        inside, hold_of(section, inside), mix(spline.level, baked.level, share), mix(spline.slope, baked.slope, share),
        mix(spline.velocity, baked.velocity, share), mix(spline.acceleration, baked.acceleration, share), mix(spline.foam, baked.foam, share),
    );
}

// 1 where a lake or an ocean has water beside a river, falling to 0 at its outline and where the river's banks rise over it.
fn mingling(still: u32, place: Place, level: f32, section: Section) -> f32 {
    if still == NO_BODY {
        return 0.0;
    }
    let width = 2.0 * section.half_width;
    var bank = level;
    if has(HAS_TERRAIN) {
        // Into the mouth they run however high its banks are.
        let ground = ground_at(on_terrain(place)).x;
        bank = mix(min(level, ground), ground, ramp(1.5 * width, 2.5 * width, section.to_ends.y));
    }
    return ramp(0.0, width, inside_by(still, place, width)) * ramp(MINGLING_HEIGHT, 0.0, bank - records.bodies[still].level);
}

// What lies at `place` for the mesh of `body`, which goes on past its edges. With `NO_BODY`, what really lies there.
fn stream_at(body: u32, place: Place) -> Stream {
    var stream = Stream();
    stream.still = body;
    if body == NO_BODY || is_river(body) {
        stream.still = owner_at(place);
    }
    stream.owner = stream.still;
    stream.river = NO_BODY;
    stream.level = records.bodies[stream.still & 63u].level;
    stream.velocity = records.bodies[stream.still & 63u].velocity;
    stream.density = records.bodies[stream.still & 63u].density;
    if !has(HAS_RIVERS) {
        return stream;
    }

    var earlier_hold = 0.0;
    for (var channel = 0u; channel < channel_count(); channel++) {
        let is_asked = channel_body(channel) == body;
        let baked = baked_flow_at(channel, place);
        let section = section_at(channel, place, is_asked || (baked.share > 0.0 && baked.inside >= 0.0));
        if !section.is_found {
            continue;
        }
        let water = river_water(section, baked);
        if water.inside < 0.0 && !is_asked {
            continue;
        }
        // Each of the two has all the say at the other's edge, so that neither edge is a seam.
        let mingles = mingling(stream.still, place, water.level, section);
        let other_hold = max(mingles, earlier_hold);
        let share = select(1.0, water.hold / (water.hold + other_hold * (1.0 - water.hold)), other_hold > 0.0);
        let record = records.bodies[section.body];
        // A river that runs on under an ocean makes no trough in it.
        let is_drowned = stream.level > water.level && stream.still != NO_BODY && stream.river == NO_BODY && is_endless(stream.still);
        stream.level = mix(stream.level, select(water.level, mix(water.level, stream.level, mingles), is_drowned), share);
        let slope = water.slope * select(1.0, 1.0 - mingles, is_drowned);
        stream.slope = mix(stream.slope, slope, share);
        let velocity = vec3f(water.velocity.x, dot(water.velocity, slope), water.velocity.y);
        stream.velocity = mix(stream.velocity, velocity + record.velocity, share);
        stream.acceleration = mix(stream.acceleration, water.acceleration, share);
        stream.foam = mix(stream.foam, water.foam, share);
        stream.density = mix(stream.density, record.density, share);
        stream.share = mix(stream.share, 1.0, share);
        stream.mingles |= mingles > 0.0;
        if stream.river == NO_BODY || share >= 0.5 {
            stream.river = section.body;
            stream.inside = water.inside;
            stream.heading = section.heading;
            stream.offset = dot(section.outward, vec2f(-section.heading.y, section.heading.x));
        }
        earlier_hold = max(earlier_hold, ramp(0.0, 0.5 * section.half_width, water.inside));
    }
    stream.owner = select(stream.still, stream.river, stream.share >= 0.5);
    return stream;
}

// Whether a body's mesh shows here. A lake or an ocean draws the whole blend, and the two overlap a little.
fn is_drawn_by(body: u32, stream: Stream) -> bool {
    return select(stream.share < 0.999, stream.river == body && stream.share > 0.97 && stream.inside >= 0.0, is_river(body));
}

// The lowest and highest still level at which a body's mesh may show within `radius`. Where it cannot, the first is the
// greater. Outlines are left to `inside_by`.
fn levels_over(body: u32, place: Place, radius: f32) -> vec2f {
    let own = records.bodies[body].level;
    var levels = select(vec2f(own), vec2f(1e9, -1e9), is_river(body));
    for (var channel = 0u; has(HAS_RIVERS) && channel < channel_count(); channel++) {
        if is_river(body) && channel_body(channel) != body {
            continue;
        }
        let section = section_at(channel, place, true);
        let extremes = channel_extremes(channel);
        // A wide circle may take in another loop of the river, and its middle may have found the farther one.
        let doubt = select(1e9, extremes.z * 3.0 * (radius + extremes.w), radius < extremes.w);
        var there = clamp(section.level + vec2f(-doubt, doubt), extremes.xx, extremes.yy);
        var counts = section.distance < 1.3 * radius + select(extremes.w, 1.5 * section.half_width, radius < extremes.w);
        let baked = baked_levels(channel, place, radius);
        there = vec2f(min(there.x, baked.x), max(there.y, baked.y));
        counts |= baked.x <= baked.y;
        if !is_river(body) {
            counts &= min(there.x, select(1e9, ground_at(on_terrain(place)).x - radius, has(HAS_TERRAIN))) < own + MINGLING_HEIGHT;
        }
        levels = select(levels, vec2f(min(levels.x, there.x), max(levels.y, there.y)), counts);
    }
    return levels;
}
