//! What a river does to the things in it.

use crate::reference::assert_near;
use crate::rivers::{key, lake_to_sea, river};
use crate::support::{GRAVITY, World, calm};
use glam::{DQuat, DVec3, Vec3Swizzles};
use serde_json::{Value, json};
use spindrift::bodies::Report;

/// It lies along z.
fn log(position: [f64; 3], steering: Value) -> Value {
    let lying = DQuat::from_rotation_y(0.1) * DQuat::from_rotation_x(std::f64::consts::FRAC_PI_2);
    let shape = json!({ "type": "cylinder", "radius": 0.3, "height": 3 });
    json!({ "shape": shape, "position": position, "rotation": lying.to_array(), "river": steering })
}

fn axis(log: &Report) -> DVec3 {
    log.rotation * DVec3::Y
}

/// A level river along x, 40 m wide.
fn canal(speed: f64, objects: impl Into<Value>) -> Value {
    let path = [-500.0, 500.0].map(|x| key([x, 0.0, 0.0], 40.0, 3.0, speed));
    json!({ "water": [river(path)], "objects": objects.into() })
}

#[test]
#[ignore = "soak"]
fn a_log_rides_from_lake_to_sea_and_turns_along_the_stream_while_one_on_the_lake_stays() {
    let mut scene = lake_to_sea();
    scene["objects"] = json!([
        log([-44.0, 3.0, 1.0], json!({ "alignment": {} })),
        log([-60.0, 3.0, 25.0], json!({ "alignment": {} }))
    ]);
    let world = World::load(scene);
    world.step(2.0);
    let (mut owners, mut before) = (Vec::new(), world.objects()[0].position.y);
    for _ in 0..220 {
        world.step(0.25);
        let log = world.objects().remove(0);
        let water = world.water(&[log.position.xz()]).remove(0);
        assert_near(log.position.y, water.height, 0.08, format!("the log at {}", log.position));
        assert_near(log.position.y, before, 0.06, format!("a jump at {}", log.position));
        if (0.0..40.0).contains(&log.position.x) {
            assert!(axis(&log).dot(water.velocity.normalize()).abs() > 0.97, "across the stream at {}", log.position);
        }
        before = log.position.y;
        owners.extend(water.water);
    }
    owners.dedup();
    assert_eq!(owners[owners.len() - 2..], ["river", "sea"]);
    assert_near(world.objects()[1].position.xz().distance([-60.0, 25.0].into()), 0.0, 0.01, "the log on the lake");
}

#[test]
fn a_log_in_a_shoreline_hole_falls_freely() {
    let mut scene = calm([log([0.0; 3], Value::Null)]);
    scene["water"][0]["holes"] = json!([[[-10, -10], [10, -10], [10, 10], [-10, 10]]]);
    let world = World::load(scene);
    world.step(1.0);
    assert_near(world.objects()[0].velocity.y, -GRAVITY, 1e-3, "its speed");
    assert_eq!(world.objects()[0].submerged_volume, 0.0);
}

#[test]
fn pushes_and_drags_act_as_their_units_say() {
    let bare = |position: [f64; 3], steering: Value| {
        let mut object = log(position, steering);
        [object["drag"], object["addedMass"], object["damping"]] = [json!(0), json!(0), json!(0)];
        object["angularVelocity"] = json!([0, 60, 0]);
        object
    };
    let world = World::load(canal(
        2.0,
        [
            bare([0.0, 0.0, 0.0], json!({ "downstreamPush": 0.7 })),
            bare([20.0, 0.0, 8.0], json!({ "shorePush": 0.4, "pathWidth": 6 })),
            bare([40.0, 0.0, 8.0], json!({ "shorePush": 0.4, "pathWidth": 20 })),
            bare([60.0, 0.0, -8.0], json!({ "shorePush": -0.4 })),
            bare([80.0, 0.0, 0.0], json!({ "linearDrag": 0.5, "angularDrag": 1.0 })),
        ],
    ));
    world.step(1.0);
    let logs = world.objects();
    let dragged = 2.0 * (1.0 - (-0.5f64).exp());
    for (log, expected) in logs.iter().zip([[0.7, 0.0], [0.0, -0.4], [0.0, 0.0], [0.0, -0.4], [dragged, 0.0]]) {
        assert_near(log.velocity.xz().distance(expected.into()), 0.0, 0.02, format!("{log:?}"));
    }
    assert_near(
        logs[4].angular_velocity.y / logs[0].angular_velocity.y,
        (-1.0f64).exp(),
        0.01,
        "the spin that is left",
    );
}

#[test]
fn alignment_is_optional_and_stable_however_stiff() {
    let stiff = json!({ "alignment": { "stiffness": 10_000, "damping": 0 } });
    let world = World::load(canal(1.0, [log([0.0; 3], json!({})), log([20.0, 0.0, 0.0], stiff)]));
    world.step(4.0);
    let logs = world.objects();
    assert!(axis(&logs[0]).x.abs() < 0.3 && axis(&logs[1]).x.abs() > 0.999, "{logs:?}");
}
