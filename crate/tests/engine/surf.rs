//! Breakers on a plane beach and around an island, as `sample_water` sees them.

use crate::reference::assert_near;
use crate::support::{GRAVITY, World, beach, largest, largest_gap, significant_height, strewn, swell, terrain};
use glam::DVec2;
use serde_json::json;
use spindrift::engine::WaterSample;
use std::f64::consts::TAU;

const PERIOD: f64 = 8.0;
/// A crest that is about to break passes in a few hundredths of a period.
const MOMENTS: u32 = 128;

/// For each point, its samples over one period.
fn watch(world: &World, points: &[DVec2]) -> Vec<Vec<WaterSample>> {
    watch_for(world, points, PERIOD, MOMENTS)
}

pub fn watch_for(world: &World, points: &[DVec2], seconds: f64, moments: u32) -> Vec<Vec<WaterSample>> {
    let mut series = vec![Vec::new(); points.len()];
    for moment in 0..moments {
        world.with(move |engine| engine.seek(seconds * f64::from(moment) / f64::from(moments)));
        series.iter_mut().zip(world.water(points)).for_each(|(series, sample)| series.push(sample));
    }
    series
}

/// Crest to trough.
pub fn wave_height(series: &[WaterSample]) -> f64 {
    largest(series.iter().flat_map(|a| series.iter().map(|b| a.height - b.height)))
}

/// The first harmonic, whose angle grows the later a crest comes.
pub fn harmonic(series: &[WaterSample], period: f64) -> DVec2 {
    series.iter().map(|sample| sample.height * DVec2::from_angle(TAU * sample.time / period)).sum()
}

pub fn at_depth(depth: f64) -> DVec2 {
    DVec2::new(-25.0 * depth, 0.0)
}

#[test]
fn breakers_have_the_swells_period_also_a_year_on() {
    let world = World::load(beach(json!({ "waves": swell(1.5, 270.0) })));
    let points: Vec<DVec2> = (2..40).map(|step| at_depth(0.25 * f64::from(step))).collect();
    let at = |time: f64| {
        world.set("/time", time);
        world.heights(&points)
    };
    let start = at(1.0);
    for periods in [1.0, 5.0, 4e6] {
        assert_near(largest_gap(&at(1.0 + periods * PERIOD), &start), 0.0, 5e-3, periods);
    }
    for part in [2.0, 3.0] {
        assert!(largest_gap(&at(1.0 + PERIOD / part), &start) > 0.75);
    }
}

/// The depth, wave height and most foam along a line up the beach, under a swell 1.5 m high.
fn transect() -> Vec<[f64; 3]> {
    let world = World::load(beach(json!({ "waves": swell(1.5, 270.0) })));
    let depths: Vec<f64> = (4..=48).map(|step| 0.25 * f64::from(step)).collect();
    let series = watch(&world, &depths.iter().map(|&depth| at_depth(depth)).collect::<Vec<_>>());
    let foam = |series: &[WaterSample]| largest(series.iter().map(|sample| sample.foam));
    depths.into_iter().zip(series).map(|(depth, series)| [depth, wave_height(&series), foam(&series)]).collect()
}

#[test]
fn waves_grow_and_then_break_with_foam() {
    let transect = transect();
    let [depth, height, _] = *transect.iter().max_by(|a, b| a[1].total_cmp(&b[1])).unwrap();
    // Linear shoaling takes this wave to 1.8 m in 2.3 m of water, where it is 0.78 of the depth.
    assert_near(height, 1.8, 0.25, "height at the break");
    assert_near(depth, 2.3, 0.6, "depth at the break");
    for [depth, _, foam] in transect {
        assert!((depth > 2.0 || foam > 0.5) && (depth < 4.0 || foam == 0.0), "foam {foam} in {depth} m");
    }
}

#[test]
fn broken_waves_stay_under_the_depth() {
    for [depth, height, _] in transect() {
        assert!(height < 0.9 * depth, "{height} m high in {depth} m");
    }
}

#[test]
fn a_regular_swell_keeps_its_height_while_the_breakers_take_over() {
    for [depth, height, _] in transect() {
        assert!(depth < 3.0 || height > 0.8 * 1.5, "only {height} m high in {depth} m");
    }
}

#[test]
fn crests_slow_down_and_turn_toward_the_shore() {
    let world = World::load(beach(json!({ "waves": swell(1.5, 230.0) })));
    let center = at_depth(1.5);
    let series = watch(&world, &[-DVec2::X, DVec2::X, -DVec2::Y, DVec2::Y].map(|side| center + 2.0 * side));
    let lag = |axis: usize| harmonic(&series[2 * axis], PERIOD).angle_to(harmonic(&series[2 * axis + 1], PERIOD)) / 4.0;
    let wave_vector = DVec2::new(lag(0), lag(1));
    let (speed, deep_speed) = ((GRAVITY * 1.5).sqrt(), GRAVITY * PERIOD / TAU);
    assert_near(TAU / PERIOD / wave_vector.length(), speed, 0.15 * speed, "speed");
    // Snell's law, for a swell that travels 40° north of east.
    let angle = -(40f64.to_radians().sin() * speed / deep_speed).asin();
    assert_near(wave_vector.to_angle().to_degrees(), angle.to_degrees(), 3.0, "heading");
}

