// The lift of a planing bottom, by Savitsky's (1964) equations for a prism. They give all the pressure on it, so the
// buoyancy that the same prism has at rest is taken off. All is in the body's frame.

import package::bodies::{drag::friction_coefficient, geometry::geometry, hull::{BOTTOM_AT, Hull}, store::step_job};
import package::bodies::{substep::{Substep, depth_under, flow_past, water_now}, system::{System, add_along, outer}};
import package::gpu::math::{PI, ramp, square};

const PRISM_STRIPS: f32 = 8.0;

struct Bottom {
    // Of the keel.
    transom: vec3f,
    length: f32,
    forward: vec3f,
    beam: f32,
    // A tangent.
    deadrise: f32,
    // 0 for a hull that has no transom for the flow to leave.
    share: f32,
    // The pieces at its ends.
    pieces: vec2u,
}

fn bottom_at(hull: u32) -> Bottom {
    let transom = geometry[hull + BOTTOM_AT];
    let forward = geometry[hull + BOTTOM_AT + 1u];
    let rest = geometry[hull + BOTTOM_AT + 2u];
    return Bottom(transom.xyz, transom.w, forward.xyz, forward.w, rest.x, rest.y, vec2u(rest.zw));
}

// Under still water: the prism's volume, the moment of that about the transom, and its area seen from below.
fn calm_prism(bottom: Bottom, draft: f32, trim: f32, wetted: f32) -> vec3f {
    var sums = vec3f(0.0);
    for (var strip = 0.5; strip < PRISM_STRIPS; strip += 1.0) {
        let along = wetted * strip / PRISM_STRIPS;
        let depth = max(draft - along * trim, 0.0);
        let width = min(2.0 * depth / bottom.deadrise, bottom.beam);
        let section = width * (depth - 0.25 * width * bottom.deadrise);
        sums += vec3f(section, section * along, width);
    }
    return sums * (wetted / PRISM_STRIPS);
}

// Returns how far the hull is on the plane, from 0 to 1.
fn add_planing(system: ptr<function, System>, entry: u32, first_probe: u32, hull: Hull, upright: f32, substep: Substep) -> f32 {
    let bottom = bottom_at(entry);
    let water = water_now(first_probe + bottom.pieces.x, substep);
    let speed = dot(flow_past(substep.twist, water, bottom.transom), bottom.forward);
    let share = upright * bottom.share * ramp(0.6, 1.3, speed * inverseSqrt(step_job.gravity * bottom.beam));
    let draft = depth_under(water, bottom.transom);
    if share * water.density <= 0.0 || draft <= 0.0 {
        return share;
    }
    let at_bow = depth_under(water_now(first_probe + bottom.pieces.y, substep), bottom.transom + bottom.forward * bottom.length);
    let trim = (draft - at_bow) / bottom.length;
    let keel = min(draft / max(trim, 1e-6), bottom.length);
    // The water rises against the bottom, so the chines are wet π / 2 times as far as still water would have them.
    let spray_root = bottom.beam * bottom.deadrise * keel / (PI * max(draft, 1e-6));
    let beam = bottom.beam * min(keel / spray_root, 1.0);
    let wetted = keel - 0.5 * min(spray_root, keel);
    let ratio = wetted / beam;
    let froude_squared = speed * speed / (step_job.gravity * beam);

    let starboard = cross(hull.up, hull.aft);
    let normal = cross(starboard, bottom.forward);
    // By slender-body theory sinking counts twice: it steepens the flow, and it wets more of the bottom (Martin 1978).
    let attack = clamp(-2.0 * dot(flow_past(substep.twist, water, bottom.transom), normal) / speed - trim, 1e-4, 0.35);
    let parts = pow(degrees(vec2f(attack, clamp(trim, 1e-4, 0.35))), vec2f(1.1)) * sqrt(ratio) * vec2f(0.012, 0.0055 * square(min(ratio, 5.0)) / froude_squared);
    let of_deadrise = max(1.0 - 0.0065 * degrees(atan(bottom.deadrise)) * pow(parts.x + parts.y, -0.4), 0.3);
    let pressure = 0.5 * share * water.density * speed * speed;
    let lifts = parts * (pressure * beam * beam * of_deadrise);
    // The deeper side bears more, and so does the one that leads in a skid. That banks a boat into its turn.
    let skid = dot(flow_past(substep.twist, water, bottom.transom + bottom.forward * (0.5 * wetted)), starboard) / speed;
    let heel = clamp(-dot(water.normal, starboard) / (bottom.deadrise + 0.1) + skid * bottom.deadrise / max(attack, 0.02), -1.0, 1.0);
    let center = bottom.transom + bottom.forward * (wetted * (0.75 - 1.0 / (5.21 * froude_squared / square(ratio) + 2.39)));
    let damping = 1.1 * lifts.x / (attack * speed);
    add_along(system, center + starboard * (0.25 * beam * heel), normal, 2.0 * substep.dt * damping, lifts.x);
    add_along(system, center, starboard, 0.0, -lifts.x * bottom.deadrise * heel);
    // The flow leaves at the transom, which damps pitching as a dashpot there would.
    let lever = center - bottom.transom;
    let turning = (outer(bottom.forward * (beam * beam / 12.0), bottom.forward) + outer(starboard * dot(lever, lever), starboard)) * damping;
    system.angular += turning * substep.dt;
    system.torque -= turning * substep.twist.spin;

    // The equations are for a wedge of water that ends at the keel. Where the bow is under too, the rest stays buoyancy.
    let wedge = calm_prism(bottom, max(trim, 0.0) * keel, trim, keel);
    add_along(system, center, normal, 0.0, lifts.y);
    add_along(system, bottom.transom + bottom.forward * (wedge.y / max(wedge.x, 1e-20)), normal, 0.0, -share * water.density * step_job.gravity * wedge.x);
    // A bow that ploughs is lifted by the water that its sections must push down, as far as they are under (Munk 1924).
    let ploughing = max(at_bow, 0.0);
    let to_chines = min(ploughing, bottom.beam * bottom.deadrise / PI);
    system.torque += starboard * (damping * speed * (ploughing - to_chines + to_chines * square(PI * to_chines / (bottom.beam * bottom.deadrise)) / 3.0));
    let risen = max(wetted * beam - calm_prism(bottom, draft, trim, keel).z, 0.0) * length(vec2f(1.0, bottom.deadrise));
    add_along(system, center, bottom.forward, 0.0, -pressure * risen * friction_coefficient(speed, wetted));
    return share;
}
