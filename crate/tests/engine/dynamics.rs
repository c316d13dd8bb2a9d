//! Boxes in motion.

use crate::reference::{assert_near, cases};
use crate::support::{
    GRAVITY, World, apart, beach, block, calm, inert, largest, mean, ocean, significant_height, swell, vector,
};
use glam::{DQuat, DVec3, Vec3Swizzles};
use serde_json::{Value, json};

#[test]
fn out_of_the_water_a_box_falls_freely_and_keeps_its_spin() {
    let object = json!({ "position": [0, 100, 0], "velocity": [3, 0, 0], "angularVelocity": [0, 45, 0] });
    let world = World::load(calm([object]));
    world.step(2.0);
    let body = &world.objects()[0];
    assert_near(body.velocity.distance(DVec3::new(3.0, -2.0 * GRAVITY, 0.0)), 0.0, 1e-3, "velocity");
    assert_near(body.position.distance(DVec3::new(6.0, 100.0 - 2.0 * GRAVITY, 0.0)), 0.0, 0.05, "position");
    assert_near((body.rotation * DVec3::X).distance(-DVec3::Z), 0.0, 1e-3, "a quarter turn");
}

#[test]
fn a_dense_box_sinks_at_its_terminal_speed() {
    let case = cases("floating", "sinking").into_iter().find(|case| case.0["input"]["shape"]["type"] == "box").unwrap();
    let size = 2.0 * vector(&case.0["input"]["shape"]["half_extents"]);
    let object =
        json!({ "density": case.input("density"), "drag": case.input("drag_coefficient"), "position": [0, -2, 0] });
    let world = World::load(calm([block(size, object)]));
    world.step(6.0);
    case.check("terminal_speed", -world.objects()[0].velocity.y);
}

/// The mean time between rising zeros of a series with one value a step.
pub fn period(series: &[f64]) -> f64 {
    let rising = series.windows(2).zip(0..).filter(|(pair, _)| pair[0] < 0.0 && pair[1] >= 0.0);
    let zeros: Vec<f64> = rising.map(|(pair, step)| f64::from(step) + pair[0] / (pair[0] - pair[1])).collect();
    (zeros[zeros.len() - 1] - zeros[0]) / (zeros.len() - 1) as f64 / 60.0
}

#[test]
fn heave_roll_and_pitch_have_their_natural_periods_which_added_mass_lengthens() {
    let world = World::load(json!({}));
    for case in cases("floating", "box_periods") {
        let size = DVec3::new(case.input("length"), case.input("height"), case.input("beam"));
        let draft = size.y * case.input("density") / case.input("water_density");
        let nudged = |lift: f64, turn: DVec3, added_mass: f64| {
            let object = json!({
                "density": case.input("density"), "addedMass": added_mass, "damping": 0, "drag": 0,
                "position": [0.0, size.y / 2.0 - draft + lift, 0.0], "rotation": DQuat::from_scaled_axis(turn).to_array(),
            });
            block(size, object)
        };
        let heave = |added_mass: f64| nudged(0.1 * draft, DVec3::ZERO, added_mass);
        world.reload(calm(apart(
            [heave(0.0), nudged(0.0, 0.01 * DVec3::X, 0.0), nudged(0.0, 0.01 * DVec3::Z, 0.0), heave(1.0)],
            30.0,
        )));
        let mut rates = [const { Vec::new() }; 4];
        for _ in 0..(4.0 * 60.0 * case.expected("roll_period")) as u32 {
            world.step(1.0 / 60.0);
            let bodies = world.objects();
            let now = [
                bodies[0].velocity.y,
                bodies[1].angular_velocity.x,
                bodies[2].angular_velocity.z,
                bodies[3].velocity.y,
            ];
            rates.iter_mut().zip(now).for_each(|(series, rate)| series.push(rate));
        }
        for (name, series) in ["heave_period", "roll_period", "pitch_period"].iter().zip(&rates) {
            case.check(name, period(series));
        }
        assert!(period(&rates[3]) > 1.2 * case.expected("heave_period"));
    }
}

#[test]
fn a_current_carries_a_crate_along() {
    let mut scene = inert([json!({})]);
    scene["water"][0]["current"] = json!([1, 0, -0.5]);
    let world = World::load(scene);
    let [early, late, last] = [2.0, 3.0, 55.0].map(|seconds| {
        world.step(seconds);
        world.objects()[0].velocity.distance(DVec3::new(1.0, 0.0, -0.5))
    });
    // Under a drag that goes as the square, 1 / slip grows by Cd / (2 side (1 + Ca)) a second. A cube's Cd lies between 0.8
    // edge on and 1.05 face on, on up to 1.4 times the area, and its Ca is near a half.
    assert_near((1.0 / late - 1.0 / early) / 3.0, 1.05 / 3.0, 0.1, "gain on the current");
    assert_near(last, 0.0, 0.05, "velocity");
}

