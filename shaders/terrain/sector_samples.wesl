// Evaluates the graph for a batch of sectors: first their own heights, and then the pyramids of those that have shallows.

import package::constants::{FLAT, SECTOR_SAMPLES};
import package::gpu::place::Place;
import package::terrain::{channels::carved, graph::{land_job, land_on}, sectors::{SECTOR_CELL, height_texel}};
import package::terrain::sector_queue::{ABOVE_DEEP, BELOW_DRY, cell_within, coarser_level, finest_level, has_shallows};
import package::terrain::sector_queue::{pending_sectors, sector_job, sector_pyramids};

@group(1) @binding(7) var sector_heights_out: texture_storage_2d<r32uint, write>;

@compute @workgroup_size(64)
fn sample_sectors(@builtin(global_invocation_id) id: vec3u) {
    let index = sector_job.first + id.y;
    let number = land_job.first_thread + id.x;
    let own = cell_within(SECTOR_SAMPLES / 2u, number);
    var offset = vec2f(own) * SECTOR_CELL;
    if sector_job.is_pyramid != 0u {
        if number >= sector_job.pyramid_samples || !has_shallows(id.y) {
            return;
        }
        var level = finest_level();
        while coarser_level(level).first <= number {
            level = coarser_level(level);
        }
        offset = vec2f(cell_within(level.reach, number - level.first)) * level.cell;
    } else if number >= SECTOR_SAMPLES * SECTOR_SAMPLES {
        return;
    }
    let place = Place(pending_sectors[index].middle, offset);
    let land = land_on(FLAT, place).x;
    let bed = carved(place, vec3f(land, 0.0, 0.0)).x;
    if sector_job.is_pyramid != 0u {
        sector_pyramids[id.y * sector_job.pyramid_samples + number] = bed;
        return;
    }
    textureStore(sector_heights_out, height_texel(pending_sectors[index].slot, vec2u(own + i32(SECTOR_SAMPLES / 2u))), vec4u(bitcast<u32>(land)));
    let spans = select(0u, ABOVE_DEEP, bed > sector_job.shallows.x) | select(0u, BELOW_DRY, bed < sector_job.shallows.y);
    if (spans & ~atomicLoad(&pending_sectors[index].spans)) != 0u {
        atomicOr(&pending_sectors[index].spans, spans);
    }
}
