//! Which body answers for a ground point, and with which waves.

use crate::reference::assert_near;
use crate::support::{World, largest, largest_gap, strewn, terrain};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

fn square(center: DVec2, half_side: f64) -> Vec<[f64; 2]> {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|corner| (center + half_side * DVec2::from(corner)).into())
        .into()
}

fn still_lake(id: &str, level: f64, outline: Vec<[f64; 2]>) -> Value {
    json!({ "id": id, "type": "lake", "level": level, "outline": outline, "waves": { "system": "none" } })
}

fn owners(world: &World, points: &[DVec2]) -> Vec<String> {
    world.water(points).into_iter().map(|sample| sample.water.unwrap_or("dry".into())).collect()
}

#[test]
fn each_body_has_its_own_system_level_depth_and_current() {
    let ocean = json!({ "id": "sea", "waves": { "sea": [{ "beaufort": 5 }] } });
    let (east, west) = (DVec2::X * 500.0, DVec2::X * -500.0);
    let around = |center: DVec2| strewn(50, 90.0).iter().map(|point| center + *point).collect::<Vec<_>>();
    let world = World::load(json!({ "water": [ocean] }));
    let alone = world.heights(&around(DVec2::ZERO));

    let waves = json!({ "system": "legacy", "waves": [{ "wavelength": std::f64::consts::TAU, "amplitude": 0.1 }] });
    let tarn = json!({ "id": "tarn", "type": "lake", "level": 30, "outline": square(east, 50.0), "waves": waves });
    let mut pond = still_lake("pond", -4.0, square(west, 50.0));
    (pond["depth"], pond["current"]) = (json!(3), json!([0.5, 0, -1]));
    world.reload(json!({ "water": [tarn, ocean, pond] }));
    assert_near(largest_gap(&world.heights(&around(DVec2::ZERO)), &alone), 0.0, 1e-5, "the ocean");
    for (point, sample) in around(east).iter().zip(world.water(&around(east))) {
        assert_eq!((sample.water.as_deref(), sample.depth), (Some("tarn"), 20.0));
        assert_near(sample.height, 30.0 + 0.1 * point.x.cos(), 1e-4, "the tarn");
    }
    for sample in world.water(&around(west)) {
        assert_eq!((sample.water.as_deref(), sample.height, sample.depth), (Some("pond"), -4.0, 3.0));
        assert_eq!((sample.normal, sample.velocity), (DVec3::Y, DVec3::new(0.5, 0.0, -1.0)));
    }
}

#[test]
fn outlines_and_holes_cut_to_the_centimetre_either_way_round_and_far_out() {
    let world = World::load(json!({}));
    for (center, is_reversed) in [(DVec2::ZERO, false), (DVec2::ZERO, true), (DVec2::new(1e6, -1e6), false)] {
        let wound = |mut polygon: Vec<[f64; 2]>| {
            if is_reversed {
                polygon.reverse();
            }
            polygon
        };
        let mut lake = still_lake("lake", 5.0, wound(square(center, 20.0)));
        lake["holes"] = json!([wound(square(center, 5.0))]);
        world.reload(json!({ "water": [{ "id": "sea", "holes": [wound(square(center, 50.0))] }, lake] }));
        let points = [0.0, 4.99, 5.01, 19.99, 20.01, 49.99, 50.01, 5000.0].map(|x| center + DVec2::X * x);
        assert_eq!(owners(&world, &points), ["dry", "dry", "lake", "lake", "dry", "dry", "sea", "sea"]);
    }
}

#[test]
fn a_later_lake_takes_its_area_from_an_earlier_one_and_a_bay_stays_dry() {
    let bay = vec![[0.0, 0.0], [30.0, 0.0], [30.0, 30.0], [15.0, 10.0], [0.0, 30.0]];
    let water = [still_lake("first", 1.0, bay), still_lake("second", 2.0, square(DVec2::ZERO, 5.0))];
    let points = [(2.0, 2.0), (15.0, 5.0), (15.0, 20.0), (2.0, 10.0), (28.0, 20.0)].map(DVec2::from);
    assert_eq!(owners(&World::load(json!({ "water": water })), &points), ["second", "first", "dry", "first", "first"]);
}

#[test]
fn off_the_water_there_is_no_body_and_no_depth() {
    let world = World::load(json!({}));
    let nothing = &world.water(&[DVec2::ZERO])[0];
    assert_eq!((&nothing.water, nothing.depth), (&None, 0.0));
    assert!(world.water(&[]).is_empty());

    let water = json!({ "id": "sea", "level": 1, "waves": { "system": "none" } });
    world.reload(json!({ "terrain": terrain(40.0, 4.0, |point| 0.1 * point.x), "water": [water] }));
    let points = [-30.0, 9.9, 10.1, 30.0].map(|x| DVec2::X * x);
    assert_eq!(owners(&world, &points), ["sea", "sea", "dry", "dry"]);
    let depths = world.water(&points).into_iter().zip([4.0, 0.01, 0.0, 0.0]).map(|(at, depth)| at.depth - depth);
    assert_near(largest(depths), 0.0, 1e-5, "depth");
}

#[test]
fn a_body_meets_the_shore_of_its_own_zone_only() {
    let zones = json!([{ "id": "west", "area": [-200, -100, 0, 100] }, { "id": "east", "area": [0, -100, 200, 100] }]);
    let waves = json!({ "system": "legacy", "waves": [{ "wavelength": 20, "amplitude": 0.2 }] });
    let water = json!({ "waves": waves, "maskDepth": 2, "surf": { "enabled": false } });
    let world = World::load(json!({ "terrain": terrain(200.0, 10.0, |_| -1.0), "zones": zones, "water": [water] }));
    let crests = [DVec2::X * -100.0, DVec2::X * 100.0];
    // Half the mask's depth leaves half the wave.
    assert_near(largest_gap(&world.heights(&crests), &[0.1, 0.2]), 0.0, 1e-4, "the first zone");
    world.set("/water/0/zone", "east");
    assert_near(largest_gap(&world.heights(&crests), &[0.2, 0.1]), 0.0, 1e-4, "the named zone");
    world.set("/zones/1/heightRange", [-20, -2]);
    assert_near(largest_gap(&world.heights(&crests), &[0.2, 0.2]), 0.0, 1e-4, "told of no shallows");
}
