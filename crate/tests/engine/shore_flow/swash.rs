//! The swash where it has something to meet.

use crate::reference::assert_near;
use crate::support::{World, block, largest, largest_gap, strewn, terrain};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

const PERIOD: f64 = 6.0;
const HINTERLAND: DVec2 = DVec2::new(14.0, 0.0);

/// A swell of 1 m on a beach of 1 in 10, whose waterline is x = 0. The land is a box that is open to the west.
fn shore(height_at: impl Fn(f64) -> f64) -> Value {
    let ground = |point: DVec2| {
        let bank = (0.5 * (point.abs().max_element() - 18.0)).min(0.5 * point.x);
        (0.1 * point.x).min(height_at(point.x)).max(bank).max(-4.0)
    };
    json!({
        "water": [{
            "depth": 4,
            "waves": { "system": "legacy", "waves": [{ "amplitude": 0.5, "wavelength": 34.8, "direction": 270 }] },
        }],
        "terrain": terrain(40.0, 1.0, ground),
    })
}

/// Behind it the land lies 0.05 m over the sea.
fn dike(crest: f64) -> Value {
    shore(|x| (crest - 0.5 * (x - 10.0 * crest - 1.0).max(0.0)).max(0.05))
}

/// The most water on the ground at each point, over so many waves.
fn deepest(world: &World, points: &[DVec2], waves: u32) -> Vec<f64> {
    let asked = points.to_vec();
    let ground = world.with(move |engine| pollster::block_on(engine.sample_terrain(&asked))).unwrap();
    let mut most = vec![0.0f64; points.len()];
    for _ in 0..12 * waves {
        world.step(PERIOD / 12.0);
        for ((most, sample), ground) in most.iter_mut().zip(world.water(points)).zip(&ground) {
            *most = most.max(f64::from(sample.water.is_some()) * (sample.height - ground.height.unwrap()));
        }
    }
    most
}

#[test]
fn surf_tops_a_low_dike_and_fills_the_land_behind_but_not_a_high_one() {
    let world = World::load(dike(0.25));
    let [early, late] = [(); 2].map(|_| deepest(&world, &[HINTERLAND], 3)[0]);
    println!("behind a low dike: {early:.3} m, and then {late:.3} m");
    assert!(early > 0.02 && late > early && late < 0.5, "{early} m, and then {late} m");

    world.reload(dike(1.0));
    assert_eq!(deepest(&world, &[HINTERLAND], 3), [0.0], "behind a high one");
}

#[test]
fn where_the_swash_is_not_stepped_it_still_stays_behind_a_high_dike() {
    let mut scene = dike(1.0);
    scene["water"][0]["live"] = json!({ "enabled": false });
    let world = World::load(scene);
    let depths = deepest(&world, &[DVec2::new(2.0, 0.0), HINTERLAND, DVec2::new(16.0, 3.0)], 2);
    assert!(depths[0] > 0.02 && depths[1..] == [0.0; 2], "{depths:?}");
}

#[test]
fn the_swash_runs_as_high_as_hunt_has_it_and_goes_round_a_rock() {
    let mut scene = shore(|_| f64::MAX);
    scene["objects"] = json!([block([0.6, 4.0, 6.0], json!({ "position": [1.5, 1, 0], "fixed": true }))]);
    let world = World::load(scene);
    let line: Vec<DVec2> = (0..60).map(|step| DVec2::new(0.2 * f64::from(step), 12.0)).collect();
    let by_rock = [DVec2::new(0.7, 0.0), DVec2::new(2.6, 0.0)];
    let depths = deepest(&world, &[&by_rock[..], &line].concat(), 3);
    let run_up = 0.02 * depths[2..].iter().rposition(|depth| *depth > 0.0).unwrap() as f64;
    println!(
        "run-up {run_up:.2} m; depths by the rock {:.2?}, and clear of it {:.2?}",
        &depths[..2],
        [depths[5], depths[15]]
    );
    // Hunt (1959): the height times the Iribarren number, with a wavelength of 56 m in deep water.
    assert_near(run_up, 0.1 * 56f64.sqrt(), 0.15, "run-up");
    assert!(depths[0] > 1.3 * depths[5] && depths[1] < depths[0], "it piles up before the rock: {depths:?}");
}

