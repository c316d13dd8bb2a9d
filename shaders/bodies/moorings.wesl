// The pull of mooring lines that have weight or that stretch, in the body's frame.

import package::bodies::{catenary::{hung, span_of}, geometry::line_at, state::between, store::{bodies, states}};
import package::bodies::{substep::Substep, system::{System, add_along}};

fn add_moorings(system: ptr<function, System>, index: u32, substep: Substep) {
    let state = &states[index];
    let solid = &bodies[index].solid;
    for (var number = 0u; number < solid.lines.y; number++) {
        let line = line_at(solid.lines.x, number);
        state.tensions[number] = 0.0;
        if line.weight <= 0.0 {
            continue;
        }
        let anchor = solid.home + line.anchor;
        let to_end = between(solid.home_cell, anchor, state.cell, state.position) + substep.axes * line.point;
        let curve = hung(line.length, line.weight * line.compliance, to_end, max(anchor.y - state.bed, 0.0));
        let level = -to_end.xz * (curve.scale / span_of(to_end));
        let pull = line.weight * vec3f(level.x, -curve.borne, level.y) * substep.axes;
        system.force += pull;
        system.torque += cross(line.point, pull);
        state.tensions[number] = length(pull);

        // Its stretch and its sag are springs in series, which may be far too stiff to be explicit.
        let chord = length(to_end) + 1e-6;
        let tension = line.weight * curve.scale * chord / span_of(to_end);
        let stiffness = 1.0 / (line.length * line.compliance + 2.0 * max(curve.length - chord, select(1e-5 * chord, 0.0, line.compliance > 0.0)) / tension);
        let outward = to_end * substep.axes / chord;
        let speed = dot(substep.twist.velocity + cross(substep.twist.spin, line.point), outward);
        add_along(system, line.point, outward, substep.dt * substep.dt * stiffness, -substep.dt * stiffness * speed);
    }
}
