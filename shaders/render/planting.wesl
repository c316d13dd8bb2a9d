// Finds what grows or lies on each tile of land in view. Each kind has a lattice over the world with at most one thing in
// a cell, so a plant is a function of its place and nothing is stored between frames.

import package::constants::{CELL, MESH_CELLS, PLANT_DETAILS, PLANT_LISTS};
import package::gpu::{math::{hash, ramp, square}, place::Place};
import package::render::camera::camera;
import package::render::chunk::{LandVertex, chunk_normal_and_height, first_texels, land_vertex};
import package::render::clouds::cloud_transmission;
import package::render::environment::{BILLOWS, environment, pattern_scale, patterns, unpack_billows, wrapping};
import package::render::ground_cover::{BROAD_SIZE, Cover, FINE_SIZE, Heaps, Lie, MIDDLE_SIZE, VAST_SIZE, cover_of};
import package::render::light::{air_between, ground_map_at, land_transmission};
import package::render::planting_record::{BOULDER, BROADLEAF, CONIFER, GRASS, LIST_STRIDE, PALM, Plant, SHRUB, pack_halves, planting};
import package::render::tile::{TILE_VERTICES, Tile, detail_distance, morph_at};
import package::water::obstacles::meets_any;

// The lattices, and the sides of their cells.
const TREES: u32 = 0;
const SHRUBS: u32 = 1;
const BOULDERS: u32 = 2;
const TUFTS: u32 = 3;
const STONES: u32 = 4;
const SPACINGS = array(4.0, 2.0, 2.0, 0.5, 0.5);
const DEEPEST_BOULDER: f32 = -9.0;
const PLANTING_THREADS: u32 = 32;

struct PlantDraw {
    vertices: atomic<u32>,
    instances: u32,
    first_vertex: u32,
    first_instance: u32,
}

@group(2) @binding(0) var<storage> land_tiles: array<Tile>;
@group(2) @binding(1) var<storage, read_write> plant_draws: array<PlantDraw, PLANT_LISTS>;
@group(2) @binding(6) var<storage> land_vertices: array<LandVertex>;
@group(2) @binding(5) var<storage, read_write> plants_out: array<Plant>;

@compute @workgroup_size(PLANT_LISTS)
fn clear_plants(@builtin(local_invocation_index) list: u32) {
    atomicStore(&plant_draws[list].vertices, 0u);
    plant_draws[list].instances = 1u;
    plant_draws[list].first_vertex = list * LIST_STRIDE;
}

fn heaps_under(point: vec2f, size: f32) -> vec4f {
    return unpack_billows(textureSampleLevel(patterns, wrapping, point * pattern_scale(size), BILLOWS, 1.0));
}

// The chance that a cell has something in it.
fn plenty(lattice: u32, cover: Cover, heaps: Heaps, lie: Lie) -> f32 {
    let soil = cover.growth * (1.0 - cover.snow);
    let bare = ramp(0.0, 0.6, cover.rock) * ramp(1.5, 0.7, lie.slope);
    let strewn = ramp(0.48, 0.64, heaps.middle.w + 0.5 * (heaps.broad.x - 0.5));
    let gravel = cover.banked * ramp(0.5, 2.5, lie.above - min(lie.freeboard, 0.0));
    switch lattice {
        case TREES: {
            return planting.trees * soil * (1.0 - cover.rock) * (1.0 - cover.alpine) * mix(0.008, 0.66, cover.forest * ramp(0.28, 0.42, heaps.middle.x)) * ramp(1.3, 2.5, lie.above - environment.run_up) * ramp(1.5, 3.8, lie.freeboard);
        }
        case SHRUBS: {
            return soil * mix(mix(0.16 + 0.7 * strewn, 0.5, cover.forest), (0.1 + 0.7 * cover.fertile) * strewn * ramp(2.2, 1.2, lie.slope), cover.rock);
        }
        case TUFTS: {
            // Dune grass stands out on the sand, ahead of the sward.
            let dune = 0.3 * strewn * ramp(0.7, 1.6, lie.above - environment.run_up) * ramp(0.0, 0.3, environment.palette.growth) * (1.0 - cover.banked) * (1.0 - cover.snow);
            return max(soil * (1.0 - 0.6 * cover.forest), dune) * (1.0 - cover.rock);
        }
        case BOULDERS: {
            let shore = ramp(6.0, 2.0, abs(lie.above - 0.5)) * ramp(0.24, 0.5, lie.slope + 0.8 * (heaps.middle.w - 0.5)) * ramp(2.2, 1.0, lie.slope);
            return 2.0 * planting.boulders * (max(0.2 * bare * strewn, 0.75 * shore) + 0.55 * cover.reef * ramp(DEEPEST_BOULDER, 0.6 * DEEPEST_BOULDER, lie.above) + 0.14 * gravel + 0.02 * soil * strewn);
        }
        default: {
            return 2.0 * planting.boulders * (0.12 * bare + 0.7 * gravel + 0.6 * (1.0 - soil) * square(strewn) * ramp(0.62, 0.75, heaps.fine.x) * ramp(-2.0, 0.0, lie.above));
        }
    }
}

