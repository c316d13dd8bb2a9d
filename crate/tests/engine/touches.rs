//! The events of parts that meet the water and leave it.

use crate::reference::assert_near;
use crate::solids::sphere;
use crate::support::{GRAVITY, World, calm};
use glam::DVec3;
use serde_json::{Value, json};
use spindrift::bodies::{Grip, Touch, TouchKind};

fn touches(world: &World, kinds: &'static [TouchKind], seconds: f64) -> Vec<Touch> {
    world.with(|engine| engine.listen(kinds));
    world.step(seconds);
    world.with(|engine| {
        engine.listen(&[]);
        pollster::block_on(engine.take_touches().unwrap()).unwrap()
    })
}

const EDGES: &[TouchKind] = &[TouchKind::Begin, TouchKind::End];

fn ball(x: f64, y: f64) -> Value {
    json!({ "id": "ball", "shape": sphere(0.5), "position": [x, y, 0] })
}

#[test]
fn a_dropped_ball_begins_once_and_then_bobs_quietly() {
    let world = World::load(json!({}));
    for (waves, x) in [(json!({ "system": "none" }), 1e5), (json!({ "sea": [{ "beaufort": 4 }] }), 0.0)] {
        world.reload(json!({ "time": 7, "water": [{ "id": "sea", "waves": waves }], "objects": [ball(x, 3.5)] }));
        let [begin] = &touches(&world, EDGES, 20.0)[..] else { panic!("not one event") };
        assert_eq!((begin.kind, &*begin.object, &*begin.part), (TouchKind::Begin, "ball", "ball"));
        assert_eq!(begin.water.as_deref(), Some("sea"));
        assert!(begin.submerged_volume > 0.0);
        if x > 0.0 {
            let fall = (2.0 * 3.0 / GRAVITY).sqrt();
            assert_near(begin.time, 7.0 + fall + 1.0 / 120.0, 1.0 / 60.0, "time");
            assert_near(begin.velocity.y, -GRAVITY * fall, GRAVITY / 60.0, "velocity");
            assert_near(begin.center_of_buoyancy.unwrap().distance(DVec3::X * x), 0.0, 0.1, "centre of buoyancy");
        }
    }
}

#[test]
fn a_slow_begin_is_left_out_with_its_end() {
    let world = World::load(json!({}));
    for (least, expected) in [(0.5, vec![]), (0.0, vec![TouchKind::Begin, TouchKind::End])] {
        let mut scene = calm([ball(0.0, 0.0)]);
        scene["events"] = json!({ "minRelativeSpeed": least });
        world.reload(scene);
        let mut heard = touches(&world, EDGES, 1.0);
        world.with(|engine| engine.grab(Some(("ball", Grip { point: DVec3::ZERO, target: DVec3::Y * 3.0 })))).unwrap();
        heard.extend(touches(&world, EDGES, 2.0));
        assert_eq!(heard.iter().map(|touch| touch.kind).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn parts_begin_one_by_one_and_end_only_when_all_are_out() {
    let part = |id: &str, y: f64| json!({ "id": id, "shape": sphere(0.3), "position": [0, y, 0] });
    let shape = json!({ "type": "compound", "parts": [part("head", 1.0), part("foot", -1.0)] });
    let world =
        World::load(calm([json!({ "id": "pin", "shape": shape, "material": "concrete", "position": [0, 3, 0] })]));
    let names = |touches: Vec<Touch>| {
        touches.iter().map(|touch| format!("{:?} {}", touch.kind, touch.part)).collect::<Vec<_>>()
    };
    assert_eq!(names(touches(&world, EDGES, 1.5)), ["Begin foot", "Begin head"]);
    let lift_to = |y: f64| {
        world.with(move |engine| engine.grab(Some(("pin", Grip { point: DVec3::Y, target: DVec3::Y * y })))).unwrap()
    };
    lift_to(1.5);
    assert_eq!(touches(&world, EDGES, 3.0), []);
    assert_eq!(names(touches(&world, &TouchKind::ALL, 1.0 / 60.0)), ["GoingOn foot"]);
    lift_to(4.0);
    assert_eq!(names(touches(&world, EDGES, 2.0)), ["End head", "End foot"]);
}

#[test]
fn drifting_from_a_lake_into_the_sea_is_no_event() {
    let still = json!({ "system": "none" });
    let lake = json!({ "id": "lake", "type": "lake", "outline": [[-9, -9], [2, -9], [2, 9], [-9, 9]], "current": [2, 0, 0], "waves": still });
    let sea = json!({ "id": "sea", "current": [2, 0, 0], "waves": still });
    let world = World::load(json!({ "water": [sea, lake], "objects": [ball(0.0, 0.6)] }));
    let heard = touches(&world, &TouchKind::ALL, 5.0);
    assert!(heard[0].kind == TouchKind::Begin && heard[1..].iter().all(|touch| touch.kind == TouchKind::GoingOn));
    assert_eq!([&heard[0], &heard[heard.len() - 1]].map(|touch| touch.water.as_deref()), [Some("lake"), Some("sea")]);
}

#[test]
fn a_crowd_reports_every_step_in_order() {
    let crates = json!({ "id": "crate", "scatter": { "count": 300, "area": [-60, -60, 60, 60] } });
    let heard = touches(&World::load(calm([crates])), &[TouchKind::GoingOn], 2.5);
    assert_eq!(heard.len(), 300 * 150);
    for (index, touch) in heard.iter().enumerate() {
        assert_eq!(touch.object, format!("crate.{}", index % 300));
        assert!((touch.time - (index / 300 + 1) as f64 / 60.0).abs() < 1e-9);
    }
}
