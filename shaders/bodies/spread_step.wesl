// Steps the complex bodies, a workgroup for each. Its lanes share out the triangles and the samples of the ground, and
// lane 0 does the rest. Their results are combined in a fixed order, so a step repeats bit for bit.

import package::bodies::{fluid::Submerged, geometry::share_at};
import package::bodies::integrator::{FreeMotion, Progress, accelerate, finish_step, finish_substep, start_step, start_substep};
import package::bodies::loads::{Loads, add_share, dry_loads, with_buoyancy};
import package::bodies::restraints::{RestraintSearch, Restraints, ground_under, offer_support};
import package::bodies::{state::Solid, store::{bodies, step_job}, substep::{Substep, water_now}, system::system_sum};
import package::constants::BODY_LANES;

const HALF_LANES: u32 = BODY_LANES / 2u;

// What lane 0 tells the others. A loop with a barrier in it must take its count from `workgroupUniformLoad`.
var<workgroup> shared_substep: Substep;
var<workgroup> shared_search: RestraintSearch;
var<workgroup> shared_substep_count: u32;
var<workgroup> shared_support_count: u32;
// What they tell it.
var<workgroup> lane_submerged: array<Submerged, BODY_LANES>;
var<workgroup> lane_loads: array<Loads, HALF_LANES>;
var<workgroup> lane_ground: array<vec4f, BODY_LANES>;

fn loads_sum(a: Loads, b: Loads) -> Loads {
    return Loads(system_sum(a.system, b.system), a.submerged + b.submerged, a.air + b.air, a.dry_force + b.dry_force);
}

// Leaves the sum over all lanes in `lane_loads[0]`, for lane 0. Half of the lanes keep their own term, to save memory.
fn sum_lanes(lane: u32, loads: Loads) {
    if lane >= HALF_LANES {
        lane_loads[lane - HALF_LANES] = loads;
    }
    workgroupBarrier();
    if lane < HALF_LANES {
        lane_loads[lane] = loads_sum(loads, lane_loads[lane]);
    }
    for (var width = HALF_LANES / 2u; width > 0u; width /= 2u) {
        workgroupBarrier();
        if lane < width {
            lane_loads[lane] = loads_sum(lane_loads[lane], lane_loads[lane + width]);
        }
    }
}

// One lane's loads. The first lane of a team adds the buoyancy of the team's piece.
fn loads_of_lane(lane: u32, solid: Solid, substep: Substep) -> Loads {
    let share = share_at(solid.first_share + lane);
    var loads = Loads();
    if lane == 0u {
        loads = dry_loads(solid, substep);
    }
    var submerged = add_share(&loads, solid, share, substep);
    lane_submerged[lane] = submerged;
    workgroupBarrier();
    if share.team_size > 1u && share.rank == 0u && share.first_piece < solid.piece_count {
        for (var rank = 1u; rank < share.team_size; rank++) {
            let more = lane_submerged[lane + rank];
            submerged = Submerged(submerged.moment + more.moment, submerged.volume + more.volume, submerged.waterplane + more.waterplane);
        }
        let water = water_now(solid.first_probe + share.first_piece, substep);
        loads = with_buoyancy(loads, solid, share.first_piece, submerged, water, substep);
    }
    return loads;
}

// Lists the contacts with the ground for lane 0, and returns how many they are.
fn find_ground(lane: u32, solid: Solid, restraints: ptr<function, Restraints>) -> u32 {
    let support_count = workgroupUniformLoad(&shared_support_count);
    let search = shared_search;
    var count = 0u;
    for (var first = 0u; first < support_count; first += BODY_LANES) {
        if first + lane < support_count {
            lane_ground[lane] = ground_under(solid, first + lane, search);
        }
        workgroupBarrier();
        if lane == 0u {
            for (var support = first; support < min(first + BODY_LANES, support_count); support++) {
                count = offer_support(restraints, count, solid, support, lane_ground[support - first], search);
            }
        }
        workgroupBarrier();
    }
    return count;
}

@compute @workgroup_size(BODY_LANES)
fn integrate_spread(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = bodies[step_job.simple_count + step_job.first + group.x].scheduled;
    let solid = bodies[index].solid;
    var progress: Progress;
    var restraints: Restraints;
    if lane == 0u {
        progress = start_step(index, solid);
        shared_substep_count = progress.substeps;
    }
    let substeps = workgroupUniformLoad(&shared_substep_count);
    for (var number = 0u; number < substeps; number++) {
        if lane == 0u {
            shared_substep = start_substep(progress, number);
        }
        workgroupBarrier();
        let substep = shared_substep;
        sum_lanes(lane, loads_of_lane(lane, solid, substep));
        var free = FreeMotion();
        if lane == 0u {
            free = accelerate(&progress, solid, lane_loads[0], substep);
            shared_search = free.search;
            shared_support_count = free.search.support_count;
        }
        let count = find_ground(lane, solid, &restraints);
        if lane == 0u {
            finish_substep(&progress, solid, free, &restraints, count, substep);
        }
    }
    if lane == 0u {
        finish_step(progress, solid);
    }
}
