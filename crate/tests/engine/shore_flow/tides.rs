//! Where a keyed level reaches, and the current that takes it there.

use crate::reference::assert_near;
use crate::screen::{above, change};
use crate::support::{World, block, fault, terrain};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

const INLET: DVec2 = DVec2::new(20.0, 0.0);
const BASIN: DVec2 = DVec2::new(140.0, 0.0);
const POLDER: DVec2 = DVec2::new(140.0, 210.0);

fn seek(world: &World, time: f64) {
    world.with(move |engine| engine.seek(time));
}

#[test]
fn a_tide_runs_through_an_inlet() {
    let world = World::load(fault("tide"));
    seek(&world, 1000.0);
    let samples = world.water(&[INLET, BASIN]);
    println!("inlet: {:.3} m/s", samples[0].velocity.x);
    // A basin of 200 m by 200 m rises by 1 mm/s, through a section of 20 m by 3 m.
    assert_near(samples[0].velocity.x, 0.67, 0.25 * 0.67, "the flood");
    assert_near(samples[1].height, 0.0, 1e-3, "the basin's level");
    seek(&world, 2500.0);
    let samples = world.water(&[INLET, BASIN]);
    assert!(samples[0].velocity.length() == 0.0 && samples[1].height == 1.0, "at high water: {samples:?}");
}

#[test]
fn land_behind_a_dike_stays_dry_also_in_the_picture() {
    let world = World::load(fault("tide"));
    world.look(above(POLDER, 40.0), DVec3::new(0.0, -1.0, -0.1), 40.0);
    let [low, high] = [0.0, 2000.0].map(|time| {
        world.set("/sky/clouds", 0);
        seek(&world, time);
        assert_eq!(world.water(&[POLDER])[0].water, None, "at {time} s");
        world.picture(32, 32)
    });
    assert_eq!(world.pick(DVec2::splat(0.5)).unwrap().id, None);
    let (wet, dry) = (f64::from(high[528][0]), f64::from(low[528][0]));
    assert!(wet > 0.9 * dry && change(&low, &high) < 20.0, "the sand goes from {dry} to {wet}");
}

/// A shore whose hinterland lies at -0.5 m, behind a wall, and a tide that goes from -1 m to 1 m and back.
fn walled_shore(top: f64) -> Value {
    let is_bank = |point: DVec2| point.x > -4.0 && point.abs().max_element() > 30.0;
    let keys =
        [[0, -1], [100, 1], [200, -1]].map(|[time, value]| json!({ "time": time, "value": value, "easing": "linear" }));
    json!({
        "water": [{ "depth": 3, "waves": { "system": "none" } }],
        "terrain": terrain(40.0, 2.0, |point| if is_bank(point) { 3.0 } else { (0.2 * point.x).clamp(-3.0, -0.5) }),
        "objects": [block([0.3, 4.0, 70.0], json!({ "position": [0.3, top - 2.0, 0], "fixed": true }))],
        "keyframes": { "numbers": [{ "target": "/water/0/level", "keys": keys }] },
    })
}

#[test]
fn a_thin_wall_keeps_the_tide_out_until_it_is_topped_and_then_keeps_a_pool() {
    let world = World::load(walled_shore(0.5));
    for (time, height) in [(60.0, -0.5), (90.0, 0.8), (190.0, 0.5)] {
        seek(&world, time);
        assert_near(world.heights(&[DVec2::X * 15.0])[0], height, 0.01, time);
    }
}
