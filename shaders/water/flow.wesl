// Samples the rivers' baked flows, which all lie at the end of the wave table. `water/flow/mod.rs` lays it out.
//
// Each channel has a head of three texels: its area's corner as a whole part and the rest; its cell and the number of
// cells; and its first texel. The cells have a ring about the area, and two texels each: (level, inside, share, foam)
// and (velocity, slope). After them comes a pyramid of the lowest and highest levels.

import package::constants::{FLOW_BLOCK, HAS_FLOW};
import package::gpu::{features::has, place::{Place, relative_to}};
import package::water::records::{records, table_floats};

struct BakedFlow {
    // Of the bake against the spline; 0 outside the area, where the rest means nothing.
    share: f32,
    // Metres inside the area's edge, and half a cell.
    margin: f32,
    half_cell: f32,
    // Metres inside the wet cells' edge; negative where it is dry. The depth is the level less the bed.
    inside: f32,
    level: f32,
    slope: vec2f,
    velocity: vec2f,
    acceleration: vec2f,
    foam: f32,
}

fn flow_texel(index: u32) -> vec4f {
    return table_floats(records.first_flow + index);
}

// Metres from the area's corner.
fn on_flow(channel: u32, place: Place) -> vec2f {
    let corner = flow_texel(3u * channel);
    return relative_to(place, corner.xy) - corner.zw;
}

fn baked_flow_at(channel: u32, place: Place) -> BakedFlow {
    if !has(HAS_FLOW) {
        return BakedFlow();
    }
    let grid = flow_texel(3u * channel + 1u);
    let point = on_flow(channel, place);
    let margins = min(point, grid.xy * (grid.zw - 2.0) - point);
    let margin = min(margins.x, margins.y);
    if margin <= 0.0 {
        return BakedFlow();
    }
    let at = point / grid.xy + 0.5;
    let t = fract(at);
    let near = u32(flow_texel(3u * channel + 2u).x + 2.0 * dot(floor(at), vec2f(1.0, grid.z)));
    let far = near + 2u * u32(grid.z);
    let water = mix(mix(flow_texel(near), flow_texel(near + 2u), t.x), mix(flow_texel(far), flow_texel(far + 2u), t.x), t.y);
    let corners = mat4x4f(flow_texel(near + 1u), flow_texel(near + 3u), flow_texel(far + 1u), flow_texel(far + 3u));
    let motion = mix(mix(corners[0], corners[1], t.x), mix(corners[2], corners[3], t.x), t.y);
    // In a steady flow, water speeds up only by moving on.
    let along_x = mix(corners[1].xy - corners[0].xy, corners[3].xy - corners[2].xy, t.y) / grid.x;
    let along_z = mix(corners[2].xy - corners[0].xy, corners[3].xy - corners[1].xy, t.x) / grid.y;
    let acceleration = motion.x * along_x + motion.y * along_z;
    return BakedFlow(water.z, margin, 0.5 * grid.x, water.y, water.x, motion.zw, motion.xy, acceleration, water.w);
}

// Bounds on the baked water's level within `radius` along each axis. Where there is none, the first is the greater.
fn baked_levels(channel: u32, place: Place, radius: f32) -> vec2f {
    var levels = vec2f(1e9, -1e9);
    if !has(HAS_FLOW) {
        return levels;
    }
    let grid = flow_texel(3u * channel + 1u);
    let point = on_flow(channel, place);
    if grid.z == 0.0 || any(point + radius < vec2f(0.0)) || any(point - radius > grid.xy * grid.zw) {
        return levels;
    }
    var low = floor(clamp((point - radius) / grid.xy, vec2f(0.0), grid.zw - 1.0) / f32(FLOW_BLOCK));
    var high = floor(clamp((point + radius) / grid.xy + 2.0, vec2f(0.0), grid.zw - 1.0) / f32(FLOW_BLOCK));
    var size = ceil(grid.zw / f32(FLOW_BLOCK));
    var first = flow_texel(3u * channel + 2u).x + 2.0 * grid.z * grid.w;
    while max(high.x - low.x, high.y - low.y) > 1.0 {
        first += size.x * size.y;
        size = ceil(0.5 * size);
        low = floor(0.5 * low);
        high = floor(0.5 * high);
    }
    for (var corner = 0u; corner < 4u; corner++) {
        let block = select(low, high, vec2<bool>(corner % 2u == 1u, corner >= 2u));
        let there = flow_texel(u32(first + block.y * size.x + block.x));
        levels = vec2f(min(levels.x, there.x), max(levels.y, there.y));
    }
    return levels;
}