/// A flat crate that floats with its centre on the surface.
fn raft(x: f64) -> Value {
    block([0.8, 0.3, 0.8], json!({ "density": 512.5, "position": [x, 0, 0] }))
}

/// For 24 s, the height of the water at the first object, and that of the object over it.
fn ride(world: &World) -> (Vec<f64>, Vec<f64>) {
    world.step(3.0);
    let moment = |_| {
        world.step(0.25);
        let position = world.objects()[0].position;
        let surface = world.heights(&[position.xz()])[0];
        (surface, position.y - surface)
    };
    (0..96).map(moment).unzip()
}

#[test]
fn a_crate_rides_the_sampled_surface_of_a_sea() {
    let mut scene = ocean(json!({ "sea": [{ "beaufort": 5 }] }));
    scene["objects"] = json!([raft(0.0)]);
    let (surface, gaps) = ride(&World::load(scene));
    assert!(significant_height(&surface) > 1.0);
    assert_near(mean(&gaps), 0.0, 0.02, "mean gap");
    assert_near(largest(gaps), 0.0, 0.15, "the waterline leaves the crate");
}

#[test]
fn a_crate_rides_the_breakers_toward_the_beach() {
    let mut scene = beach(json!({ "waves": swell(1.5, 270.0) }));
    // Outside the break, so that waves lift it before a bore takes it along at one height.
    scene["objects"] = json!([raft(-62.0)]);
    let world = World::load(scene);
    let (surface, mut gaps) = ride(&world);
    // After these 20 s it may lie on the sand.
    gaps.truncate(80);
    assert!(significant_height(&surface) > 0.8);
    assert_near(mean(&gaps), 0.0, 0.03, "mean gap");
    assert_near(significant_height(&gaps) / 4.0, 0.0, 0.075, "usual gap");
    assert!(world.objects()[0].position.x > -50.0, "the breakers carry it in");
}

#[test]
#[ignore = "soak"]
fn every_size_and_density_settles_from_a_fall_or_from_the_deep() {
    const DEPTH: f64 = 200.0;
    let (mut objects, mut expected) = (Vec::new(), Vec::new());
    for (side, density) in
        [0.05, 1.0, 100.0].into_iter().flat_map(|side| [5.0, 400.0, 1500.0, 20_000.0].map(|d| (side, d)))
    {
        for height in [50.0 + side / 2.0, -20.0 - side / 2.0] {
            let rotation = DQuat::from_scaled_axis(DVec3::new(0.2, 0.3, 0.1)).to_array();
            // Small sinkers start over a shallower floor, or they would take minutes to reach it.
            let x = if side < 10.0 { 0.0 } else { 5000.0 + 600.0 * objects.len() as f64 };
            let object = json!({ "density": density, "position": [x, height, 0.0], "rotation": rotation });
            objects.push(block([side, 0.5 * side, side], object));
            expected.push((side, density, if side < 10.0 { 25.0 } else { DEPTH }));
        }
    }
    // The large ones' splashes would rock each other for many minutes.
    let mut scene = crate::support::inert(apart(objects, 40.0));
    scene["water"][0]["depth"] = json!(DEPTH);
    let outline = [[-1000, -1000], [1000, -1000], [1000, 1000], [-1000, 1000]];
    let shallows =
        json!({ "type": "lake", "depth": 25, "density": 1025, "outline": outline, "waves": { "system": "none" } });
    scene["water"].as_array_mut().unwrap().push(shallows);
    scene["water"][1]["live"] = scene["water"][0]["live"].clone();
    let world = World::load(scene);
    world.step(120.0);
    for ((side, density, depth), body) in expected.into_iter().zip(world.objects()) {
        let what = format!("{side} m at {density} kg/m³: {body:?}");
        let share = f64::min(density / 1025.0, 1.0);
        assert_near(body.submerged_volume / (0.5 * side.powi(3)), share, 0.01 * share, &what);
        let speed = body.velocity.length() + side * body.angular_velocity.length().to_radians();
        assert!(speed < 0.01 * (GRAVITY * side).sqrt(), "{what}");
        assert!(share < 1.0 || (0.24 * side..0.51 * side).contains(&(body.position.y + depth)), "{what}");
    }
}