// Its kind, size and colour. `random` is from 0 to 1.
fn grown(lattice: u32, cover: Cover, heaps: Heaps, lie: Lie, random: vec4f) -> Plant {
    let palette = environment.palette;
    // Neighbours differ as species do, from yellow-green to blue-green.
    var color = palette.forest * mix(vec3f(0.75, 0.8, 1.2), vec3f(1.7, 1.3, 1.3), random.y * square(random.y)) * max(0.62 + 0.5 * random.z + 2.2 * (heaps.broad.x - 0.5), 0.35) * mix(vec3f(0.8, 0.9, 1.1), vec3f(1.35, 1.1, 0.9), ramp(0.42, 0.62, heaps.middle.w + heaps.broad.w + 0.5 * heaps.vast.x - 0.75));
    var plant = Plant();
    if lattice == TREES {
        let is_conifer = random.w + 2.0 * (heaps.broad.w - 0.5) * (1.0 - planting.conifers) * planting.conifers < planting.conifers;
        let is_palm = fract(16.0 * random.w) < planting.palms * ramp(14.0, 5.0, lie.above);
        // The wind off the sea stunts them, and so does a ridge.
        let exposed = mix(0.55, 1.0, ramp(2.0, 12.0, lie.above)) * mix(1.0, 0.6, ramp(0.5, 1.5, lie.slope)) * clamp(2.6 - 1.9 * lie.open, 0.6, 1.2);
        plant.kind = select(select(BROADLEAF, CONIFER, is_conifer), PALM, is_palm);
        plant.height = planting.tree_height * (0.55 + 0.7 * random.x * random.x + 0.3 * pow(random.x, 22.0) + 1.1 * (heaps.broad.x - 0.5) + 0.8 * (heaps.middle.w - 0.5)) * select(exposed * select(1.0, 1.35, is_conifer), 0.7 + 0.6 * random.z, is_palm);
        // A few are dry, or in new leaf.
        color = mix(color, color.g * vec3f(1.05, 1.0, 0.5), ramp(0.9, 1.0, fract(23.0 * random.y)));
        plant.radius = select(plant.height * select(0.32 + 0.3 * fract(7.0 * random.z) + 0.3 * pow(random.x, 22.0), 0.2, is_conifer), 0.28 * planting.tree_height, is_palm);
        color *= select(select(vec3f(1.0), vec3f(0.55, 0.62, 0.8), is_conifer), vec3f(1.05, 1.0, 1.0), is_palm);
    } else if lattice == SHRUBS {
        plant.kind = SHRUB;
        plant.radius = (0.07 + 0.13 * random.x * random.x) * (0.6 * planting.tree_height + 5.0);
        plant.height = plant.radius * (0.9 + 0.6 * random.z);
        color = mix(color, 0.6 * palette.grass + 0.04 * palette.sand, 0.5 * random.w * random.w);
    } else if lattice == TUFTS {
        plant.kind = GRASS;
        plant.radius = 0.42;
        plant.height = (0.2 + 0.4 * random.x * random.x) * (0.3 + 1.5 * heaps.fine.x);
        color = mix(1.15 * palette.grass, palette.grass + 0.3 * palette.sand, saturate(3.0 * heaps.broad.w + 0.8 * random.y - 0.9 - cover.fertile * cover.growth));
    } else {
        plant.kind = BOULDER;
        // Many small ones, and a few large.
        plant.radius = select(0.05, 0.42, lattice == BOULDERS) * inverseSqrt(0.045 + 0.955 * random.x) * mix(1.0, select(1.5, 0.6, lattice == BOULDERS), cover.banked);
        plant.radius = mix(plant.radius, min(0.7 * plant.radius, -0.3 * lie.above), cover.reef);
        plant.height = plant.radius * (0.4 + 0.5 * random.z);
        color = palette.rock * (0.5 + 0.9 * random.y) * mix(vec3f(0.92, 1.0, 1.12), vec3f(1.15, 0.97, 0.8), random.w);
        color = mix(color, 0.3 * palette.rock + (0.4 + random.y) * (palette.grass + 0.1 * palette.sand), cover.reef);
    }
    plant.color = pack_halves(vec4f(color, 0.0));
    return plant;
}

