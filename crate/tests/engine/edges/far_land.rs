//! Graph land has its bed and its surf everywhere, and both are the same for whoever asks.

use crate::graph_land::rippled;
use crate::ground::ground;
use crate::reference::assert_near;
use crate::screen::above;
use crate::support::{GRAVITY, World, block, fault, largest, largest_gap, mean, significant_height, strewn, swell};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value, json};
use spindrift::render::Quality;
use std::f64::consts::TAU;

/// The heights at each point, at so many times that are `interval` seconds apart.
fn records(world: &World, points: &[DVec2], count: u32, interval: f64) -> Vec<Vec<f64>> {
    let (asked, times): (_, Vec<f64>) = (points.to_vec(), (0..count).map(|tick| f64::from(tick) * interval).collect());
    let answers = world.with(move |engine| pollster::block_on(engine.record_water(&asked, &times).unwrap())).unwrap();
    let of_point = |index| answers.iter().skip(index).step_by(points.len()).map(|at| f64::from(at.height)).collect();
    (0..points.len()).map(of_point).collect()
}

/// The beach of slope 1 in 25 along x = 0, under one wave of 8 s.
fn plane_beach(height: f64, direction: f64) -> Value {
    json!({ "terrain": rippled([0.04, 0.0, 0.0], 0.0, [0.0; 3]), "water": [{ "waves": swell(height, direction) }] })
}

#[test]
fn the_waters_bed_is_the_land_at_any_distance() {
    let world = World::load(fault("far-land"));
    let miss_about = |middle: DVec2| {
        let points: Vec<DVec2> = strewn(100, 500.0).iter().map(|point| middle + *point).collect();
        let pairs = world.water(&points).into_iter().zip(ground(&world, points));
        largest(pairs.map(|(water, land)| 200.0 - water.depth - land.height.unwrap()))
    };
    // Samples 2 m apart miss this much of the finest hills.
    let near = miss_about(DVec2::ZERO);
    assert!(near < 0.25, "{near}");
    for middle in [(320.0, -320.0), (3000.0, 0.0), (-70_000.0, 45_000.0)].map(DVec2::from) {
        assert_near(miss_about(middle), 0.0, 1.5 * near, middle);
    }
}

#[test]
fn a_question_over_more_land_than_is_kept_is_answered_in_order() {
    let mut scene = fault("far-land");
    scene["terrain"] = rippled([0.001, 0.0, 0.0], 3.0, [0.0, 0.0, 0.05]);
    let (world, points) = (World::load(scene), strewn(150, 30_000.0));
    let land = |point: &DVec2| 0.001 * point.x + 3.0 * (0.05 * point.y).sin();
    let misses = points.iter().zip(world.water(&points)).map(|(point, water)| 200.0 - water.depth - land(point));
    // A chord of 2 m misses a curve by at most half its curvature.
    assert_near(largest(misses), 0.0, 0.5 * 3.0 * 0.05f64.powi(2) + 1e-3, "the bed");
}

#[test]
fn bodies_far_apart_rest_on_the_land_and_one_that_is_thrown_finds_it_too() {
    let land = |z: f64| 2.0 * (0.1 * z).sin();
    // In troughs.
    let places =
        [(3000.0, 48), (-9000.0, -200), (50_000.0, 700)].map(|(x, n)| DVec2::new(x, (f64::from(n) - 0.25) * TAU / 0.1));
    let steel = |at: DVec3, velocity: DVec3| {
        block([1.0; 3], json!({ "material": "steel", "position": at.to_array(), "velocity": velocity.to_array() }))
    };
    let mut objects: Vec<_> = places.iter().map(|&at| steel(above(at, land(at.y) + 1.0), DVec3::ZERO)).collect();
    objects.push(steel(above(places[0] + DVec2::X * 20.0, 42.6), DVec3::X * 300.0));
    let world = World::load(json!({ "terrain": rippled([0.0; 3], 2.0, [0.0, 0.0, 0.1]), "objects": objects }));
    world.step(2.9);
    for body in &world.objects()[..3] {
        assert_near(body.position.y, land(body.position.z) + 0.5, 0.03, body.position);
    }
    // It lands 900 m on, three seconds after it was thrown.
    let lowest = (0..30).map(|_| (world.step(1.0 / 60.0), world.objects()[3].position.y).1).fold(f64::MAX, f64::min);
    assert_near(lowest, -1.5, 0.3, "the lowest that it comes");
}

#[test]
fn a_sea_breaks_all_along_a_graph_beach() {
    let world = World::load(fault("surf-ends-at-320m"));
    let stations = [0.0, 290.0, 320.0, 400.0, -512.0, 3000.0, -40_000.0];
    let points: Vec<_> = stations.iter().flat_map(|&z| [-10.0, -40.0].map(|x| DVec2::new(x, z))).collect();
    // Long enough for the sets to even out, at an interval that no wave keeps step with.
    let heights: Vec<f64> =
        records(&world, &points, 400, 5.562).iter().map(|record| significant_height(record)).collect();
    for (z, pair) in stations.iter().zip(heights.chunks(2)) {
        println!("z = {z}: Hs {pair:.3?}");
        assert!(pair[0] < 0.4, "Hs is {} in 0.4 m of water at z = {z}", pair[0]);
        // A saturated surf zone's height is set by its depth alone.
        assert_near(pair[1], heights[1], 0.1 * heights[1], z);
    }
}

