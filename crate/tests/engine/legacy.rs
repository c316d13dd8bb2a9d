//! Hand-set waves against their closed forms.

use crate::reference::{assert_near, cases};
use crate::support::{GRAVITY, World, largest_gap, ocean, strewn};
use glam::DVec2;
use serde_json::json;
use std::f64::consts::TAU;

#[test]
fn waves_are_cosines_that_come_from_their_bearing() {
    let world = World::load(json!({ "time": 7.3, "water": [{ "depth": 3, "level": 2 }] }));
    let (k, points) = (TAU / 25.0, strewn(64, 300.0));
    let omega = (GRAVITY * k * (3.0 * k).tanh()).sqrt();
    let south_east = DVec2::ONE.normalize();
    for (direction, travel) in [(270, DVec2::X), (0, DVec2::Y), (90, -DVec2::X), (180, -DVec2::Y), (315, south_east)] {
        let wave = json!({ "wavelength": 25, "amplitude": 0.4, "direction": direction, "phase": 50 });
        world.set("/water/0/waves", json!({ "system": "legacy", "waves": [wave] }));
        let height = |point: &DVec2| 2.0 + 0.4 * (k * travel.dot(*point) - omega * 7.3 + 50f64.to_radians()).cos();
        let expected: Vec<f64> = points.iter().map(height).collect();
        assert_near(largest_gap(&world.heights(&points), &expected), 0.0, 1e-3, direction);
    }
}

#[test]
fn periods_are_those_of_the_dispersion_table() {
    let world = World::load(json!({}));
    for case in cases("dispersion", "wave") {
        let (wavelength, period) = (case.expected("wavelength"), case.input("period"));
        let waves = json!({ "system": "legacy", "waves": [{ "wavelength": wavelength, "amplitude": 0.01 }] });
        world.reload(json!({ "water": [{ "depth": case.input("depth"), "waves": waves }] }));
        // Two probes a quarter wave apart read the cosine and sine of the phase, which is summed over three turns.
        let (mut before, mut turned) = (DVec2::X, 0.0);
        for step in 1..=10 {
            world.set("/time", 0.3 * period * f64::from(step));
            let now = DVec2::from_slice(&world.heights(&[DVec2::ZERO, DVec2::X * wavelength / 4.0]));
            turned += before.angle_to(now) / TAU;
            before = now;
        }
        assert_near(3.0 * period / turned, period, 1e-3 * period, &case.0["id"]);
    }
}

#[test]
fn steepness_displacement_and_offset_shape_a_trochoid() {
    let wave = json!({ "wavelength": 20, "amplitude": 1, "steepness": 0.6 });
    let world = World::load(ocean(json!({ "system": "legacy", "waves": [wave] })));
    let k = TAU / 20.0;
    for (scale, offset) in [([1.0; 3], [0.0; 3]), ([0.5, 2.0, 1.0], [0.0; 3]), ([1.5, -1.0, 0.0], [3.0, -2.0, 7.0])] {
        world.set("/water/0/waves/displacement", scale);
        world.set("/water/0/waves/offset", offset);
        let rests = || (0..40).map(|index| 0.5 * f64::from(index));
        let moved = |x: f64| DVec2::X * (x - scale[0] * 0.6 / k * (k * x).sin() + offset[0]);
        let expected: Vec<f64> = rests().map(|x| scale[1] * (k * x).cos() + offset[1]).collect();
        let heights = world.heights(&rests().map(moved).collect::<Vec<_>>());
        assert_near(largest_gap(&heights, &expected), 0.0, 1e-3, format!("{scale:?} {offset:?}"));
    }
}
