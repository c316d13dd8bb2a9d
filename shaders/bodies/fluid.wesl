// What the water does to one piece of a body. All of it is in the body's frame, the water included.

import package::bodies::{drag::{drag_law, facet_drag}, geometry::{FACET_ENTRIES, LaneShare, Piece, facet_at}, hydrostatics::clip_triangle};
import package::bodies::{state::{Solid, Water}, store::step_job, substep::{Substep, flow_past}};
import package::bodies::system::{System, add_all_ways, add_along, diagonal, outer};
import package::gpu::math::{PI, ramp};

// Sets the estimate of wave-making damping near a fifth of critical for a floating box's heave.
const RADIATION: f32 = 0.8;
// Below the drag crisis (Hoerner 1965).
const BALL_DRAG: f32 = 0.47;

// Sums that can be added over the triangles of one piece.
struct Submerged {
    // Volume times its centroid, from the centre of mass.
    moment: vec3f,
    volume: f32,
    waterplane: f32,
}

// The estimate of the resistance to making waves, per level area and density. It dies away with depth.
fn radiation(solid: Solid, trust: f32, added_depth: f32, depth: f32) -> f32 {
    let share = max(solid.damping - trust * min(solid.damping, 1.0), 0.0);
    return share * RADIATION * sqrt(step_job.gravity * added_depth) * exp(-clamp(depth / (3.0 * added_depth), 0.0, 30.0));
}

// It resists only motion through the surface, so that it brakes nothing. `spread` is its second moment about `arm`.
fn add_radiation(system: ptr<function, System>, arm: vec3f, resistance: f32, spread: f32, water: Water, substep: Substep) {
    add_along(system, arm, water.normal, substep.dt * resistance, -resistance * dot(flow_past(substep.twist, water, arm), water.normal));
    let tilting = (diagonal(vec3f(1.0)) - outer(water.normal, water.normal)) * spread;
    system.angular += tilting * substep.dt;
    system.torque -= tilting * substep.twist.spin;
}

// `clearance` is the height of the piece's centre over the water.
fn add_facets(system: ptr<function, System>, solid: Solid, piece: Piece, share: LaneShare, clearance: f32, water: Water, substep: Substep) -> Submerged {
    // Work from a point of the plane over the piece. A sunken piece keeps it near, or its volume would lose precision.
    let sunk_by = max(-clearance - 1.1 * piece.radius, 0.0);
    let lift_to_plane = water.normal * (clearance + sunk_by);
    let origin = piece.center - lift_to_plane;
    let density = water.density * min(solid.solidity, 1.0);
    let dt = substep.dt;
    let law = drag_law(solid, flow_past(substep.twist, water, piece.center), step_job.gravity, substep.agitation);
    var submerged = Submerged();
    // The moment of the damping and then its sum, and its second moment.
    var damping = vec4f(0.0);
    var spread = 0.0;
    for (var entry = piece.first + share.rank * FACET_ENTRIES; entry < piece.end; entry += share.team_size * FACET_ENTRIES) {
        let facet = facet_at(entry);
        let wet = clip_triangle(facet.corners + mat3x3f(lift_to_plane, lift_to_plane, lift_to_plane), facet.normal, water.normal);
        let level = dot(facet.normal, water.normal);
        submerged.moment += wet.volume_moment + origin * wet.volume;
        submerged.volume += wet.volume;
        submerged.waterplane -= wet.area * level;
        if facet.added_depth <= 0.0 || wet.area < 1e-7 * piece.radius * piece.radius {
            continue;
        }
        let centroid = wet.area_moment / wet.area;
        let arm = origin + centroid;
        let depth = sunk_by - dot(centroid, water.normal);
        let decay = exp(min(water.wavenumber * (water.depth - depth), 1.0));
        let flow = flow_past(substep.twist, water, arm) - water.orbit * (decay - 1.0);
        let speed = length(flow);
        let approach = dot(flow, facet.normal);
        let drag = 0.5 * density * wet.area * facet_drag(solid, law, flow, facet.normal, step_job.gravity * depth);
        add_all_ways(system, arm, dt * drag, -drag * flow);

        let resistance = density * wet.area * abs(level) * radiation(solid, substep.trust, facet.added_depth, depth);
        damping += resistance * vec4f(centroid, 1.0);
        spread += resistance * dot(centroid, centroid);

        // Each side of a thin foil carries half of its lift, pi times the angle of attack, until it stalls.
        let lift = density * wet.area * 0.5 * PI * max(solid.lift, 0.0) * speed * ramp(0.5 * speed, 0.25 * speed, abs(approach));
        // A facet that has just landed must set its added mass moving. Given that for free, a light flat body hops for ever.
        let has_landed = depth < -1.1 * dt * dot(flow, water.normal);
        let added_mass = select(1.0 - substep.trust, 1.0, has_landed) * solid.added_mass * density * wet.area * facet.added_depth;
        let slam = select(0.0, max(approach, 0.0) / dt, has_landed);
        add_along(system, arm, facet.normal, added_mass + dt * lift, added_mass * (decay * dot(water.acceleration, facet.normal) - slam) - lift * approach);
    }
    let middle = damping.xyz / max(damping.w, 1e-20);
    add_radiation(system, origin + middle, damping.w, max(spread - damping.w * dot(middle, middle), 0.0), water, substep);
    return submerged;
}

