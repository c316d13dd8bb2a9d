//! The set-up and the currents that breakers drive.

use crate::reference::assert_near;
use crate::support::{GRAVITY, World, block, fault, largest, largest_gap, mean, strewn, terrain};
use crate::surf::watch_for;
use glam::{DVec2, DVec3};
use serde_json::json;

/// Of the swell in the fault scenes, which is 1.5 m high in 10 m of water.
const PERIOD: f64 = 8.0;

/// The mean velocity along x, height, and velocity along z.
fn means(world: &World, points: &[DVec2]) -> Vec<DVec3> {
    let series = watch_for(world, points, PERIOD, 16);
    series.iter().map(|series| series.iter().map(|at| at.velocity.with_y(at.height)).sum::<DVec3>() / 16.0).collect()
}

/// What live water adds to those.
fn added(world: &World, points: &[DVec2]) -> Vec<DVec3> {
    let with = means(world, points);
    world.set("/water/0/live/enabled", false);
    with.iter().zip(means(world, points)).map(|(with, without)| *with - without).collect()
}

#[test]
fn a_slanting_swell_drives_a_longshore_current_and_a_set_up() {
    let points = [-200.0, -60.0, -45.0, -30.0, -15.0].map(|x| DVec2::new(x, 0.0));
    let found = added(&World::load(fault("longshore")), &points);
    println!("longshore: {found:.3?}");
    // It breaks 1.75 m high in 2.25 m of water, where Snell's law has turned it from 30° to 15°.
    let (height, depth, angle) = (1.75, 2.25, 15f64.to_radians());
    // Komar's (1979) fit to beaches and flumes, in the middle of the surf.
    let expected = 1.17 * (GRAVITY * height).sqrt() * angle.sin() * angle.cos();
    assert_near(-found[3].z, expected, 0.3 * expected, "the current");
    // Longuet-Higgins and Stewart (1964), less the set-down at the break, in 0.5 m of water.
    let set_up = 5.0 / 16.0 * 0.78f64.powi(2) * (depth - 0.5);
    assert_near(found[4].y, set_up, 0.2 * set_up, "the set-up");
    assert!(found[0].length() < 0.03, "{} outside the surf", found[0]);
}

#[test]
#[ignore = "validate"]
fn floating_things_drift_along_the_shore() {
    let world = World::load(fault("longshore"));
    world.step(PERIOD);
    let drifts: Vec<f64> = world.objects().iter().map(|ball| -ball.position.z / PERIOD).collect();
    println!("drift: {drifts:.2?}");
    assert!((0.5..2.0).contains(&mean(&drifts)), "{drifts:?} m/s");
}

#[test]
fn a_gap_in_a_bar_makes_a_rip() {
    let points = [[-100.0, 0.0], [-125.0, 0.0], [-95.0, 60.0], [-70.0, 40.0], [-70.0, -40.0]].map(DVec2::from);
    let world = World::load(fault("rip"));
    let found = means(&world, &points);
    println!("rip: {found:.3?}");
    assert!(found[0].x < -0.4 && found[1].x < -0.3, "{} in the gap, {} beyond it", found[0], found[1]);
    assert!(found[2].x > 0.0, "{} over the bar", found[2]);
    assert!(found[3].z < -0.1 && found[4].z > 0.1, "{} and {} feed it", found[3], found[4]);
}

#[test]
fn all_along_a_coast_of_ten_kilometres_bars_break_the_waves_and_their_gaps_make_rips() {
    // The same 600 m of beach, seventeen times over.
    let mut scene = fault("rip");
    let heights = scene["terrain"]["heights"].as_array().unwrap()[..150 * 101].to_vec();
    scene["terrain"]["heights"] = heights.iter().cycle().take(17 * heights.len()).cloned().collect();
    scene["terrain"]["origin"][1] = json!(-5100);
    let about = |z: f64| [[-100.0, z], [-70.0, z + 40.0], [-70.0, z - 40.0], [-40.0, z + 150.0]].map(DVec2::from);
    let (world, points) = (World::load(scene), [about(0.0), about(-4200.0), about(3000.0)].concat());
    let (found, series) = (means(&world, &points), watch_for(&world, &points, PERIOD, 16));

    world.set("/zones", json!([{ "id": "beach", "area": [-700, -700, 700, 700] }]));
    let zoned = means(&world, &about(0.0));
    println!("all along: {found:.2?}\nin a small zone: {zoned:.2?}");
    for (found, series) in found.chunks(4).zip(series.chunks(4)) {
        assert_near(found[0].x, zoned[0].x, 0.25 * zoned[0].x.abs(), "in the gap");
        assert!(found[0].x < -0.4 && found[1].z < -0.1 && found[2].z > 0.1, "the rip and its feeders: {found:?}");
        assert_near(found[3].y, zoned[3].y, 0.25 * zoned[3].y, "the set-up");
        // Over the bar's 0.97 m of water, a bore is about half as high as that.
        let levels = || series[3].iter().map(|at| at.height);
        let height = levels().fold(f64::MIN, f64::max) - levels().fold(f64::MAX, f64::min);
        assert!(height < 0.55 * 0.97, "{height} m behind the bar");
    }
}

#[test]
fn a_current_goes_round_a_rock() {
    let mut scene = fault("longshore");
    scene["objects"] = json!([block([24.0, 8.0, 8.0], json!({ "position": [-35, 0, 0], "fixed": true }))]);
    let points = [[-35.0, 100.0], [-35.0, -10.0], [-46.0, 10.0], [-24.0, 10.0]].map(DVec2::from);
    let found = added(&World::load(scene), &points);
    println!("rock: {found:.3?}");
    assert!(found[1].z > 0.3 * found[0].z, "{} in its lee, and {} far from it", found[1], found[0]);
    assert!(found[2].x < -0.1 && found[3].x > 0.1, "{} and {} before it", found[2], found[3]);
}

#[test]
fn the_currents_do_not_depend_on_the_edits_before() {
    let (world, points) = (World::load(fault("rip")), strewn(300, 240.0));
    let state = || world.water(&points).iter().flat_map(|at| [at.height, at.velocity.x]).collect::<Vec<_>>();
    let first = state();
    for amplitude in [0.4, 0.75] {
        world.set("/water/0/waves/waves/0/amplitude", amplitude);
        state();
    }
    assert_eq!(largest_gap(&state(), &first), 0.0);
}

#[test]
#[ignore = "soak"]
fn a_map_that_is_all_surf_gets_larger_cells_and_no_more_memory() {
    // Reefs every 200 m, over twice as many tiles as there may be.
    let reefs = |point: DVec2| -4.0 + 3.5 * ((point.x / 32.0).cos() * (point.y / 32.0).cos()).max(0.0);
    let mut scene = fault("rip");
    scene["terrain"] = terrain(2000.0, 4.0, reefs);
    let (world, points) = (World::load(scene), strewn(400, 3900.0));
    let with = means(&world, &points);
    let bytes = world.with(|engine| engine.stats().gpu_bytes);
    world.set("/water/0/surf/flow", 0);
    let speeds = with.iter().zip(means(&world, &points)).map(|(with, without)| (*with - without).length());
    let fastest = largest(speeds);
    println!("{fastest:.2} m/s at most, in {} MB", bytes >> 20);
    assert!((0.2..4.0).contains(&fastest) && bytes < 100 << 20, "{fastest} m/s, {bytes} bytes");
}
