// What a wave system answers with.

import package::gpu::math::to_unit;

// The state of the water particle whose rest position was asked about.
struct Motion {
    displacement: vec3f,
    // Derivatives of the displacement along rest x and rest z.
    along_x: vec3f,
    along_z: vec3f,
    velocity: vec3f,
    acceleration: vec3f,
    // 1 less the Jacobian of the waves that can break: the share of its area by which they squeeze the surface.
    jacobian_loss: f32,
    foam: f32,
}

fn scaled(motion: Motion, by: vec3f) -> Motion {
    return Motion(
        motion.displacement * by, motion.along_x * by, motion.along_z * by, motion.velocity * by,
        motion.acceleration * by, motion.jacobian_loss * by.x, motion.foam,
    );
}

fn combined(a: Motion, b: Motion) -> Motion {
    return Motion(
        a.displacement + b.displacement, a.along_x + b.along_x, a.along_z + b.along_z, a.velocity + b.velocity,
        a.acceleration + b.acceleration, a.jacobian_loss + b.jacobian_loss, max(a.foam, b.foam),
    );
}

fn normal_of(motion: Motion) -> vec3f {
    let normal = cross(motion.along_z + vec3f(0.0, 0.0, 1.0), motion.along_x + vec3f(1.0, 0.0, 0.0));
    return normalize(vec3f(normal.x, max(normal.y, 0.05), normal.z));
}

// How much of a wave survives when nothing shorter than 1 / `limit` turns of it can be shown.
fn resolved(limit: f32) -> f32 {
    return to_unit((1.0 - limit) * 2.5);
}

// How much a wave of this many turns per metre counts toward whitecaps. `water::jacobian_weight` is its twin.
fn jacobian_weight(turns_per_metre: f32, jacobian_wavelength: f32) -> f32 {
    return to_unit(2.0 - 2.0 * turns_per_metre * jacobian_wavelength);
}
