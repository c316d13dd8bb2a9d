//! Boxes at rest in still water, against Archimedes.

use crate::reference::{Case, assert_near, cases};
use crate::support::{World, apart, block, calm, inert, vector};
use glam::{DQuat, DVec3};
use serde_json::json;
use spindrift::bodies::Report;

/// Degrees between the vertical and the nearest face's normal.
fn tilt(body: &Report) -> f64 {
    (body.rotation.normalize().inverse() * DVec3::Y).abs().max_element().min(1.0).acos().to_degrees()
}

fn box_size(case: &Case) -> DVec3 {
    2.0 * vector(&case.0["input"]["shape"]["half_extents"])
}

#[test]
fn fixed_boxes_report_the_volume_and_centroid_under_water() {
    let world = World::load(json!({}));
    for case in cases("hydrostatics", "box") {
        let (position, rotation) = (&case.0["input"]["position"], &case.0["input"]["quaternion"]);
        let object = block(box_size(&case), json!({ "fixed": true, "position": position, "rotation": rotation }));
        world.reload(calm([object]));
        world.step(0.1);
        let body = &world.objects()[0];
        assert!(body.position.abs_diff_eq(vector(position), 1e-5), "{body:?}");
        case.check("volume", body.submerged_volume);
        let (centroid, tolerance) = (&case.0["expected"]["centroid"], case.0["centroid_tolerance"].as_f64().unwrap());
        match body.center_of_buoyancy {
            Some(center) if !centroid.is_null() => {
                assert_near(center.distance(vector(centroid)), 0.0, tolerance, &case.0["id"]);
            }
            center => assert!(center.is_none() && centroid.is_null(), "{}: {body:?}", case.0["id"]),
        }
    }
}

#[test]
fn boxes_settle_at_their_draft() {
    let world = World::load(json!({}));
    for case in cases("floating", "draft").iter().filter(|case| case.0["input"]["shape"]["type"] == "box") {
        let size = box_size(case);
        let mut scene = calm([block(size, json!({ "density": case.input("density"), "position": [0, 0.5, 0] }))]);
        scene["water"][0]["density"] = json!(case.input("water_density"));
        world.reload(scene);
        world.step(15.0);
        let body = &world.objects()[0];
        assert_near(size.y / 2.0 - body.position.y, case.expected("draft"), 0.01 * case.expected("draft"), "draft");
        case.check("submerged_volume", body.submerged_volume);
    }
}

fn barge(case: &Case, heel_degrees: f64) -> serde_json::Value {
    let size = [case.input("length"), case.input("depth"), case.input("beam")];
    let center = [0.0, case.input("kg") - size[1] / 2.0, 0.0];
    let rotation = DQuat::from_rotation_x(heel_degrees.to_radians()).to_array();
    block(size, json!({ "mass": case.input("mass"), "centerOfMass": center, "rotation": rotation }))
}

#[test]
fn stable_barges_right_themselves_at_their_draft_and_an_unstable_one_lolls() {
    let barges = cases("floating", "barge");
    let world = World::load(inert(apart(barges.iter().map(|case| barge(case, 12.0)), 60.0)));
    world.step(60.0);
    for (case, body) in barges.iter().zip(world.objects()) {
        // The wall-sided formula: tan² of the angle of loll is -2 GM / BM.
        let loll = (-2.0 * case.expected("gm") / case.expected("bm")).max(0.0).sqrt().atan();
        assert_near(tilt(&body), loll.to_degrees(), 0.5, &case.0["id"]);
        let draft = case.input("depth") / 2.0 - body.position.y / loll.cos();
        case.check("draft", draft);
    }
}

#[test]
#[ignore = "soak"]
fn bars_and_cubes_find_their_stable_attitude() {
    let cases: Vec<Case> = cases("floating", "square_bar").into_iter().chain(cases("floating", "cube")).collect();
    let object = |case: &Case| {
        let size = [case.0["input"]["length"].as_f64().unwrap_or(1.0), 1.0, 1.0];
        // Off balance, or an unstable attitude would last.
        let rotation = (DQuat::from_rotation_x(0.15) * DQuat::from_rotation_z(0.1 / size[0])).to_array();
        let ratio = case.input("density_ratio");
        block(size, json!({ "density": 1025.0 * ratio, "position": [0.0, 0.5 - ratio, 0.0], "rotation": rotation }))
    };
    let world = World::load(inert(apart(cases.iter().map(object), 20.0)));
    world.step(90.0);
    for (case, body) in cases.iter().zip(world.objects()) {
        case.check("tilt_deg", tilt(&body));
    }
}

#[test]
fn mass_density_and_material_combine_as_documented() {
    // Each with its mass, and the share of the shape that ends under water.
    let rules = [
        (json!({}), 1000.0, 500.0 / 1025.0),
        (json!({ "material": "oak" }), 1500.0, 750.0 / 1025.0),
        (json!({ "material": "steel", "density": 205 }), 410.0, 0.2),
        (json!({ "mass": 820 }), 820.0, 0.4),
        (json!({ "mass": 100, "density": 615 }), 100.0, 0.6),
        (json!({ "mass": 100, "material": "cork" }), 100.0, 240.0 / 1025.0),
        (json!({ "mass": 100, "material": "steel" }), 100.0, 1.0),
    ];
    let world = World::load(inert(apart(rules.clone().map(|(object, ..)| block([2.0, 0.5, 2.0], object)), 80.0)));
    world.step(15.0);
    for ((object, mass, share), body) in rules.iter().zip(world.objects()) {
        assert_near(body.mass, *mass, 1e-3, object);
        assert_near(body.submerged_volume / 2.0, *share, 0.005 * share, object);
    }
}
