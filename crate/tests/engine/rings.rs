//! The waves that drops and splashes make.

use crate::reference::{assert_near, cases};
use crate::screen::{change, root_mean_square};
use crate::support::{GRAVITY, World, block, calm, fault, largest, largest_gap, strewn, terrain};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

fn drop_at(position: [f64; 2], radius: f64, height: f64) -> Value {
    json!({ "type": "drop", "position": position, "radius": radius, "height": height })
}

fn pool(depth: f64, drops: impl Into<Value>) -> Value {
    json!({ "water": [{ "depth": depth, "waves": { "system": "none" } }], "disturbances": drops.into() })
}

/// Along x, from one metre to another.
fn line(from: i32, to: i32) -> Vec<DVec2> {
    (4 * from..=4 * to).map(|step| DVec2::X * f64::from(step) / 4.0).collect()
}

#[test]
fn rings_spread_as_cauchy_and_poisson_have_them_at_any_scale() {
    let world = World::load(json!({}));
    for case in cases("live_water", "rings") {
        let distances: Vec<f64> = serde_json::from_value(case.0["input"]["distances"].clone()).unwrap();
        let expected: Vec<f64> = serde_json::from_value(case.0["expected"]["share_of_height"].clone()).unwrap();
        for (scale, bearing) in [(0.0625_f64, 0.4), (100.0, 0.8), (1.0, 0.0)] {
            let height = 0.05 * scale;
            world.reload(pool(scale * case.input("depth"), [drop_at([0.0; 2], scale * case.input("radius"), height)]));
            world.step(scale.sqrt() * case.input("time"));
            let points: Vec<_> = distances.iter().map(|far| DVec2::from_angle(bearing) * scale * far).collect();
            let got: Vec<f64> = world.heights(&points).iter().map(|got| got / height).collect();
            got.iter().enumerate().for_each(|(index, got)| case.report(&format!("share_of_height/{index}"), *got));
            let error = root_mean_square(got.iter().zip(&expected).map(|(got, expected)| got - expected));
            let error = error / root_mean_square(expected.clone());
            println!("{error:.3} at a scale of {scale}");
            assert_near(error, 0.0, case.0["tolerance"]["rel"].as_f64().unwrap(), &case.0["id"]);
        }
    }
}

#[test]
fn a_drop_appears_at_its_time_and_a_link_or_a_scrub_shows_the_same_rings() {
    let mut drop = drop_at([3.0, 0.0], 2.0, 0.2);
    drop["time"] = json!(1);
    let world = World::load(pool(10.0, [drop.clone()]));
    let points = line(-12, 18);
    assert_eq!(largest(world.heights(&points)), 0.0);
    world.step(1.0);
    let hump: Vec<f64> = points.iter().map(|point| 0.2 * (-((point.x - 3.0) / 2.0).powi(2)).exp()).collect();
    assert!(largest_gap(&world.heights(&points), &hump) < 0.004);
    // It starts from rest, and falls at g times the mean wavenumber, which is √π over the radius.
    world.step(0.1);
    let fallen = 0.2 * 0.5 * GRAVITY * std::f64::consts::PI.sqrt() / 2.0 * 0.1 * 0.1;
    assert_near(world.heights(&[DVec2::X * 3.0])[0], 0.2 - fallen, 0.006, "its top");
    world.step(1.9);
    let played = world.heights(&points);
    assert!(largest(played.clone()) > 0.02);

    world.set("/time", 0.5);
    assert_eq!(largest(world.heights(&points)), 0.0);
    world.set("/time", 3.0);
    assert!(largest_gap(&world.heights(&points), &played) < 1e-4);

    world.reload(pool(10.0, json!([])));
    world.step(1.0);
    world.with(move |engine| engine.disturb(&drop)).unwrap();
    world.step(2.0);
    assert!(largest_gap(&world.heights(&points), &played) < 1e-4);
    world.step(120.0);
    assert_eq!(largest(world.heights(&points)), 0.0);
}

#[test]
fn a_bad_disturbance_is_refused_by_name() {
    let world = World::load(calm(json!([])));
    let refusal = world.with(|engine| engine.disturb(&json!({ "type": "drop", "radius": -1 }))).unwrap_err();
    assert!(refusal.to_string().contains("radius"), "{refusal}");
}