fn enlist(plant: Plant, pixels: f32) {
    var list = select(0u, PLANT_DETAILS, plant.kind == BOULDER);
    let last = select(select(PLANT_DETAILS - 1u, 1u, plant.kind == GRASS), PLANT_LISTS - 1u, plant.kind == BOULDER);
    // A palm is its fronds, and needs a triangle for each.
    while list < last && (pixels >= planting.lists[list + 1u].least_pixels || (plant.kind == PALM && list == 0u)) {
        list++;
    }
    let room = planting.lists[list];
    let slot = atomicAdd(&plant_draws[list].vertices, 3u * room.triangles) / (3u * room.triangles);
    if slot < room.capacity {
        plants_out[room.first + slot] = plant;
    }
}

// The height from the eye of a tile's mesh, which cuts across a sharp ridge. `cells` is into the tile.
fn mesh_height(slot: u32, cells: vec2f) -> f32 {
    let near = slot * TILE_VERTICES + u32(cells.y) * (MESH_CELLS + 1u) + u32(cells.x);
    let far = near + MESH_CELLS + 1u;
    let across = mix(vec2f(land_vertices[near].placed.y, land_vertices[near + 1u].placed.y), vec2f(land_vertices[far].placed.y, land_vertices[far + 1u].placed.y), fract(cells.y));
    return mix(across.x, across.y, fract(cells.x));
}

// Whether a fixed object stands where the middle of a plant would.
fn is_built_over(point: vec2f, ground: f32, plant: Plant) -> bool {
    let heights = ground + plant.height * vec4f(0.02, 0.15, 0.4, 0.7);
    for (var axis = 0u; axis < 2u; axis++) {
        let way = plant.radius * vec2f(vec2u(axis) == vec2u(0u, 1u));
        if meets_any(Place(camera.cell, point - 0.5 * way), way, heights) {
            return true;
        }
    }
    return false;
}

