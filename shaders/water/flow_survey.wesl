// Sounds the middle of each cell of a flow's area, before it is baked.

import package::constants::{HAS_TERRAIN, NO_BODY};
import package::gpu::{features::has, place::{Place, moved}};
import package::terrain::channels::{carved, section_at};
import package::terrain::heights::{ground_at, on_terrain};
import package::water::{extent::owner_at, records::records};

const WALL_HEIGHT: f32 = 1000.0;

struct SurveyRequest {
    first: Place,
    cell: vec2f,
    size: vec2u,
    channel: u32,
}

struct BedSample {
    bed: f32,
    // Of the lake or ocean whose outline holds the cell, and far down if there is none.
    still_level: f32,
    uncarved: f32,
}

@group(1) @binding(0) var<storage> request: SurveyRequest;
@group(1) @binding(1) var<storage, read_write> bed_samples: array<BedSample>;

@compute @workgroup_size(64)
fn sample_bed(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= request.size.x * request.size.y {
        return;
    }
    let place = moved(request.first, vec2f(vec2u(id.x % request.size.x, id.x / request.size.x)) * request.cell);
    let still = owner_at(place);
    let still_level = select(records.bodies[still & 63u].level, -1e9, still == NO_BODY);
    if has(HAS_TERRAIN) {
        let land = ground_at(on_terrain(place));
        bed_samples[id.x] = BedSample(carved(place, land).x, still_level, land.x);
    } else {
        // With no land the channel has a flat bed and walls, which end where still water stands well up them.
        let section = section_at(request.channel, place, true);
        let drowned_at = section.level - 0.5 * section.depth;
        let is_wall = section.distance > section.half_width && still_level <= drowned_at;
        let bed = section.level + select(-section.depth, WALL_HEIGHT, is_wall);
        bed_samples[id.x] = BedSample(bed, still_level, drowned_at);
    }
}
