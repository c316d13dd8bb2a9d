//! Resistance and planing, against `tests/reference/seakeeping.json`.

use super::lines::Lines;
use crate::reference::{assert_near, cases};
use crate::support::{GRAVITY, World, fault, inert, mean};
use glam::DVec3;
use serde_json::{Value, json};

fn abreast(objects: impl Iterator<Item = Value>, spacing: f64, height: f64) -> Vec<Value> {
    let placed = |(index, mut object): (u32, Value)| {
        object["position"] = json!([spacing * f64::from(index), height, 0]);
        object
    };
    (0..).zip(objects).map(placed).collect()
}

/// The mean resistance and degrees of trim of each body, over the third part of so many seconds.
fn towing(world: &World, seconds: f64) -> Vec<[f64; 2]> {
    world.step(seconds * 2.0 / 3.0);
    let moment = |_| {
        world.step(seconds / 30.0);
        world.objects()
    };
    let moments: Vec<_> = (0..10).map(moment).collect();
    let of_body = |body: usize| {
        let (resistances, trims): (Vec<f64>, Vec<f64>) = moments
            .iter()
            .map(|at| (at[body].water_force.z, (at[body].rotation * DVec3::NEG_Z).y.asin().to_degrees()))
            .unzip();
        assert!(trims.iter().all(|trim| (trim - trims[0]).abs() < 0.3), "it porpoises: {trims:?}");
        [mean(&resistances), mean(&trims)]
    };
    (0..moments[0].len()).map(of_body).collect()
}

#[test]
fn a_yacht_and_a_ship_have_the_resistance_of_their_lines() {
    let world = World::load(json!({}));
    for name in ["yacht", "wigley"] {
        let cases: Vec<_> =
            cases("seakeeping", "resistance").into_iter().filter(|case| case.0["input"]["hull"] == name).collect();
        let lines = Lines::named(name, cases[0].input("length"));
        let mut scene = lines.in_calm(abreast(cases.iter().map(|case| lines.towed(case.input("froude"))), 1000.0, 0.0));
        scene["water"][0]["live"] = json!({ "enabled": false });
        world.reload(scene);
        let towed = towing(&world, 1.5 * lines.length.sqrt());
        cases.iter().zip(&towed).for_each(|(case, [resistance, _])| case.check("resistance", *resistance));
    }
}

#[test]
fn a_prism_planes_at_savitskys_trim_and_resistance() {
    let cases = cases("seakeeping", "planing");
    let prism = |case: &crate::reference::Case| {
        let half = 0.5 * case.input("beam");
        let chine = half * case.input("deadrise_deg").to_radians().tan();
        let section = |z: f64| [[0.0, 0.0, z], [half, chine, z], [-half, chine, z], [half, 0.9, z], [-half, 0.9, z]];
        let points = [&section(0.0)[..], &section(-5.3), &[[0.0, 0.9, -6.5], [0.0, 0.45, -6.3]]].concat();
        json!({
            "shape": { "type": "hull", "points": points }, "mass": case.input("mass"),
            "centerOfMass": [0, case.input("centre_above_keel"), -case.input("centre_from_transom")],
            "hold": ["x", "z", "roll", "yaw"], "velocity": [0, 0, -case.input("speed")],
        })
    };
    let towed = towing(&World::load(inert(abreast(cases.iter().map(prism), 100.0, -0.25))), 9.0);
    for (case, [resistance, trim]) in cases.iter().zip(towed) {
        case.check("trim_deg", trim);
        case.check("resistance", resistance);
    }
}

#[test]
fn a_cube_keeps_its_drag_and_a_streamlined_body_of_its_width_has_far_less() {
    let ring = |radius: f64, z: f64| {
        (0..12)
            .map(move |side| glam::DVec2::from_angle(std::f64::consts::FRAC_PI_6 * f64::from(side)) * radius)
            .map(move |at| [at.x, at.y, z])
    };
    let spindle: Vec<_> =
        (-8..=8).map(|at| f64::from(at) / 8.0).flat_map(|u| ring(0.577 * (1.0 - u * u), 3.5 * u)).collect();
    let towed = |shape: Value| json!({ "shape": shape, "hold": ["x", "y", "z", "pitch", "yaw", "roll"], "velocity": [0, 0, -3] });
    let shapes = [json!({ "type": "box" }), json!({ "type": "hull", "points": spindle })];
    let world = World::load(inert(abreast(shapes.into_iter().map(towed), 20.0, -30.0)));
    world.step(0.1);
    let coefficients: Vec<f64> = world.objects().iter().map(|body| body.water_force.z / (0.5 * 1025.0 * 9.0)).collect();
    // Hoerner (1965), on the frontal area.
    assert_near(coefficients[0], 1.05, 0.03, "a cube");
    assert_near(coefficients[1], 0.055, 0.02, "a body six times as long as it is wide");
}

#[test]
fn a_ships_usual_motor_gathers_way_slowly() {
    let world = World::load(fault("ship-motor"));
    world.step(12.0);
    let ship = &world.objects()[0];
    let knots = -ship.velocity.z * 3600.0 / 1852.0;
    assert!((0.5..3.0).contains(&knots), "{knots} knots");
    assert_near(ship.water_force.y, ship.mass * GRAVITY, 0.05 * ship.mass * GRAVITY, "it bears its weight");
}

#[test]
fn a_fixed_cube_reports_the_drag_of_a_current() {
    let mut scene = inert([json!({ "fixed": true, "position": [0, -30, 0] })]);
    scene["water"][0]["current"] = json!([2, 0, 0]);
    let world = World::load(scene);
    world.step(0.1);
    assert_near(world.objects()[0].water_force.x / (0.5 * 1025.0 * 4.0), 1.05, 0.03, "drag coefficient");
}

#[test]
fn a_log_that_is_held_in_yaw_keeps_its_heading_and_is_free_to_roll() {
    let lying = glam::DQuat::from_rotation_x(std::f64::consts::FRAC_PI_2).to_array();
    let shape = json!({ "type": "cylinder", "radius": 0.3, "height": 4 });
    // Its weight lies to one side and to one end, so that a current would turn it.
    let log = json!({ "shape": shape, "rotation": lying, "centerOfMass": [0.1, 0.2, 0], "hold": ["x", "z", "yaw"] });
    let mut scene = inert([log]);
    scene["water"][0]["current"] = json!([0.5, 0, 0]);
    let world = World::load(scene);
    world.step(10.0);
    let rotation = world.objects()[0].rotation;
    assert_near((rotation * DVec3::Y).x, 0.0, 0.01, "heading");
    assert!((rotation * DVec3::X).y < -0.7, "its heavy side is down: {rotation}");
}
