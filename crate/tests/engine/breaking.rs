//! Surf on plane beaches against `dispersion.json` and `breaking.json`, as `sample_water` sees it.

use crate::reference::{assert_near, cases};
use crate::support::{GRAVITY, World, largest, largest_gap, significant_height, terrain};
use crate::surf::{harmonic, watch_for, wave_height};
use glam::DVec2;
use serde_json::{Value, json};
use std::f64::consts::TAU;

fn deep_wavelength(period: f64) -> f64 {
    GRAVITY * period * period / TAU
}

fn regular(height: f64, period: f64, degrees: f64) -> Value {
    let wave =
        json!({ "wavelength": deep_wavelength(period), "amplitude": height / 2.0, "direction": 270.0 + degrees });
    json!({ "system": "legacy", "waves": [wave] })
}

/// A beach that rises toward +x, from `deepest` to a little over the waterline at x = 0. It is `breadth` times as wide.
fn plane(slope: f64, deepest: f64, breadth: u32, waves: Value) -> Value {
    let (cell, rows) = (deepest / slope / 40.0, 48 * breadth + 1);
    let heights: Vec<f64> = (0..49 * rows).map(|index| slope * cell * (f64::from(index % 49) - 40.0)).collect();
    let origin = [-40.0 * cell, -cell * f64::from(rows / 2)];
    json!({ "terrain": { "origin": origin, "cell": cell, "columns": 49, "heights": heights }, "water": [{ "waves": waves }] })
}

fn at_depths(slope: f64, depths: &[f64]) -> Vec<DVec2> {
    depths.iter().map(|depth| DVec2::new(-depth / slope, 0.0)).collect()
}

#[test]
fn a_wave_shoals_and_refracts_as_linear_theory_has_it() {
    let world = World::load(json!({}));
    let chosen = ["03", "04", "06", "07", "08", "09", "10", "14", "15", "16", "19", "20"];
    let is_chosen = |id: &str| chosen.iter().any(|number| id.ends_with(number));
    let all = cases("dispersion", "wave");
    for (case, slope) in
        all.iter().filter(|case| is_chosen(case.0["id"].as_str().unwrap())).zip([0.02, 0.05, 0.1].iter().cycle())
    {
        let (period, depth, degrees) = (case.input("period"), case.input("depth"), case.input("deep_angle_deg"));
        let (height, wavelength) = (0.2 * depth.min(0.1 * deep_wavelength(period)), case.expected("wavelength"));
        let deepest = (1.5 * depth).max(if degrees.abs() > 25.0 { 0.25 } else { 0.1 } * deep_wavelength(period));
        world.reload(plane(*slope, deepest, 3, regular(height, period, degrees)));
        let (center, step) = (DVec2::new(-depth / slope, 0.0), 0.04 * wavelength);
        let points = [-DVec2::X, DVec2::X, -DVec2::Y, DVec2::Y, DVec2::ZERO].map(|side| center + step * side);
        let series = watch_for(&world, &points, period, 24);
        let lag = |axis: usize| harmonic(&series[2 * axis], period).angle_to(harmonic(&series[2 * axis + 1], period));
        let k = DVec2::new(lag(0), lag(1)) / (2.0 * step);
        let expected = height * case.expected("shoaling_coefficient") * case.expected("refraction_coefficient");
        let (id, angle) = (&case.0["id"], case.expected("angle_deg"));
        assert_near(wave_height(&series[4]), expected, 0.1 * expected, format!("height of {id}"));
        assert_near(TAU / k.length(), wavelength, 0.1 * wavelength, format!("wavelength of {id}"));
        assert_near(k.to_angle().to_degrees(), angle, 0.1 * angle.abs(), format!("angle of {id}"));
    }
}

#[test]
fn breakers_are_as_high_as_komar_and_gaughan_found() {
    let world = World::load(json!({}));
    for (case, slope) in cases("breaking", "breaker_height").iter().zip([0.02, 0.05, 0.1].iter().cycle()) {
        let (period, depth) = (case.input("period"), case.expected("linear_depth"));
        world.reload(plane(*slope, 6.0 * depth, 1, regular(case.input("deep_height"), period, 0.0)));
        let depths: Vec<f64> = (8..40).map(|step| 0.05 * depth * f64::from(step)).collect();
        let heights: Vec<f64> = watch_for(&world, &at_depths(*slope, &depths), period, 96)
            .iter()
            .map(|series| wave_height(series))
            .collect();
        let (tallest, expected) = (largest(heights.iter().copied()), case.expected("komar_gaughan_height"));
        let breaking_depth = depths[heights.iter().position(|height| *height == tallest).unwrap()];
        assert_near(tallest, expected, 0.2 * expected, &case.0["id"]);
        assert_near(tallest / breaking_depth, 0.85, 0.15, format!("height over depth of {}", case.0["id"]));
    }
}

