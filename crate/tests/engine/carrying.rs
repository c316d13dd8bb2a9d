//! An edit moves only the bodies whose start it changes.

use crate::support::{World, fault};
use glam::DVec3;
use serde_json::json;
use std::rc::Rc;

fn places(world: &World) -> Vec<(String, DVec3)> {
    world.objects().into_iter().map(|body| (body.id, body.position)).collect()
}

fn remove(world: &World, pointer: &'static str) {
    world.with(move |engine| engine.set(pointer, None, false)).unwrap();
}

/// In a current, so that every body has left its start.
fn drifted(name: &str) -> (World, Vec<(String, DVec3)>) {
    let world = World::load(fault(name));
    let starts = places(&world);
    world.step(1.0);
    let now = places(&world);
    assert!(now.iter().zip(&starts).all(|(now, start)| now.1.distance(start.1) > 0.3));
    (world, now)
}

#[test]
fn removing_naming_or_inserting_an_object_leaves_the_others_and_their_ids() {
    let (world, before) = drifted("delete-unnamed");
    remove(&world, "/objects/0");
    assert_eq!(places(&world), before[1..]);

    world.reload(fault("delete-unnamed"));
    world.step(1.0);
    world.set("/objects/0/id", "first");
    assert_eq!(places(&world), [&[("first".into(), before[0].1)], &before[1..]].concat());

    world.reload(fault("delete-unnamed"));
    world.step(1.0);
    let mut objects = fault("delete-unnamed")["objects"].as_array().unwrap().clone();
    objects.insert(0, json!({ "position": [0, 0, -9] }));
    world.set("/objects", objects);
    assert_eq!(places(&world)[1..], before);
}

#[test]
fn undoing_a_removal_brings_the_object_back_where_it_was_and_adding_it_anew_does_not() {
    let (world, before) = drifted("delete-unnamed");
    let whole = world.with(|engine| engine.document().clone());
    remove(&world, "/objects/1");
    world.with(|engine| engine.restore(whole, false));
    assert_eq!(places(&world), before);

    remove(&world, "/objects/2");
    world.set("/objects/-", json!({ "position": [0, 0, 10] }));
    assert_eq!(places(&world)[2], (before[2].0.clone(), DVec3::Z * 10.0));
}

#[test]
fn resizing_renaming_or_adding_to_a_scatter_moves_no_copy() {
    let (world, before) = drifted("scatter-edit");
    world.set("/objects/0/shape", json!({ "size": [1.6, 1.6, 1.6] }));
    assert_eq!(places(&world), before);
    world.set("/objects/0/scatter/count", 45);
    assert_eq!(places(&world)[..40], before);
    world.set("/objects/0/id", "box");
    assert!(places(&world).iter().zip(&before).all(|(now, was)| now.1 == was.1 && now.0.starts_with("box.")));

    world.set("/objects/0/scatter/area", json!([100, 0, 140, 40]));
    assert!(places(&world).iter().all(|(_, place)| place.x >= 100.0), "its area is its start");
}

#[test]
fn an_object_is_fixed_where_it_is_and_let_go_from_there() {
    let (world, before) = drifted("delete-unnamed");
    world.set("/objects/1/fixed", true);
    world.step(0.2);
    let held = world.objects().remove(1);
    assert_eq!((held.position, held.velocity), (before[1].1, DVec3::ZERO));
    world.set("/objects/1/fixed", false);
    assert_eq!(places(&world)[1], before[1]);
    world.step(0.2);
    assert!(places(&world)[1].1.x > before[1].1.x);
}

#[test]
fn a_mooring_with_no_anchor_holds_its_object_where_it_is() {
    let mut scene = fault("mooring-default-anchor");
    let world = World::load(scene.clone());
    world.step(2.0);
    assert!(world.objects()[0].position.distance(DVec3::X * 100.0) < 0.2);

    scene["water"][0]["current"] = json!([0, 0, 3]);
    scene["objects"][0]["mooring"]["length"] = json!(2);
    world.reload(scene);
    world.step(4.0);
    let anchor = DVec3::new(100.0, -1.0, 0.0);
    assert!((world.objects()[0].position.distance(anchor) - 2.0).abs() < 0.02);
}

#[test]
fn an_edit_builds_no_shape_again_however_many_there_are() {
    let mut scene = fault("thirty-three-shapes");
    scene["objects"].as_array_mut().unwrap().iter_mut().for_each(|object| object["fixed"] = json!(true));
    let are_shared = World::load(scene).with(|engine| {
        let builds = |engine: &spindrift::engine::Engine| {
            engine.bodies().fixed_solids().iter().map(|solid| solid.build.clone()).collect::<Vec<_>>()
        };
        let before = builds(engine);
        engine.set("/objects/0/mass", Some(json!(900)), false).unwrap();
        before.iter().zip(&builds(engine)).map(|(before, after)| Rc::ptr_eq(before, after)).collect::<Vec<_>>()
    });
    assert_eq!(are_shared, [true; 33]);
}
