//! What land and fixed objects do to the standing sea.

use crate::reference::{Case, assert_near, cases};
use crate::screen::{SYSTEMS, change, root_mean_square};
use crate::support::{GRAVITY, World, block, fault, largest_gap, significant_height, strewn, terrain};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};
use spindrift::sea::dispersion::Medium;

const AMPLITUDE: f64 = 0.02;

/// Each point's heights at the given times.
fn record(world: &World, points: &[DVec2], times: Vec<f64>) -> Vec<Vec<f64>> {
    let (asked, count) = (points.to_vec(), points.len());
    let answers = world.with(move |engine| pollster::block_on(engine.record_water(&asked, &times).unwrap())).unwrap();
    (0..count)
        .map(|point| answers.iter().skip(point).step_by(count).map(|answer| answer.height.into()).collect())
        .collect()
}

fn amplitudes(world: &World, points: &[DVec2], period: f64) -> Vec<f64> {
    let records = record(world, points, (0..12).map(|part| period * f64::from(part) / 12.0).collect());
    records.iter().map(|heights| significant_height(heights) / 8f64.sqrt()).collect()
}

/// Over ten minutes.
fn significant_heights(world: &World, points: &[DVec2]) -> Vec<f64> {
    let records = record(world, points, (0..160).map(|moment| 3.77 * f64::from(moment)).collect());
    records.iter().map(|heights| significant_height(heights)).collect()
}

fn points_of(case: &Case) -> Vec<DVec2> {
    serde_json::from_value::<Vec<[f64; 2]>>(case.0["input"]["points"].clone())
        .unwrap()
        .into_iter()
        .map(DVec2::from)
        .collect()
}

fn regular(wavelength: f64, amplitude: f64, direction: f64, depth: f64) -> Value {
    let wave = json!({ "wavelength": wavelength, "amplitude": amplitude, "direction": direction, "steepness": 0 });
    json!({ "water": [{ "depth": depth, "waves": { "system": "legacy", "waves": [wave] } }] })
}

fn wall(size: [f64; 3], position: [f64; 3]) -> Value {
    block(size, json!({ "position": position, "fixed": true }))
}

fn cliff(depth: f64) -> Value {
    terrain(200.0, 1.0, |point| (depth * 2.0 * point.x).clamp(-depth, 8.0))
}

/// `furnish` puts what is in the waves' way into their scene.
fn check_gains(kind: &str, furnish: impl Fn(&Case, &mut Value)) {
    let world = World::load(json!({}));
    for case in cases("live_water", kind) {
        let mut scene = regular(case.input("wavelength"), AMPLITUDE, case.input("direction"), case.input("depth"));
        furnish(&case, &mut scene);
        world.reload(scene);
        let gains: Vec<f64> =
            amplitudes(&world, &points_of(&case), case.expected("period")).iter().map(|got| got / AMPLITUDE).collect();
        gains.iter().enumerate().for_each(|(index, gain)| case.check(&format!("gain/{index}"), *gain));
    }
}

#[test]
fn waves_come_round_a_breakwater_as_sommerfeld_has_them() {
    check_gains("breakwater", |_, scene| scene["objects"] = json!([wall([0.4, 40.0, 1000.0], [0.0, 0.0, 500.0])]));
}

#[test]
fn a_pile_scatters_as_maccamy_and_fuchs_have_it() {
    check_gains("pile", |case, scene| {
        let shape = json!({ "type": "cylinder", "radius": case.input("radius"), "height": 30 });
        scene["objects"] = json!([{ "shape": shape, "fixed": true }]);
    });
}

#[test]
fn waves_stand_before_a_wall() {
    check_gains("wall", |_, scene| scene["objects"] = json!([wall([4.0, 20.0, 1000.0], [2.0, 0.0, 0.0])]));
}

#[test]
fn piles_far_apart_each_scatter_as_one_alone() {
    let case = &cases("live_water", "pile")[0];
    let mut scene = regular(case.input("wavelength"), AMPLITUDE, case.input("direction"), case.input("depth"));
    // Abreast of each other. The last is beyond even the first one's wide window.
    let abreast = spindrift::sea::heading(case.input("direction")).perp() * case.input("wavelength");
    let places = [0.0, 60.0, -2000.0].map(|wavelengths| abreast * wavelengths);
    let shape = json!({ "type": "cylinder", "radius": case.input("radius"), "height": 30 });
    scene["objects"] = places.map(|at| json!({ "shape": shape, "fixed": true, "position": [at.x, 0, at.y] })).into();
    let world = World::load(scene);
    for place in places {
        let points: Vec<DVec2> = points_of(case).iter().map(|point| *point + place).collect();
        for (index, got) in amplitudes(&world, &points, case.expected("period")).iter().enumerate() {
            case.assert(&format!("gain/{index}"), got / AMPLITUDE);
        }
    }
}

