//! Shapes as scenes write them, for the tests of bodies.

use glam::{DQuat, DVec3};
use serde_json::{Value, json};
use spindrift::sea::random::uniform;

pub fn sphere(radius: f64) -> Value {
    json!({ "type": "sphere", "radius": radius })
}

pub fn cylinder(radius: f64, height: f64) -> Value {
    json!({ "type": "cylinder", "radius": radius, "height": height })
}

pub fn capsule(radius: f64, height: f64) -> Value {
    json!({ "type": "capsule", "radius": radius, "height": height })
}

/// A square frustum, `side` wide at y = 0 and half as wide at y = `side` / 4. Its volume is 7/48 of `side` cubed.
pub fn frustum(side: f64) -> Value {
    let ring = |half: f64, y: f64| [[half, y, half], [-half, y, half], [half, y, -half], [-half, y, -half]];
    let points = [ring(side / 2.0, 0.0), ring(side / 4.0, side / 4.0)].concat();
    json!({ "type": "hull", "points": points })
}

/// Two boxes along x, with their centres `spacing` apart along z.
pub fn catamaran(size: [f64; 3], spacing: f64) -> Value {
    let hull = |side: f64| json!({ "shape": { "type": "box", "size": size }, "position": [0.0, 0.0, side * spacing] });
    json!({ "type": "compound", "parts": [hull(-0.5), hull(0.5)] })
}

/// A shape as the reference tables write it.
pub fn from_table(shape: &Value) -> Value {
    let number = |name: &str| shape[name].as_f64().unwrap();
    match shape["type"].as_str().unwrap() {
        "sphere" => sphere(number("radius")),
        "cylinder" => cylinder(number("radius"), 2.0 * number("half_height")),
        _ => json!({ "type": "hull", "points": shape["vertices"] }),
    }
}

/// Lays the y axis along z.
pub fn on_its_side() -> DQuat {
    DQuat::from_rotation_x(std::f64::consts::FRAC_PI_2)
}

/// A seeded point in the cube from -1 to 1.
pub fn random_point(seed: u64, index: u64) -> DVec3 {
    DVec3::from([0, 1, 2].map(|axis| 2.0 * uniform(&[seed, index, axis]) - 1.0))
}

/// Each with an attitude a little off its rest, and the height of its origin at rest.
pub fn tipped_shapes() -> [(Value, DQuat, f64); 6] {
    let tipped = DQuat::from_rotation_x(0.15);
    [
        (sphere(0.5), tipped, 0.5),
        (cylinder(0.25, 3.0), tipped * on_its_side(), 0.25),
        (cylinder(0.6, 0.5), tipped, 0.25),
        (capsule(0.3, 1.0), tipped * on_its_side(), 0.3),
        (frustum(2.0), tipped, 0.0),
        (catamaran([3.0, 0.5, 0.5], 2.0), tipped, 0.25),
    ]
}
