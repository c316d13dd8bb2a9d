//! Solitary waves against theory and the laboratory.

use crate::reference::{Case, assert_near, cases};
use crate::support::{GRAVITY, World, block, largest, largest_gap, mean, strewn, terrain};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

/// A calm sea with a wave that heads along +x from `x`.
fn sea(depth: f64, height: f64, x: f64) -> Value {
    json!({
        "water": [{ "depth": depth, "waves": { "system": "none" } }],
        "disturbances": [{ "type": "solitary", "position": [x, 0], "height": height }],
    })
}

/// Depths from the crest to where the wave has a twentieth of its height (Synolakis 1987).
fn half_length(height_over_depth: f64) -> f64 {
    20f64.sqrt().acosh() / (0.75 * height_over_depth).sqrt()
}

/// For each line of points, the highest ground that is ever wet, over so many times sqrt(depth / g).
fn run_ups(world: &World, lines: &[Vec<DVec2>], depth: f64, duration: f64) -> Vec<f64> {
    let points = lines.concat();
    let asked = points.clone();
    let ground = world.with(move |engine| pollster::block_on(engine.sample_terrain(&asked))).unwrap();
    let mut is_wet = vec![false; points.len()];
    while world.with(|engine| engine.time()) < duration * (depth / GRAVITY).sqrt() {
        world.step(0.5 * (depth / GRAVITY).sqrt());
        is_wet.iter_mut().zip(world.water(&points)).for_each(|(is_wet, sample)| *is_wet |= sample.water.is_some());
    }
    let wet: Vec<f64> = ground.iter().zip(is_wet).map(|(at, is_wet)| at.height.unwrap() * f64::from(is_wet)).collect();
    wet.chunks(lines[0].len()).map(|line| line.iter().fold(0.0, |high, at| at.max(high)) / depth).collect()
}

/// The waterline is x = 0.
fn beach(depth: f64, slope: f64, height: f64) -> Value {
    let start = 1.0 / slope + half_length(height).max(12.0);
    let mut scene = sea(depth, height * depth, -start * depth);
    scene["terrain"] = terrain(40.0 * depth, depth, |point| (slope * point.x).max(-depth));
    scene
}

fn check_beach(case: &Case, depth: f64) {
    let (slope, height) = (case.input("slope"), case.input("height_over_depth"));
    let world = World::load(beach(depth, slope, height));
    let line = (0..1500).map(|step| DVec2::X * 0.01 * f64::from(step) * depth).collect();
    let run_up = run_ups(&world, &[line], depth, 50.0 + half_length(height))[0];
    case.check("runup_over_depth", run_up);
}

fn check_island(depth: f64) {
    let case = &cases("live_water", "island")[0];
    let [toe, top, slope, height] =
        ["toe_radius_over_depth", "top_radius_over_depth", "slope", "height_over_depth"].map(|name| case.input(name));
    let mut scene = sea(depth, height * depth, -(toe + 12.0) * depth);
    let cone = |point: DVec2| slope * (toe * depth - point.length().clamp(top * depth, toe * depth)) - depth;
    scene["terrain"] = terrain(40.0 * depth, 0.25 * depth, cone);
    let line = |way: DVec2| (0..500).map(|step| way * (toe - 1.0 / slope - 0.002 * f64::from(step)) * depth).collect();
    let found = run_ups(&World::load(scene), &[-DVec2::X, DVec2::Y, DVec2::X].map(line), depth, 48.0);
    for (side, run_up) in ["front", "side", "lee"].into_iter().zip(found) {
        case.check(&format!("runup_over_depth/{side}"), run_up);
    }
}

#[test]
fn a_wave_runs_round_an_island_as_in_the_laboratory() {
    check_island(0.3);
}

#[test]
#[ignore = "validate"]
fn a_large_island_has_the_same_run_up() {
    check_island(10.0);
}

#[test]
#[ignore = "validate"]
fn run_up_on_a_beach_is_the_laboratorys_in_a_tank_and_at_sea() {
    for depth in [0.3, 10.0] {
        cases("live_water", "beach").iter().for_each(|case| check_beach(case, depth));
    }
}

#[test]
fn over_a_flat_bed_it_keeps_its_form_and_its_speed() {
    let (depth, height) = (10.0, 2.0);
    let world = World::load(sea(depth, height, -30.0));
    let speed = (GRAVITY * (depth + height)).sqrt();
    world.step(100.0);
    let crest = DVec2::new(100.0 * speed - 30.0, 5000.0);
    let samples = world.water(&[crest, crest + DVec2::X * 300.0]);
    assert_near(samples[0].height, height, 1e-3, "the crest");
    assert_near(samples[0].velocity.x, speed * height / (depth + height), 1e-3, "the water under it");
    assert_near(samples[1].height, 0.0, 1e-3, "ahead of it");
    world.with(|engine| engine.seek(-1.0));
    assert_eq!(largest(world.heights(&strewn(64, 200.0))), 0.0, "before its time");
}

/// A square lake with no land, 24 depths wide.
fn tank(height: f64) -> Value {
    let mut scene = sea(2.0, height, -4.0);
    scene["water"][0]["type"] = json!("lake");
    scene["water"][0]["outline"] = json!([[-24, -24], [24, -24], [24, 24], [-24, 24]]);
    scene["water"][0]["live"] = json!({ "cell": 1.5 });
    scene
}