#[test]
fn waves_stand_before_a_cliff() {
    check_gains("wall", |case, scene| scene["terrain"] = cliff(case.input("depth")));
}

#[test]
fn a_far_pier_does_not_take_the_solution_away_from_the_land() {
    let case = &cases("live_water", "wall")[0];
    let mut scene = regular(case.input("wavelength"), AMPLITUDE, case.input("direction"), case.input("depth"));
    scene["terrain"] = cliff(case.input("depth"));
    scene["objects"] = json!([wall([4.0, 20.0, 20.0], [0.0, 0.0, 5000.0])]);
    for (index, got) in amplitudes(&World::load(scene), &points_of(case), case.expected("period")).iter().enumerate() {
        case.assert(&format!("gain/{index}"), got / AMPLITUDE);
    }
}

#[test]
fn berkhoffs_shoal_focuses_waves_at_any_scale() {
    let world = World::load(json!({}));
    let case = &cases("live_water", "shoal")[0];
    let bed = |point: DVec2| {
        let (sin, cos) = 20f64.to_radians().sin_cos();
        let (a, b) = (point.x * cos + point.y * sin, point.x * sin - point.y * cos);
        let is_on_shoal = (a / 3.0).powi(2) + (b / 4.0).powi(2) < 1.0;
        let shoal = if is_on_shoal { 0.5 * (1.0 - (a / 3.75).powi(2) - (b / 5.0).powi(2)).sqrt() - 0.3 } else { 0.0 };
        -0.45 + ((5.82 + a) / 50.0).max(0.0) + shoal
    };
    let expected: Vec<f64> = serde_json::from_value(case.0["expected"]["gain"].clone()).unwrap();
    for scale in [30.0_f64, 1.0] {
        let (depth, period, amplitude) =
            (scale * case.input("depth"), scale.sqrt() * case.input("period"), 0.5 * scale * case.input("height"));
        let wavelength = Medium { gravity: GRAVITY, depth }.wavelength(1.0 / period);
        let mut scene = regular(wavelength, amplitude, case.input("direction"), depth);
        scene["terrain"] = terrain(16.0 * scale, 0.125 * scale, |point| scale * bed(point / scale));
        world.reload(scene);
        let points: Vec<DVec2> = points_of(case).iter().map(|point| *point * scale).collect();
        let gains: Vec<f64> = amplitudes(&world, &points, period).iter().map(|got| got / amplitude).collect();
        gains.iter().enumerate().for_each(|(index, gain)| case.report(&format!("gain/{index}"), *gain));
        let error = root_mean_square(gains.iter().zip(&expected).map(|(got, expected)| got - expected));
        assert_near(error, 0.0, case.0["tolerance"]["abs"].as_f64().unwrap(), scale);
    }
}

#[test]
fn a_wall_of_land_and_a_mole_shelter_every_kind_of_sea() {
    let world = World::load(json!({}));
    // The land's lee shore is at x = 11.4, and the mole's back at z = -41.5.
    let lees = [
        ("harbour-wall", DVec2::new(31.4, 0.0), 1.0, 1.0 / 3.0),
        ("harbour-in-a-sea", DVec2::new(-18.0, -21.5), 1.5, 0.5),
    ];
    for (name, lee, open, share) in lees {
        for system in SYSTEMS {
            let mut scene = fault(name);
            scene["water"][0]["waves"]["system"] = json!(system);
            world.reload(scene);
            let heights = significant_heights(&world, &[lee, DVec2::new(-100.0, -350.0)]);
            println!("{name} {system} {heights:.3?}");
            assert!(heights[0] < share * open && heights[0] > 0.02 * open, "{name}, {system}: {heights:?}");
            assert_near(heights[1], open, 0.25 * open, name);
        }
    }
}

