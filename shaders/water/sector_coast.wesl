// Bakes one layer of the coast for a batch of sectors, a workgroup for each, so that a body can ask for one in the middle
// of a submission. It works down each pyramid from the coarsest grid. The distance to shore solves the same equation as
// a train's travel time, at a speed of 1, and is kept in a front's `time`.

import package::constants::{SECTOR_PASSES, SECTOR_TEXELS, SWASH_SOAKING};
import package::gpu::{math::unit_or_zero, place::Place};
import package::terrain::{heights::on_terrain, sectors::{sector_height, slot_corner}};
import package::terrain::sector_queue::{PyramidLevel, cell_within, coarser_level, finest_level};
import package::terrain::sector_queue::{has_shallows, pending_sectors, pyramid_levels, sector_job, sector_pyramids};
import package::water::bake::{CREST_SAMPLES, after, baked_layers, job, may_have_swash};
import package::water::front::{Front, RaySum, advanced, ample_room, arrival, depth_octaves, packed, slope_run, slowness_in};
import package::water::front::{summed_texel, unpacked, with_front};
import package::water::outer_front::{FRONT_CELLS, front_index};

const SECTOR_THREADS: u32 = 256;
// No shore is known from farther than this.
const FARTHEST_SHORE: f32 = 2000.0;

var<workgroup> shared_level_count: u32;

// One sector's grid. Its fronts lie in two halves, which passes read in turn.
struct Sweep {
    member: u32,
    level: PyramidLevel,
    half: u32,
}

fn is_travel() -> bool {
    return job.period > 0.0;
}

fn swept_index(sweep: Sweep, half: u32, cell: vec2i) -> u32 {
    return (2u * sweep.member + half) * FRONT_CELLS + front_index(cell);
}

fn swept_front(sweep: Sweep, cell: vec2i) -> Front {
    return unpacked(after[swept_index(sweep, sweep.half, cell)]);
}

fn level_height(member: u32, level: PyramidLevel, cell: vec2i) -> f32 {
    let at = vec2u(cell + i32(level.reach));
    return sector_pyramids[member * sector_job.pyramid_samples + level.first + at.y * (2u * level.reach + 1u) + at.x];
}

fn above_water(sweep: Sweep, cell: vec2i) -> f32 {
    return clamp(level_height(sweep.member, sweep.level, cell), job.height_range.x, job.height_range.y) - job.level;
}

// Times count from the sector's middle.
fn open_front(point: vec2f) -> Front {
    return Front(select(FARTHEST_SHORE, dot(point, job.heading) * job.slowness, is_travel()), job.heading, 1.0, ample_room(), 0.0);
}

fn refined_front(sweep: Sweep, cell: vec2i, is_coarsest: bool) -> Front {
    var front = open_front(vec2f(cell) * sweep.level.cell);
    if !is_coarsest {
        var sum = vec3f();
        for (var corner = 0; corner < 4; corner++) {
            let coarse = swept_front(sweep, (cell + vec2i(corner % 2, corner / 2)) >> vec2u(1u));
            sum += vec3f(coarse.time, coarse.flux, coarse.least_room);
            front.heading = coarse.heading;
        }
        front = Front(0.25 * sum.x, front.heading, 0.25 * sum.y, 0.25 * sum.z, 0.0);
    }
    front.depth = depth_octaves(above_water(sweep, cell));
    return front;
}

fn nearer_shore(sweep: Sweep, cell: vec2i, earliest: vec2f) -> f32 {
    let above = above_water(sweep, cell);
    let around = vec4f(
        above_water(sweep, cell - vec2i(1, 0)), above_water(sweep, cell + vec2i(1, 0)),
        above_water(sweep, cell - vec2i(0, 1)), above_water(sweep, cell + vec2i(0, 1)),
    );
    let to_shoreline = min(abs(above) / max(0.5 * length(around.yw - around.xz), 1e-9), 1.0) * sweep.level.cell;
    return select(min(arrival(earliest, sweep.level.cell), FARTHEST_SHORE), to_shoreline, any((around > vec4f(0.0)) != vec4(above > 0.0)));
}

fn swept_on(sweep: Sweep, cell: vec2i, excess: f32) -> Front {
    var own = swept_front(sweep, cell);
    let west = swept_front(sweep, cell - vec2i(1, 0));
    let east = swept_front(sweep, cell + vec2i(1, 0));
    let north = swept_front(sweep, cell - vec2i(0, 1));
    let south = swept_front(sweep, cell + vec2i(0, 1));
    if is_travel() {
        return advanced(own, west, east, north, south, sweep.level.cell, excess);
    }
    own.time = nearer_shore(sweep, cell, vec2f(min(west.time, east.time), min(north.time, south.time)));
    return own;
}

// Leaves the finest grid's fronts in the first half.
fn sweep_pyramid(member: u32, thread: u32, level_count: u32) {
    // What the approximate dispersion adds to the open sea's slowness, which would add up over the kilometres.
    let excess = slowness_in(unpacked(packed(Front(0.0, vec2f(), 0.0, 0.0, depth_octaves(-job.sea_depth)))).depth) - job.slowness;
    var sweep = Sweep(member, finest_level(), level_count * (SECTOR_PASSES + 1u) % 2u);
    for (var left = level_count; left > 0u; left--) {
        sweep.level = finest_level();
        for (var finer = 1u; finer < left; finer++) {
            sweep.level = coarser_level(sweep.level);
        }
        for (var passes = 0u; passes <= SECTOR_PASSES; passes++) {
            let reach = sweep.level.reach - passes;
            for (var number = thread; number < (2u * reach + 1u) * (2u * reach + 1u); number += SECTOR_THREADS) {
                let cell = cell_within(reach, number);
                var front: Front;
                if passes == 0u {
                    front = refined_front(sweep, cell, left == level_count);
                } else {
                    front = swept_on(sweep, cell, excess);
                }
                after[swept_index(sweep, 1u - sweep.half, cell)] = packed(front);
            }
            sweep.half = 1u - sweep.half;
            storageBarrier();
        }
    }
}

