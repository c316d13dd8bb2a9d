// Modes of motion that the scene holds at their starting rates, as a towing tank's carriage does.

import package::bodies::system::{Response, System, Twist, outer, symmetric_inverse};

// What a held mode keeps of its give, so that a contact against it has a finite impulse.
const HELD_GIVE: f32 = 1e-4;

// Set in `held` for a body that starts with its z upright, such as a log that lies along its y.
const LIES_ALONG_Y: u32 = 64;

// The world's axes of pitch, yaw and roll, for a body whose bow points along -Z.
fn gimbal_of(axes: mat3x3f, held: u32) -> mat3x3f {
    let aft = select(axes[2], axes[1], (held & LIES_ALONG_Y) != 0u);
    let across = cross(vec3f(0.0, 1.0, 0.0), aft);
    if dot(across, across) < 1e-4 {
        return axes;
    }
    return mat3x3f(normalize(across), vec3f(0.0, 1.0, 0.0), aft);
}

// The spin along each of these changes only the rate about one axis of the gimbal.
fn duals_of(gimbal: mat3x3f) -> mat3x3f {
    let duals = mat3x3f(cross(gimbal[1], gimbal[2]), cross(gimbal[2], gimbal[0]), cross(gimbal[0], gimbal[1]));
    return duals * (1.0 / dot(duals[0], gimbal[0]));
}

// An inverse mass that hardly yields along the `directions` whose `bits` are set.
fn stiffened(inverse: mat3x3f, directions: mat3x3f, bits: u32) -> mat3x3f {
    var result = inverse;
    for (var axis = 0u; axis < 3u; axis++) {
        let give = result * directions[axis];
        result -= outer(give * (f32((bits >> axis) & 1u) * (1.0 - HELD_GIVE) / max(dot(give, directions[axis]), 1e-30)), give);
    }
    return result;
}

// `factored`, for a body that has held modes.
fn held_response(system: System, held: u32, axes: mat3x3f) -> Response {
    let linear_inverse = stiffened(symmetric_inverse(system.linear), transpose(axes), held);
    let carried = linear_inverse * system.coupling;
    let angular_inverse = symmetric_inverse(system.angular - transpose(system.coupling) * carried);
    return Response(linear_inverse, carried, stiffened(angular_inverse, transpose(axes) * duals_of(gimbal_of(axes, held)), held >> 3u));
}

// Puts the held modes' rates into a twist in the world's frame.
fn held_twist(twist: Twist, held: u32, velocity: vec3f, rates: vec3f, axes: mat3x3f) -> Twist {
    let gimbal = gimbal_of(axes, held);
    let kept = select(twist.spin * duals_of(gimbal), rates, (vec3u(held) & vec3u(8u, 16u, 32u)) != vec3u(0u));
    return Twist(select(twist.velocity, velocity, (vec3u(held) & vec3u(1u, 2u, 4u)) != vec3u(0u)), gimbal * kept);
}
