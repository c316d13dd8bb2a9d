//! Both spectral systems give the sea that was asked for, wherever, whenever and however it is looked at.

use crate::reference::{assert_near, cases};
use crate::screen::{FAR, SYSTEMS, YEAR, above, root_mean_square, sea};
use crate::support::{World, mean, significant_height, strewn};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value, json};
use spindrift::render::Quality;
use std::f64::consts::TAU;

fn assert_heights(seas: &[(Value, f64)]) {
    let world = World::load(json!({}));
    for system in SYSTEMS {
        for (field, expected) in seas {
            world.reload(sea(system, field.clone(), "off"));
            for (center, time) in [(DVec2::ZERO, 0.0), (FAR, YEAR)] {
                world.set("/time", time);
                let points: Vec<DVec2> = strewn(4096, 40_000.0).iter().map(|point| center + *point).collect();
                let height = significant_height(&world.heights(&points));
                assert_near(height, *expected, 0.05 * expected, format!("{system} {field} at {center} and {time} s"));
            }
        }
    }
}

#[test]
fn beaufort_seas_have_the_probable_height_here_and_far_out_a_year_on() {
    let forces = &cases("beaufort", "force")[2..=11];
    let seas =
        forces.iter().map(|case| (json!({ "beaufort": case.input("force") }), case.expected("probable_wave_height")));
    assert_heights(&seas.collect::<Vec<_>>());
}

#[test]
fn given_and_measured_spectra_have_their_height_here_and_far_out_a_year_on() {
    let mut seas = Vec::new();
    for case in cases("spectra", "jonswap_hs_tp") {
        let field = json!({ "height": case.input("hs"), "period": case.input("tp"), "gamma": case.input("gamma") });
        seas.push((field, case.expected("hs")));
    }
    let frequencies: Vec<f64> = (2..=11).map(|band| 0.03 * f64::from(band)).collect();
    let densities = [0.0, 6.0, 1.0, 0.5, 2.5, 1.2, 0.5, 0.2, 0.1, 0.05];
    let height = 4.0 * (0.03 * densities.iter().sum::<f64>()).sqrt();
    seas.push((json!({ "frequencies": frequencies, "densities": densities }), height));
    assert_heights(&seas);
}

#[test]
fn quality_and_camera_change_neither_the_sea_nor_a_crate_on_it() {
    let (world, probes) = (World::load(json!({})), strewn(256, 2000.0));
    let views = [
        (Quality::Low, DVec3::new(0.0, 5.0, 8.0), DVec3::NEG_Z),
        (Quality::Medium, DVec3::new(0.0, 5.0, 8.0), DVec3::Z),
        (Quality::High, above(FAR, 20.0), DVec3::X),
        (Quality::Ultra, above(FAR, 2000.0), DVec3::NEG_Y),
    ];
    for system in SYSTEMS {
        let mut scene = sea(system, json!({ "beaufort": 5 }), "normals");
        scene["objects"] = json!([{ "position": [0, 0, 0] }]);
        world.reload(scene.clone());
        world.step(0.4);
        let unseen = (world.water(&probes), world.objects());
        assert!(unseen.1[0].velocity.xz().length() > 0.01, "the waves do not move the crate");
        world.reload(scene);
        for (quality, from, along) in views {
            world.look(from, along, 50.0);
            world.draw_at(quality);
            world.step(0.1);
        }
        assert!((world.water(&probes), world.objects()) == unseen, "{system}");
    }
}

/// The gauges' mean periodogram under a Hann window, and then its mean frequency weighted by the fourth power of the
/// density (Young 1995), which unlike the highest bin does not hop with the noise.
fn peak_period(records: &[Vec<f64>], interval: f64) -> f64 {
    let (count, gauges) = (records.len() as f64, records[0].len());
    let (mut weighted, mut total) = (0.0, 0.0);
    for bin in 2..records.len() / 2 {
        let phasor = |index: usize| {
            let turns = index as f64 / count;
            DVec2::from_angle(TAU * bin as f64 * turns) * (1.0 - (TAU * turns).cos())
        };
        let phasors: Vec<DVec2> = (0..records.len()).map(phasor).collect();
        let power = |gauge: usize| {
            records
                .iter()
                .zip(&phasors)
                .map(|(heights, phasor)| *phasor * heights[gauge])
                .sum::<DVec2>()
                .length_squared()
        };
        let weight = (0..gauges).map(power).sum::<f64>().powi(4);
        weighted += weight * bin as f64 / (count * interval);
        total += weight;
    }
    total / weighted
}

#[test]
#[ignore = "soak"]
fn gauge_records_peak_at_the_peak_period() {
    let (world, gauges) = (World::load(json!({})), strewn(256, 40_000.0));
    // Beaufort 9 is 7 m high, and its period 5 √Hs.
    for (field, period) in [(json!({ "height": 1, "period": 5 }), 5.0), (json!({ "beaufort": 9 }), 5.0 * 7f64.sqrt())] {
        for system in SYSTEMS {
            world.reload(sea(system, field.clone(), "off"));
            let interval = (period / 4.0 * 60.0).round() / 60.0;
            let read = |_| {
                world.step(interval);
                world.heights(&gauges)
            };
            let measured = peak_period(&(0..96).map(read).collect::<Vec<_>>(), interval);
            assert_near(measured, period, 0.05 * period, format!("{system} {field}"));
        }
    }
}

#[test]
fn waves_travel_away_from_their_bearing() {
    let (world, points) = (World::load(json!({})), strewn(4096, 20_000.0));
    for (bearing, way) in [(270, DVec2::X), (0, DVec2::Y), (135, DVec2::NEG_ONE)] {
        for system in SYSTEMS {
            world.reload(sea(system, json!({ "beaufort": 5, "direction": bearing }), "off"));
            let before = world.water(&points);
            world.step(0.05);
            // A wave's front rises, and its normal leans the way that it goes.
            let leans = before.iter().zip(world.heights(&points));
            let travel: DVec2 = leans.map(|(before, after)| before.normal.xz() * (after - before.height)).sum();
            assert_near(travel.angle_to(way).to_degrees(), 0.0, 5.0, format!("{system} from {bearing}"));
        }
    }
}

#[test]
fn the_surface_moves_as_much_in_a_frame_after_an_hour_and_a_year() {
    let (world, probes) = (World::load(json!({})), strewn(4096, 20_000.0));
    for system in SYSTEMS {
        world.reload(sea(system, json!({ "beaufort": 4 }), "off"));
        let moves = [0.0, 3600.0, YEAR].map(|time| {
            world.set("/time", time);
            let mut before = world.heights(&probes);
            [(); 3].map(|()| {
                world.step(1.0 / 60.0);
                let earlier = std::mem::replace(&mut before, world.heights(&probes));
                root_mean_square(earlier.iter().zip(&before).map(|(a, b)| a - b))
            })
        });
        let ordinary = mean(&moves[0]);
        assert!(ordinary > 1e-3, "{system} stands still");
        moves.as_flattened().iter().for_each(|moved| assert_near(*moved, ordinary, 0.05 * ordinary, system));
    }
}
