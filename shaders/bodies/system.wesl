// The six equations of one body's motion, with everything stiff taken implicitly: matrix * change of velocity = impulse.

struct System {
    // Blocks of the symmetric matrix: [[linear, coupling], [transpose(coupling), angular]].
    linear: mat3x3f,
    coupling: mat3x3f,
    angular: mat3x3f,
    force: vec3f,
    torque: vec3f,
}

// The matrix factored by its Schur complement.
struct Response {
    linear_inverse: mat3x3f,
    carried: mat3x3f,
    angular_inverse: mat3x3f,
}

struct Twist {
    velocity: vec3f,
    spin: vec3f,
}

fn diagonal(d: vec3f) -> mat3x3f {
    return mat3x3f(d.x, 0.0, 0.0, 0.0, d.y, 0.0, 0.0, 0.0, d.z);
}

fn outer(a: vec3f, b: vec3f) -> mat3x3f {
    return mat3x3f(a * b.x, a * b.y, a * b.z);
}

// Scaled by the trace first: a ship's inertia cubed overflows, and a matchbox's underflows.
fn symmetric_inverse(matrix: mat3x3f) -> mat3x3f {
    let scale = 1.0 / (matrix[0].x + matrix[1].y + matrix[2].z);
    let m = matrix * scale;
    let cofactors = mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return cofactors * (scale / max(dot(m[0], cofactors[0]), 1e-12));
}

// Adds `mass` that resists motion along `normal` at `arm` from the centre of mass, and a `push` along the same line.
fn add_along(system: ptr<function, System>, arm: vec3f, normal: vec3f, mass: f32, push: f32) {
    let lever = cross(arm, normal);
    system.linear += outer(normal * mass, normal);
    system.coupling += outer(normal * mass, lever);
    system.angular += outer(lever * mass, lever);
    system.force += normal * push;
    system.torque += lever * push;
}

// The same for every direction at once.
fn add_all_ways(system: ptr<function, System>, arm: vec3f, mass: f32, push: vec3f) {
    let moment = arm * mass;
    system.linear += diagonal(vec3f(mass));
    system.coupling += mat3x3f(0.0, -moment.z, moment.y, moment.z, 0.0, -moment.x, -moment.y, moment.x, 0.0);
    system.angular += diagonal(vec3f(dot(moment, arm))) - outer(moment, arm);
    system.force += push;
    system.torque += cross(arm, push);
}

fn system_sum(a: System, b: System) -> System {
    return System(a.linear + b.linear, a.coupling + b.coupling, a.angular + b.angular, a.force + b.force, a.torque + b.torque);
}

fn factored(system: System) -> Response {
    let linear_inverse = symmetric_inverse(system.linear);
    let carried = linear_inverse * system.coupling;
    return Response(linear_inverse, carried, symmetric_inverse(system.angular - transpose(system.coupling) * carried));
}

fn respond(response: Response, impulse: vec3f, angular_impulse: vec3f) -> Twist {
    let spin = response.angular_inverse * (angular_impulse - impulse * response.carried);
    return Twist(response.linear_inverse * impulse - response.carried * spin, spin);
}

// The speed that a unit impulse at `arm` gives that point: along `normal`, and at most across it.
fn point_responses(response: Response, arm: vec3f, normal: vec3f) -> vec2f {
    let across = normalize(cross(normal, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(normal.y) > 0.7)));
    let directions = mat3x3f(normal, across, cross(normal, across));
    var speeds: vec3f;
    for (var axis = 0u; axis < 3u; axis++) {
        let change = respond(response, directions[axis], cross(arm, directions[axis]));
        speeds[axis] = max(dot(change.velocity + cross(change.spin, arm), directions[axis]), 1e-20);
    }
    return vec2f(speeds.x, max(speeds.y, speeds.z) + 0.3 * min(speeds.y, speeds.z));
}

// The whole angular impulse that would stop a spin, `given` of it having acted already, cut down to `limit`.
fn braked(response: Response, spin: vec3f, given: vec3f, limit: f32) -> vec3f {
    let axis = spin * inverseSqrt(max(dot(spin, spin), 1e-20));
    let wanted = given - spin / max(dot(axis, response.angular_inverse * axis), 1e-20);
    return wanted * min(1.0, limit / max(length(wanted), 1e-20));
}
