//! With `loop`, the water repeats and keeps its height.

use crate::reference::assert_near;
use crate::screen::{YEAR, change};
use crate::support::{World, beach, largest_gap, ocean, significant_height, strewn, swell};
use glam::DVec2;
use serde_json::{Value, json};

const LOOP: f64 = 37.0;
const START: f64 = 3.3;

fn looped(mut scene: Value) -> Value {
    (scene["loop"], scene["time"]) = (json!(LOOP), json!(START));
    scene
}

fn windy(system: &str) -> Value {
    json!({ "system": system, "sea": [{ "beaufort": 6 }] })
}

fn assert_repeats(scene: Value, probes: &[DVec2]) {
    let world = World::load(looped(scene));
    let state_at = |time: f64| -> Vec<f64> {
        world.with(move |engine| engine.seek(time));
        world.water(probes).iter().flat_map(|at| [at.height, 0.2 * at.velocity.x, 0.2 * at.foam]).collect()
    };
    let first = state_at(START);
    assert!(largest_gap(&first, &state_at(START + 0.31 * LOOP)) > 0.1, "the water stands still");
    for laps in [1.0, -2.0, (YEAR / LOOP).round()] {
        assert_near(largest_gap(&first, &state_at(START + laps * LOOP)), 0.0, 0.004, format!("{laps} loops on"));
    }
}

#[test]
fn each_wave_system_repeats_also_a_year_on() {
    for waves in [windy("spectral"), windy("fft"), swell(2.0, 250.0)] {
        assert_repeats(ocean(waves), &strewn(128, 600.0));
    }
}

#[test]
fn surf_repeats_with_its_sets_and_its_sway() {
    let water = json!({ "waves": { "sea": [{ "height": 1.5, "period": 7 }] }, "surf": { "alongshoreSpeed": 3 } });
    let probes: Vec<DVec2> = strewn(128, 100.0).iter().map(|point| *point - 70.0 * DVec2::X).collect();
    assert_repeats(beach(water), &probes);
}

#[test]
fn a_loop_keeps_the_significant_height() {
    for system in ["spectral", "fft"] {
        let mut scene = ocean(json!({ "system": system, "sea": [{ "height": 3, "period": 8 }] }));
        (scene["loop"], scene["time"]) = (json!(10), json!(4));
        assert_near(significant_height(&World::load(scene).heights(&strewn(8192, 6000.0))), 3.0, 0.15, system);
    }
}

#[test]
fn the_picture_repeats_with_its_ripples_foam_spray_and_clouds() {
    let world = World::load(looped(ocean(json!({ "sea": [{ "beaufort": 8 }] }))));
    let picture_at = |time: f64| {
        world.with(move |engine| engine.seek(time));
        world.picture(160, 90)
    };
    let first = picture_at(START);
    let (next_frame, next_loop) = (picture_at(START + 1.0 / 60.0), picture_at(START + LOOP));
    let (by_frame, by_loop) = (change(&first, &next_frame), change(&first, &next_loop));
    assert!(by_loop < 0.1 * by_frame, "a loop changes the picture by {by_loop}, and one frame by {by_frame}");
}
