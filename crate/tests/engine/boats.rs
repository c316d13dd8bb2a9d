//! Driving, steering, planing and throwing.

use crate::reference::assert_near;
use crate::support::{GRAVITY, World, calm, largest};
use glam::{DQuat, DVec3};
use serde_json::{Value, json};
use spindrift::bodies::{Grip, Helm, Report};

pub fn boat(mut object: Value) -> Value {
    (object["id"], object["shape"], object["position"]) =
        (json!("boat"), json!({ "type": "motorboat" }), json!([0, -0.25, 0]));
    object
}

fn drive(world: &World, throttle: f64, rudder: f64, seconds: f64) -> Report {
    world.with(move |engine| engine.drive(Some(("boat", Helm { throttle, rudder, sheet: None })))).unwrap();
    world.step(seconds);
    world.objects().remove(0)
}

fn degrees_bow_up(boat: &Report) -> f64 {
    (boat.rotation * DVec3::NEG_Z).y.asin().to_degrees()
}

#[test]
fn at_any_length_it_floats_on_an_even_keel() {
    let world = World::load(json!({}));
    for length in [3.0, 5.5, 12.0] {
        world.reload(calm([json!({ "shape": { "type": "motorboat", "length": length }, "position": [0, -0.2, 0] })]));
        world.step(10.0);
        assert_near(degrees_bow_up(&world.objects()[0]), 0.0, 0.3, "degrees bow up");
    }
}

#[test]
fn it_planes_bow_up_without_porpoising() {
    let world = World::load(calm([boat(json!({ "motor": {} }))]));
    drive(&world, 1.0, 0.0, 20.0);
    let trims = [(); 20].map(|()| degrees_bow_up(&drive(&world, 1.0, 0.0, 0.1)));
    // Only a bottom that meets the water bow up can lift; past about 7° real hulls porpoise (Savitsky 1964).
    assert!(trims.iter().all(|trim| (0.0..7.0).contains(trim) && (trim - trims[0]).abs() < 0.5), "{trims:?}");
}

#[test]
fn the_rudder_turns_the_boat_either_way_and_it_goes_astern() {
    let world = World::load(json!({}));
    for side in [-1.0, 1.0] {
        world.reload(calm([boat(json!({ "motor": {} }))]));
        let ahead = drive(&world, 0.6, 0.0, 5.0);
        assert!(ahead.position.z < -10.0 && ahead.position.x.abs() < 0.05, "{ahead:?}");
        let turned = drive(&world, 0.6, side, 4.0);
        assert!(side * (turned.rotation * DVec3::NEG_Z).x > 0.7 && side * turned.velocity.x > 2.0, "{turned:?}");
    }
    world.reload(calm([boat(json!({ "motor": {} }))]));
    assert!(drive(&world, -1.0, 0.0, 5.0).position.z > 3.0);
}

#[test]
fn with_lift_it_rises_at_speed() {
    let world = World::load(json!({}));
    let [lifted, plain] = [0.3, 0.0].map(|lift| {
        world.reload(calm([boat(json!({ "motor": {}, "lift": lift, "damping": 0.3 }))]));
        drive(&world, 1.0, 0.0, 15.0)
    });
    let at_rest = lifted.mass / 1025.0;
    assert!(
        lifted.submerged_volume < 0.4 * at_rest && lifted.position.y > plain.position.y + 0.03,
        "{lifted:?} {plain:?}"
    );
}

#[test]
fn it_stays_upright_and_dry_flat_out_in_a_chop() {
    let world = World::load(
        json!({ "water": [{ "waves": { "sea": [{ "beaufort": 3 }] } }], "objects": [boat(json!({ "motor": {} }))] }),
    );
    for rudder in [0.0, 0.0, 1.0, 1.0, -1.0, -1.0, 0.0, 1.0] {
        let body = drive(&world, 1.0, rudder, 4.0);
        assert!((body.rotation * DVec3::Y).y > 0.8 && body.flooded_volume < 0.02, "{body:?}");
    }
}

#[test]
fn a_plate_set_at_an_angle_steers_a_hull_by_its_lift() {
    let world = World::load(json!({}));
    let [port, starboard] = [-0.2, 0.2].map(|angle| {
        let hull = json!({ "shape": { "type": "box", "size": [1.5, 0.5, 5] } });
        let plate = json!({ "shape": { "type": "box", "size": [0.02, 0.6, 0.6] }, "position": [0, -0.55, 2.2], "rotation": DQuat::from_rotation_y(angle).to_array() });
        let shape = json!({ "type": "compound", "parts": [hull, plate] });
        world.reload(calm([json!({ "shape": shape, "lift": 0.5, "drag": 0.1, "damping": 0, "velocity": [0, 0, -5] })]));
        world.step(1.0);
        (world.objects()[0].rotation * DVec3::NEG_Z).x
    });
    assert!(starboard > 0.05, "{starboard}");
    assert_near(port, -starboard, 0.02 * starboard, "symmetry");
}

#[test]
fn only_an_object_with_a_motor_can_be_driven() {
    let world = World::load(calm([boat(json!({}))]));
    for (id, cause) in [("boat", "has no motor"), ("ship", "no object \"ship\"")] {
        let refusal = world.with(move |engine| engine.drive(Some((id, Helm::default())))).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn a_grabbed_crate_follows_the_hand_and_flies_on_when_let_go() {
    let world = World::load(calm([json!({ "id": "crate" })]));
    let pull_to = |target: DVec3| {
        world.with(move |engine| engine.grab(Some(("crate", Grip { point: DVec3::Y * 0.5, target })))).unwrap()
    };
    pull_to(DVec3::new(2.0, 8.0, 1.0));
    world.step(5.0);
    assert_near(world.objects()[0].position.distance(DVec3::new(2.0, 7.5, 1.0)), 0.0, 0.2, "hanging from the hand");
    pull_to(DVec3::new(30.0, 8.0, 1.0));
    world.step(0.5);
    world.with(|engine| engine.grab(None)).unwrap();
    let thrown = world.objects()[0].velocity;
    world.step(0.5);
    assert!(thrown.x > 8.0);
    assert_near(
        largest((world.objects()[0].velocity - thrown + DVec3::Y * GRAVITY * 0.5).to_array()),
        0.0,
        1e-3,
        "flight",
    );
}
