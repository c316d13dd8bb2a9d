//! Bodies against each other and against fixed objects.

use crate::reference::assert_near;
use crate::solids::{capsule, sphere, tipped_shapes};
use crate::support::{GRAVITY, World, beach, block, calm, largest, swell};
use glam::{DQuat, DVec3};
use serde_json::{Value, json};
use spindrift::bodies::Report;

/// A fixed slab whose top is at y = 10, well clear of the water.
fn table(rotation: DQuat) -> Value {
    let position = DVec3::Y * 10.0 - rotation * DVec3::Y;
    block([60.0, 2.0, 60.0], json!({ "fixed": true, "position": position.to_array(), "rotation": rotation.to_array() }))
}

/// Lets the bodies settle, and expects that none then moves.
fn at_rest(world: &World, seconds: f64) -> Vec<Report> {
    world.step(seconds);
    let rested = world.objects();
    for _ in 0..10 {
        world.step(0.22);
        for (before, body) in rested.iter().zip(world.objects()) {
            assert!(body.position.distance(before.position) < 2e-3, "creeps: {before:?} to {body:?}");
            assert!(body.velocity.length() < 3e-3 && body.angular_velocity.length() < 0.4, "jitters: {body:?}");
        }
    }
    rested
}

#[test]
fn a_stack_and_a_pyramid_of_crates_stand_still() {
    let mut objects = vec![table(DQuat::IDENTITY)];
    let mut places = Vec::new();
    for layer in 0..6 {
        let turn = DQuat::from_rotation_y(0.3 * f64::from(layer));
        places.push((DVec3::new(-8.0 + 0.04 * f64::from(layer % 2), 10.5 + f64::from(layer), 0.0), turn));
    }
    for (layer, column) in (0..4).flat_map(|layer| (0..4 - layer).map(move |column| (layer, column))) {
        let x = 1.1 * (f64::from(column) + 0.5 * f64::from(layer));
        places.push((DVec3::new(x, 10.5 + f64::from(layer), 0.0), DQuat::IDENTITY));
    }
    let dropped = |(place, turn): &(DVec3, DQuat)| json!({ "position": place.with_y(place.y + 0.03 * (place.y - 10.0)).to_array(), "rotation": turn.to_array() });
    objects.extend(places.iter().map(dropped));
    let world = World::load(calm(objects));
    for ((place, _), body) in places.iter().zip(&at_rest(&world, 6.0)[1..]) {
        assert_near(body.position.y, place.y, 0.015, &body.id);
        assert_near(body.position.distance(*place), 0.0, 0.06, &body.id);
    }
}

#[test]
fn every_shape_comes_to_rest_on_a_fixed_object() {
    // A cylinder touches other bodies as a prism of 16 sides.
    let shapes = tipped_shapes();
    let dropped = |(index, (shape, rotation, _)): (i32, &(Value, DQuat, f64))| json!({ "shape": shape, "position": [5 * index - 12, 11, 0], "rotation": rotation.to_array() });
    let world = World::load(calm((0..).zip(&shapes).map(dropped).chain([table(DQuat::IDENTITY)]).collect::<Vec<_>>()));
    for ((shape, _, height), body) in shapes.iter().zip(at_rest(&world, 8.0)) {
        assert_near(body.position.y - 10.0, *height, 5e-3, shape);
    }
}

#[test]
fn a_beam_lies_across_the_edges_of_two_others() {
    let edge_up = |axis: DVec3| DQuat::from_axis_angle(axis, std::f64::consts::FRAC_PI_4).to_array();
    let rail = |x: f64| {
        block([0.4, 0.4, 4.0], json!({ "fixed": true, "position": [x, 10, 0], "rotation": edge_up(DVec3::Z) }))
    };
    let log = json!({ "shape": capsule(0.2, 4.0), "position": [0, 10.8, 1], "rotation": DQuat::from_rotation_z(std::f64::consts::FRAC_PI_2).to_array() });
    let world =
        World::load(calm([block([4.0, 0.2, 0.5], json!({ "position": [0, 10.8, -1] })), log, rail(-1.0), rail(1.0)]));
    let (bodies, top) = (at_rest(&world, 3.0), 10.0 + 0.2 * 2f64.sqrt());
    assert_near(bodies[0].position.y, top + 0.1, 5e-3, "beam");
    assert_near(bodies[1].position.y, top + 0.2, 5e-3, "log");
}