#[test]
fn a_sea_is_twice_as_high_at_a_quay_and_is_sheltered_far_behind_it() {
    let sea = json!({ "sea": [{ "height": 0.5, "period": 4, "direction": 270, "spread": 10 }] });
    let quay = wall([10.0, 60.0, 1000.0], [5.0, 0.0, 0.0]);
    let world = World::load(json!({ "water": [{ "depth": 20, "waves": sea }], "objects": [quay] }));
    let points = [-0.3, -100.0, 30.0, 500.0].map(|x| DVec2::X * x);
    let heights = significant_heights(&world, &points);
    println!("{heights:.3?}");
    assert_near(heights[0], 1.0, 0.15, "at the quay");
    // Far before it, the two seas are out of step, and their variances add.
    assert_near(heights[1], 0.5 * 2f64.sqrt(), 0.12, "before the quay");
    assert!(heights[2] < 0.1 && heights[3] < 0.15, "{heights:?}");

    world.set("/water/0/live", json!({ "enabled": false }));
    assert_near(significant_heights(&world, &points)[2], 0.5, 0.08, "with live water off");
}

#[test]
fn shelter_loops_and_an_edit_gives_what_a_link_does() {
    let mut scene = json!({ "loop": 30, "water": [{ "depth": 8, "waves": { "sea": [{ "height": 1, "period": 6, "direction": 270 }] } }] });
    scene["objects"] = json!([wall([3.0, 24.0, 60.0], [0.0; 3])]);
    let world = World::load(scene.clone());
    let points = strewn(64, 200.0);
    let linked = world.heights(&points);
    for heights in record(&world, &points, vec![7.0, 97.0]) {
        assert_near(heights[0], heights[1], 1e-3, "a loop later");
    }
    scene["objects"][0]["position"] = json!([30, 0, 0]);
    scene["water"][0]["waves"]["sea"][0]["direction"] = json!(200);
    world.reload(scene);
    assert!(largest_gap(&world.heights(&points), &linked) > 0.1);
    world.set("/objects/0/position", json!([0, 0, 0]));
    world.set("/water/0/waves/sea/0/direction", 270);
    assert!(largest_gap(&world.heights(&points), &linked) < 1e-5);
}

#[test]
fn ripples_die_in_a_lee() {
    let mut scene = crate::screen::sea("spectral", json!({ "beaufort": 3, "direction": 270 }), "normals");
    scene["objects"] = json!([wall([2.0, 30.0, 400.0], [0.0; 3])]);
    let world = World::load(scene);
    let [exposed, lee] = [-15.0, 15.0].map(|x| {
        world.look(DVec3::new(x, 3.0, 0.0), DVec3::NEG_Y, 30.0);
        let picture = world.picture(64, 64);
        change(&picture[1..], &picture[..picture.len() - 1])
    });
    assert!(lee < 0.6 * exposed, "{lee} {exposed}");
}

#[test]
fn a_sea_spills_over_a_low_wall_as_goda_found() {
    let sea = json!({ "sea": [{ "height": 1, "period": 5, "direction": 270, "spread": 10 }] });
    let world = World::load(json!({}));
    let behind = |freeboard: f64, width: f64| {
        let mole = wall([width, 40.0, 1000.0], [-0.5 * width, freeboard - 20.0, 0.0]);
        world.reload(json!({ "water": [{ "depth": 10, "waves": sea }], "objects": [mole] }));
        significant_heights(&world, &[DVec2::X * 40.0])[0]
    };
    let dry = behind(3.0, 4.0);
    for freeboard in [0.1, 0.6] {
        let transmitted = 0.5 - 0.5 * (std::f64::consts::PI / 4.4 * (freeboard + 0.4)).sin();
        assert_near(behind(freeboard, 4.0), transmitted.hypot(dry), 0.05, "behind a low wall");
    }
    assert!(dry < 0.1 && behind(0.1, 60.0) < dry + 0.03, "a high wall and a wide quay both shelter: {dry}");
}

#[test]
fn of_two_walls_too_far_apart_for_one_window_the_nearer_reflects() {
    let mut scene = regular(20.0, AMPLITUDE, 270.0, 10.0);
    scene["objects"] =
        json!([wall([2.0, 40.0, 200.0], [1.0, 0.0, 900.0]), wall([2.0, 40.0, 200.0], [1.0, 0.0, -2000.0])]);
    let period = 1.0 / Medium { depth: 10.0, gravity: GRAVITY }.frequency(std::f64::consts::TAU / 20.0);
    let found = amplitudes(&World::load(scene), &[DVec2::new(-0.3, 835.0)], period)[0];
    assert_near(found / AMPLITUDE, 2.0, 0.4, "at the wall");
}
