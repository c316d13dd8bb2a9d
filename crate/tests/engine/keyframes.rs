//! Keys act as a function of water time alone, and smoothly.

use crate::reference::assert_near;
use crate::support::{World, beach, calm, largest, largest_gap, ocean, significant_height, strewn};
use glam::DVec2;
use serde_json::{Value, json};
use spindrift::engine::Engine;
use std::f64::consts::TAU;

const HEIGHT: &str = "/water/0/waves/sea/0/height";

fn track(target: &str, easing: &str, keys: &[[f64; 2]]) -> Value {
    let keys: Vec<Value> =
        keys.iter().map(|[time, value]| json!({ "time": time, "value": value, "easing": easing })).collect();
    json!({ "target": target, "keys": keys })
}

fn keyed(mut scene: Value, tracks: impl Into<Value>) -> Value {
    scene["keyframes"] = json!({ "numbers": tracks.into() });
    scene
}

fn storm(system: &str) -> Value {
    keyed(
        ocean(json!({ "system": system, "sea": [{ "height": 1 }] })),
        [track(HEIGHT, "linear", &[[0.0, 1.0], [10.0, 4.0]])],
    )
}

fn tide_on_a_beach() -> Value {
    let water = json!({ "waves": { "sea": [{ "height": 1.2, "period": 8 }] } });
    keyed(beach(water), [track("/water/0/level", "linear", &[[0.0, 0.0], [10.0, 1.0]])])
}

fn in_the_surf() -> Vec<DVec2> {
    strewn(64, 80.0).iter().map(|point| *point - 70.0 * DVec2::X).collect()
}

fn seek(world: &World, time: f64) {
    world.with(move |engine| engine.seek(time));
}

#[test]
fn a_repeating_tide_is_a_cosine_and_lifts_what_floats() {
    let mut tide = track("/water/0/level", "sine", &[[0.0, 1.0], [20.0, -1.0], [40.0, 1.0]]);
    tide["repeat"] = json!(true);
    let scene =
        keyed(calm([json!({ "density": 512.5, "shape": { "size": [2, 0.5, 2] }, "position": [0, 1, 0] })]), [tide]);
    let world = World::load(scene.clone());
    world.step(15.0);
    assert_near(world.objects()[0].position.y, (TAU * 15.0 / 40.0).cos(), 0.03, "a half-sunk raft");
    for time in [7.3, 20.0, 4007.0, -12.0] {
        seek(&world, time);
        assert_near(world.heights(&[DVec2::splat(50.0)])[0], (TAU * time / 40.0).cos(), 1e-5, "the tide");
    }
    assert_eq!(world.with(|engine| engine.document().json()), scene);
}

#[test]
fn a_rising_storm_has_the_height_of_its_keys() {
    for system in ["spectral", "fft"] {
        let world = World::load(storm(system));
        for (time, height) in [(-1.0, 1.0), (5.0, 2.5), (10.0, 4.0), (2.0, 1.6), (99.0, 4.0)] {
            seek(&world, time);
            let measured = significant_height(&world.heights(&strewn(8192, 6000.0)));
            assert_near(measured, height, 0.05 * height, format!("{system} at {time} s"));
        }
    }
}

#[test]
fn playing_scrubbing_and_opening_a_link_give_the_same_water() {
    for (mut scene, probes) in
        [(storm("spectral"), strewn(64, 300.0)), (storm("fft"), strewn(64, 300.0)), (tide_on_a_beach(), in_the_surf())]
    {
        let world = World::load(scene.clone());
        for _ in 0..7 {
            world.step(0.5);
            world.heights(&probes);
        }
        let played = world.heights(&probes);
        seek(&world, 30.0);
        world.heights(&probes);
        seek(&world, 3.5);
        assert_near(largest_gap(&played, &world.heights(&probes)), 0.0, 1e-4, "scrubbed");
        scene["time"] = json!(3.5);
        world.reload(scene);
        assert_near(largest_gap(&played, &world.heights(&probes)), 0.0, 1e-4, "opened");
    }
}

#[test]
fn neither_a_storm_nor_a_tide_jolts_the_water() {
    for (scene, probes) in [(storm("spectral"), strewn(64, 300.0)), (tide_on_a_beach(), in_the_surf())] {
        let world = World::load(scene);
        let fastest_move_from = |time: f64| {
            seek(&world, time);
            let mut before = world.heights(&probes);
            largest((0..110).map(|_| {
                world.step(1.0 / 60.0);
                largest_gap(&std::mem::replace(&mut before, world.heights(&probes)), &before)
            }))
        };
        // The first run crosses the end of a stretch, and the last key.
        let (keyed, ordinary) = (fastest_move_from(8.3), fastest_move_from(12.0));
        assert!(keyed < 2.0 * ordinary, "a probe moves {keyed} m in a step, and ordinarily {ordinary} m");
    }
}

#[test]
fn bodies_in_a_keyed_sea_do_not_depend_on_the_frame_rate() {
    let mut scene = storm("spectral");
    scene["objects"] = json!([{}]);
    scene["keyframes"]["numbers"].as_array_mut().unwrap().push(track(
        "/objects/0/density",
        "linear",
        &[[0.5, 300.0], [1.0, 700.0]],
    ));
    let world = World::load(scene);
    let [slow, fast] = [30, 240].map(|rate| {
        world.with(Engine::restart);
        for _ in 0..2 * rate {
            world.with(move |engine| engine.advance(1.0 / f64::from(rate)));
            world.heights(&[DVec2::ZERO]);
        }
        let body = world.objects().remove(0);
        (body.position, body.velocity, body.mass)
    });
    assert_eq!(slow, fast);
    assert_near(slow.2, 700.0, 0.01, "the keyed mass");
}

#[test]
fn the_camera_follows_its_keys_until_the_reader_takes_it() {
    let key = |time: f64, x: f64| json!({ "time": time, "position": [x, 8, 30], "easing": "linear" });
    let world =
        World::load(json!({ "time": 1, "keyframes": { "camera": { "keys": [key(0.0, 0.0), key(10.0, 20.0)] } } }));
    let x_after = |seconds: f64| {
        world.step(seconds);
        world.with(|engine| engine.camera.position[0])
    };
    assert_near(x_after(0.0), 2.0, 1e-9, "at the start");
    world.set("/sky/haze", 0.5);
    assert_near(x_after(2.0), 6.0, 1e-9, "after an edit");
    world.with(|engine| engine.camera.position[0] = -5.0);
    world.set("/sky/haze", 0.6);
    assert_eq!(x_after(1.0), -5.0);
    world.with(Engine::resume_camera_track);
    assert_near(x_after(1.0), 10.0, 1e-9, "given back");
}
