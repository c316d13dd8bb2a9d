//! Motions in waves, against `tests/reference/seakeeping.json`.

use super::lines::Lines;
use crate::reference::{Case, assert_near, cases};
use crate::solids::sphere;
use crate::support::{GRAVITY, World, block, calm, inert, largest, mean, ocean, vector};
use glam::{DMat4, DVec3, DVec4};
use serde_json::{Value, json};
use std::f64::consts::TAU;

/// Low enough for the answer to be linear.
const SLOPE: f64 = 0.004;

struct Trial {
    object: Value,
    wavelength: f64,
    /// The bearing that the waves come from.
    direction: f64,
}

fn of_period(period: f64) -> f64 {
    GRAVITY * period * period / TAU
}

/// The amplitudes of heave, pitch and roll in each trial, over the wave's amplitude or slope. Each has a basin to itself,
/// and is measured over the second of these spans of time.
fn responses(
    world: &World,
    mut scene: Value,
    density: f64,
    trials: &[Trial],
    [settling, measuring]: [f64; 2],
) -> Vec<DVec3> {
    let basin = |(index, trial): (u32, &Trial)| {
        let x = 3000.0 * f64::from(index);
        let wave = json!({ "wavelength": trial.wavelength, "amplitude": SLOPE * trial.wavelength / TAU, "direction": trial.direction });
        let outline = [[x - 1000.0, -4000.0], [x + 1000.0, -4000.0], [x + 1000.0, 1000.0], [x - 1000.0, 1000.0]];
        let mut object = trial.object.clone();
        object["position"] = json!([x, 0, 0]);
        (
            json!({ "type": "lake", "depth": 2000, "density": density, "outline": outline, "waves": { "system": "legacy", "waves": [wave] } }),
            object,
        )
    };
    let (basins, objects): (Vec<Value>, Vec<Value>) = (0..).zip(trials).map(basin).unzip();
    (scene["water"], scene["objects"]) = (basins.into(), objects.into());
    world.reload(scene);
    world.step(settling);
    let mut sums = vec![(DMat4::ZERO, [DVec4::ZERO; 3]); trials.len()];
    for sample in 0..48 {
        world.step(measuring / 48.0);
        let time = world.with(|engine| engine.time());
        for ((products, projections), (trial, body)) in sums.iter_mut().zip(trials.iter().zip(world.objects())) {
            let (k, heading) = (TAU / trial.wavelength, spindrift::sea::heading(trial.direction));
            let phase = k * (heading.x * body.position.x + heading.y * body.position.z) - (GRAVITY * k).sqrt() * time;
            let terms = DVec4::new(phase.cos(), phase.sin(), 1.0, f64::from(sample) / 48.0);
            let center = body.position + body.rotation * trial.object.get("centerOfMass").map_or(DVec3::ZERO, vector);
            let values = [k * center.y, (body.rotation * DVec3::Z).y, (body.rotation * DVec3::X).y];
            *products += DMat4::from_cols(terms * terms.x, terms * terms.y, terms * terms.z, terms * terms.w);
            projections.iter_mut().zip(values).for_each(|(sum, value)| *sum += terms * value);
        }
    }
    let fitted = |(products, projections): &(DMat4, [DVec4; 3])| {
        projections.map(|sum| products.inverse() * sum).map(|fit| fit.x.hypot(fit.y) / SLOPE)
    };
    sums.iter().map(fitted).map(DVec3::from).collect()
}

fn check(cases: &[Case], responses: &[DVec3]) {
    for (case, response) in cases.iter().zip(responses) {
        let modes = ["heave", "pitch", "roll"].into_iter().zip(response.to_array());
        modes.filter(|(name, _)| case.0["expected"].get(name).is_some()).for_each(|(name, got)| case.check(name, got));
    }
}

fn ball(case: &Case) -> Value {
    json!({ "shape": sphere(case.input("sphere")), "mass": case.input("mass"), "centerOfMass": [0, case.input("centre_of_mass"), 0] })
}

fn response_cases(shape: &str) -> Vec<Case> {
    cases("seakeeping", "response").into_iter().filter(|case| case.0["input"].get(shape).is_some()).collect()
}

