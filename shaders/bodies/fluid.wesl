// What the water does to one piece of a body. All of it is in the body's frame, the water included.

import package::bodies::{geometry::{FACET_ENTRIES, LaneShare, Piece, facet_at}, hydrostatics::clip_triangle};
import package::bodies::state::{Water, Solid};
import package::bodies::system::{System, Twist, add_all_ways, add_along, diagonal};
import package::gpu::math::{PI, ramp};

// Sets wave-making damping near a fifth of critical for a floating box's heave.
const RADIATION: f32 = 0.8;
const SKIN_FRICTION: f32 = 0.004;

// Sums that can be added over the triangles of one piece.
struct Submerged {
    // Volume times its centroid, from the centre of mass.
    moment: vec3f,
    volume: f32,
    waterplane: f32,
}

// Resistance per wetted area and density to making waves, which dies away with depth.
fn radiation(solid: Solid, added_depth: f32, depth: f32, gravity: f32) -> f32 {
    return solid.damping * RADIATION * sqrt(gravity * added_depth) * exp(-clamp(depth / (3.0 * added_depth), 0.0, 30.0));
}

fn flow_past(twist: Twist, water: Water, arm: vec3f) -> vec3f {
    return twist.velocity + cross(twist.spin, arm) - water.velocity;
}

// `clearance` is the height of the piece's centre over the water.
fn add_facets(system: ptr<function, System>, solid: Solid, piece: Piece, share: LaneShare, clearance: f32, twist: Twist, water: Water, gravity: f32, dt: f32) -> Submerged {
    // Work from a point of the plane over the piece. A sunken piece keeps it near, or its volume would lose precision.
    let sunk_by = max(-clearance - 1.1 * piece.radius, 0.0);
    let lift_to_plane = water.normal * (clearance + sunk_by);
    let origin = piece.center - lift_to_plane;
    let density = water.density * min(solid.solidity, 1.0);
    var submerged = Submerged();
    for (var entry = piece.first + share.rank * FACET_ENTRIES; entry < piece.end; entry += share.team_size * FACET_ENTRIES) {
        let facet = facet_at(entry);
        let wet = clip_triangle(facet.corners + mat3x3f(lift_to_plane, lift_to_plane, lift_to_plane), facet.normal, water.normal);
        submerged.moment += wet.volume_moment + origin * wet.volume;
        submerged.volume += wet.volume;
        submerged.waterplane -= wet.area * dot(facet.normal, water.normal);
        if facet.added_depth <= 0.0 || wet.area < 1e-7 * piece.radius * piece.radius {
            continue;
        }
        let centroid = wet.area_moment / wet.area;
        let arm = origin + centroid;
        let flow = flow_past(twist, water, arm);
        let speed = length(flow);
        let approach = dot(flow, facet.normal);
        // Drag acts along the flow, on the area that the facet shows to it.
        let drag = 0.5 * density * wet.area * (solid.drag * max(approach, 0.0) + SKIN_FRICTION * min(solid.drag, 1.0) * speed);
        add_all_ways(system, arm, dt * drag, -drag * flow);

        // Each side of a thin foil carries half of its lift, pi times the angle of attack, until it stalls.
        let lift = 0.5 * PI * solid.lift * speed * ramp(0.5 * speed, 0.25 * speed, abs(approach));
        let depth = sunk_by - dot(centroid, water.normal);
        let resistance = density * wet.area * (lift + radiation(solid, facet.added_depth, depth, gravity));
        let added_mass = solid.added_mass * density * wet.area * facet.added_depth;
        // A facet that has just landed must set its added mass moving. Given that for free, a light flat body hops for ever.
        let slam = select(0.0, max(approach, 0.0) / dt, depth < -1.1 * dt * dot(flow, water.normal));
        add_along(system, arm, facet.normal, added_mass + dt * resistance, added_mass * (dot(water.acceleration, facet.normal) - slam) - resistance * approach);
    }
    return submerged;
}

// A ball's cap is exact. Its pressures all act through its centre, so only friction can turn it.
fn add_ball(system: ptr<function, System>, solid: Solid, piece: Piece, clearance: f32, twist: Twist, water: Water, gravity: f32, dt: f32) -> Submerged {
    let radius = piece.radius;
    let draft = min(radius - clearance, 2.0 * radius);
    let volume = PI * draft * draft * (radius - draft / 3.0);
    let centroid = piece.center - water.normal * (0.75 * (2.0 * radius - draft) * (2.0 * radius - draft) / (3.0 * radius - draft));
    let density = water.density * min(solid.solidity, 1.0);
    // A quarter of the wetted area, which for a whole ball is its frontal area.
    let frontal = 0.5 * PI * radius * draft;
    let flow = flow_past(twist, water, piece.center);
    let waves = radiation(solid, 0.5 * radius, -clearance, gravity);
    let resistance = density * frontal * (0.5 * solid.drag * length(flow) + waves);
    // Half the displaced mass, from potential flow.
    let added_mass = 0.5 * solid.added_mass * density * volume;
    add_all_ways(system, piece.center, added_mass + dt * resistance, added_mass * water.acceleration - resistance * flow);

    let rubbing = density * frontal * radius * radius * min(solid.drag, 1.0) * (0.02 * radius * length(twist.spin) + 0.02 * sqrt(gravity * radius));
    system.angular += diagonal(vec3f(dt * rubbing));
    system.torque -= rubbing * twist.spin;
    return Submerged(centroid * volume, volume, PI * draft * (2.0 * radius - draft));
}

// Adds the forces of the flow on one lane's share of a piece, and returns what is submerged of that share.
fn add_flow(system: ptr<function, System>, solid: Solid, piece: Piece, share: LaneShare, twist: Twist, water: Water, gravity: f32, dt: f32) -> Submerged {
    let clearance = dot(water.normal, piece.center) - water.reach;
    if water.density <= 0.0 || clearance >= piece.radius {
        return Submerged();
    }
    if piece.first == piece.end {
        return add_ball(system, solid, piece, clearance, twist, water, gravity, dt);
    }
    return add_facets(system, solid, piece, share, clearance, twist, water, gravity, dt);
}

// Adds the forces that need the whole piece's sums. Returns its submerged volume's moment, then that volume.
fn add_buoyancy(system: ptr<function, System>, solid: Solid, piece: Piece, submerged: Submerged, water: Water, up: vec3f, gravity: f32, dt: f32) -> vec4f {
    // A piece that only grazes the surface is left with rounding error, whose centroid could be anywhere.
    if submerged.volume <= 3e-8 * piece.radius * piece.radius * piece.radius {
        return vec4f(0.0);
    }
    let displaced = water.density * select(solid.solidity, piece.fullness, piece.part < 0);
    // Archimedes, in water that is itself accelerating (Froude and Krylov).
    let pressure_gradient = displaced * (water.acceleration + gravity * up);
    system.force += pressure_gradient * submerged.volume;
    system.torque += cross(submerged.moment, pressure_gradient);
    // The spring of the waterplane, as mass: it keeps very light bodies stable and takes no energy from heavy ones.
    let spring = 0.5 * dt * dt * gravity * displaced * max(submerged.waterplane, 0.0);
    add_along(system, piece.center, water.normal, spring, 0.0);
    system.angular += diagonal(vec3f(spring * piece.radius * piece.radius / 3.0));
    return vec4f(submerged.moment, submerged.volume) * piece.fullness;
}
