//! The baked coast against the geometry and ray theory of a plane beach and a round island.

use super::{Approach, Coast, Layer};
use crate::constants::MAX_GAIN;
use crate::gpu::Gpu;
use crate::scene::Scene;
use crate::sea::dispersion::Medium;
use crate::terrain::Land;
use crate::water::zones::Zones;
use glam::{DVec2, DVec4, Vec4, Vec4Swizzles};
use serde_json::json;
use std::f64::consts::TAU;

const HALF_SIDE: f64 = 400.0;
const CELL: f64 = 4.0;
const SAMPLES: u32 = 201;
const PERIOD: f64 = 8.0;
const DEEP: Medium = Medium { gravity: 9.81, depth: 4000.0 };

/// Each texel's ground point and values, in a zone that is exactly the grid. With a `heading`, it is travel time.
fn bake(level: f64, heading: Option<DVec2>, ground: impl Fn(DVec2) -> f64) -> Vec<(DVec2, DVec4)> {
    let point = |index: u32| DVec2::new(f64::from(index % SAMPLES), f64::from(index / SAMPLES)) * CELL - HALF_SIDE;
    let points = || (0..SAMPLES * SAMPLES).map(point);
    let heights: Vec<f64> = points().map(ground).collect();
    let scene = Scene::read(&json!({
        "terrain": { "origin": [-HALF_SIDE, -HALF_SIDE], "cell": CELL, "columns": SAMPLES, "heights": heights },
        "zones": [{ "area": [-HALF_SIDE, -HALF_SIDE, HALF_SIDE, HALF_SIDE] }],
    }));
    let (scene, gpu) = (scene.unwrap(), pollster::block_on(Gpu::request()).unwrap());
    let (land, mut coast) = (Land::new(&gpu, &scene), Coast::new(&gpu));
    let approach = heading.map(|heading| Approach { frequency: 1.0 / PERIOD, heading, medium: DEEP });
    let layer = Layer { zone: Zones::new(&scene, &land).records[0], level, approach };
    coast.provide(&gpu, &land, SAMPLES, &[layer]);
    let texels = pollster::block_on(gpu.read_texture::<Vec4>(&coast.texture, coast.index_of(&layer))).unwrap();
    points().zip(texels.iter().map(|texel| texel.as_dvec4())).collect()
}

#[track_caller]
fn assert_shore(point: DVec2, texel: DVec4, distance: f64, seaward: DVec2) {
    assert!((texel.y - distance).abs() < 0.5 * CELL, "distance at {point}: {}, not {distance}", texel.y);
    // Next to the shoreline its points, a cell apart, are told apart.
    let most = if distance.abs() < 3.0 * CELL { 20.0 } else { 6.0 };
    let error = texel.zw().angle_to(seaward).to_degrees();
    assert!(error.abs() < most && (texel.zw().length() - 1.0).abs() < 1e-3, "gradient at {point}: {error}° off");
}

#[test]
fn distance_to_a_slanting_beach_is_that_to_its_waterline() {
    let inland = DVec2::from_angle(0.4);
    let ground = |point: DVec2| 0.05 * point.dot(inland);
    for (point, texel) in bake(2.0, None, ground).into_iter().filter(|(point, _)| point.length() < 350.0) {
        assert!((texel.x - ground(point)).abs() < 1e-3, "height at {point}");
        assert_shore(point, texel, 40.0 - point.dot(inland), -inland);
    }
}

#[test]
fn distance_to_a_round_island_is_radial() {
    for (point, texel) in bake(0.0, None, |point| 0.1 * (101.0 - point.length())) {
        if point.length() > 30.0 {
            assert_shore(point, texel, point.length() - 101.0, point.normalize());
        }
    }
}

/// Deep along the western edge, with the waterline at x = 300.
fn beach_depth(x: f64) -> f64 {
    0.08 * (300.0 - x)
}

fn slowness(depth: f64) -> f64 {
    Medium { depth, ..DEEP }.wavenumber(1.0 / PERIOD) * PERIOD / TAU
}

#[test]
fn travel_time_height_and_heading_follow_snells_law() {
    for degrees in [0.0, 30.0f64] {
        let heading = DVec2::from_angle(degrees.to_radians());
        let alongshore = heading.y * slowness(DEEP.depth);
        let onshore = |x: f64| (slowness(beach_depth(x)).powi(2) - alongshore.powi(2)).sqrt();
        // Far enough from the northern edge that every ray has crossed the whole slope.
        let is_on_transect = |point: DVec2| point.y == 200.0 && beach_depth(point.x) > 1.0 && point.x > -390.0;
        let texels = bake(0.0, Some(heading), |point| -beach_depth(point.x));
        for (point, texel) in texels.into_iter().filter(|(point, _)| is_on_transect(*point)) {
            let crossed: f64 =
                (0..(point.x + HALF_SIDE) as u32).map(|metre| onshore(f64::from(metre) + 0.5 - HALF_SIDE)).sum();
            let time = crossed + alongshore * (point.y + HALF_SIDE);
            assert!((texel.x - time).abs() < 0.1 * PERIOD, "{degrees}°, time at {point}: {}, not {time}", texel.x);

            // As `ray.wesl` packs them.
            let (high, low) = ((texel.zw() / 4096.0).floor() / 4094.0, texel.zw() % 4096.0 / 4094.0);
            let baked = (2.0 * high - 1.0) * 1.02 / (DEEP.gravity * 0.0035 * DEEP.wavelength(1.0 / PERIOD)).sqrt();
            let gradient = DVec2::new(onshore(point.x), alongshore);
            assert!(baked.distance(gradient) < 0.03 * gradient.length(), "{degrees}°, {baked} at {point}");

            let (baked, gain) = (low.x * f64::from(MAX_GAIN), (heading.x / gradient.normalize().x).sqrt());
            assert!((baked / gain - 1.0).abs() < 0.03, "{degrees}°, height at {point}: {baked}, not {gain}");
            assert!((texel.y - 1.0).abs() < 0.01, "{degrees}°, a plane beach shelters {point}");
        }
    }
}