#[test]
fn a_lifted_sphere_rings_down_as_the_codes_of_task_10_have_it() {
    let case = &cases("seakeeping", "decay")[0];
    let mut scene = calm([ball(case)]);
    scene["water"][0]["density"] = json!(1000);
    scene["objects"][0]["position"] = json!([0, case.input("lifted"), 0]);
    let world = World::load(scene);
    let height = |_| {
        world.step(0.1);
        world.objects()[0].position.y
    };
    let heights: Vec<f64> = (0..150).map(height).collect();
    let crests: Vec<usize> = (1..149).filter(|&at| heights[at] > heights[at - 1].max(heights[at + 1])).collect();
    case.check("period", 0.1 * (crests[2] + 1) as f64 / 3.0);
    case.check("damping_ratio", (case.input("lifted") / heights[crests[2]]).ln() / (3.0 * TAU));
}

#[test]
fn the_sphere_resonates_in_heave() {
    let cases = response_cases("sphere");
    let trial = |case: &Case| Trial { object: ball(case), wavelength: of_period(case.input("period")), direction: 0.0 };
    let trials: Vec<_> = cases.iter().map(trial).collect();
    check(&cases, &responses(&World::load(json!({})), json!({}), 1000.0, &trials, [24.0, 16.0]));
}

#[test]
fn a_barge_heaves_pitches_and_rolls_as_a_panel_code_has_it() {
    let cases = response_cases("box");
    let barge = block(vector(&cases[0].0["input"]["box"]), json!({ "density": cases[0].input("density") }));
    let trial = |period: f64, direction: f64| Trial { object: barge.clone(), wavelength: of_period(period), direction };
    let of_case =
        |case: &Case| trial(case.input("period"), if case.0["input"]["heading"] == "head" { 0.0 } else { 270.0 });
    let about_resonance = [5.3, 5.55, 5.75, 5.95, 6.2];
    let trials: Vec<_> = cases.iter().map(of_case).chain(about_resonance.map(|period| trial(period, 270.0))).collect();
    let responses = responses(&World::load(json!({})), json!({}), 1000.0, &trials, [44.0, 20.0]);
    let rolls: Vec<f64> = responses[cases.len()..].iter().map(|response| response.z).collect();
    println!("roll at {about_resonance:?} s: {rolls:.2?}");
    check(&cases, &responses);
    let peak = largest(rolls.clone());
    assert!(peak > 2.5 && peak > rolls[0].max(rolls[4]), "{rolls:?}");
}

fn wigley_responses(world: &World, cases: &[Case], length: f64) -> Vec<DVec3> {
    let lines = Lines::named("wigley", length);
    let trial = |case: &Case| Trial {
        object: lines.towed(case.input("froude")),
        wavelength: length * case.input("wavelength_over_length"),
        direction: 0.0,
    };
    let trials: Vec<_> = cases.iter().map(trial).collect();
    responses(
        world,
        lines.in_calm(Vec::new()),
        1025.0,
        &trials,
        [4.0, 4.0].map(|seconds| seconds * (length / 3.0).sqrt()),
    )
}

#[test]
fn a_wigley_hull_heaves_as_in_journees_tank() {
    let cases = cases("seakeeping", "tank");
    check(&cases, &wigley_responses(&World::load(json!({})), &cases, 3.0));
}

#[test]
fn it_moves_alike_at_3_and_at_100_metres() {
    let (world, mut cases) = (World::load(json!({})), cases("seakeeping", "tank"));
    // At rest in the shortest waves, and at its greatest speed in those that it resonates with.
    let cases = [cases.remove(6), cases.remove(0)];
    let [model, ship] = [3.0, 100.0].map(|length| wigley_responses(&world, &cases, length));
    println!("at 3 m: {model:.3?}\nat 100 m: {ship:.3?}");
    for (model, ship) in model.iter().zip(&ship) {
        assert_near(model.x, ship.x, 0.05 * ship.x, "heave");
        assert_near(model.y, ship.y, 0.05 * ship.y, "pitch");
    }
}

