// Steps the simple bodies, a thread for each. `spread_step.wesl` takes the complex ones through the same stages.

import package::bodies::geometry::LaneShare;
import package::bodies::integrator::{accelerate, finish_step, finish_substep, start_step, start_substep};
import package::bodies::loads::{add_share, dry_loads};
import package::bodies::restraints::{Restraints, ground_under, offer_support};
import package::bodies::store::{bodies, step_job};

@compute @workgroup_size(64)
fn integrate(@builtin(global_invocation_id) id: vec3u) {
    if step_job.first + id.x >= step_job.simple_count {
        return;
    }
    let index = bodies[step_job.first + id.x].scheduled;
    let solid = bodies[index].solid;
    var progress = start_step(index, solid);
    var restraints: Restraints;
    for (var number = 0u; number < progress.substeps; number++) {
        let substep = start_substep(progress, number);
        var loads = dry_loads(solid, substep);
        add_share(&loads, solid, LaneShare(0u, solid.piece_count + solid.aloft_count, 0u, 1u), substep);
        let free = accelerate(&progress, solid, loads, substep);
        var count = 0u;
        for (var support = 0u; support < free.search.support_count; support++) {
            count = offer_support(&restraints, count, solid, support, ground_under(solid, support, free.search), free.search);
        }
        finish_substep(&progress, solid, free, &restraints, count, substep);
    }
    finish_step(progress, solid);
}