/// A wall's rings are those of the drop and of its mirror image.
#[test]
fn rings_bounce_off_a_thin_wall_and_a_lakes_edge_and_leave_the_far_side_still() {
    let drop = drop_at([0.0; 2], 1.0, 0.05);
    let world = World::load(pool(5.0, [drop.clone(), drop_at([6.2, 0.0], 1.0, 0.05)]));
    world.step(3.0);
    let mirrored = world.heights(&line(-6, 2));

    let mut walled = pool(5.0, [drop.clone()]);
    walled["objects"] = json!([block([0.05, 12.0, 100.0], json!({ "position": [3.1, 0, 0], "fixed": true }))]);
    let mut lake = pool(5.0, [drop]);
    lake["water"][0]["type"] = json!("lake");
    lake["water"][0]["outline"] = json!([[-50, -50], [3.1, -50], [3.1, 50], [-50, 50]]);
    for scene in [walled, lake] {
        world.reload(scene);
        world.step(3.0);
        assert!(largest_gap(&world.heights(&line(-6, 2)), &mirrored) < 0.1 * largest(mirrored.clone()));
        assert!(largest(world.heights(&line(4, 10))) < 1e-5);
    }
}

#[test]
fn rings_wash_up_a_beach_which_sends_less_back_than_a_cliff() {
    let world = World::load(json!({}));
    let [beach, cliff] = [0.15, 20.0].map(|slope: f64| {
        let mut scene = pool(2.0, [drop_at([-14.0, 0.0], 3.0, 0.3)]);
        scene["terrain"] = terrain(60.0, 0.5, |point| (slope * point.x).clamp(-2.0, 3.0));
        world.reload(scene);
        let mut was_washed = false;
        for _ in 0..24 {
            world.step(0.5);
            was_washed |= world.water(&[DVec2::new(0.04, 0.0)])[0].water.is_some();
        }
        (was_washed, largest(world.heights(&line(-36, -20))))
    });
    assert!(beach.0 && beach.1 < 0.5 * cliff.1, "{beach:?} {cliff:?}");
}

#[test]
fn rings_drift_with_a_current() {
    let mut scene = pool(10.0, [drop_at([0.0; 2], 1.0, 0.1)]);
    let world = World::load(scene.clone());
    world.step(2.0);
    let still = world.heights(&line(-8, 8));
    scene["water"][0]["current"] = json!([1.5, 0, 0]);
    world.reload(scene);
    world.step(2.0);
    assert!(largest_gap(&world.heights(&line(-5, 11)), &still) < 0.02 * largest(still));
}

#[test]
fn a_cork_bobs_among_a_stones_rings() {
    let world = World::load(fault("pond"));
    world.step(0.4);
    let heights: Vec<f64> = (0..26)
        .map(|_| {
            world.step(0.1);
            world.objects()[1].position.y
        })
        .collect();
    assert!(largest(heights.clone()) > 0.01 && largest(heights) < 0.3);
}

#[test]
fn rings_are_drawn_where_they_are() {
    let world = World::load(pool(10.0, json!([])));
    world.look(DVec3::new(0.0, 6.0, 8.0), DVec3::new(0.0, -6.0, -8.0), 40.0);
    let still = world.picture(160, 90);
    world.with(|engine| engine.disturb(&drop_at([0.0; 2], 1.0, 0.5))).unwrap();
    world.step(1.5);
    assert!(change(&world.picture(160, 90), &still) > 1.0);
    for point in strewn(12, 0.8) {
        let picked = world.pick(point + 0.5).unwrap().position;
        assert_near(picked.y, world.heights(&[DVec2::new(picked.x, picked.z)])[0], 0.02, picked);
    }
}

#[test]
fn the_tallest_drops_in_the_strangest_water_die_away() {
    let world = World::load(json!({}));
    for (gravity, depth, radius) in [(100.0, 20_000.0, 0.01), (0.1, 0.001, 0.05), (9.81, 3.0, 1.0)] {
        let mut scene = pool(depth, [drop_at([0.0; 2], radius, 100.0), drop_at([radius, 0.0], radius, -100.0)]);
        scene["gravity"] = json!(gravity);
        world.reload(scene);
        let points = strewn(400, 20.0 * radius);
        let start = root_mean_square(world.heights(&points));
        world.step(4.0);
        assert!(root_mean_square(world.heights(&points)) <= 1.5 * start, "{gravity}");
    }
}