#[test]
fn the_drawn_swash_is_the_sampled_one_and_bodies_do_not_depend_on_who_asks() {
    let mut scene = dike(0.25);
    scene["objects"] = json!([{ "shape": { "type": "box", "size": [0.4, 0.2, 0.4] }, "position": [-2, 0, 0] }]);
    let world = World::load(scene.clone());
    world.step(3.0);
    let unasked = world.objects()[0].position;

    world.reload(scene);
    world.look(DVec3::new(-1.0, 5.0, 6.0), DVec3::new(0.0, -8.0, -0.1), 30.0);
    for _ in 0..4 {
        world.step(0.75);
        world.picture(32, 32);
        let picked = world.pick(DVec2::splat(0.5)).unwrap();
        let sample = &world.water(&[DVec2::new(picked.position.x, picked.position.z)])[0];
        assert_near(picked.position.y, sample.height, 0.02, "the drawn height");
    }
    assert_eq!(world.objects()[0].position, unasked);
}

#[test]
fn it_has_the_surfs_flow_and_the_rings_of_a_drop() {
    let (world, point) = (World::load(dike(0.25)), [DVec2::new(-2.0, 0.0)]);
    let before = world.water(&point).remove(0);
    world.set("/water/0/surf/flow", 0);
    assert!(before.velocity.x.abs() > 0.1 && world.water(&point)[0].velocity.x == 0.0, "{before:?}");
    let drop = json!({ "type": "drop", "position": [-2, 0], "radius": 0.5, "height": 0.1 });
    let without = world.heights(&point)[0];
    world.with(move |engine| engine.disturb(&drop)).unwrap();
    assert_near(world.heights(&point)[0] - without, 0.1, 0.02, "the drop");
}

#[test]
fn a_seek_gives_the_swash_that_a_link_does() {
    let (mut scene, points) = (dike(0.25), strewn(100, 30.0));
    scene["time"] = json!(5.0);
    let world = World::load(scene);
    let opened = world.heights(&points);
    for time in [4.0, 5.0] {
        world.with(move |engine| engine.seek(time));
        world.heights(&points);
    }
    assert_eq!(world.heights(&points), opened);
}

#[test]
fn in_a_loop_the_swash_and_its_pools_repeat() {
    let mut scene = dike(0.25);
    scene["loop"] = json!(2.0 * PERIOD);
    let world = World::load(scene);
    let points: Vec<DVec2> = (-20..60).map(|step| DVec2::X * 0.25 * f64::from(step)).collect();
    let first = world.heights(&points);
    world.step(2.0 * PERIOD);
    let gap = largest_gap(&world.heights(&points), &first);
    println!("a loop later it differs by {gap:.3} m");
    assert!(gap < 0.03 && largest(first) > 0.2, "{gap} m");
}

/// From `low` to 0 in the first 100 s, and back after 200 s more.
fn with_tide(mut scene: Value, low: f64) -> Value {
    let keys =
        [(0, low), (100, 0.0), (300, 0.0), (400, low)].map(|(time, value)| json!({ "time": time, "value": value }));
    scene["keyframes"] = json!({ "numbers": [{ "target": "/water/0/level", "keys": keys }] });
    scene
}

#[test]
fn surf_tops_a_dike_at_high_tide_as_with_no_tide_and_not_at_low_tide() {
    let mut still = dike(0.25);
    still["time"] = json!(20.0 * PERIOD);
    let world = World::load(still.clone());
    let expected = deepest(&world, &[HINTERLAND], 4)[0];

    world.reload(with_tide(still, -1.5));
    let at_high_tide = deepest(&world, &[HINTERLAND], 4)[0];
    println!("behind the dike: {at_high_tide:.3} m at high tide, and {expected:.3} m with no tide");
    assert_near(at_high_tide, expected, 0.15 * expected, "at high tide");

    world.with(|engine| engine.seek(400.0));
    let depths = deepest(&world, &[DVec2::new(-14.0, 0.0), DVec2::new(-2.0, 0.0), HINTERLAND], 2);
    assert!(depths[0] > 0.1 && depths[1..] == [0.0; 2], "at low tide: {depths:?}");
}