#[test]
fn the_iribarren_number_picks_the_kind_of_breaker() {
    let world = World::load(json!({}));
    for case in cases("breaking", "iribarren").iter().filter(|case| case.0["input"]["height_at"] == "deep") {
        let (height, period, slope) = (case.input("height"), case.input("period"), case.input("slope"));
        world.reload(plane(slope, 15.0 * height, 1, regular(height, period, 0.0)));
        let points = at_depths(slope, &[1.2, 1.5, 1.8, 2.1].map(|share| share * height));
        let with = |profile: &str| -> Vec<f64> {
            world.set("/water/0/surf/profile", profile);
            watch_for(&world, &points, period, 12).concat().iter().map(|sample| sample.height).collect()
        };
        let (auto, expected) = (with("auto"), case.0["expected"]["type"].as_str().unwrap());
        for kind in ["spilling", "plunging", "surging"] {
            let gap = largest_gap(&with(kind), &auto) / height;
            assert!(
                if expected.starts_with(kind) { gap < 0.01 } else { gap > 0.04 },
                "{}: {gap} from {kind}",
                case.0["id"]
            );
        }
    }
}

#[test]
fn a_sea_is_highest_at_about_half_the_depth_and_then_stays_under_it() {
    let world = World::load(json!({}));
    for (height, period, slope) in [(2.0, 10.0, 0.02), (1.0, 12.0, 0.1), (3.0, 11.0, 0.04)] {
        let sea = json!({ "sea": [{ "height": height, "period": period, "direction": 270, "spread": 10 }] });
        world.reload(plane(slope, 10.0 * height, 2, sea));
        let depths: Vec<f64> = (1..=24).map(|step| 0.2 * height * f64::from(step)).collect();
        let row = |point: DVec2| (-8..8).map(move |step| point + DVec2::Y * f64::from(step) * height / slope);
        let points: Vec<DVec2> = at_depths(slope, &depths).into_iter().flat_map(row).collect();
        let heights: Vec<f64> = watch_for(&world, &points, 61.8 * period, 100)
            .chunks(16)
            .map(|row| significant_height(&row.concat().iter().map(|sample| sample.height).collect::<Vec<_>>()))
            .collect();
        let peak = heights.iter().position(|each| *each == largest(heights.iter().copied())).unwrap();
        assert_near(heights[peak] / depths[peak], 0.55, 0.1, format!("{height} m on a slope of {slope}"));
        assert!(heights.iter().zip(&depths).all(|(height, depth)| height < depth), "{heights:?}");
    }
}

#[test]
fn a_wave_that_breaks_on_a_bar_is_lower_and_whole_again_behind_it() {
    let bar = |x: f64| 2.6 * (-((x + 150.0) / 25.0).powi(2)).exp();
    let bed = terrain(400.0, 4.0, |point| (point.x / 10.0).max((point.x + 200.0).min(0.0) / 20.0 - 4.0) + bar(point.x));
    let world = World::load(json!({ "terrain": bed, "water": [{}] }));
    // Both ends lie in 4 m of water, and the bar in 1.4 m.
    let points = [-205.0, -150.0, -80.0].map(|x| DVec2::new(x, 0.0));
    for (height, breaks) in [(1.6, true), (0.5, false)] {
        world.set("/water/0/waves", regular(height, 8.0, 0.0));
        let series = watch_for(&world, &points, 8.0, 48);
        let [_, on_bar, behind] = [0, 1, 2].map(|index| largest(series[index].iter().map(|sample| sample.foam)));
        assert!((on_bar > 0.5) == breaks && behind < 0.05, "foam of {on_bar} on the bar, and {behind} behind it");
        let kept = wave_height(&series[2]) / wave_height(&series[0]);
        assert_near(kept, if breaks { 0.4 } else { 1.0 }, 0.12, format!("what is left of {height} m"));
    }
}