#[test]
fn a_crate_holds_on_a_gentle_slope_and_slides_down_a_steep_one_by_coulombs_law() {
    let world = World::load(json!({}));
    for degrees in [25.0_f64, 38.0] {
        let tilt = DQuat::from_rotation_z(degrees.to_radians());
        let position = DVec3::Y * 10.0 + tilt * DVec3::Y * 0.25;
        let lying = block([1.0, 0.5, 1.0], json!({ "position": position.to_array(), "rotation": tilt.to_array() }));
        world.reload(calm([lying, table(tilt)]));
        world.step(2.0);
        let (sin, cos) = degrees.to_radians().sin_cos();
        let speed = 2.0 * GRAVITY * (sin - 0.6 * cos).max(0.0);
        assert_near(world.objects()[0].velocity.length(), speed, 0.002 + 0.02 * speed, degrees);
    }
}

#[test]
fn a_collision_keeps_momentum_and_nothing_passes_through() {
    let world = World::load(json!({}));
    for (speed, x) in [(2.0, 0.0), (100.0, 0.0), (2.0, 1e6 + 32.0)] {
        let ball = |mass: f64, x: f64, speed: f64| json!({ "shape": sphere(0.5), "mass": mass, "position": [x, 100, 0], "velocity": [speed, 0, 0] });
        world.reload(calm([ball(10.0, x - 1.0 - 0.2 * speed, speed), ball(30.0, x + 0.2, 0.0)]));
        world.step(0.6);
        let bodies = world.objects();
        // Nothing bounces, so they go on together.
        bodies.iter().for_each(|body| assert_near(body.velocity.x, speed / 4.0, 0.01 * speed, &body.id));
        assert_near(10.0 * bodies[0].velocity.x + 30.0 * bodies[1].velocity.x, 10.0 * speed, 1e-3 * speed, "momentum");
        assert!(bodies[1].position.x - bodies[0].position.x > 0.99, "{bodies:?}");
    }
}

#[test]
fn a_barge_displaces_the_weight_of_its_cargo_too() {
    let cargo = json!({ "id": "crate", "position": [0, 1.6, 0], "scatter": { "count": 40, "area": [-9, -4, 9, 4] } });
    let world = World::load(calm([block([20.0, 2.0, 10.0], json!({ "density": 200 })), cargo]));
    let bodies = at_rest(&world, 25.0);
    assert_near(bodies[0].submerged_volume, (80_000.0 + 40.0 * 500.0) / 1025.0, 0.2, "displacement");
    assert!(bodies[1..].iter().all(|body| body.submerged_volume == 0.0));
}

/// No two cubes of 1 m can have their centres nearer than that.
fn assert_apart(bodies: &[Report]) {
    let pairs = bodies.iter().enumerate().flat_map(|(index, a)| bodies[..index].iter().map(move |b| (a, b)));
    let overlap = largest(pairs.map(|(a, b)| (1.0 - a.position.distance(b.position)).max(0.0)));
    assert!(overlap < 0.03, "two crates overlap by {overlap} m");
}

fn heap(count: u32, place: DVec3) -> Vec<Value> {
    let falling = |index: u32| {
        let offset = crate::solids::random_point(7, index.into());
        let position = place + offset * 0.8 + DVec3::Y * 1.8 * f64::from(index);
        json!({ "position": position.to_array(), "rotation": DQuat::from_scaled_axis(2.0 * offset).to_array() })
    };
    (0..count).map(falling).collect()
}

#[test]
fn crates_that_fall_on_a_beach_pile_up_and_lie_still() {
    let mut scene = beach(json!({ "waves": { "system": "none" } }));
    scene["objects"] = heap(16, DVec3::new(60.0, 4.5, 0.0)).into();
    let world = World::load(scene);
    let bodies = at_rest(&world, 14.0);
    assert_apart(&bodies);
    assert!(bodies.iter().all(|body| body.position.y > body.position.x / 25.0 + 0.49), "{bodies:?}");
}

#[test]
fn crates_jostle_in_the_surf_and_come_out_the_same_every_time() {
    let mut scene = beach(json!({ "waves": swell(1.2, 270.0) }));
    scene["objects"] = heap(24, DVec3::new(-30.0, 2.0, 0.0)).into();
    let world = World::load(json!({}));
    let [first, second] = [12.0, 0.5].map(|stride| {
        world.reload(scene.clone());
        for _ in 0..(12.0 / stride) as u32 {
            world.step(stride);
            world.objects();
        }
        world.objects()
    });
    assert_apart(&first);
    assert_eq!(first, second);
}

#[test]
fn bodies_that_start_in_one_spot_are_eased_apart() {
    let world = World::load(calm([json!({ "scatter": { "count": 12, "area": [0, 0, 0.1, 0.1] } })]));
    for _ in 0..20 {
        world.step(0.5);
        assert!(largest(world.objects().iter().map(|body| body.velocity.length())) < 8.0);
    }
    assert_apart(&world.objects());
}