// From the finest grid that reaches that far back from any cell of a sector.
fn slope_behind(sweep: Sweep, cell: vec2i, heading: vec2f) -> f32 {
    var level = sweep.level;
    let needed = f32(SECTOR_TEXELS / 2u) * level.cell + slope_run();
    for (var coarser = 1u; coarser < pyramid_levels() && f32(level.reach - 1u) * level.cell < needed; coarser++) {
        level = coarser_level(level);
    }
    let limit = vec2f(f32(level.reach - 1u));
    let at = clamp((vec2f(cell) * sweep.level.cell - slope_run() * heading) / level.cell, -limit, limit);
    let corner = vec2i(floor(at));
    let t = fract(at);
    let near = mix(level_height(sweep.member, level, corner), level_height(sweep.member, level, corner + vec2i(1, 0)), t.x);
    let far = mix(level_height(sweep.member, level, corner + vec2i(0, 1)), level_height(sweep.member, level, corner + 1), t.x);
    return (level_height(sweep.member, sweep.level, cell) - mix(near, far, t.y)) / slope_run();
}

fn travel_texel(sweep: Sweep, cell: vec2i, is_swept: bool) -> vec4f {
    var sum = RaySum();
    var slope = 0.0;
    if is_swept {
        for (var neighbour = 0; neighbour < 9; neighbour++) {
            let toward = vec2i(neighbour % 3, neighbour / 3) - 1;
            sum = with_front(sum, swept_front(sweep, cell + toward), toward);
        }
        slope = slope_behind(sweep, cell, unit_or_zero(sum.gradient));
    } else {
        sum = RaySum(vec3f(open_front(vec2f(cell) * sweep.level.cell).time, 1.0, 0.0), job.heading * job.slowness);
    }
    let middle = on_terrain(Place(pending_sectors[sector_job.first + sweep.member].middle, vec2f()));
    sum.mean.x += dot(middle - job.corner, job.heading) * job.slowness;
    return summed_texel(sum, slope);
}

fn swept_distance(sweep: Sweep, cell: vec2i) -> f32 {
    return swept_front(sweep, cell).time * select(1.0, -1.0, above_water(sweep, cell) > 0.0);
}

// By how much the ground on the way to the shore rises over a cell's, as far as the finest grid shows.
fn crest_over(sweep: Sweep, cell: vec2i, seaward: vec2f) -> f32 {
    let above = above_water(sweep, cell);
    let cells = select(0.0, min(swept_front(sweep, cell).time / sweep.level.cell, CREST_SAMPLES), may_have_swash(above));
    let reach = vec2i(i32(sweep.level.reach));
    var crest = above;
    for (var along = 1.0; along < cells; along += 1.0) {
        crest = max(crest, above_water(sweep, clamp(cell + vec2i(round(seaward * along)), -reach, reach)));
    }
    return crest - above;
}

// As a zone's, but its height is what rivers and the zone's range add to the sector's own, which is finer.
fn shore_texel(sweep: Sweep, cell: vec2i, is_swept: bool) -> vec4f {
    let index = sector_job.first + sweep.member;
    let land = sector_height(pending_sectors[index].slot, 2u * vec2u(cell + i32(SECTOR_TEXELS / 2u)));
    if !is_swept {
        return vec4f(clamp(land, job.height_range.x, job.height_range.y) - land, select(FARTHEST_SHORE, -FARTHEST_SHORE, land > job.level), 0.0, 0.0);
    }
    let along_x = swept_distance(sweep, cell + vec2i(1, 0)) - swept_distance(sweep, cell - vec2i(1, 0));
    let along_z = swept_distance(sweep, cell + vec2i(0, 1)) - swept_distance(sweep, cell - vec2i(0, 1));
    let seaward = unit_or_zero(vec2f(along_x, along_z));
    let distance = swept_distance(sweep, cell) - crest_over(sweep, cell, seaward) / SWASH_SOAKING;
    return vec4f(above_water(sweep, cell) + job.level - land, distance, seaward);
}

// A job of no `size` stores nothing: its fronts are for the edges of a zone.
@compute @workgroup_size(SECTOR_THREADS)
fn bake_sectors(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        shared_level_count = select(0u, pyramid_levels(), has_shallows(group.x));
    }
    let level_count = workgroupUniformLoad(&shared_level_count);
    sweep_pyramid(group.x, thread, level_count);
    let sweep = Sweep(group.x, finest_level(), 0u);
    let middle = vec2i(slot_corner(pending_sectors[sector_job.first + group.x].slot, SECTOR_TEXELS) + SECTOR_TEXELS / 2u);
    for (var number = thread; number < job.size * job.size; number += SECTOR_THREADS) {
        let cell = cell_within(SECTOR_TEXELS / 2u, number);
        if is_travel() {
            textureStore(baked_layers, middle + cell, job.layer, travel_texel(sweep, cell, level_count > 0u));
        } else {
            textureStore(baked_layers, middle + cell, job.layer, shore_texel(sweep, cell, level_count > 0u));
        }
    }
}
