//! Complex bodies, which a workgroup steps, against the same theory as those that one thread does.

use crate::reference::assert_near;
use crate::solids::{capsule, cylinder};
use crate::support::{GRAVITY, World, apart, block, calm, terrain};
use glam::{DQuat, DVec3};
use serde_json::{Value, json};
use spindrift::bodies::Spread;
use std::f64::consts::PI;

const SEA_DENSITY: f64 = 1025.0;

fn spread(world: &World) -> Spread {
    world.with(|engine| pollster::block_on(engine.bodies().spread())).unwrap()
}

/// A square of `side` by `side` boxes, each 1 m wide and 0.5 m high, with no gaps.
pub fn raft(side: u32) -> Value {
    let along = |index: u32| f64::from(index) - f64::from(side - 1) / 2.0;
    let part = |index| json!({ "shape": { "type": "box", "size": [1, 0.5, 1] }, "position": [along(index % side), 0.0, along(index / side)] });
    json!({ "type": "compound", "parts": (0..side * side).map(part).collect::<Vec<_>>() })
}

#[test]
fn only_complex_bodies_take_a_workgroup() {
    let simple = [json!({}), json!({ "shape": cylinder(0.3, 0.9), "material": "steel" })];
    let world = World::load(calm(apart(simple.clone(), 1.0)));
    world.step(0.1);
    assert_eq!(spread(&world), Spread { for_forces: 0, for_contacts: 0 });
    let complex = [crate::boats::boat(json!({})), json!({ "shape": raft(5) })];
    world.reload(calm(apart(simple.into_iter().chain(complex), 20.0)));
    world.step(0.1);
    assert_eq!(spread(&world), Spread { for_forces: 2, for_contacts: 0 });
}

/// With one piece for each lane, and with two.
#[test]
fn a_heeled_barge_has_the_volume_and_centroid_of_the_wall_sided_formula() {
    let heel = 0.05_f64;
    let rotation = DQuat::from_rotation_x(heel);
    let sizes = [5, 8].map(|side| [f64::from(side), 0.5, f64::from(side)]);
    let barge = |side| json!({ "shape": raft(side), "fixed": true, "rotation": rotation.to_array() });
    let world = World::load(calm(apart([5, 8].map(barge), 30.0)));
    let bodies = world.objects();
    assert_eq!(spread(&world).for_forces, 2);
    for ([length, depth, beam], body) in sizes.into_iter().zip(bodies) {
        let (draft, volume) = (depth / 2.0, length * beam * depth / 2.0);
        let metacentric_radius = beam * beam / (12.0 * draft);
        let shift = metacentric_radius * heel.tan();
        let centroid = body.position + rotation * DVec3::new(0.0, (shift * heel.tan() - draft) / 2.0, shift);
        assert_near(body.submerged_volume, volume, 1e-4 * volume, "volume");
        assert_near(body.center_of_buoyancy.unwrap().distance(centroid), 0.0, 1e-4 * beam, "centroid");
    }
}

#[test]
fn one_piece_that_all_the_lanes_share_displaces_its_volume() {
    let world = World::load(calm([json!({ "shape": capsule(0.5, 1.0), "fixed": true })]));
    let half = PI * 0.25 * (0.5 + 2.0 / 3.0 * 0.5);
    assert_near(world.objects()[0].submerged_volume, half, 1e-4 * half, "volume");
    assert_eq!(spread(&world).for_forces, 1);
}

#[test]
fn a_slab_sinks_with_the_added_mass_and_drag_of_all_its_triangles() {
    let (width, thickness, density) = (1.0, 0.5, 2400.0);
    let slab = json!({ "shape": raft(8), "density": density, "drag": 1.2, "damping": 0, "position": [0, -5, 0] });
    let world = World::load(calm([slab]));
    world.step(1.0 / 60.0);
    assert_eq!(spread(&world).for_forces, 1);
    // By area. Each of the two faces of a part carries a layer of water as deep as 0.42 / sqrt(2) of its side.
    let (weight, added_mass) =
        (thickness * (density - SEA_DENSITY) * GRAVITY, SEA_DENSITY * 0.42 * 2f64.sqrt() * width);
    let acceleration = weight / (thickness * density + added_mass);
    assert_near(-60.0 * world.objects()[0].velocity.y, acceleration, 0.01 * acceleration, "first acceleration");
    // With drag that goes as the square of the speed, the speed is a hyperbolic tangent of the time.
    world.step(5.0 - 1.0 / 60.0);
    let terminal = (2.0 * weight / (SEA_DENSITY * 1.2)).sqrt();
    let speed = terminal * (5.0 * acceleration / terminal).tanh();
    assert_near(-world.objects()[0].velocity.y, speed, 0.01 * speed, "speed");
}

#[test]
fn a_raft_of_many_corners_slides_down_dry_land_by_coulombs_law() {
    let slope = 38_f64.to_radians();
    let tilt = DQuat::from_rotation_z(slope);
    let position = DVec3::Y * 50.0 + tilt * DVec3::Y * 0.25;
    let mut scene = calm([json!({ "shape": raft(5), "position": position.to_array(), "rotation": tilt.to_array() })]);
    scene["terrain"] = terrain(40.0, 4.0, |point| 50.0 + point.x * slope.tan());
    let world = World::load(scene);
    world.step(2.0);
    assert_eq!(spread(&world).for_forces, 1);
    let speed = 2.0 * GRAVITY * (slope.sin() - 0.6 * slope.cos());
    assert_near(world.objects()[0].velocity.length(), speed, 0.02 * speed, "speed");
}

#[test]
fn one_raft_carries_another_and_they_come_out_the_same_every_time() {
    // A plank has 12 edges and the lower raft 768, so each plank's contacts take a workgroup too.
    let cargo = [
        json!({ "shape": raft(2), "density": 400, "position": [0, 0.7, 0], "rotation": DQuat::from_rotation_y(0.3).to_array() }),
        block([1.0, 0.2, 0.5], json!({ "mass": 50, "position": [3, 0.55, 0] })),
        block([1.0, 0.2, 0.5], json!({ "mass": 50, "position": [-3, 0.55, 0] })),
    ];
    let lower = json!({ "shape": raft(8), "density": 200, "position": [0, 0.15, 0] });
    let scene = calm([&[lower], &cargo[..]].concat());
    let world = World::load(json!({}));
    let [first, second] = [(); 2].map(|()| {
        world.reload(scene.clone());
        world.step(7.0);
        world.objects()
    });
    assert_eq!(spread(&world), Spread { for_forces: 1, for_contacts: 3 });
    assert_eq!(first, second);
    let volume = (32.0 * 200.0 + 2.0 * 400.0 + 100.0) / SEA_DENSITY;
    assert_near(first[0].submerged_volume, volume, 0.005 * volume, "displacement");
    for (body, height) in first[1..].iter().zip([0.5, 0.35, 0.35]) {
        assert_near(body.position.y - first[0].position.y, height, 0.01, &body.id);
    }
}
