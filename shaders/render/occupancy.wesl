// A pyramid, for each zone, of which bodies have water where, and of how low and high the bed lies there.

import package::gpu::place::{Place, relative_to};

// One pyramid. They stand side by side in one texture.
struct Patch {
    origin: vec2f,
    texel: f32,
    // 0 past the last of them.
    texels: u32,
    column: u32,
}

struct Occupancy {
    bodies: vec2u,
    bed: vec2f,
}

const ANY_BED = vec2f(-1e9, 1e9);
const UNOCCUPIED = Occupancy(vec2u(), vec2f(1e9, -1e9));

// Finest first.
@group(2) @binding(0) var<storage> patches: array<Patch>;
@group(2) @binding(1) var pyramids: texture_2d<u32>;

fn with_texel(found: Occupancy, at: vec2u, mip: u32) -> Occupancy {
    let texel = textureLoad(pyramids, at, mip);
    let bed = bitcast<vec2f>(texel.zw);
    return Occupancy(found.bodies | texel.xy, vec2f(min(found.bed.x, bed.x), max(found.bed.y, bed.y)));
}

// Over the square that reaches `reach` from `middle`. Where no pyramid holds all of that, anything may be there.
fn occupancy_over(middle: Place, reach: f32) -> Occupancy {
    for (var index = 0u; patches[index].texels > 0u; index++) {
        let own = patches[index];
        let point = relative_to(middle, own.origin);
        let span = vec4f(point - reach, point + reach) / own.texel;
        if any(span < vec4f(0.0)) || any(span >= vec4f(f32(own.texels))) {
            continue;
        }
        let mip = u32(max(ceil(log2(0.5 * reach / own.texel)), 0.0));
        let texels = (vec4u(span) + vec2u(own.column, 0u).xyxy) >> vec4u(mip);
        var found = UNOCCUPIED;
        for (var z = texels.y; z <= texels.w; z++) {
            for (var x = texels.x; x <= texels.z; x++) {
                found = with_texel(found, vec2u(x, z), mip);
            }
        }
        return found;
    }
    return Occupancy(vec2u(0xffffffffu), ANY_BED);
}
