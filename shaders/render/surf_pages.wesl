// Evaluates the surf into a page for each tile in the shallows, so that a pixel reads it with one sample.

import package::constants::{HAS_SECTORS, MESH_CELLS, TRIM_THREADS, VERTEX_ATTRIBUTES};
import package::gpu::{features::has, place::{Place, between_places, relative_to}};
import package::render::camera::{camera, projected};
import package::render::occupancy::occupancy_over;
import package::render::{surf_page::{SurfPage, SurfPages}, tile::{Tile, detail_distance, vertex_stride}};
import package::water::{motion::normal_of, records::{clock, records}, shore::shore_at, surf::surf_on, train::main_train};

// Pixels from one texel to the next, as the mean of both ways on a slanting surface.
const TEXEL_PIXELS: f32 = 2.8;
// A breaker's face is far less foreshortened than level water: by about this slope.
const FACE_SLOPE: f32 = 0.15;
// No texel need be finer than this share of the main train's wavelength in deep water.
const FINEST_TEXEL: f32 = 0.0018;
const PAGE_THREADS: u32 = 32;

@group(2) @binding(2) var<storage, read_write> tiles: array<Tile>;
// A vertex's first attribute is its position.
@group(2) @binding(3) var<storage> attributes: array<vec4f>;
@group(2) @binding(4) var<storage, read_write> surf_pages: SurfPages;
// Slope in x and z, foam, and what is left of the open-water waves.
@group(2) @binding(5) var atlas_out: texture_storage_2d<rgba16float, write>;

// The least and most corner of the cells that are in view, as shares of the tile. Tiles are picked with room for the
// surf to carry them far, so many turn out to lie partly or wholly outside.
fn part_in_view(slot: u32) -> vec4f {
    var shown = vec4u(MESH_CELLS, MESH_CELLS, 0u, 0u);
    var row_before = vec4u(0xffffu);
    for (var row = 0u; row <= MESH_CELLS; row++) {
        // For each edge of the picture, a bit for each vertex that lies beyond it.
        var beyond = vec4u();
        for (var bit = 1u; bit <= 1u << MESH_CELLS; bit *= 2u) {
            let vertex = slot * vertex_stride() + row * (MESH_CELLS + 1u) + firstTrailingBit(bit);
            let clip = projected(attributes[VERTEX_ATTRIBUTES * vertex].xyz);
            beyond |= select(vec4u(), vec4u(bit), vec4f(clip.xy, -clip.xy) > vec4f(1.01 * clip.w));
        }
        let both = beyond & row_before;
        let hidden = both & (both / 2u);
        let cells = ~(hidden.x | hidden.y | hidden.z | hidden.w) & ((1u << MESH_CELLS) - 1u);
        if row > 0u && cells != 0u {
            shown = vec4u(min(shown.xy, vec2u(firstTrailingBit(cells), row - 1u)), max(shown.z, firstLeadingBit(cells) + 1u), row);
        }
        row_before = beyond;
    }
    // An odd vertex may have slid back by a cell.
    return vec4f(shown - vec4u(shown.xy % 2u, 0u, 0u)) / f32(MESH_CELLS);
}

fn may_feel_the_bed(tile: Tile) -> bool {
    let body = records.bodies[tile.body];
    let reach = max(body.mask_depth, select(0.0, records.waves[body.wave_index].handover_depth, records.waves[body.wave_index].train_count > 0u));
    let point = relative_to(Place(camera.cell, tile.corner), records.zones[body.zone].origin);
    let is_in_zone = all(point + tile.side > vec2f(0.0)) && all(point < records.zones[body.zone].size);
    let middle = Place(camera.cell, tile.corner + 0.5 * tile.side);
    let is_in_sector = has(HAS_SECTORS) && length(between_places(clock.focus, middle)) < clock.focus_reach + 0.71 * tile.side;
    let bed = occupancy_over(middle, 0.5 * tile.side).bed;
    return reach > 0.0 && (is_in_zone || is_in_sector) && bed.y > body.level - reach;
}

fn cells_along(tile: Tile) -> f32 {
    let distance = detail_distance(tile.corner + 0.5 * tile.side, tile.eye_height);
    let index = records.bodies[tile.body].wave_index;
    let finest = select(0.0, FINEST_TEXEL * main_train(index).deep_wavelength, records.waves[index].train_count > 0u);
    let texel = max(TEXEL_PIXELS * distance * camera.pixel_angle * inverseSqrt(min(tile.eye_height / distance + FACE_SLOPE, 1.0)), finest);
    return clamp(ceil(tile.side / texel), f32(MESH_CELLS), f32(surf_pages.stride - 1u));
}

// It also narrows the part of the tile's wave page that may show.
@compute @workgroup_size(TRIM_THREADS)
fn plan_pages(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&tiles) {
        return;
    }
    let tile = tiles[id.x];
    let in_view = part_in_view(id.x);
    let uncut = unpack4x8unorm(tile.packed);
    let shown = vec4f(max(in_view.xy, uncut.xy), min(in_view.zw, uncut.zw));
    tiles[id.x].packed = pack4x8unorm(shown);

    let cells = cells_along(tile);
    let first = floor(shown.xy * cells);
    let last = select(vec2f(-1.0), ceil(shown.zw * cells) - first, all(shown.xy < shown.zw) && may_feel_the_bed(tile));
    let per_row = textureDimensions(atlas_out).x / surf_pages.stride;
    surf_pages.list[id.x] = SurfPage(vec2f(vec2u(id.x % per_row, id.x / per_row) * surf_pages.stride), first, last, cells);
}

@compute @workgroup_size(PAGE_THREADS)
fn fill_surf_page(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let tile = tiles[group.x];
    let page = surf_pages.list[group.x];
    let size = page.last + 1.0;
    var number = f32(thread);
    if number >= size.x * size.y {
        return;
    }
    loop {
        let row = floor((number + 0.5) / size.x);
        let texel = vec2f(number - row * size.x, row);
        let rest = tile.corner + (page.first + texel) * (tile.side / page.cells);
        let shore = shore_at(tile.body, Place(camera.cell, rest));
        let surf = surf_on(tile.body, shore, TEXEL_PIXELS * detail_distance(rest, tile.eye_height) * camera.pixel_angle).motion;
        let normal = normal_of(surf);
        textureStore(atlas_out, vec2u(page.corner + texel), vec4f(-normal.xz / normal.y, surf.foam, shore.open));
        continuing {
            number += f32(PAGE_THREADS);
            break if number >= size.x * size.y;
        }
    }
}
