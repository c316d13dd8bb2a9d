//! The foam that is drawn, against Monahan and O'Muircheartaigh's cover.

use crate::reference::{assert_near, cases};
use crate::screen::{Pixel, SYSTEMS, sea};
use crate::support::{World, mean};
use glam::DVec3;
use serde_json::json;

fn cover(picture: &[Pixel]) -> f64 {
    mean(&picture.iter().map(|pixel| f64::from(pixel[0]) / 255.0).collect::<Vec<_>>())
}

/// A square right under the eye, where foam has a history. Whitecaps come in groups that grow with the square of the
/// wind, so it takes a view that does too, and several moments.
fn cover_near(world: &World, wind: f64) -> f64 {
    let at_time = |time: f64| {
        world.set("/time", time);
        world.look(1.5 * wind * wind * DVec3::Y, DVec3::NEG_Y, 50.0);
        cover(&world.picture(320, 320))
    };
    mean(&[0.0, 100.0, 200.0].map(at_time))
}

/// Water 3 km to one side, where it has none, in pixels of about `pixel` metres.
fn cover_far(world: &World, pixel: f64) -> f64 {
    world.look(5000.0 * DVec3::Y, DVec3::new(3.0, -5.0, 0.0), (256.0 * pixel / 5800.0).to_degrees());
    cover(&world.picture(256, 256))
}

#[test]
#[ignore = "soak"]
fn cover_is_within_a_factor_of_two_near_and_far() {
    let world = World::load(json!({}));
    for system in SYSTEMS {
        for case in cases("spectra", "whitecap").iter().filter(|case| case.input("wind_10m") >= 8.0) {
            let wind = case.input("wind_10m");
            world.reload(sea(system, json!({ "windSpeed": wind }), "foam"));
            let covers = [cover_near(&world, wind), cover_far(&world, 2.0), cover_far(&world, 8.0)];
            let ratios = covers.map(|cover| cover / case.expected("coverage"));
            ratios
                .iter()
                .for_each(|ratio| assert_near(ratio.log2(), 0.0, 1.0, format!("{system} at {wind} m/s: {ratios:?}")));
        }
    }
}

#[test]
fn a_calm_has_none() {
    let world = World::load(json!({}));
    for system in SYSTEMS {
        for field in
            [json!({ "windSpeed": 0 }), json!({ "beaufort": 1 }), json!({ "height": 2, "period": 12, "wind": 0 })]
        {
            world.reload(sea(system, field.clone(), "foam"));
            world.look(60.0 * DVec3::Y, DVec3::NEG_Y, 60.0);
            assert_eq!([cover(&world.picture(128, 128)), cover_far(&world, 2.0)], [0.0; 2], "{system} {field}");
        }
    }
}

#[test]
fn foam_is_the_same_at_any_frame_rate() {
    let world = World::load(json!({}));
    let [slow, usual, fast] = [30, 60, 240].map(|rate| {
        world.reload(sea("spectral", json!({ "beaufort": 8 }), "foam"));
        world.look(60.0 * DVec3::Y, DVec3::NEG_Y, 50.0);
        let first = world.picture(48, 48);
        let mut last = first.clone();
        for _ in 0..rate * 7 / 30 {
            world.with(move |engine| engine.advance(1.0 / f64::from(rate)));
            last = world.picture(48, 48);
        }
        assert!(cover(&last) > 0.01 && last != first, "no foam is born");
        last
    });
    assert!(slow == usual && fast == usual);
}