#[test]
fn a_float_drifts_with_the_waves_at_stokess_speed_whether_they_are_drawn_round_or_choppy() {
    let (world, wavelength, amplitude) = (World::load(json!({})), of_period(4.0), 0.4);
    for steepness in [0.0, TAU * amplitude / wavelength, 2.0 * TAU * amplitude / wavelength] {
        let wave =
            json!({ "wavelength": wavelength, "amplitude": amplitude, "direction": 270, "steepness": steepness });
        let mut scene = ocean(json!({ "system": "legacy", "waves": [wave] }));
        scene["water"][0]["live"] = json!({ "enabled": false });
        scene["objects"] = json!([block([0.3, 0.1, 0.3], json!({ "density": 800, "position": [0, amplitude, 0] }))]);
        world.reload(scene);
        let [start, end] = [40.0, 12.0].map(|seconds| {
            world.step(seconds);
            world.objects()[0].position.x
        });
        let stokes = TAU / 4.0 * TAU / wavelength * amplitude * amplitude;
        assert_near((end - start) / 12.0, stokes, 0.3 * stokes, format!("drift at a steepness of {steepness}"));
    }
}

#[test]
fn the_waves_push_on_a_sunken_body_decays_with_its_depth() {
    let (wavelength, amplitude, depths) = (of_period(5.0), 0.2, [3.0, 9.0]);
    let mut scene = inert(depths.map(|depth| {
        json!({ "shape": sphere(0.5), "density": 1025, "drag": 0, "position": [0, -depth, 0], "hold": ["x", "y", "z"] })
    }));
    scene["water"][0]["waves"] = json!({ "system": "legacy", "waves": [{ "wavelength": wavelength, "amplitude": amplitude, "direction": 270 }] });
    let world = World::load(scene);
    let forces = |_| {
        world.step(0.25);
        world.objects().iter().map(|body| body.water_force / body.mass).collect::<Vec<_>>()
    };
    let forces: Vec<Vec<DVec3>> = (0..20).map(forces).collect();
    for (body, depth) in depths.iter().enumerate() {
        // Its own displacement and half as much again, times the water's acceleration (Morison and others 1950).
        let expected = 1.5 * amplitude * (TAU / 5.0).powi(2) * (-TAU * depth / wavelength).exp();
        assert_near(largest(forces.iter().map(|force| force[body].x)), expected, 0.05 * expected, depth);
        assert_near(mean(&forces.iter().map(|force| force[body].y).collect::<Vec<_>>()), GRAVITY, 0.01, "buoyancy");
    }
}

#[test]
fn held_modes_keep_their_starting_velocity_and_gyration_sets_the_period() {
    let raft = |more: Value| block([2.0, 0.5, 4.0], more);
    let towed =
        json!({ "hold": ["x", "y", "z", "yaw", "pitch"], "velocity": [1, 0, -2], "angularVelocity": [0, 9, 20] });
    let world = World::load(inert([raft(towed)]));
    world.step(10.0);
    let body = &world.objects()[0];
    assert_near(body.position.distance(DVec3::new(10.0, 0.0, -20.0)), 0.0, 1e-3, "position");
    assert_near((body.rotation * DVec3::Z).distance(DVec3::X), 0.0, 0.005, "heading");
    assert!((body.rotation * DVec3::Y).y > 0.99, "roll is free, and dies away: {body:?}");

    let radius = 1.5;
    let rolling = json!({ "density": 512.5, "addedMass": 0, "damping": 0, "drag": 0, "gyration": [1, 1, radius], "angularVelocity": [0, 0, 2] });
    world.reload(inert([raft(rolling)]));
    let rate = |_| {
        world.step(1.0 / 60.0);
        world.objects()[0].angular_velocity.z
    };
    let expected = TAU * radius / (GRAVITY * (4.0 / 3.0 - 0.125)).sqrt();
    assert_near(
        crate::dynamics::period(&(0..330).map(rate).collect::<Vec<_>>()),
        expected,
        0.02 * expected,
        "roll period",
    );
}
