// Reads a zone's baked coast.

import package::gpu::{math::ramp, place::{Place, relative_to}};
import package::water::{records::{coast, records}, scattering::sampling::{Exposure, exposure_at}};

struct Shore {
    // Metres from the zone's corner, and the same in texels, which are `spacing` metres apart.
    point: vec2f,
    texel: vec2f,
    spacing: f32,
    // Still depth; negative on land.
    depth: f32,
    // Signed distance to the shoreline, positive at sea, and the way it grows.
    distance: f32,
    seaward: vec2f,
    // 1 inside the zone, falling to 0 at its edge.
    inside: f32,
    // What is left of the open-water waves, and how far the breakers have taken over from them.
    open: f32,
    handed_over: f32,
    exposure: Exposure,
}

// Full-float textures cannot be filtered without an optional feature.
fn coast_at(texel: vec2f, layer: u32) -> vec4f {
    let corner = min(floor(texel), vec2f(textureDimensions(coast) - 2u));
    let t = texel - corner;
    let at = vec2i(corner);
    let near = mix(textureLoad(coast, at, layer, 0), textureLoad(coast, at + vec2i(1, 0), layer, 0), t.x);
    let far = mix(textureLoad(coast, at + vec2i(0, 1), layer, 0), textureLoad(coast, at + 1, layer, 0), t.x);
    return mix(near, far, t.y);
}

fn shore_at(body: u32, place: Place) -> Shore {
    let zone = records.bodies[body].zone;
    let size = records.zones[zone].size;
    let point = relative_to(place, records.zones[zone].origin);
    let margin = min(point, size - point) / size;
    let inside = ramp(0.0, 0.04, min(margin.x, margin.y));
    let spacing = max(size.x, size.y) / f32(textureDimensions(coast).x - 1u);
    var shore = Shore(point, vec2f(0.0), spacing, 1e4, 1e4, vec2f(0.0), inside, 1.0, 0.0, exposure_at(body, place));
    if inside > 0.0 {
        shore.texel = point / spacing;
        let index = records.bodies[body].wave_index;
        let baked = coast_at(shore.texel, records.waves[index].shore_layer);
        let mask_depth = records.bodies[body].mask_depth;
        shore.depth = records.bodies[body].level - baked.x;
        shore.distance = baked.y;
        shore.seaward = baked.zw;
        let end = records.waves[index].handover_end;
        let zone_width = records.waves[index].zone_width;
        let shallowness = ramp(1.0, end, shore.depth / records.waves[index].handover_depth);
        shore.handed_over = inside * shallowness * ramp(zone_width, 0.6 * zone_width, shore.distance);
        let masked = max(shore.handed_over, inside * ramp(mask_depth, end * mask_depth, shore.depth));
        shore.open = select(1.0, 1.0 - masked, mask_depth > 0.0);
    }
    return shore;
}
