// Lists the sectors of graph land that each body may meet before it is asked again.

import package::bodies::store::{bodies, states};
import package::constants::{SECTOR_STEPS, STEPS_PER_SECOND};
import package::gpu::place::Place;
import package::terrain::sectors::in_sector;

// Metres for what it gains in speed meanwhile.
const SPARE_REACH: f32 = 8.0;

struct WantJob {
    body_count: u32,
    // How far from a point the water that lies there may rest.
    sway: f32,
}

@group(2) @binding(0) var<uniform> want_job: WantJob;
@group(2) @binding(1) var<storage, read_write> wants_out: array<vec4i>;

@compute @workgroup_size(64)
fn want_sectors(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= want_job.body_count {
        return;
    }
    let travel = length(states[id.x].velocity.xz) * f32(SECTOR_STEPS) / f32(STEPS_PER_SECOND);
    let reach = bodies[id.x].solid.radius + travel + want_job.sway + SPARE_REACH;
    let cell = states[id.x].cell;
    let middle = states[id.x].position.xz;
    wants_out[id.x] = vec4i(in_sector(Place(cell, middle - reach)).sector, in_sector(Place(cell, middle + reach)).sector);
}
