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
    // The share of its area by which the waves that can break squeeze the surface.
    fold: f32,
    foam: f32,
}

fn scaled(motion: Motion, by: vec3f) -> Motion {
    return Motion(
        motion.displacement * by, motion.along_x * by, motion.along_z * by, motion.velocity * by,
        motion.acceleration * by, motion.fold * by.x, motion.foam,
    );
}

fn combined(a: Motion, b: Motion) -> Motion {
    return Motion(
        a.displacement + b.displacement, a.along_x + b.along_x, a.along_z + b.along_z, a.velocity + b.velocity,
        a.acceleration + b.acceleration, a.fold + b.fold, max(a.foam, b.foam),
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

// How much a wave of this many turns per metre counts toward whitecaps. `water::fold_weight` is its twin.
fn fold_weight(turns_per_metre: f32, fold_wavelength: f32) -> f32 {
    return to_unit(2.0 - 2.0 * turns_per_metre * fold_wavelength);
}