#[test]
fn a_slanting_wave_keeps_snells_law_across_the_zones_edge_and_every_sectors() {
    let world = World::load(plane_beach(0.1, 240.0));
    assert_snells_law(&world);
    // Its texels fall on no sector's.
    world.set("/zones", json!([{ "area": [-301, -127, 150, 233] }]));
    assert_snells_law(&world);
}

fn assert_snells_law(world: &World) {
    let along: Vec<f64> = (-90..=90).map(|step| 8.0 * f64::from(step)).collect();
    let points: Vec<_> = along.iter().map(|&z| DVec2::new(-100.0, z)).collect();
    let phasor = |record: &Vec<f64>| {
        let terms = (0..).zip(record).map(|(tick, height)| DVec2::from_angle(TAU * f64::from(tick) / 32.0) * *height);
        terms.sum::<DVec2>() / 16.0
    };
    let phasors: Vec<DVec2> = records(world, &points, 32, 0.25).iter().map(phasor).collect();

    // Linear theory in 4 m of water, at 30° in the deep.
    let (omega, depth) = (TAU / 8.0, 4.0);
    let deep = omega * omega / GRAVITY;
    let k = (0..50).fold(deep, |k, _| (k * deep / (k * depth).tanh()).sqrt());
    let shoaling = (k / deep / (1.0 + 2.0 * k * depth / (2.0 * k * depth).sinh())).sqrt();
    let refraction = (0.75 / (1.0 - (0.5 * deep / k).powi(2))).powf(0.25);
    let heights = phasors.iter().map(|phasor| phasor.length() / (0.05 * shoaling * refraction) - 1.0);
    let turns: Vec<f64> = phasors.windows(2).map(|pair| pair[0].angle_to(pair[1]).abs() / 8.0).collect();
    let (height, kink) = (largest(heights), largest(turns.iter().map(|turn| ((turn - 0.5 * deep) / k).to_degrees())));
    println!("height off by {height:.4}, crests by {kink:.2}°");
    assert_near(height, 0.0, 0.03, "the height");
    assert_near(mean(&turns), 0.5 * deep, 0.01 * deep, "the wavenumber along the beach");
    assert_near(kink, 0.0, 3.0, "degrees by which a crest is bent");
}

#[test]
fn the_surf_has_no_step_where_sectors_meet_on_a_winding_coast() {
    let mut scene = plane_beach(1.5, 240.0);
    scene["terrain"] = rippled([0.04, 0.0, 0.0], 1.5, [0.004, 0.0, 0.013]);
    let world = World::load(scene);
    let across = |point: DVec2, way: DVec2| [point - 1e-3 * way, point + 1e-3 * way];
    let seams = [256.0, 320.0, 512.0, 2048.0].into_iter().flat_map(|z| {
        (0..60).flat_map(move |step| {
            let run = 4.1 * f64::from(step);
            [across(DVec2::new(-run - 45.0, z), DVec2::Y), across(DVec2::new(-256.0, z + run), DVec2::X)]
        })
    });
    let heights = world.heights(&seams.flatten().collect::<Vec<_>>());
    assert_near(largest(heights.chunks(2).map(|pair| pair[1] - pair[0])), 0.0, 5e-3, "a step in 2 mm");
}

#[test]
fn bodies_in_far_surf_are_the_same_whatever_is_drawn_or_asked() {
    let mut scene = plane_beach(1.5, 250.0);
    let crate_at = |z: f64| block([1.0; 3], json!({ "density": 500, "position": [-35, 0, z], "velocity": [0, 0, 9] }));
    scene["objects"] = json!([crate_at(1000.0), crate_at(-5100.0)]);
    let world = World::load(scene.clone());
    world.step(3.0);
    let (undisturbed, points) = (world.objects(), [DVec2::new(-35.0, 1010.0)]);
    let water = world.heights(&points);

    world.reload(scene);
    for turn in 0..6 {
        world.look(DVec3::new(0.0, 20.0, 900.0 * f64::from(turn)), DVec3::NEG_X, 50.0);
        if turn < 2 {
            world.draw_at(Quality::High);
        }
        world.water(&[DVec2::new(-20.0, -700.0 * f64::from(turn))]);
        world.objects();
        world.step(0.5);
    }
    assert_eq!(world.objects(), undisturbed);
    assert_eq!(world.heights(&points), water);
}

#[test]
fn far_surf_is_drawn_as_it_is_sampled() {
    let world = World::load(plane_beach(1.5, 250.0));
    world.look(DVec3::new(-25.0, 6.0, 2040.0), DVec3::new(-1.0, -0.8, 0.5), 40.0);
    world.picture(240, 135);
    let picks = strewn(40, 0.9).into_iter().filter_map(|point| world.pick(point + 0.5));
    let picks: Vec<DVec3> = picks.map(|picked| picked.position).collect();
    let sampled = world.heights(&picks.iter().map(|at| at.xz()).collect::<Vec<_>>());
    assert_eq!(picks.len(), 40);
    assert_near(largest_gap(&sampled, &picks.iter().map(|at| at.y).collect::<Vec<_>>()), 0.0, 0.02, "pick");
}
