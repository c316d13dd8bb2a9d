// Reads the baked coast: a zone's, and on graph land that of the sectors round it.

import package::constants::{COARSE_ZONE, HAS_FINE_BED, HAS_SECTORS, SECTOR_BLEND, SECTOR_SIDE, SECTOR_TEXELS, ZONE_EDGE};
import package::gpu::{features::has, math::ramp, place::{Place, between_places, relative_to}};
import package::terrain::{heights::{carved_ground, terrain}, sectors::{NO_SLOT, SectorPoint, sector_at, sector_ground, slot_corner}};
import package::water::{records::{clock, coast, records}, scattering::sampling::{Exposure, exposure_at}};

const SECTOR_SPACING: f32 = SECTOR_SIDE / f32(SECTOR_TEXELS - 1u);

// It has the same layers as `coast`.
@group(0) @binding(19) var sector_coasts: texture_2d_array<f32>;

struct Shore {
    // Metres from the zone's corner, and the same in texels, which are `spacing` metres apart.
    point: vec2f,
    texel: vec2f,
    spacing: f32,
    // The bed's height, and the still depth, which is negative on land.
    ground: f32,
    depth: f32,
    // Signed distance to the shoreline, positive at sea, and the way it grows. See `SWASH_SOAKING` for land behind a crest.
    distance: f32,
    seaward: vec2f,
    // 1 where the coast is known, falling to 0 at the edge of that.
    inside: f32,
    // What is left of the open-water waves, and how far the breakers have taken over from them.
    open: f32,
    handed_over: f32,
    exposure: Exposure,
    // The share that a sector has beside the zone, and the place in it.
    sector_share: f32,
    sector: SectorPoint,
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

// Four texels, and the place between them.
struct SectorCell {
    texels: mat4x4f,
    t: vec2f,
}

fn sector_cell(sector: SectorPoint, layer: u32) -> SectorCell {
    let texel = sector.point / SECTOR_SPACING;
    let corner = min(vec2u(texel), vec2u(SECTOR_TEXELS - 2u));
    let at = slot_corner(sector.slot, SECTOR_TEXELS) + corner;
    let texels = mat4x4f(
        textureLoad(sector_coasts, at, layer, 0), textureLoad(sector_coasts, at + vec2u(1u, 0u), layer, 0),
        textureLoad(sector_coasts, at + vec2u(0u, 1u), layer, 0), textureLoad(sector_coasts, at + 1u, layer, 0),
    );
    return SectorCell(texels, texel - vec2f(corner));
}

fn sector_shore(sector: SectorPoint, layer: u32) -> vec4f {
    let cell = sector_cell(sector, layer);
    let baked = mix(mix(cell.texels[0], cell.texels[1], cell.t.x), mix(cell.texels[2], cell.texels[3], cell.t.x), cell.t.y);
    return vec4f(sector_ground(sector).x + baked.x, baked.yzw);
}

fn shore_at(body: u32, place: Place) -> Shore {
    let zone = records.bodies[body].zone;
    let size = records.zones[zone].size;
    let point = relative_to(place, records.zones[zone].origin);
    let margin = min(point, size - point) / size;
    let in_zone = ramp(0.0, ZONE_EDGE, min(margin.x, margin.y));
    let spacing = max(size.x, size.y) / f32(textureDimensions(coast).x - 1u);
    var shore = Shore(point, vec2f(0.0), spacing, -1e4, 1e4, 1e4, vec2f(0.0), in_zone, 1.0, 0.0, exposure_at(body, place), 0.0, SectorPoint());
    if has(HAS_SECTORS) && min(margin.x, margin.y) < SECTOR_BLEND {
        shore.sector = sector_at(place);
        let in_focus = select(1.0, ramp(1.0, 0.7, length(between_places(clock.focus, place)) / max(clock.focus_reach, 1e-6)), clock.focus_reach > 0.0);
        let known = select(in_focus, 0.0, shore.sector.slot == NO_SLOT);
        let inner = ramp(0.0, SECTOR_BLEND, min(margin.x, margin.y));
        let weights = vec2f(known * (1.0 - inner), inner + (1.0 - known) * in_zone);
        shore.sector_share = select(1.0, weights.x / max(weights.x + weights.y, 1e-12), weights.y > 0.0 || known == 0.0);
        shore.inside = mix(in_zone, 1.0, known);
    }
    let inside = shore.inside;
    if inside > 0.0 {
        let index = records.bodies[body].wave_index;
        var baked = vec4f();
        if shore.sector_share < 1.0 {
            shore.texel = point / spacing;
            baked = coast_at(shore.texel, records.waves[index].shore_layer);
        }
        if has(HAS_FINE_BED) && spacing > COARSE_ZONE * terrain.cell {
            let held = max(records.zones[zone].height_range, vec2f(records.zones[zone].ground_minimum));
            baked.x = clamp(carved_ground(place).x, held.x, held.y);
        }
        if has(HAS_SECTORS) && shore.sector_share > 0.0 {
            baked = mix(baked, sector_shore(shore.sector, records.waves[index].shore_layer), shore.sector_share);
        }
        let mask_depth = records.bodies[body].mask_depth;
        shore.ground = baked.x;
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
