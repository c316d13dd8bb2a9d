// What the water does to one piece of a box.

import package::bodies::hydrostatics::clip_triangle;
import package::bodies::state::{Probe, Solid, piece_center};
import package::bodies::system::{System, Twist, add_along, diagonal};

// Added mass per wetted area is this times the water's density and the face's width. It gives 0.6 of the displaced
// mass for a cube and 1.07 times the potential-flow value for a long strip (Brennen 1982).
const ADDED_DEPTH: f32 = 0.42;
// Sets wave-making damping near a fifth of critical for a floating box's heave.
const RADIATION: f32 = 0.8;
const SKIN_FRICTION: f32 = 0.004;

// Adds the piece's forces to `system`, and returns its submerged volume's moment about the centre of mass, then that volume.
fn add_piece(system: ptr<function, System>, solid: Solid, index: vec3u, axes: mat3x3f, twist: Twist, water: Probe, gravity: f32, dt: f32) -> vec4f {
    let half_size = solid.half_size / vec3f(solid.splits);
    let center = axes * piece_center(solid, index);
    let clearance = dot(water.normal, center) - water.reach;
    let extent = dot(abs(water.normal * axes), half_size);
    if water.density <= 0.0 || clearance >= extent {
        return vec4f(0.0);
    }
    // Work from a point of the plane over the piece. A sunken piece keeps it near, or its volume would lose precision.
    let sunk_by = max(-clearance - 1.5 * extent, 0.0);
    let origin = center - water.normal * (clearance + sunk_by);
    let density = water.density * min(solid.solidity, 1.0);
    var submerged = vec4f(0.0);
    var waterplane = 0.0;
    for (var triangle = 0u; triangle < 12u; triangle++) {
        let axis = triangle / 4u;
        let side = select(-1.0, 1.0, (triangle & 2u) != 0u);
        let half = select(-1.0, 1.0, (triangle & 1u) != 0u);
        let pick = select(vec3f(0.0), vec3f(1.0), vec3u(axis) == vec3u(0u, 1u, 2u));
        let normal = axes * pick * side;
        let u = axes * (pick.zxy * half_size) * half;
        let v = axes * (pick.yzx * half_size) * (half * side);
        let middle = center - origin + normal * dot(pick, half_size);
        let wet = clip_triangle(mat3x3f(middle - u - v, middle + u - v, middle + u + v), normal, water.normal);
        submerged += vec4f(wet.volume_moment + origin * wet.volume, wet.volume);
        waterplane -= wet.area * dot(normal, water.normal);

        let is_outer = dot(pick, vec3f(index)) == select(0.0, dot(pick, vec3f(solid.splits)) - 1.0, side > 0.0);
        if is_outer && wet.area > 1e-6 * dot(half_size, half_size) {
            let centroid = wet.area_moment / wet.area;
            let arm = origin + centroid;
            let face = 2.0 * vec2f(dot(pick.zxy, solid.half_size), dot(pick.yzx, solid.half_size));
            let added_depth = ADDED_DEPTH * face.x * face.y / length(face);
            let relative = twist.velocity + cross(twist.spin, arm) - water.velocity;
            let approach = dot(relative, normal);
            let near_surface = exp(-min((sunk_by - dot(centroid, water.normal)) / (3.0 * added_depth), 30.0));
            let radiation = solid.damping * RADIATION * sqrt(gravity * added_depth) * near_surface;
            let resistance = density * wet.area * (0.5 * solid.drag * max(approach, 0.0) + radiation);
            let added_mass = solid.added_mass * density * wet.area * added_depth;
            add_along(system, arm, normal, added_mass + dt * resistance, added_mass * dot(water.acceleration, normal) - resistance * approach);

            let friction = 0.5 * SKIN_FRICTION * min(solid.drag, 1.0) * density * wet.area * length(relative);
            let sliding = relative - approach * normal;
            system.linear += diagonal(vec3f(dt * friction));
            system.angular += diagonal(vec3f(dt * friction * dot(arm, arm)));
            system.force -= friction * sliding;
            system.torque -= friction * cross(arm, sliding);
        }
    }
    // Archimedes, in water that is itself accelerating (Froude and Krylov).
    let pressure_gradient = water.density * solid.solidity * (water.acceleration + vec3f(0.0, gravity, 0.0));
    system.force += pressure_gradient * submerged.w;
    system.torque += cross(submerged.xyz, pressure_gradient);
    // The spring of the waterplane, as mass: it keeps very light bodies stable and takes no energy from heavy ones.
    let spring = 0.5 * dt * dt * gravity * water.density * solid.solidity * max(waterplane, 0.0);
    add_along(system, center, water.normal, spring, 0.0);
    system.angular += diagonal(vec3f(spring * dot(half_size, half_size) / 3.0));
    return submerged;
}
