//! A scene with a snapshot opens as things stood, and goes on as they would have.

use crate::reference::assert_near;
use crate::support::{World, fault};
use glam::DVec3;
use serde_json::{Value, json};
use spindrift::bodies::{Helm, Report};
use spindrift::engine::Engine;

fn snapshot(world: &World) -> Value {
    world.with(|engine| {
        let snapshot = pollster::block_on(engine.moment()).unwrap();
        let body = |body: &spindrift::scene::BodyState| {
            json!({
                "id": body.id, "position": body.position, "rotation": body.rotation, "velocity": body.velocity,
                "angularVelocity": body.angular_velocity, "flooded": body.flooded, "agitation": body.agitation,
            })
        };
        let helm = snapshot.helm.map(|helm| json!({ "id": helm.id, "throttle": helm.throttle, "rudder": helm.rudder }));
        let mut scene = engine.document().json();
        scene["time"] = json!(engine.time());
        scene["camera"] = json!({ "position": engine.camera.position, "target": engine.camera.target });
        scene["snapshot"] = json!({
            "start": snapshot.start, "freeCamera": snapshot.free_camera, "helm": helm,
            "bodies": snapshot.bodies.iter().map(body).collect::<Value>(),
        });
        scene
    })
}

#[track_caller]
fn assert_alike(got: &[Report], expected: &[Report], within: f64) {
    assert_eq!(got.len(), expected.len());
    for (got, expected) in got.iter().zip(expected) {
        assert_near(got.position.distance(expected.position), 0.0, within, format!("place of {}", got.id));
        assert_near(got.velocity.distance(expected.velocity), 0.0, within, format!("velocity of {}", got.id));
        assert_near(1.0 - got.rotation.dot(expected.rotation).abs(), 0.0, 0.01 * within, "attitude");
        assert_near(got.flooded_volume, expected.flooded_volume, within, "flooding");
    }
}

/// Holds a snapshot of the world to the world itself, at once and half a second on. Leaves the snapshot loaded.
#[track_caller]
fn assert_resumes(world: &World) {
    let (scene, now) = (snapshot(world), world.objects());
    world.step(0.5);
    let later = world.objects();
    world.reload(scene);
    assert_alike(&world.objects(), &now, 0.002);
    world.step(0.5);
    assert_alike(&world.objects(), &later, 0.02);
}

#[test]
fn a_driven_boat_opens_under_way_and_restarts_at_its_own_start() {
    let world = World::load(fault("link-after-driving"));
    world.with(|engine| engine.drive(Some(("boat", Helm { throttle: 1.0, rudder: 0.2, sheet: None })))).unwrap();
    world.step(3.0);
    assert!(world.objects()[0].velocity.length() > 5.0);
    assert_resumes(&world);

    let (time, before) = (world.with(|engine| engine.time()), world.objects());
    world.set("/title", "Edited");
    assert_eq!((world.with(|engine| engine.time()), world.objects()), (time, before), "an edit moves nothing");
    world.with(Engine::restart);
    assert_eq!(world.with(|engine| engine.time()), 0.0);
    assert_near(world.objects()[0].position.distance(DVec3::Y * -0.2), 0.0, 1e-5, "the start");
}

#[test]
fn a_tub_that_rose_with_the_tide_opens_afloat_and_a_flooding_one_as_full_as_it_was() {
    let mut scene = fault("tide-link-sinks-boat");
    let world = World::load(scene.clone());
    world.step(6.0);
    assert_resumes(&world);
    let tub = &world.objects()[0];
    assert!(tub.flooded_volume == 0.0 && tub.position.y > 1.0, "{tub:?}");

    scene["objects"][0]["position"][1] = json!(-0.45);
    scene["objects"][0]["ballast"] = json!([{ "mass": 3300 }]);
    world.reload(scene);
    world.step(1.2);
    let flooded = world.objects()[0].flooded_volume;
    assert!(flooded > 0.05 && flooded < 3.5, "{flooded}");
    assert_resumes(&world);
}

#[test]
fn scattered_copies_and_what_was_fixed_on_its_way_open_where_they_were() {
    let mut scene = fault("scatter-edit");
    scene["objects"][0]["scatter"]["area"] = json!([-30, -30, 30, 30]);
    // The current runs past them, and a snapshot has no wakes.
    scene["water"][0]["live"] = json!({ "enabled": false });
    scene["objects"].as_array_mut().unwrap().push(json!({ "position": [0, 0, 50] }));
    let world = World::load(scene);
    world.step(1.0);
    world.set("/objects/1/fixed", true);
    assert_resumes(&world);
}

#[test]
fn a_camera_that_was_taken_from_its_keys_stays_taken() {
    let keys =
        json!([{ "time": 0, "position": [0, 8, 30] }, { "time": 4, "position": [40, 8, 30], "easing": "linear" }]);
    let world = World::load(json!({ "keyframes": { "camera": { "keys": keys } } }));
    let eye = || world.with(|engine| engine.camera.position);
    world.step(1.0);
    let on_track = snapshot(&world);
    world.look(DVec3::new(5.0, 50.0, 5.0), DVec3::X, 50.0);
    world.reload(snapshot(&world));
    world.step(3.0);
    assert_eq!(eye(), [5.0, 50.0, 5.0]);
    world.reload(on_track);
    world.step(3.0);
    assert_eq!(eye(), [40.0, 8.0, 30.0]);
}