fn plant_cell(slot: u32, lattice: u32, cell: vec2f) {
    let tile = land_tiles[slot];
    let spacing = SPACINGS[lattice];
    let key = bitcast<vec2u>(planting.origin * i32(CELL / spacing) + vec2i(cell));
    let seed = hash(key.x + hash(key.y + 7919u * lattice));
    let luck = unpack4x8unorm(seed);
    let point = (cell + 0.98 * luck.xy + 0.01) * spacing;
    let in_tile = (point - tile.corner) / tile.side;
    let reach = planting.reaches[lattice];
    // Far off fewer are kept, and they grow a little to fill the gaps.
    let kept_at = pow(max(detail_distance(point, tile.eye_height) / reach.x, 1.0), -1.3);
    if any(in_tile < vec2f(0.0)) || any(in_tile >= vec2f(1.0)) || luck.z > 1.15 * kept_at {
        return;
    }
    let morph = morph_at(tile, detail_distance(point, tile.eye_height));
    let vertex = land_vertex(tile, in_tile * f32(MESH_CELLS), morph);
    let position = vec3f(point.x, vertex.placed.y, point.y) - camera.eye;
    let normal = chunk_normal_and_height(first_texels(vertex.chunks), vertex.in_chunks, morph).xyz;
    let slope = -normal.xz / max(normal.y, 0.05);
    let ground = ground_map_at(position);
    let above = vertex.placed.y - environment.sea_level;
    let lie = Lie(above, above - ground.y, length(slope), ground.w);
    let at = environment.pattern_origin + point;
    let heaps = Heaps(heaps_under(at.yx, VAST_SIZE), heaps_under(at, BROAD_SIZE), heaps_under(at.yx, MIDDLE_SIZE), heaps_under(at, FINE_SIZE));
    let cover = cover_of(heaps, lie, 1.5);
    let distance = length(position);
    // Nothing appears at once: it grows out of the ground.
    let presence = saturate(8.0 * (1.15 - luck.z / kept_at)) * ramp(reach.y, 0.75 * reach.y, distance) * pow(kept_at, -0.22);
    if f32(hash(seed + 1u) >> 16u) / 65536.0 >= plenty(lattice, cover, heaps, lie) || presence < 0.05 {
        return;
    }
    var plant = grown(lattice, cover, heaps, lie, unpack4x8unorm(hash(seed)));
    if is_built_over(point, vertex.placed.y, plant) {
        return;
    }
    // A plant must not hang in the air over a mesh that is coarser than its chunk.
    let sunk = max(position.y - mesh_height(slot, in_tile * f32(MESH_CELLS)) - 0.5 * lie.slope * morph * tile.side / f32(MESH_CELLS), 0.0);
    plant.position = position - vec3f(0.0, sunk, 0.0);
    plant.radius *= presence;
    plant.height *= min(presence, 1.15);
    plant.seed = seed;
    plant.slope = pack2x16float(slope);
    plant.air = pack_halves(air_between(position));
    let sunlit = cloud_transmission(position) * land_transmission(position + vec3f(0.0, 0.7 * plant.height, 0.0), ground);
    plant.color.y = pack2x16float(vec2f(unpack2x16float(plant.color.y).x, sunlit));
    let pixels = plant.radius / (distance * planting.pixel) * (0.85 + 0.3 * luck.w);
    if pixels >= planting.lists[select(0u, PLANT_DETAILS, plant.kind == BOULDER)].least_pixels {
        enlist(plant, pixels);
    }
}

// A workgroup does one lattice on one tile. The order of the lists varies, and the depth test makes the picture the same.
@compute @workgroup_size(PLANTING_THREADS)
fn plant_tile(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let tile = land_tiles[group.x];
    let spacing = SPACINGS[group.y];
    let nearest = clamp(camera.eye.xz, tile.corner, tile.corner + tile.side);
    let cells = u32(ceil(tile.side / spacing));
    let highest = bitcast<f32>(tile.edges.y) - environment.sea_level;
    let is_barren = highest < select(select(environment.run_up, -2.0, group.y == STONES), DEEPEST_BOULDER, group.y == BOULDERS);
    // The land's chunks are too coarse for anything on a tile of so many cells.
    if detail_distance(nearest, tile.eye_height) >= planting.reaches[group.y].y || cells > 256u || is_barren {
        return;
    }
    let first = floor(tile.corner / spacing);
    for (var number = thread; number < cells * cells; number += PLANTING_THREADS) {
        plant_cell(group.x, group.y, first + vec2f(vec2u(number % cells, number / cells)));
    }
}