#[test]
fn a_pool_that_the_surf_has_left_stays_level_while_the_tide_falls() {
    let mut scene = dike(0.25);
    let keys = [(0, 0.0), (24, 0.0), (30, -1.5)].map(|(time, value)| json!({ "time": time, "value": value }));
    scene["keyframes"] = json!({ "numbers": [{ "target": "/water/0/level", "keys": keys }] });
    let world = World::load(scene);
    world.step(24.0);
    let before = world.heights(&[HINTERLAND])[0];
    world.step(12.0);
    let after = world.water(&[HINTERLAND]).remove(0);
    assert!(after.water.is_some() && (0.1..0.25).contains(&after.height), "{before} m, and then {after:?}");
}

#[test]
fn under_a_tide_the_stepped_swash_does_not_leak_into_land_that_is_lower_than_the_sea() {
    // A thin wall, 3 m over high water, before land that lies 1.5 m under it.
    let mut scene = with_tide(shore(|_| f64::MAX), -2.0);
    scene["terrain"] = terrain(40.0, 1.0, |point| {
        let bank = (0.5 * (point.abs().max_element() - 18.0)).min(0.5 * point.x + 5.0);
        (0.1 * point.x).clamp(-4.0, -1.5).max(bank - 1.5)
    });
    scene["objects"] = json!([block([0.3, 5.0, 80.0], json!({ "position": [0.3, 0.5, 0], "fixed": true }))]);
    scene["time"] = json!(90);
    let world = World::load(scene);
    let depths = deepest(&world, &[DVec2::new(-2.0, 0.0), DVec2::new(3.0, 0.0), HINTERLAND], 3);
    assert!(depths[0] > 1.5 && depths[1..] == [0.0; 2], "{depths:?}");
}

#[test]
fn a_solitary_wave_leaves_the_swash_alone_until_it_comes_and_then_floods_it() {
    let mut scene = dike(0.25);
    let world = World::load(scene.clone());
    let expected = deepest(&world, &[HINTERLAND], 2)[0];

    let wave =
        json!({ "type": "solitary", "position": [-120, 0], "direction": 270, "height": 1.2, "time": 3.0 * PERIOD });
    scene["disturbances"] = json!([wave]);
    world.reload(scene);
    assert_near(deepest(&world, &[HINTERLAND], 2)[0], expected, 1e-3, "before it");
    let flood = deepest(&world, &[HINTERLAND], 6)[0];
    assert!(expected > 0.02 && flood > 0.6, "{expected} m, and {flood} m under the wave");
}

#[test]
fn an_edit_of_the_tides_keys_in_play_leaves_dry_land_dry() {
    let mut scene = with_tide(dike(1.0), -1.5);
    scene["time"] = json!(50);
    let world = World::load(scene);
    world.step(0.5);
    world.with(|engine| engine.set("/keyframes/numbers/0/keys/1/time", Some(json!(80)), true)).unwrap();
    assert_eq!(deepest(&world, &[HINTERLAND], 1), [0.0]);
}

#[test]
fn a_low_flood_and_the_surfs_pool_have_the_level_of_the_higher() {
    // It comes from water so deep that it does not drown the surf.
    let mut scene = dike(0.25);
    scene["water"][0]["depth"] = json!(30);
    scene["water"][0]["waves"]["waves"][0] = json!({ "amplitude": 0.6, "wavelength": 56, "direction": 270 });
    scene["water"][0]["live"] = json!({ "area": [-40, -40, 40, 40] });
    scene["disturbances"] = json!([{ "type": "solitary", "position": [-400, 0], "direction": 270, "height": 0.2 }]);
    scene["time"] = json!(32);
    let level_with = |change: &dyn Fn(&mut Value)| {
        let mut scene = scene.clone();
        change(&mut scene);
        World::load(scene).heights(&[HINTERLAND])[0]
    };
    let both = level_with(&|_| {});
    let flood = level_with(&|scene| scene["water"][0]["waves"] = json!({ "system": "none" }));
    let pool = level_with(&|scene| scene["disturbances"] = json!([]));
    println!("a flood of {flood:.3} m and a pool of {pool:.3} m stand at {both:.3} m");
    assert!(flood.min(pool) > 0.1 && (flood - pool).abs() > 0.04, "{flood} m and {pool} m");
    assert_near(both, flood.max(pool), 0.02, "together");
}
