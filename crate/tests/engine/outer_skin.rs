//! What displaces water is the outer skin, with the air that it keeps.

use crate::reference::assert_near;
use crate::solids::{cylinder, sphere};
use crate::support::{World, calm, fault};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};
use std::f64::consts::PI;

/// So that no body is rocked by its neighbours as they settle.
fn without_wakes(name: &str) -> Value {
    let mut scene = fault(name);
    scene["water"][0]["live"] = json!({ "enabled": false });
    scene
}

#[test]
fn parts_that_overlap_count_once() {
    let world = World::load(without_wakes("overlap-twice"));
    world.step(10.0);
    let bodies = world.objects();
    for pair in bodies.chunks(2) {
        assert_near(pair[1].submerged_volume, pair[0].submerged_volume, 0.02, &pair[1].id);
    }
    // The first pair is half as dense as the water, and the second is denser.
    assert_near(bodies[1].position.y, 0.0, 1e-3, "nested");
    assert!(bodies[2..].iter().all(|body| body.position.y < -5.0), "{bodies:?}");

    let part = |shape: Value, x: f64| json!({ "shape": shape, "position": [x, 0, 0] });
    let cuboid = |size: [f64; 3]| json!({ "type": "box", "size": size });
    let unions = [
        (
            vec![
                part(cuboid([4.0, 1.0, 1.0]), 0.0),
                part(cuboid([1.0, 1.0, 4.0]), 0.0),
                part(cuboid([1.0, 4.0, 1.0]), 0.0),
            ],
            10.0,
        ),
        (vec![part(cuboid([1.0; 3]), 0.0); 3], 1.0),
        (vec![part(cuboid([1.0; 3]), 0.0), part(cuboid([1.0; 3]), 1.0), part(cuboid([1.0; 3]), 0.5)], 2.0),
        (vec![part(cuboid([2.0; 3]), 0.0), part(cylinder(0.5, 4.0), 0.0)], 8.0 + 0.5 * PI),
        (vec![part(sphere(1.0), 0.0), part(sphere(1.0), 1.0)], 2.25 * PI),
    ];
    let sunk = |(parts, _): &(Vec<Value>, f64)| json!({ "shape": { "type": "compound", "parts": parts }, "density": 1, "fixed": true, "position": [0, -9, 0] });
    world.reload(calm(unions.iter().map(sunk).collect::<Vec<_>>()));
    for ((_, volume), body) in unions.iter().zip(world.objects()) {
        assert_near(body.submerged_volume, *volume, 0.003 * volume, &body.id);
        assert_near(body.mass, *volume, 0.003 * volume, &body.id);
    }
}

#[test]
fn sealed_air_floats_a_steel_box() {
    let world = World::load(without_wakes("lid-sinks-box"));
    world.step(10.0);
    for body in world.objects() {
        assert_near(0.505 - body.position.y, body.mass / 1025.0 / 2.01_f64.powi(2), 0.01, &body.id);
    }
}

#[test]
fn any_number_of_holds_keep_a_barge_afloat() {
    let world = World::load(without_wakes("five-holds"));
    world.step(20.0);
    for body in world.objects() {
        assert_near(1.51 - body.position.y, body.mass / 1025.0 / (8.02 * 40.02), 0.02, &body.id);
        assert!((body.rotation * DVec3::Y).y > 0.99999 && body.flooded_volume == 0.0, "{body:?}");
    }
}

#[test]
fn a_capsized_tub_floats_on_the_air_that_it_traps() {
    let mut scene = without_wakes("lid-sinks-box");
    scene["objects"].as_array_mut().unwrap().truncate(1);
    (scene["objects"][0]["rotation"], scene["objects"][0]["position"]) = (json!([1, 0, 0, 0]), json!([0, 0.5, 0]));
    scene["objects"][0]["hold"] = json!(["pitch", "roll"]);
    let world = World::load(scene);
    world.step(10.0);
    let body = &world.objects()[0];
    assert_near(0.5 - body.position.y, body.mass / 1025.0 / 2.01_f64.powi(2), 0.03, "draft");
}

#[test]
fn twenty_open_boats_all_look_dry() {
    let world = World::load(fault("twenty-open-boats"));
    for body in world.objects() {
        // The cockpit's floor is under the waterline.
        let floor = body.position + DVec3::new(0.0, 0.3, 1.2);
        let eye = DVec3::new(0.0, 60.0, 0.1);
        world.look(eye, floor - eye, 1.0);
        world.picture(8, 8);
        assert_eq!(world.pick(DVec2::splat(0.5)).and_then(|picked| picked.id), Some(body.id));
    }
}
