//! The stock boat.

use spindrift_model::Model;

/// Its bow points toward -Z, and its origin lies amidships on the keel.
pub fn motorboat(length: f64) -> Model {
    let point = |corner: glam::DVec3| (corner + glam::DVec3::Y * 0.1 * length).as_vec3().to_array();
    let hull = super::primitives::cuboid(glam::DVec3::new(0.38, 0.2, 1.0) * length);
    let solid = hull.triangles().map(|corners| corners.map(point)).collect();
    Model { solid, colliders: vec![hull.corners().map(point).collect()], ..Model::default() }
}