#[test]
fn waves_wrap_around_an_island_and_are_weaker_in_its_lee() {
    let island = terrain(300.0, 6.0, |point| (100.0 - point.length()) / 4.0);
    let world = World::load(json!({ "terrain": island, "water": [{ "waves": swell(0.5, 270.0) }] }));
    let sides = [-DVec2::X, DVec2::Y, -DVec2::Y, DVec2::X];
    let series = watch(&world, &sides.map(|side| [side * 107.0, side * 103.0]).concat());
    let [windward, south, north, lee] = [0, 2, 4, 6].map(|index| wave_height(&series[index]));
    assert!(0.05 < lee && lee < 0.7 * windward, "{lee} m in the lee, {windward} m to windward");
    assert_near(south, north, 0.05 * north, "the flanks");
    for (side, pair) in sides.iter().zip(series.chunks(2)).take(3) {
        assert!(
            harmonic(&pair[0], PERIOD).angle_to(harmonic(&pair[1], PERIOD)) > 0.3,
            "crests do not come ashore at {side}"
        );
    }
}

#[test]
fn mask_depth_fades_open_water_waves_unless_it_is_zero() {
    let water = json!({ "waves": swell(0.4, 270.0), "maskDepth": 8, "surf": { "enabled": false } });
    let world = World::load(beach(water));
    let points = [0.5, 2.0, 4.0, 6.0, 8.0, 14.0].map(at_depth);
    let heights = || watch(&world, &points).iter().map(|series| wave_height(series)).collect::<Vec<_>>();
    let masked = heights();
    assert!(masked[0] < 0.04 && masked[..5].is_sorted_by(|a, b| a < b), "{masked:?}");
    assert_near(largest_gap(&masked[4..], &[0.4; 2]), 0.0, 5e-3, "deeper than the mask");
    world.set("/water/0/maskDepth", 0);
    assert_near(largest_gap(&heights(), &[0.4; 6]), 0.0, 5e-3, "with no mask");
}

#[test]
fn the_breakers_carry_on_the_height_that_the_mask_takes() {
    let waves = json!({ "sea": [{ "height": 1, "period": 8 }] });
    let world = World::load(beach(json!({ "waves": waves, "maskDepth": 12 })));
    for depth in [4.0, 6.0, 9.0, 13.0] {
        let alongshore: Vec<DVec2> =
            (-15..15).map(|step| at_depth(depth) + DVec2::Y * 20.0 * f64::from(step)).collect();
        let moment = |moment: u32| {
            world.set("/time", 17.7 * f64::from(moment));
            world.heights(&alongshore)
        };
        // Shoaling changes an 8 s wave by under a tenth at these depths.
        assert_near(significant_height(&(0..30).flat_map(moment).collect::<Vec<_>>()), 1.0, 0.15, depth);
    }
}

#[test]
fn every_surf_parameter_changes_the_water() {
    // Each must act on the surf itself, and not only through live water.
    let scene = beach(json!({ "waves": { "sea": [{ "height": 2, "period": 9 }] }, "live": { "enabled": false } }));
    let points: Vec<DVec2> = strewn(400, 120.0).iter().map(|point| *point + at_depth(2.5)).collect();
    let world = World::load(scene.clone());
    let with = |surf| {
        world.set("/water/0/surf", surf);
        world.set("/time", 20);
        world.water(&points)
    };
    let plain = with(json!({}));
    let changes = |surf| {
        let pairs: Vec<_> = with(surf).into_iter().zip(&plain).collect();
        [
            largest(pairs.iter().map(|(a, b)| a.height - b.height)),
            largest(pairs.iter().map(|(a, b)| a.velocity.distance(b.velocity))),
            largest(pairs.iter().map(|(a, b)| a.foam - b.foam)),
        ]
    };
    let shapes = json!({
        "enabled": false, "strength": 0.5, "scale": 1.5, "wavelength": 60, "phaseSpeed": 5, "alongshoreSpeed": -3,
        "swayLength": 40, "swayAmplitude": 0, "slopeRange": 2, "zoneWidth": 30,
        "profile": { "points": [[0, -0.5], [0.3, 0.5], [0.9, -0.5]] },
    });
    for (name, value) in shapes.as_object().unwrap() {
        assert!(changes(json!({ name: value }))[0] > 0.05, "{name}");
    }
    let profiles = ["spilling", "plunging", "surging"].map(|profile| changes(json!({ "profile": profile }))[0]);
    assert!((0..3).all(|index| (profiles[index] - profiles[(index + 1) % 3]).abs() > 0.01), "{profiles:?}");
    let [height, velocity, foam] = changes(json!({ "flow": 2 }));
    assert!(height == 0.0 && velocity > 0.5 && foam == 0.0, "flow");
    let [height, velocity, foam] = changes(json!({ "foam": 0 }));
    assert!(height == 0.0 && velocity == 0.0 && foam > 0.5, "foam");
}

#[test]
fn extreme_surf_gives_finite_numbers() {
    let world = World::load(beach(json!({})));
    let least = json!({
        "scale": 0.05, "wavelength": 0.5, "phaseSpeed": 0, "swayLength": 1, "swayAmplitude": 200, "slopeRange": 0.1,
    });
    let most = json!({
        "strength": 10, "scale": 10, "wavelength": 2000, "phaseSpeed": 100, "alongshoreSpeed": 50, "flow": 10, "foam": 4,
    });
    let flat = json!({ "zoneWidth": 0.1, "profile": { "points": [[0, 0], [0, 0], [1e-9, 0]] } });
    for (force, surf) in [(0, json!({})), (1, least), (12, most), (5, flat), (5, json!({ "strength": 0 }))] {
        world.set("/water/0", json!({ "waves": { "sea": [{ "beaufort": force }] }, "surf": surf }));
        for sample in world.water(&[strewn(100, 1200.0), strewn(100, 10.0)].concat()) {
            let is_finite = sample.height.is_finite() && sample.velocity.is_finite();
            assert!(is_finite && sample.normal.is_normalized() && sample.foam <= 1.0, "{surf}: {sample:?}");
        }
    }
}
