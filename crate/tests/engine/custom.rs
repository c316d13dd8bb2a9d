//! A graph's waves against a hand-set wave of the same formula.

use crate::graphs::{node, wire, with};
use crate::screen::{YEAR, change};
use crate::support::{GRAVITY, World, block, largest, largest_gap, strewn};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};
use std::f64::consts::TAU;

const K: f64 = TAU / 20.0;
const AMPLITUDE: &str = "/water/0/waves/graph/parameters/0/value/0";

fn legacy(amplitude: f64) -> Value {
    json!({ "system": "legacy", "waves": [{ "wavelength": 20, "amplitude": amplitude, "steepness": 0.15 }] })
}

/// The amplitude is read from an array and divided by a parameter, so that one pipeline serves every test.
fn trochoid(amplitude: f64) -> Value {
    let binary = |id: &str, kind: &str, a: &str, b: Value| node(id, kind, json!({ "a": wire(a), "b": b }));
    let parameter = |name: &str| with(node(name, "parameter", json!({})), "parameter", name);
    let nodes = [
        node("p", "position", json!({})),
        node("t", "time", json!({})),
        parameter("sizes"),
        parameter("divisor"),
        node("size", "arrayRead", json!({ "array": wire("sizes"), "index": 0 })),
        binary("amplitude", "divide", "size", wire("divisor")),
        binary("along", "dot", "p", json!([K, 0, 0])),
        binary("turned", "multiply", "t", json!((GRAVITY * K).sqrt())),
        binary("phase", "subtract", "along", wire("turned")),
        node("cosine", "cos", json!({ "value": wire("phase") })),
        node("sine", "sin", json!({ "value": wire("phase") })),
        binary("rise", "multiply", "cosine", wire("amplitude")),
        binary("sway", "multiply", "sine", json!([-0.15 / K, 0, 0])),
        node("out", "output", json!({ "height": wire("rise"), "displacement": wire("sway") })),
    ];
    let parameters =
        json!([{ "name": "sizes", "type": "f32[]", "value": [amplitude] }, { "name": "divisor", "value": 1 }]);
    let typical = json!({ "wavelength": 20, "height": 8.0_f64.sqrt() * amplitude });
    json!({ "system": "custom", "graph": { "parameters": parameters, "nodes": nodes }, "typical": typical })
}

fn scene(waves: Value, objects: Value) -> Value {
    json!({ "time": 37.3, "sky": { "clouds": 0 }, "water": [{ "waves": waves }], "objects": objects })
}

fn raft() -> Value {
    json!([block([2.0, 0.5, 2.0], json!({}))])
}

#[test]
fn queries_and_bodies_ride_it_as_they_do_the_hand_set_wave() {
    let (world, points) = (World::load(json!({})), strewn(64, 300.0));
    // Its orbits are round, since bodies feel those of real water whatever a hand-set wave's steepness.
    let [(expected, floated), (found, rode)] = [legacy(0.15 / K), trochoid(0.15 / K)].map(|waves| {
        world.reload(scene(waves, raft()));
        world.step(3.0);
        (world.water(&points), world.objects().remove(0))
    });
    for (expected, found) in expected.iter().zip(found) {
        assert!((found.height - expected.height).abs() < 1e-3, "{found:?} {expected:?}");
        assert!(found.normal.distance(expected.normal) < 1e-3, "{found:?} {expected:?}");
        assert!(found.velocity.distance(expected.velocity) < 2e-3, "{found:?} {expected:?}");
    }
    assert!(rode.position.distance(floated.position) < 0.01, "{rode:?} {floated:?}");
    assert!(rode.rotation.angle_between(floated.rotation) < 0.01, "{rode:?} {floated:?}");
}

#[test]
fn it_is_drawn_as_the_hand_set_wave_is_and_never_as_nan() {
    let world = World::load(json!({}));
    let picture = |waves: Value| {
        world.reload(scene(waves, json!([])));
        world.look(DVec3::new(0.0, 14.0, 0.0), DVec3::new(1.0, -0.6, 0.2), 40.0);
        world.picture(64, 36)
    };
    let (expected, gentler, found) = (picture(legacy(0.8)), picture(legacy(0.4)), picture(trochoid(0.8)));
    assert!(change(&found, &expected) < 0.2 * change(&gentler, &expected), "{}", change(&found, &expected));

    let mut broken = trochoid(0.0);
    let level = picture(broken.clone());
    broken["graph"]["parameters"][1]["value"] = 0.into();
    assert_eq!(picture(broken), level);
}

#[test]
fn numbers_compile_nothing_and_no_number_breaks_a_body() {
    let (world, points) = (World::load(scene(trochoid(0.5), raft())), strewn(256, 300.0));
    world.step(0.1);
    world.objects();
    let before = world.heights(&points);
    let built = world.with(|engine| engine.stats().pipelines);
    world.set(AMPLITUDE, 1.5);
    let tripled: Vec<f64> = before.iter().map(|height| 3.0 * height).collect();
    assert!(largest_gap(&world.heights(&points), &tripled) < 1e-3);

    world.set("/water/0/waves/maxDisplacement", 2);
    for (size, divisor, most) in [(0.0, 0.0, 0.0), (1.0, 0.0, 0.0), (1e18, 1e-18, 2.0)] {
        world.set(AMPLITUDE, size);
        world.set("/water/0/waves/graph/parameters/1/value", divisor);
        world.step(0.5);
        assert_eq!(largest(world.heights(&points)), most);
        assert!(world.water(&points).iter().all(|sample| (sample.normal + sample.velocity).is_finite()));
        assert!(world.objects()[0].position.length() < 20.0);
    }
    assert_eq!(world.with(|engine| engine.stats().pipelines), built);
}

#[test]
fn repeating_time_keeps_a_year_old_sea_exact() {
    let world = World::load(scene(with(trochoid(0.5), "repeat", TAU / (GRAVITY * K).sqrt()), json!([])));
    world.set("/time", YEAR);
    let found = world.heights(&strewn(64, 100.0));
    world.set("/water/0/waves", legacy(0.5));
    assert!(largest_gap(&found, &world.heights(&strewn(64, 100.0))) < 1e-3);
}

#[test]
fn a_change_of_system_fades_and_each_body_keeps_its_own_graph() {
    let world = World::load(scene(legacy(0.5), json!([])));
    for waves in [trochoid(1.0), json!({ "system": "none" })] {
        let before = world.heights(&strewn(64, 100.0));
        world.drag("/water/0/waves", waves);
        assert!(largest_gap(&world.heights(&strewn(64, 100.0)), &before) < 1e-3);
        world.step(3.0);
    }
    assert_eq!(largest(world.heights(&strewn(64, 100.0))), 0.0);

    let lake = |x: f64, output: Value| {
        let waves = json!({ "system": "custom", "graph": { "nodes": [node("out", "output", output)] } });
        json!({ "type": "lake", "outline": [[x - 5.0, -5.0], [x + 5.0, -5.0], [x, 5.0]], "waves": waves })
    };
    let lakes =
        [(0.0, json!({ "height": 1 })), (20.0, json!({ "displacement": [0, 2, 0] })), (40.0, json!({ "height": 3 }))];
    world.reload(json!({ "water": lakes.map(|(x, output)| lake(x, output)) }));
    assert_eq!(world.heights(&[0.0, 20.0, 40.0].map(|x| DVec2::X * x)), [1.0, 2.0, 3.0]);
}