// A ball's cap is exact. Its pressures all act through its centre, so only friction can turn it.
fn add_ball(system: ptr<function, System>, solid: Solid, piece: Piece, clearance: f32, water: Water, substep: Substep) -> Submerged {
    let radius = piece.radius;
    let dt = substep.dt;
    let spin = substep.twist.spin;
    let draft = min(radius - clearance, 2.0 * radius);
    let volume = PI * draft * draft * (radius - draft / 3.0);
    let centroid = piece.center - water.normal * (0.75 * (2.0 * radius - draft) * (2.0 * radius - draft) / (3.0 * radius - draft));
    let density = water.density * min(solid.solidity, 1.0);
    // A quarter of the wetted area, which for a whole ball is its frontal area.
    let frontal = 0.5 * PI * radius * draft;
    let flow = flow_past(substep.twist, water, piece.center);
    let drag = select(BALL_DRAG, solid.drag, solid.drag >= 0.0);
    let resistance = density * frontal * 0.5 * drag * sqrt(dot(flow, flow) + drag_law(solid, flow, step_job.gravity, substep.agitation).stirring_squared);
    // Half the displaced mass, from potential flow.
    let added_mass = 0.5 * (1.0 - substep.trust) * solid.added_mass * density * volume;
    add_all_ways(system, piece.center, added_mass + dt * resistance, added_mass * water.acceleration - resistance * flow);
    add_radiation(system, piece.center, density * frontal * radiation(solid, substep.trust, 0.5 * radius, -clearance), 0.0, water, substep);

    let rubbing = density * frontal * radius * radius * min(drag, 1.0) * (0.02 * radius * length(spin) + 0.02 * sqrt(step_job.gravity * radius));
    system.angular += diagonal(vec3f(dt * rubbing));
    system.torque -= rubbing * spin;
    return Submerged(centroid * volume, volume, PI * draft * (2.0 * radius - draft));
}

// Adds the forces of the flow on one lane's share of a piece, and returns what is submerged of that share.
fn add_flow(system: ptr<function, System>, solid: Solid, piece: Piece, share: LaneShare, water: Water, substep: Substep) -> Submerged {
    let clearance = dot(water.normal, piece.center) - water.reach;
    if water.density <= 0.0 || clearance >= piece.radius {
        return Submerged();
    }
    if piece.first == piece.end {
        return add_ball(system, solid, piece, clearance, water, substep);
    }
    return add_facets(system, solid, piece, share, clearance, water, substep);
}

// Adds the forces that need the whole piece's sums. Returns its submerged volume's moment, then that volume.
fn add_buoyancy(system: ptr<function, System>, solid: Solid, piece: Piece, submerged: Submerged, water: Water, substep: Substep) -> vec4f {
    // A piece that only grazes the surface is left with rounding error, whose centroid could be anywhere.
    if submerged.volume <= 3e-8 * piece.radius * piece.radius * piece.radius {
        return vec4f(0.0);
    }
    let displaced = water.density * select(solid.solidity, piece.fullness, piece.part < 0);
    // Archimedes, in water that is itself accelerating (Froude and Krylov).
    let pressure_gradient = displaced * (water.acceleration + step_job.gravity * substep.up);
    system.force += pressure_gradient * submerged.volume;
    system.torque += cross(submerged.moment, pressure_gradient);
    // The spring of the waterplane, as mass: it keeps very light bodies stable and takes no energy from heavy ones.
    let spring = 0.5 * substep.dt * substep.dt * step_job.gravity * displaced * max(submerged.waterplane, 0.0);
    add_along(system, piece.center, water.normal, spring, 0.0);
    system.angular += diagonal(vec3f(spring * piece.radius * piece.radius / 3.0));
    return vec4f(submerged.moment, submerged.volume) * piece.fullness;
}
