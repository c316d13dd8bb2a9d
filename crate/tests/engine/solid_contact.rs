//! Faces and edges against the land, crowded decks, heavy loads, and objects that keys move.

use crate::reference::assert_near;
use crate::support::{World, block, fault, inert, terrain};
use glam::{DQuat, DVec3};
use serde_json::json;

fn run(name: &str, seconds: f64) -> (World, Vec<spindrift::bodies::Report>) {
    let mut scene = fault(name);
    scene["water"][0]["live"] = json!({ "enabled": false });
    let world = World::load(scene);
    world.step(seconds);
    let bodies = world.objects();
    (world, bodies)
}

#[test]
fn an_islet_that_is_narrower_than_a_ship_stops_it() {
    let (_, bodies) = run("ship-through-islet", 30.0);
    assert!(bodies[0].position.z > 70.0 && bodies[0].velocity.z > -0.3, "{bodies:?}");
}

#[test]
fn a_barge_grounds_on_a_bar_under_its_middle() {
    let (_, bodies) = run("barge-through-bar", 20.0);
    assert_near(bodies[0].position.y, 0.0, 0.03, "height");
}

#[test]
fn an_edge_rests_across_a_ridge_between_the_lands_samples() {
    let on_edge = DQuat::from_rotation_z(std::f64::consts::FRAC_PI_4).to_array();
    let beam = block(
        [1.0, 1.0, 30.0],
        json!({ "position": [2, 11, 0], "rotation": on_edge, "hold": ["pitch", "yaw", "roll"] }),
    );
    let mut scene = inert([beam]);
    scene["terrain"] = terrain(40.0, 4.0, |point| 10.0 - 0.2 * point.y.abs());
    let world = World::load(scene);
    world.step(2.0);
    assert_near(world.objects()[0].position.y, 10.0 + 0.5f64.sqrt(), 0.1, "height");
}

#[test]
fn crates_stay_on_a_deck_of_planks() {
    let (_, bodies) = run("deck-of-planks", 3.0);
    bodies[bodies.len() - 3..].iter().for_each(|body| assert_near(body.position.y, 1.3, 0.01, &body.id));
}

#[test]
fn a_container_rests_on_four_small_blocks() {
    let (_, bodies) = run("container-on-blocks", 4.0);
    assert_near(bodies[1].position.y, 1.6, 0.015, "the container");
    bodies[2..].iter().for_each(|body| assert_near(body.position.y, 0.15, 0.01, &body.id));
}

#[test]
fn keyed_platforms_carry_and_lift_their_cargo_and_allocate_nothing() {
    let (world, _) = run("keyed-platform", 1.0);
    let revision = world.with(|engine| engine.bodies().revision);
    world.step(5.0);
    let bodies = world.objects();
    assert_near(bodies[1].position.distance(bodies[0].position + DVec3::Y), 0.0, 0.05, "carried along");
    assert_near(bodies[3].position.distance(DVec3::new(0.0, 9.65, 20.0)), 0.0, 0.05, "lifted");
    assert_eq!(world.with(|engine| engine.bodies().revision), revision);
}
