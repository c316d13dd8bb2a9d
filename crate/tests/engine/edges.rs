//! No silent edges: water that no land holds has banks, and a river lies on the ground.

mod far_land;

use crate::graph_land::rippled;
use crate::ground::ground;
use crate::reference::assert_near;
use crate::rivers::{key, river};
use crate::support::{World, block, fault, largest, terrain};
use glam::{DVec2, Vec3Swizzles};
use serde_json::{Value, json};

fn square(x: f64, half_side: f64) -> Value {
    json!([
        [x - half_side, -half_side],
        [x + half_side, -half_side],
        [x + half_side, half_side],
        [x - half_side, half_side]
    ])
}

fn still(mut water: Value) -> Value {
    water["waves"] = json!({ "system": "none" });
    water
}

/// A raft 2 m long that a current of 2 m/s carries east from the origin.
fn drifting(mut scene: Value) -> Value {
    scene["water"][0]["current"] = json!([2, 0, 0]);
    scene["objects"] = json!([block([2.0, 0.5, 2.0], json!({ "density": 500, "velocity": [2, 0, 0] }))]);
    scene
}

#[test]
fn a_boat_stops_at_the_shore_of_a_lake_with_no_land() {
    let world = World::load(fault("off-the-lake"));
    let mut farthest: f64 = 0.0;
    for _ in 0..24 {
        world.step(0.5);
        let boat = world.objects().remove(0);
        assert!(boat.position.y.abs() < 1.0 && boat.submerged_volume > 0.0, "{boat:?}");
        farthest = farthest.max(boat.position.xz().abs().max_element());
    }
    assert!((15.0..20.0).contains(&farthest), "{farthest}");
}

#[test]
fn every_edge_at_which_water_would_end_in_the_air_is_a_bank() {
    let lake = still(json!({ "type": "lake", "outline": square(0.0, 6.0) }));
    let with_hole =
        |kind: &str| still(json!({ "type": kind, "outline": square(0.0, 50.0), "holes": [square(16.0, 10.0)] }));
    let raised = still(json!({ "type": "lake", "level": 4, "outline": square(16.0, 10.0) }));
    let reach = river([key([-20.0, 0.0, 0.0], 60.0, 2.0, 0.0), key([-24.0, 0.0, 0.0], 60.0, 2.0, 0.0)]);
    // The round end of a river 60 m wide, about its first point, meets the raft's corners.
    let river_end = -20.0 + (30.0f64.powi(2) - 1.0).sqrt();
    let world = World::load(json!({}));
    for (name, scene, edge) in [
        ("an outline", json!({ "water": [lake] }), 6.0),
        ("an outline over land", json!({ "water": [lake], "terrain": terrain(40.0, 8.0, |_| -5.0) }), 6.0),
        ("an outline over the sea", json!({ "water": [lake, still(json!({ "level": -5 }))] }), 6.0),
        ("a lake's hole", json!({ "water": [with_hole("lake")] }), 6.0),
        ("an ocean's hole", json!({ "water": [with_hole("ocean")] }), 6.0),
        ("a higher lake", json!({ "water": [still(json!({})), raised] }), 6.0),
        ("a river's end", json!({ "water": [reach] }), river_end),
    ] {
        world.reload(drifting(scene));
        world.step(8.0);
        let raft = world.objects().remove(0);
        assert_near(raft.position.x, edge - 1.0, 0.15, name);
        assert_near(raft.position.y, 0.0, 0.15, name);
    }
}

#[test]
fn there_is_no_bank_where_the_water_goes_on() {
    let lake = still(json!({ "type": "lake", "outline": square(0.0, 6.0) }));
    let world = World::load(drifting(json!({ "water": [lake, still(json!({ "current": [2, 0, 0] }))] })));
    world.step(6.0);
    assert_near(world.objects()[0].position.x, 12.0, 0.1, "carried out to sea");
}

#[test]
fn a_river_in_the_air_lies_on_the_ground_of_a_grid_or_a_graph() {
    let world = World::load(json!({}));
    for land in [fault("river-in-air")["terrain"].clone(), rippled([0.0; 3], 0.0, [0.0; 3])] {
        let mut scene = fault("river-in-air");
        (scene["terrain"], scene["objects"][0]["density"]) = (land, json!(500));
        world.reload(scene);
        for sample in world.water(&[-45.0, 0.0, 45.0].map(|x| DVec2::X * x)) {
            assert_near(sample.height, 0.0, 1e-3, "the level");
            assert_near(sample.depth, 1.5, 1e-3, "the depth");
        }
        world.step(3.0);
        assert_near(world.objects()[0].position.y, 0.0, 0.3, "the crate");
    }
}

#[test]
fn a_lowered_river_follows_the_land_down_and_cuts_through_it_where_it_rises() {
    let path = [key([-80.0, 30.0, 0.0], 8.0, 1.0, 1.0), key([80.0, 30.0, 0.0], 8.0, 1.0, 1.0)];
    let world = World::load(json!({ "terrain": terrain(100.0, 10.0, |at| 0.1 * at.x.abs()), "water": [river(path)] }));
    let points = [-60.0, -20.0, 20.0, 60.0].map(|x| DVec2::X * x);
    let misses = world.heights(&points).into_iter().zip([6.0, 2.0, 0.0, 0.0]).map(|(got, level)| got - level);
    assert_near(largest(misses), 0.0, 1e-3, "the level");
    assert_near(ground(&world, points.into())[3].height.unwrap(), -1.0, 1e-3, "the cutting");

    let flooded = json!([
        river([key([-80.0, 30.0, 0.0], 8.0, 1.0, 1.0), key([80.0, 30.0, 0.0], 8.0, 1.0, 1.0)]),
        still(json!({}))
    ]);
    world.set("/water", flooded);
    world.set("/water/1/level", 4);
    assert_near(world.heights(&points)[3], 4.0, 1e-3, "no lower than the sea");
}

#[test]
fn a_flow_is_baked_in_the_lowered_channel() {
    let slope = 0.002;
    let mut water = river([key([-48.0, 10.0, 0.0], 8.0, 1.0, 1.0), key([48.0, 9.0, 0.0], 8.0, 1.0, 1.0)]);
    water["flow"] = json!({ "cell": 1, "discharge": 4 });
    let world = World::load(json!({ "terrain": rippled([-slope, 0.0, 0.0], 0.0, [0.0; 3]), "water": [water] }));
    let sample = world.water(&[DVec2::ZERO]).remove(0);
    // Manning's depth for 4 m³/s in a channel 6 to 8 m wide.
    let depth = |width: f64| (4.0 / width * 0.035 / slope.sqrt()).powf(0.6);
    assert!((0.9 * depth(8.0)..1.1 * depth(6.0)).contains(&sample.depth), "{sample:?}");
    assert_near(sample.height, sample.depth - 1.0, 1e-3, "the level over the carved bed");
}

#[test]
fn the_river_preset_keeps_the_levels_of_its_path() {
    let mut scene: Value = serde_json::from_str(include_str!("../../../scenes/river.json")).unwrap();
    scene["water"][2].as_object_mut().unwrap().remove("flow");
    let course = |world: &World| world.with(|engine| engine.waters().bodies[2].course.as_deref().unwrap().keys.clone());
    let world = World::load(scene.clone());
    let on_land = course(&world);
    scene.as_object_mut().unwrap().remove("terrain");
    world.reload(scene);
    assert_eq!(largest(on_land.iter().zip(course(&world)).map(|(laid, drawn)| laid.level - drawn.level)), 0.0);
}
