//! The terrain's heights, and what comes to rest on them.

use crate::reference::assert_near;
use crate::support::{World, block, calm, largest, strewn, terrain};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value, json};
use spindrift::engine::TerrainSample;

pub fn ground(world: &World, points: Vec<DVec2>) -> Vec<TerrainSample> {
    world.with(move |engine| pollster::block_on(engine.sample_terrain(&points))).unwrap()
}

#[test]
fn a_bilinear_surface_comes_back_exactly_near_and_far() {
    let saddle = |point: DVec2| 3.0 + 0.2 * point.x - 0.1 * point.y + 0.01 * point.x * point.y;
    let world = World::load(json!({}));
    assert_eq!(ground(&world, vec![DVec2::ZERO])[0].height, None);
    for center in [DVec2::ZERO, DVec2::new(-1e6 + 0.3, 1e6)] {
        let mut grid = terrain(20.0, 5.0, saddle);
        grid["origin"] = json!((center - 20.0).to_array());
        world.reload(json!({ "terrain": grid }));
        let points = strewn(100, 40.0);
        for (point, sample) in points.iter().zip(ground(&world, points.iter().map(|point| center + *point).collect())) {
            assert_near(sample.height.unwrap(), saddle(*point), 1e-4, point);
            let normal = DVec3::new(-0.2 - 0.01 * point.y, 1.0, 0.1 - 0.01 * point.x).normalize();
            assert_near(sample.normal.distance(normal), 0.0, 1e-4, point);
        }
    }
}

#[test]
fn beyond_the_grid_the_bed_slopes_down_to_the_oceans_depth() {
    let world = World::load(json!({ "terrain": terrain(20.0, 5.0, |_| -2.0), "water": [{ "level": 1, "depth": 60 }] }));
    for outward in [DVec2::X, -DVec2::Y, DVec2::new(-1.0, 1.0)] {
        let points: Vec<DVec2> = (20..400).map(|metres| outward * f64::from(metres)).collect();
        let heights: Vec<f64> = ground(&world, points.clone()).iter().map(|sample| sample.height.unwrap()).collect();
        assert_eq!((heights[0], heights[heights.len() - 1]), (-2.0, -59.0));
        assert!(heights.windows(2).all(|pair| (0.0..outward.length()).contains(&(pair[0] - pair[1]))), "{heights:?}");
        // The camera is kept above the ground by the CPU's copy.
        let on_cpu: Vec<_> = world.with(move |engine| points.iter().map(|&at| engine.ground_height(at)).collect());
        assert_near(largest(on_cpu.iter().zip(heights).map(|(cpu, gpu)| cpu.unwrap() - gpu)), 0.0, 1e-3, "CPU");
    }
}

/// Drops a tumbled steel cube, which must end flat on the plane through `floor` and stay still.
#[track_caller]
fn assert_steel_rests(world: &World, mut scene: Value, floor: f64, normal: DVec3) {
    let rotation = DQuat::from_axis_angle(DVec3::new(0.6, 0.0, 0.8), 0.5).to_array();
    scene["objects"] =
        json!([block([1.0; 3], json!({ "material": "steel", "position": [0, 2, 0], "rotation": rotation }))]);
    world.reload(scene);
    world.step(8.0);
    let rested = world.objects().remove(0);
    assert_near((rested.position - DVec3::Y * floor).dot(normal), 0.5, 2e-3, "height over the floor");
    assert!(rested.position.xz().length() < 5.0, "{rested:?}");
    for _ in 0..30 {
        world.step(7.0 / 60.0);
        let body = &world.objects()[0];
        assert!(body.position.distance(rested.position) < 1e-3, "crept from {rested:?} to {body:?}");
        assert!(body.velocity.length() < 1e-3 && body.angular_velocity.length() < 0.1, "jitters: {body:?}");
    }
}

#[test]
fn steel_rests_on_the_floor_of_a_fixed_depth() {
    let scene = json!({ "water": [{ "level": 1, "depth": 11, "waves": { "system": "none" } }] });
    assert_steel_rests(&World::load(json!({})), scene, -10.0, DVec3::Y);
}

#[test]
fn steel_rests_on_a_slope_under_water_and_on_dry_land() {
    let world = World::load(json!({}));
    for floor in [-10.0, 0.8] {
        let mut scene = calm(json!([]));
        scene["water"][0]["level"] = json!(-1);
        scene["terrain"] = terrain(40.0, 4.0, |point| floor + 0.25 * point.x);
        assert_steel_rests(&world, scene, floor, DVec3::new(-0.25, 1.0, 0.0).normalize());
    }
}

#[test]
fn nothing_sinks_below_a_zones_ground_minimum() {
    let world = World::load(json!({}));
    let mut scene = calm(json!([]));
    scene["zones"] = json!([{ "groundMinimum": -6 }]);
    assert_steel_rests(&world, scene.clone(), -6.0, DVec3::Y);
    scene["terrain"] = terrain(40.0, 4.0, |_| -30.0);
    assert_steel_rests(&world, scene, -6.0, DVec3::Y);
}