fn check_volume(seconds: f64) {
    let mut scene = sea(2.0, 0.5, -4.0);
    scene["terrain"] = terrain(24.0, 1.0, |point| (0.5 * (point.abs().max_element() - 16.0)).max(-2.0));
    let world = World::load(scene);
    let points = strewn(20_000, 46.0);
    let asked = points.clone();
    let ground = world.with(move |engine| pollster::block_on(engine.sample_terrain(&asked))).unwrap();
    let volume = || {
        let depths: Vec<f64> =
            world.heights(&points).iter().zip(&ground).map(|(top, at)| top - at.height.unwrap()).collect();
        mean(&depths)
    };
    world.step(1.0);
    let first = volume();
    world.step(seconds);
    println!("volume after {seconds} s: {:+.4}%", 100.0 * (volume() / first - 1.0));
    assert_near(volume() / first, 1.0, 1e-3, "volume");
}

#[test]
fn a_closed_basin_keeps_its_volume() {
    check_volume(20.0);
}

#[test]
#[ignore = "validate"]
fn a_closed_basin_keeps_its_volume_for_ten_minutes() {
    check_volume(600.0);
}

#[test]
fn a_wall_reflects_it_and_a_low_one_is_overtopped() {
    let world = World::load(json!({}));
    let [high, low] = [3.0, 0.1].map(|top: f64| {
        let mut scene = tank(0.3);
        scene["water"][0]["live"] = json!({});
        scene["disturbances"][0]["position"] = json!([-8, 0]);
        scene["objects"] = json!([block([0.2, 6.0, 60.0], json!({ "position": [16, top - 3.0, 0], "fixed": true }))]);
        world.reload(scene);
        (0..28).fold([0.0f64; 2], |[before, behind], _| {
            world.step(0.25);
            let heights = world.heights(&[DVec2::X * 14.5, DVec2::X * 20.0]);
            [before.max(heights[0]), behind.max(heights[1])]
        })
    });
    println!("at a high wall {high:.3?}, at a low one {low:.3?}");
    assert_near(high[0], 0.6, 0.09, "twice its height at the wall");
    assert!(high[1] < 1e-3 && low[1] > 0.02, "{} behind a high wall, {} behind a low one", high[1], low[1]);
}

#[test]
fn playing_seeking_asking_and_disturbing_give_the_same_water_and_bodies() {
    let mut scene = tank(0.5);
    scene["objects"] = json!([{ "position": [4, 0, 0] }]);
    let (world, points) = (World::load(scene.clone()), strewn(200, 44.0));
    world.step(8.0);
    let (played, body) = (world.heights(&points), world.objects()[0].position);
    assert!(largest(played.iter().copied()) > 0.2 && body.x > 4.5, "the crate is at {body}");

    world.reload(scene.clone());
    for _ in 0..16 {
        world.step(0.5);
        world.water(&points);
    }
    assert_eq!((world.heights(&points), world.objects()[0].position), (played.clone(), body), "asked on the way");
    for time in [3000.0, 2.0, 8.0] {
        world.with(move |engine| engine.seek(time));
        world.water(&points);
    }
    assert_eq!(world.heights(&points), played, "after seeks");

    let wave = scene["disturbances"][0].take();
    scene["disturbances"] = json!([]);
    world.reload(scene);
    world.water(&points);
    world.with(move |engine| engine.disturb(&wave)).unwrap();
    world.step(8.0);
    assert_near(largest_gap(&world.heights(&points), &played), 0.0, 0.0, "by `disturb`");
}

#[test]
fn water_that_runs_up_is_drawn_on_the_land() {
    let mut scene = beach(4.0, 0.1, 0.25);
    scene["water"][0]["live"] = json!({ "area": [-100, -20, 50, 20] });
    let world = World::load(scene);
    world.step(17.0);
    world.look(DVec3::new(12.0, 9.0, 0.1), DVec3::new(0.0, -8.0, -0.1), 30.0);
    world.picture(32, 32);
    let picked = world.pick(DVec2::splat(0.5)).unwrap();
    let sample = &world.water(&[DVec2::new(picked.position.x, picked.position.z)])[0];
    assert!(sample.water.is_some() && picked.id == sample.water && sample.height > 1.3, "{picked:?}, {sample:?}");
    assert_near(picked.position.y, sample.height, 0.02, "the drawn height");
}

#[test]
fn nothing_grows_at_the_extremes() {
    let world = World::load(json!({}));
    for (depth, height, cell, gravity) in
        [(2.0, 100.0, 1.0, 9.81), (0.05, 1e-4, 1000.0, 9.81), (4000.0, 100.0, 2.0, 30.0)]
    {
        let mut scene = sea(depth, height, -60.0);
        scene["disturbances"] = json!(vec![scene["disturbances"][0].clone(); 8]);
        scene["terrain"] = terrain(20.0, 2.0, |point| (point.x * point.y).sin() * 3.0);
        scene["water"][0]["live"] = json!({ "cell": cell, "area": [-24, -24, 24, 24] });
        scene["gravity"] = json!(gravity);
        world.reload(scene);
        for _ in 0..4 {
            world.step(if depth > 100.0 { 0.5 } else { 5.0 });
            for sample in world.water(&strewn(200, 60.0)) {
                assert!(
                    sample.height.abs() <= 3.0 + 6.0 * height && sample.velocity.length() < 1e4,
                    "{depth}: {sample:?}"
                );
            }
        }
    }
}
