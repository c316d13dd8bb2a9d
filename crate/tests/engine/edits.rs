//! The sea changes smoothly under a slider, and ends where a fresh load begins.

use crate::reference::assert_near;
use crate::support::{World, beach, largest, largest_gap, significant_height, strewn};
use glam::DVec2;
use serde_json::{Value, json};

const FORCE: &str = "/water/0/waves/sea/0/beaufort";
const DIRECTION: &str = "/water/0/waves/sea/0/direction";
const DEPTH: &str = "/water/0/depth";

fn water() -> Value {
    json!({ "depth": 30, "waves": { "sea": [{ "beaufort": 5, "direction": 270 }] } })
}

fn in_the_surf() -> Vec<DVec2> {
    strewn(64, 100.0).iter().map(|point| *point - 70.0 * DVec2::X).collect()
}

/// The most that a probe moves in one frame of the next 1.5 s, starting from `before`.
fn fastest_move(world: &World, probes: &[DVec2], mut before: Vec<f64>) -> f64 {
    largest((0..90).map(|_| {
        world.step(1.0 / 60.0);
        let earlier = std::mem::replace(&mut before, world.heights(probes));
        largest_gap(&earlier, &before)
    }))
}

fn assert_slider_steps_are_smooth(mut scene: Value, probes: &[DVec2]) {
    scene["time"] = json!(3600);
    let world = World::load(scene.clone());
    let start = world.heights(probes);
    let ordinary = fastest_move(&world, probes, start.clone());
    let unedited = world.heights(probes);
    for (pointer, value) in [(FORCE, 5.1), (DIRECTION, 271.0), (DEPTH, 29.0)] {
        world.reload(scene.clone());
        world.drag(pointer, value);
        let moved = fastest_move(&world, probes, start.clone());
        assert!(moved <= 3.0 * ordinary, "{pointer} moves a probe {moved} m, and an ordinary frame {ordinary} m");
        let edited = world.heights(probes);
        assert!(edited != unedited, "{pointer} does nothing");
        assert!(significant_height(&edited) > 0.7 * significant_height(&unedited), "{pointer} flattens the sea");
    }
}

#[test]
fn an_hour_in_a_slider_step_does_not_jolt_the_open_sea() {
    assert_slider_steps_are_smooth(json!({ "water": [water()] }), &strewn(64, 2000.0));
}

#[test]
fn an_hour_in_a_slider_step_does_not_jolt_the_surf() {
    assert_slider_steps_are_smooth(beach(water()), &in_the_surf());
}

#[test]
fn the_smallest_edit_leaves_the_nearby_waves_as_they_are() {
    let (scene, probes) = (json!({ "water": [water()] }), strewn(256, 200.0));
    let world = World::load(scene.clone());
    world.step(0.6);
    let unedited = world.heights(&probes);
    for (pointer, value) in [(DIRECTION, 270.01), (DEPTH, 29.99), (FORCE, 5.001)] {
        world.reload(scene.clone());
        world.drag(pointer, value);
        world.step(0.6);
        assert_near(largest_gap(&world.heights(&probes), &unedited), 0.0, 0.02, pointer);
    }
}

#[test]
fn the_sea_stays_up_while_a_slider_is_dragged() {
    let (world, probes) = (World::load(json!({})), strewn(1024, 20_000.0));
    for (pointer, start, per_frame) in [(DIRECTION, 270.0, 0.5), (DEPTH, 30.0, 0.2), (FORCE, 5.0, 0.004)] {
        world.reload(json!({ "water": [water()] }));
        for frame in 1..=180 {
            let value = start + per_frame * f64::from(frame);
            world.drag(pointer, value);
            world.step(1.0 / 60.0);
            if frame % 15 == 0 {
                // From force 5 to 6 the sea rises from 2 m to 3 m.
                let expected = if pointer == FORCE { value - 3.0 } else { 2.0 };
                let height = significant_height(&world.heights(&probes));
                assert_near(height, expected, 0.12 * expected, format!("{pointer} at {value}"));
            }
        }
    }
}

#[test]
fn a_settled_edit_equals_a_fresh_load() {
    let probes = [in_the_surf(), strewn(64, 3000.0)].concat();
    let world = World::load(beach(water()));
    for (pointer, value) in [(FORCE, 7), (DIRECTION, 240), (DEPTH, 50), ("/seed", 9), ("/water/0/surf/strength", 2)] {
        world.drag(pointer, value);
        world.step(0.3);
        world.water(&probes);
    }
    world.step(6.0);
    let settled = world.water(&probes);
    let mut scene = world.with(|engine| engine.document().json());
    scene["time"] = json!(settled[0].time);
    world.reload(json!({}));
    world.reload(scene);
    assert_eq!(world.water(&probes), settled);
}

#[test]
#[ignore = "soak"]
fn a_change_of_wave_system_fades_from_one_sea_to_the_other() {
    let probes = [in_the_surf(), strewn(64, 3000.0)].concat();
    let scene = |system: &str| {
        let waves = json!([{ "wavelength": 70, "amplitude": 0.7 }]);
        beach(
            json!({ "waves": { "system": system, "sea": [{ "beaufort": 5 }], "waves": waves, "offset": [0, 0.3, 0] } }),
        )
    };
    let world = World::load(scene("spectral"));
    let ordinary = fastest_move(&world, &probes, world.heights(&probes));
    for (from, to) in [("spectral", "fft"), ("fft", "spectral"), ("legacy", "spectral"), ("spectral", "none")] {
        world.reload(scene(from));
        let start = world.heights(&probes);
        world.drag("/water/0/waves/system", to);
        let moved = fastest_move(&world, &probes, start);
        assert!(moved <= 3.0 * ordinary, "{from} to {to} moves a probe {moved} m, and an ordinary frame {ordinary} m");
        world.step(4.5);
        let settled = world.heights(&probes);
        world.reload(json!({}));
        world.reload(scene(to));
        world.step(6.0);
        assert_eq!(world.heights(&probes), settled, "{from} to {to}");
    }
}

#[test]
fn removing_one_fft_sea_leaves_the_other_as_it_was() {
    let waves = |force: u32| json!({ "system": "fft", "sea": [{ "beaufort": force }] });
    let lake = json!({ "id": "lake", "type": "lake", "outline": [[-90, -90], [90, -90], [0, 200]], "waves": waves(3) });
    let scene = json!({ "water": [{ "id": "sea", "waves": waves(8) }, lake] });
    let (world, probes) = (World::load(scene.clone()), strewn(32, 60.0));
    world.step(0.2);
    let undisturbed = world.heights(&probes);
    world.reload(scene);
    world.drag("/water", json!([lake]));
    world.step(0.2);
    assert_eq!(world.heights(&probes), undisturbed);
}
