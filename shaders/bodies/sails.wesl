// The lift and the drag of sails, in the body's frame.

import package::bodies::{geometry::sail_at, sail_trim::{swung, trim_of}, state::Water, store::{bodies, states}};
import package::bodies::{substep::{Substep, depth_under}, system::{System, add_all_ways}, windage::{AIR_DENSITY, air_past}};
import package::gpu::math::{PI, ramp, square};

// Of a full sail, of one that is square to the wind, and of the spars and rigging (Marchaj 1979).
const SAIL_LIFT: f32 = 1.4;
const STALLED_DRAG: f32 = 1.25;
const RIG_DRAG: f32 = 0.08;

fn add_sails(system: ptr<function, System>, index: u32, water: Water, substep: Substep) {
    let sails = bodies[index].solid.sails;
    for (var number = 0u; number < sails.y; number++) {
        let sail = sail_at(sails.x, number);
        let middle = (sail.tack + sail.head + sail.clew) / 3.0;
        let air = air_past(middle, water, substep);
        let trim = trim_of(sail, air, states[index].sheet, substep.up.y);
        let angles = radians(vec2f(trim.wind, trim.wind - trim.boom));
        let stalled = ramp(radians(25.0), radians(50.0), angles.y);
        let attached = (1.0 - stalled) * SAIL_LIFT * trim.fullness;
        let lift = attached + stalled * STALLED_DRAG * sin(2.0 * angles.y);
        let drag = RIG_DRAG + square(attached) / (PI * sail.aspect) + stalled * STALLED_DRAG * square(sin(angles.y)) * (1.0 + square(cos(angles.y)));
        let along = trim.aft * cos(angles.x) + trim.leeward * sin(angles.x);
        let across = trim.leeward * cos(angles.x) - trim.aft * sin(angles.x);

        let center = swung(sail, trim, middle, trim.boom);
        let speed = length(air.xz);
        let resistance = 0.5 * AIR_DENSITY * sail.area * speed * ramp(0.0, -0.1 * sqrt(sail.area), depth_under(water, center));
        add_all_ways(system, center, 4.0 * substep.dt * resistance, (along * drag + across * lift) * (resistance * speed));
        if number == 0u {
            states[index].air = air;
        }
    }
}
